"""Every strategy by name, and how one is found and made."""

import difflib
import inspect
from collections.abc import Callable
from pkgutil import resolve_name
from random import Random
from typing import Any, TypeAlias, cast

from wordlekit.search import Limits
from wordlekit.strategies import plugins
from wordlekit.strategies.plugins import Form, Guarded, is_strategy
from wordlekit.strategies.protocol import RankingStrategy, Strategy
from wordlekit.support.errors import StrategyError
from wordlekit.support.watcher import SILENT, Watcher

StrategySpec: TypeAlias = str | Strategy | Callable[..., Strategy | str]
"""A built-in name, an entry point's name, `file.py:Name`, a class, an instance or a function."""

OPTIMAL = "optimal"
STRATEGIES = {
    OPTIMAL: "optimal:Optimal",
    "entropy": "heuristics:Entropy",
    "minimax": "heuristics:Minimax",
    "alphabetical": "heuristics:Alphabetical",
    "exclude": "heuristics:Exclude",
    "include-exclude": "heuristics:IncludeExclude",
    "frequency": "heuristics:Frequency",
    "position": "heuristics:PlaceFrequency",
    "recount": "heuristics:Recount",
}
"""The built-in strategies, each with its module and class here. They load when first used."""


def strategy_names() -> list[str]:
    """The built-in names, then those of installed entry points."""
    return [*STRATEGIES, *sorted(plugins.installed().keys() - STRATEGIES.keys())]


def strategy_name(spec: StrategySpec) -> str:
    """What tables and file names call the strategy: its own name, or else its class's."""
    if isinstance(spec, str):
        return spec.rpartition(":")[2]
    return getattr(spec, "__name__", type(spec).__name__).strip("<>")  # As in <lambda>.


def find_strategy(spec: StrategySpec) -> Any:
    """The class, instance or function that `spec` is, or names."""
    found = _named(spec) if isinstance(spec, str) else spec
    if not is_strategy(found):
        raise StrategyError(
            f"{strategy_name(spec)} is not a strategy. Give a function of a position, "
            "or a class or an instance with a method choose(self, position)."
        )
    return found


def _named(spec: str) -> object:
    if spec in STRATEGIES:
        return resolve_name(f"{__package__}.{STRATEGIES[spec]}")
    if ":" in spec or spec.endswith(".py"):
        return plugins.from_file(spec)
    if spec in plugins.installed():
        return plugins.from_entry_point(spec)
    close = difflib.get_close_matches(spec.lower(), strategy_names(), n=1)
    raise StrategyError(
        f"There is no strategy {spec!r}. "
        + (f"Did you mean '{close[0]}'? " if close else "")
        + f"Choose from {', '.join(strategy_names())}, or give FILE.py:NAME."
    )


def load_strategy(
    spec: StrategySpec,
    seed: int | str | None = 0,
    limits: Limits | None = None,
    watcher: Watcher = SILENT,
) -> RankingStrategy:
    """A fresh strategy. A seed of None is a different one each time.

    A constructor or a function gets those of `rng`, `limits` and `watcher` that it names. Whatever
    goes wrong in a user's strategy, now or later, is a `StrategyError`.
    """
    return strategy_maker(spec, limits, watcher)(seed)


def strategy_maker(
    spec: StrategySpec, limits: Limits | None = None, watcher: Watcher = SILENT
) -> Callable[[int | str | None], RankingStrategy]:
    """`load_strategy` for many seeds, which finds and inspects the strategy only once."""
    found = find_strategy(spec)
    form, parameters = _form_of(found)
    limits = limits or Limits()

    def make(seed: int | str | None) -> RankingStrategy:
        offered = {"rng": Random(seed), "limits": limits, "watcher": watcher}
        keywords = {name: offered[name] for name in parameters if name in offered}
        if isinstance(spec, str) and spec in STRATEGIES:
            return cast(RankingStrategy, found(**keywords))
        return Guarded(strategy_name(spec), found, keywords, form)

    return make


def _form_of(found: Any) -> tuple[Form, list[str]]:
    """How the strategy is written, and the names of the parameters that it is called with."""
    if hasattr(found, "choose") and not isinstance(found, type):
        return Form.INSTANCE, []
    try:
        parameters = inspect.signature(found).parameters
    except (TypeError, ValueError):  # Compiled code may have no signature.
        return Form.CLASS, []
    required = {
        name
        for name, it in parameters.items()
        if it.default is it.empty and it.kind <= it.POSITIONAL_OR_KEYWORD
    }
    takes_position = not isinstance(found, type) and required - {"rng", "limits", "watcher"}
    return Form.FUNCTION if takes_position else Form.CLASS, list(parameters)
