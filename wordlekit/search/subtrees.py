"""Growing trees from the kernels' totals. This is where ties are broken."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

import numpy as np

from wordlekit.feedback import Pattern, pattern_number
from wordlekit.search.kernels import INFEASIBLE
from wordlekit.tree import Node

if TYPE_CHECKING:
    from wordlekit.search.engine import Engine, Spot

_GUESSES_WEIGHED = 24
_GUESSES_TRIED = 4


def node_with(guess: str, wins: bool, children: Mapping[Pattern, Node]) -> Node:
    return Node(guess, wins, {key: children[key] for key in sorted(children, key=pattern_number)})


def exact_subtree(engine: "Engine", spot: "Spot", budget: int = INFEASIBLE) -> Node | None:
    """The optimal tree, or None if there is none below the budget.

    Of equal totals it takes the smallest worst case, and then the first guess in tie order.
    """
    total, size = engine.least(spot, budget), len(spot.rows)
    if total >= budget:
        return None
    if size == 1:
        return Node(engine.answers[spot.rows[0]], wins=True)
    turns = -(-total // size)  # The worst case is at least the mean.
    while turns < spot.turns and engine.least(spot.within(turns), total + 1) > total:
        turns += 1
    spot = spot.within(turns)
    column = _first_optimal(engine, spot, total)
    return _grow(engine, spot, column, lambda part: exact_subtree(engine, part))


def _first_optimal(engine: "Engine", spot: "Spot", total: int) -> int:
    columns = engine.winning_columns(spot)
    if len(columns) == 2:
        return columns[0]
    totals = engine.totals(spot, columns, total + 1, wanted=1)
    if totals[-1] > total:
        able, _ = engine.gains(spot, 3 * len(spot.rows) - total - 1)
        columns = engine.in_tie_order(spot, able).tolist()
        totals = engine.totals(spot, columns, total + 1, wanted=1)
    assert totals[-1] == total
    return columns[len(totals) - 1]


def rough_subtree(engine: "Engine", spot: "Spot", exact_up_to: int) -> Node | None:
    """A tree that is greedy on sets of more than `exact_up_to` words. None proves nothing."""
    if len(spot.rows) <= exact_up_to or spot.turns <= 2:
        return exact_subtree(engine, spot)
    columns, gains = engine.gains(spot, 1)
    strongest = columns[np.argsort(-gains, kind="stable")[:_GUESSES_WEIGHED]].tolist()
    strongest.sort(key=lambda column: _estimate(engine, spot, column))
    for column in strongest[:_GUESSES_TRIED]:
        if node := rough_subtree_from(engine, spot, column, exact_up_to):
            return node
    return None


def rough_subtree_from(
    engine: "Engine", spot: "Spot", column: int, exact_up_to: int
) -> Node | None:
    return _grow(engine, spot, column, lambda part: rough_subtree(engine, part, exact_up_to))


def _estimate(engine: "Engine", spot: "Spot", column: int) -> float:
    """The usual floor of each part, and a charge for its size."""
    sizes = engine.part_sizes(spot, column)
    wins = column in engine.winning_columns(spot)
    return float(0.2 * (sizes * np.log(sizes)).sum() - len(sizes) / 2 - wins)


def _grow(
    engine: "Engine", spot: "Spot", column: int, subtree: Callable[["Spot"], Node | None]
) -> Node | None:
    children = {}
    for pattern, part in engine.parts(spot, column).items():
        if (child := subtree(part)) is None:
            return None
        children[pattern] = child
    return node_with(engine.guesses[column], column in engine.winning_columns(spot), children)
