"""Growing trees from the kernels' totals. This is where ties are broken."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from wordlekit.search.kernels import INFEASIBLE
from wordlekit.tree import Node, make_node

if TYPE_CHECKING:
    from wordlekit.search.engine import Engine, Spot

_TIES_ARE_RARE_ABOVE = 60
"""Either way of breaking ties gives the same guess. Each is the quicker on one side of this."""
_GUESSES_WEIGHED = 24
_GUESSES_TRIED = 4


def exact_subtree(engine: "Engine", spot: "Spot", budget: int = INFEASIBLE) -> Node | None:
    """The optimal tree, or None if there is none below the budget.

    Of equal totals it takes the smallest worst case, and then the first guess in tie order.
    """
    total, size = engine.least(spot, budget), len(spot.rows)
    if total >= budget:
        return None
    if size == 1:
        return Node(engine.answers[spot.rows[0]], wins=True)
    spot, column = (_among_ties if size > _TIES_ARE_RARE_ABOVE else _by_caps)(engine, spot, total)
    return _grow(engine, spot, column, lambda part: exact_subtree(engine, part))


def shallowest(
    engine: "Engine", spot: "Spot", tied: Sequence[int], total: int, wanted: int
) -> dict[int, int]:
    """Of guesses that all reach `total`, the `wanted` with the smallest worst cases, and those."""
    found: dict[int, int] = {}
    turns = _least_worst_case(spot, total)
    while missing := wanted - len(found):
        left = [column for column in tied if column not in found]
        totals = engine.totals(spot.within(turns), left, total + 1, missing)
        found |= {left[place]: turns for place, capped in enumerate(totals) if capped == total}
        turns += 1
    return found


def _least_worst_case(spot: "Spot", total: int) -> int:
    """The mean, rounded up."""
    return -(-total // len(spot.rows))


def _among_ties(engine: "Engine", spot: "Spot", total: int) -> tuple["Spot", int]:
    """Find every optimal guess, and lower the cap for those alone."""
    able = _able(engine, spot, total)
    totals = engine.totals(spot, able, total + 1)
    tied = [column for column, its_total in zip(able, totals, strict=True) if its_total == total]
    [(column, turns)] = shallowest(engine, spot, tied, total, wanted=1).items()
    return spot.within(turns), column


def _by_caps(engine: "Engine", spot: "Spot", total: int) -> tuple["Spot", int]:
    """Find the lowest cap that keeps the total, and then only the first guess that reaches it."""
    turns = _least_worst_case(spot, total)
    while turns < spot.turns and engine.least(spot.within(turns), total + 1) > total:
        turns += 1
    spot, columns = spot.within(turns), engine.winning_columns(spot)
    if len(columns) == 2:
        return spot, columns[0]
    totals = engine.totals(spot, columns, total + 1, wanted=1)
    if totals[-1] > total:
        columns = _able(engine, spot, total)
        totals = engine.totals(spot, columns, total + 1, wanted=1)
    assert totals[-1] == total
    return spot, columns[len(totals) - 1]


def _able(engine: "Engine", spot: "Spot", total: int) -> list[int]:
    """The useful guesses whose gain is high enough for `total`, in tie order."""
    columns, _ = engine.gains(spot, max(3 * len(spot.rows) - total - 1, 1))
    return list(engine.in_tie_order(spot, columns).tolist())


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
    return make_node(engine.guesses[column], column in engine.winning_columns(spot), children)
