"""The least weight that must be given up when the turns are too few to find every word.

Budgets work as in `least`: a result below the budget is exact, and any other is a lower bound.
"""

import numpy as np

from wordlekit.search.kernels.arena import take
from wordlekit.search.kernels.compiling import entry_point, inlined, kernel
from wordlekit.search.kernels.control import stopped
from wordlekit.search.kernels.costs import heaviest_of, weight_of
from wordlekit.search.kernels.layout import (
    ANY_GUESS,
    ARENA_TOP,
    NODES,
    Array,
    Legal,
    Matrix,
    Rulebook,
    Workspace,
)
from wordlekit.search.kernels.legality import legal_after
from wordlekit.search.kernels.parts import split
from wordlekit.search.kernels.queue import empty_queue, pop
from wordlekit.search.kernels.scan import fill_gains, most_heads
from wordlekit.search.kernels.table import NOT_EXACT, WITHOUT_LOSSES, key_of, probe, store

_KEY_STEP = 0x1E3779B97F4A7C15
"""Moves a key, once for each turn left, away from the one under which the total is kept."""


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
    mark = work.counters[ARENA_TOP]
    # A smaller part can be guessed word by word.
    grouped, parts, _, _ = split(matrix, work, words, column, max(turns, 2))
    columns, guess = take(work, len(legal.columns), np.int64), matrix.guesses[column]
    lost = 0
    for part in parts:
        if lost < budget:
            members = grouped[part.start : part.end]
            allowed = legal_after(matrix, rules, legal, guess, members[0], columns)
            lost += _fewest(matrix, rules, work, members, allowed, turns - 1, budget - lost)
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
    weight, heaviest = weight_of(matrix, words), heaviest_of(matrix, words)
    if turns == 1:
        return weight - heaviest
    low, high = key_of(matrix, words, legal.key_low ^ turns * _KEY_STEP, legal.key_high)
    bound, exact = probe(work.table, low, high, turns, 0)
    if exact or bound >= budget:
        return bound

    if turns == 2:
        best, exact = weight - most_heads(matrix, work, words, legal.columns, 0), True
    else:
        mark, best = work.counters[ARENA_TOP], budget
        queue = empty_queue(work, len(legal.columns))
        fill_gains(matrix, work, words, legal.columns, heaviest, queue)
        while bound < best and not stopped(work):
            column = pop(queue, heaviest)  # A guess with no higher gain splits nothing.
            if column < 0:
                break
            best = min(best, _guess_losses(matrix, rules, work, words, legal, turns, column, best))
        work.counters[ARENA_TOP] = mark
        exact = best < budget
    store(work, low, high, len(words), best, turns, turns if exact else NOT_EXACT, WITHOUT_LOSSES)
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
