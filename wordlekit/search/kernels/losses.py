"""The least weight that must be given up when the turns are too few to find every word.

Budgets work as in `least`: a result below the budget is exact, and any other is a lower bound.
"""

import numpy as np

from wordlekit.search.kernels.arena import take
from wordlekit.search.kernels.compiling import entry_point, inlined, kernel
from wordlekit.search.kernels.control import stopped
from wordlekit.search.kernels.costs import heaviest_of, weight_of
from wordlekit.search.kernels.dominance import MOST_RIVALS, is_worth_trying, no_rivals
from wordlekit.search.kernels.layout import (
    ANY_GUESS,
    ARENA_TOP,
    BY_DOMINANCE,
    BY_REACH,
    NODES,
    Array,
    Legal,
    Matrix,
    Rulebook,
    Workspace,
)
from wordlekit.search.kernels.legality import legal_after
from wordlekit.search.kernels.loss_bounds import (
    beyond_reach,
    known_loss,
    loss_key,
    store_loss,
)
from wordlekit.search.kernels.narrowing import effort, is_time_to_review, narrow, narrowing_pays
from wordlekit.search.kernels.parts import split
from wordlekit.search.kernels.queue import count_above, empty_queue, pop
from wordlekit.search.kernels.scan import fill_gains, most_heads, own_columns
from wordlekit.search.kernels.table import probe


@kernel
def _in_two_turns(matrix: Matrix, work: Workspace, words: Array, legal: Legal, budget: int) -> int:
    """Only the heaviest word of each part is found, so one scan settles this."""
    bound = beyond_reach(matrix, words, 2)
    if bound >= budget:
        work.counters[BY_REACH] += 1
        return bound
    low, high = loss_key(matrix, words, legal.key_low, legal.key_high, 2)
    bound, exact = probe(work.table, low, high, 2, 0)
    if exact or bound >= budget:
        return bound
    weight = weight_of(matrix, words)
    lost = weight - most_heads(matrix, work, words, legal.columns, max(weight - budget, 0))
    store_loss(work, low, high, len(words), lost, 2, lost < budget)
    return lost


@inlined
def _guess_losses(
    matrix: Matrix,
    rules: Rulebook,
    work: Workspace,
    words: Array,
    legal: Legal,
    turns: int,
    column: int,
    budget: int,
) -> int:
    work.counters[NODES] += 1
    mark, later = work.counters[ARENA_TOP], turns - 1
    # A smaller part can be guessed word by word.
    grouped, parts, _, _ = split(matrix, work, words, column, turns)
    columns, guess = take(work, len(legal.columns), np.int64), matrix.guesses[column]

    # 1. Bounds that need no search.
    lost = 0
    for part in parts:
        members = grouped[part.start : part.end]
        part.bound = beyond_reach(matrix, members, later)
        if later > 2 and lost < budget:
            allowed = legal_after(matrix, rules, legal, guess, members[0], columns)
            part.bound, _, _, _ = known_loss(matrix, rules, work, members, allowed, later)
        lost += part.bound

    # 2. The largest part first, for all that is missing. A search has to refute every guess however
    # little it is asked for, so few large steps cost less than many small ones.
    for part in parts:
        if lost >= budget or later == 1:
            break
        members, aim = grouped[part.start : part.end], part.bound + budget - lost
        allowed = legal_after(matrix, rules, legal, guess, members[0], columns)
        lost += _fewest(matrix, rules, work, members, allowed, later, aim) - part.bound
    work.counters[ARENA_TOP] = mark
    return lost


@kernel
def _fewest(
    matrix: Matrix,
    rules: Rulebook,
    work: Workspace,
    words: Array,
    legal: Legal,
    turns: int,
    budget: int,
) -> int:
    """The least weight lost, with any guess first and two or more turns left."""
    if turns == 2:
        return _in_two_turns(matrix, work, words, legal, budget)
    bound, exact, low, high = known_loss(matrix, rules, work, words, legal, turns)
    if exact or bound >= budget:
        return bound

    mark, best = work.counters[ARENA_TOP], budget
    bar = heaviest_of(matrix, words)  # A guess with no higher gain splits nothing.
    queue, wins = empty_queue(work, len(legal.columns)), own_columns(matrix, work, words)
    fill_gains(matrix, work, words, legal.columns, bar, queue)
    rivals = no_rivals(matrix, rules, work, words, MOST_RIVALS)
    began, tried = effort(work), 0
    while bound < best and not stopped(work):
        column = pop(queue, bar)
        if column < 0:
            break
        if not is_worth_trying(matrix, rules, rivals, wins, column):
            work.counters[BY_DOMINANCE] += 1
            continue
        best = min(best, _guess_losses(matrix, rules, work, words, legal, turns, column, best))
        tried += 1
        if bound < best and is_time_to_review(tried):
            untried = count_above(queue, bar)
            if narrowing_pays(matrix, rules, work, len(words), legal, began, tried, untried):
                small, renumbered, allowed = narrow(matrix, rules, work, words, legal)
                best = min(best, _fewest(small, rules, work, renumbered, allowed, turns, best))
                break
    work.counters[ARENA_TOP] = mark
    store_loss(work, low, high, len(words), best, turns, best < budget)
    return best


@entry_point
def guess_losses(
    matrix: Matrix,
    rules: Rulebook,
    work: Workspace,
    words: Array,
    legal: Legal,
    turns: int,
    column: int,
    budget: int,
) -> int:
    """The least weight lost after one guess, or `ANY_GUESS`, with two or more turns left."""
    if column == ANY_GUESS:
        return _fewest(matrix, rules, work, words, legal, turns, budget)
    return _guess_losses(matrix, rules, work, words, legal, turns, column, budget)
