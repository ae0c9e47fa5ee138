"""The kernels that Python calls, as attributes of this module. Each loads on first use."""

from importlib import import_module
from typing import Any

ENTRY_POINTS = {
    "number_patterns": "columns",
    "fill_columns": "columns",
    "fill_gains": "scan",
    "write_legal_after": "legality",
    "guess_totals": "least",
    "guess_losses": "losses",
    "fill_splits": "batch",
    "sieve": "sieve",
}
"""Each one's module."""


def __getattr__(name: str) -> Any:
    if name not in ENTRY_POINTS:
        raise AttributeError(name)
    return getattr(import_module(f"{__package__}.{ENTRY_POINTS[name]}"), name)
