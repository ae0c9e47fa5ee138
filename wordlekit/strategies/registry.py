"""Every strategy by name, and how one is found and made."""

import difflib
import functools
import inspect
from collections.abc import Callable
from pkgutil import resolve_name
from random import Random
from typing import TypeAlias, cast

from wordlekit.search import Limits
from wordlekit.strategies import plugins
from wordlekit.strategies.guard import Guarded
from wordlekit.strategies.protocol import RankingStrategy, Strategy
from wordlekit.support.errors import StrategyError
from wordlekit.support.watcher import SILENT, Watcher

StrategyClass: TypeAlias = Callable[..., Strategy]
StrategySpec: TypeAlias = str | StrategyClass
"""A built-in name, an entry point's name, `file.py:Class`, or the class itself."""

OPTIMAL = "optimal"
STRATEGIES = {
    OPTIMAL: "optimal:Optimal",
    "entropy": "splits:Entropy",
    "minimax": "splits:Minimax",
    "alphabetical": "simple:Alphabetical",
    "exclude": "simple:Exclude",
    "include-exclude": "simple:IncludeExclude",
    "frequency": "frequency:Frequency",
    "position": "frequency:PlaceFrequency",
    "recount": "frequency:Recount",
}
"""The built-in strategies, each with its module and class here. They load when first used."""


def strategy_names() -> list[str]:
    """The built-in names, then those of installed entry points."""
    return [*STRATEGIES, *sorted(plugins.installed().keys() - STRATEGIES.keys())]


def strategy_name(spec: StrategySpec) -> str:
    """What tables and file names call the strategy: its name, or else its class's."""
    if isinstance(spec, str):
        return spec.rpartition(":")[2]
    return getattr(spec, "__name__", type(spec).__name__)


def find_strategy(spec: StrategySpec) -> StrategyClass:
    """The class that `spec` names."""
    if not isinstance(spec, str):
        if not callable(spec):
            name = strategy_name(spec)
            raise StrategyError(f"Give a strategy's name or its class, not an instance of {name}.")
        return spec
    if spec in STRATEGIES:
        built_in: StrategyClass = resolve_name(f"{__package__}.{STRATEGIES[spec]}")
        return built_in
    if ":" in spec or spec.endswith(".py"):
        return plugins.from_file(spec)
    if spec in plugins.installed():
        return plugins.from_entry_point(spec)
    close = difflib.get_close_matches(spec.lower(), strategy_names(), n=1)
    raise StrategyError(
        f"There is no strategy {spec!r}. "
        + (f"Did you mean '{close[0]}'? " if close else "")
        + f"Choose from {', '.join(strategy_names())}, or give FILE.py:CLASS."
    )


def load_strategy(
    spec: StrategySpec,
    seed: int | str | None = 0,
    limits: Limits | None = None,
    watcher: Watcher = SILENT,
) -> RankingStrategy:
    """A fresh strategy. A seed of None is a different one each time.

    Its constructor gets those of `rng`, `limits` and `watcher` that it names. Whatever goes wrong
    in a user's strategy, now or later, is a `StrategyError`.
    """
    return strategy_maker(spec, limits, watcher)(seed)


def strategy_maker(
    spec: StrategySpec, limits: Limits | None = None, watcher: Watcher = SILENT
) -> Callable[[int | str | None], RankingStrategy]:
    """`load_strategy` for many seeds, which finds the class only once."""
    kind = find_strategy(spec)
    limits = limits or Limits()
    try:
        wanted = set(inspect.signature(kind).parameters)
    except (TypeError, ValueError):
        wanted = set()

    def make(seed: int | str | None) -> RankingStrategy:
        offered = {"rng": Random(seed), "limits": limits, "watcher": watcher}
        build = functools.partial(kind, **{name: offered[name] for name in wanted & offered.keys()})
        if spec in STRATEGIES:
            return cast(RankingStrategy, build())
        return Guarded(strategy_name(spec), build)

    return make
