"""The kernels marked `@entry_point`, as attributes of this module.

Each is loaded, or else compiled, when it first meets arguments of new types.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from wordlekit.search.kernels.machine import loading, sources
from wordlekit.search.kernels.machine.calling import Runner


def __getattr__(name: str) -> Callable[..., Any]:
    module = sources.entry_points().get(name)
    if module is None:
        raise AttributeError(f"No kernel named {name} is an entry point.")
    runners: dict[tuple[Any, ...], Runner] = {}

    def call(*arguments: Any) -> Any:
        numbers: list[float] = []
        kinds = _flatten(arguments, numbers)
        run = runners.get(kinds)
        if run is None:
            run = runners[kinds] = loading.runner(module, name, kinds)
        return run(arguments, numbers)

    globals()[name] = call
    return call


def _flatten(values: tuple[Any, ...], numbers: list[float]) -> tuple[Any, ...]:
    """Append a number for each array and scalar, and return their kinds, as `calling` has them."""
    kinds: list[Any] = [type(values)]
    for value in values:
        if isinstance(value, np.ndarray):
            kinds.append((np.ndarray, value.dtype, value.ndim, value.flags.c_contiguous))
            numbers.append(id(value))
        elif isinstance(value, tuple):
            kinds.append(_flatten(value, numbers))
        else:
            kinds.append(_SCALARS[type(value)])
            numbers.append(value)
    return tuple(kinds)


_SCALARS = {int: int, bool: bool, float: float, np.bool_: bool, np.float64: float} | {
    np.dtype(code).type: int for code in np.typecodes["AllInteger"]
}
