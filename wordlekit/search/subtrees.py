"""Growing trees from the kernels' totals. This is where ties are broken."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from wordlekit.search.kernels import INFEASIBLE
from wordlekit.search.kernels.bounds import gain_to_beat
from wordlekit.trees.tree import Node, make_node

if TYPE_CHECKING:
    from wordlekit.search.engine import Engine, SearchState

_TIES_ARE_RARE_ABOVE = 10
"""Either way of breaking ties gives the same guess. Each is the quicker on one side of this."""
_GUESSES_WEIGHED = 24
_GUESSES_TRIED = 4


def exact_subtree(engine: "Engine", state: "SearchState", budget: int = INFEASIBLE) -> Node | None:
    """The optimal tree, or None if there is none below the budget.

    Of equal totals it takes the smallest worst case, and then the first guess in tie order.
    """
    size = len(state.words)
    tied: list[int] = []
    if size > _TIES_ARE_RARE_ABOVE and state.turns > 1:
        total, tied = engine.best_guesses(state, budget)
    else:
        total = engine.least_total(state, budget)
    if total >= min(budget, INFEASIBLE) or state.turns < 1:
        return None
    if size == 1:
        word = state.words[0]
        return Node(engine.answers[word], wins=True, win_weight=engine.weights[word])
    if size == 2 or state.turns == 1:
        column = engine.winning_columns(state)[0]
    elif len(tied) == 1:
        [column] = tied
    elif tied:
        [(column, turns)] = shallowest(engine, state, tied, total, wanted=1).items()
        state = state.within(turns)
    else:
        state, column = _by_caps(engine, state, total)
    return _grow(engine, state, column, partial(exact_subtree, engine))


def shallowest(
    engine: "Engine", state: "SearchState", tied: Sequence[int], total: int, wanted: int
) -> dict[int, int]:
    """Of guesses that all reach `total`, the `wanted` with the smallest worst cases, and those."""
    found: dict[int, int] = {}
    turns = _least_worst_case(engine, state, total)
    while missing := wanted - len(found):
        left = [column for column in tied if column not in found]
        totals = engine.totals(state.within(turns), left, total + 1, missing)
        found |= {left[place]: turns for place, capped in enumerate(totals) if capped == total}
        turns += 1
    return found


def _least_worst_case(engine: "Engine", state: "SearchState", total: int) -> int:
    """The mean, rounded up. Losses can lift the mean past the cap."""
    return min(-(-total // engine.weight(state)), state.turns)


def _by_caps(engine: "Engine", state: "SearchState", total: int) -> tuple["SearchState", int]:
    """Find the lowest cap that keeps the total, and then only the first guess that reaches it."""
    turns = _least_worst_case(engine, state, total)
    while turns < state.turns and engine.least_total(state.within(turns), total + 1) > total:
        turns += 1
    state, columns = state.within(turns), engine.winning_columns(state)
    totals = engine.totals(state, columns, total + 1, wanted=1)
    if totals[-1] > total:
        columns = _able(engine, state, total)
        totals = engine.totals(state, columns, total + 1, wanted=1)
    assert totals[-1] == total
    return state, columns[len(totals) - 1]


def _able(engine: "Engine", state: "SearchState", total: int) -> list[int]:
    """The useful guesses whose gain is high enough for `total`, in tie order."""
    bar = max(gain_to_beat(engine.weight(state), total + 1), engine.weights[state.words[0]])
    return list(engine.in_tie_order(state, engine.gains(state, bar)[0]).tolist())


def rough_subtree(engine: "Engine", state: "SearchState", exact_up_to: int) -> Node | None:
    """A tree that is greedy on sets of more than `exact_up_to` words. None proves nothing."""
    if len(state.words) <= exact_up_to or state.turns <= 2:
        return exact_subtree(engine, state)
    columns, gains = engine.gains(state, engine.weights[state.words[0]])
    strongest = columns[np.argsort(-gains, kind="stable")[:_GUESSES_WEIGHED]].tolist()
    strongest.sort(key=lambda column: _estimate(engine, state, column))
    for column in strongest[:_GUESSES_TRIED]:
        if node := rough_subtree_from(engine, state, column, exact_up_to):
            return node
    return None


def rough_subtree_from(
    engine: "Engine", state: "SearchState", column: int, exact_up_to: int
) -> Node | None:
    return _grow(engine, state, column, lambda part: rough_subtree(engine, part, exact_up_to))


def _estimate(engine: "Engine", state: "SearchState", column: int) -> float:
    """The usual lower bound of each part, and a charge for its size, in heaviest words."""
    heaviest = engine.weights[state.words[0]]
    sizes = engine.part_weights(state, column) / heaviest
    wins = engine.won_weight(state, column) / heaviest
    return float(0.2 * (sizes * np.log(sizes)).sum() - np.minimum(sizes, 1).sum() / 2 - wins)


def _grow(
    engine: "Engine",
    state: "SearchState",
    column: int,
    subtree: Callable[["SearchState"], Node | None],
) -> Node | None:
    children: dict[str, Node] = {}
    lost: dict[str, int] = {}
    for pattern, part in engine.parts(state, column).items():
        if part.surcharge and not part.turns:
            lost |= {engine.answers[word]: engine.weights[word] for word in part.words}
        elif (child := subtree(part)) is None:
            return None
        else:
            children[pattern] = child
    won = engine.won_weight(state, column)
    return make_node(engine.guesses[column], won > 0, children, won, lost)
