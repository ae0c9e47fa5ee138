"""The fewest words that must be given up when the turns are too few to find them all.

Budgets work as in `least`: a result below the budget is exact, and any other is a floor.
"""

import numpy as np

from wordlekit.search.kernels import lanes
from wordlekit.search.kernels.arena import take
from wordlekit.search.kernels.compiling import entry_point, inlined, kernel
from wordlekit.search.kernels.control import stopped
from wordlekit.search.kernels.layout import (
    ARENA_TOP,
    LANES,
    NODES,
    Array,
    Game,
    Legal,
    Matrix,
    Workspace,
)
from wordlekit.search.kernels.legality import legal_after
from wordlekit.search.kernels.parts import split
from wordlekit.search.kernels.scan import best_gain, fill_gains
from wordlekit.search.kernels.table import NOT_EXACT, key_of, probe, store

_KEY_STEP = 0x1E3779B97F4A7C15
"""Moves a key, once for each turn left, away from the one under which the total is kept."""


@inlined
def _guess_losses(
    matrix: Matrix,
    game: Game,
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
    columns = take(work, len(legal.columns), np.int64)
    lost = 0
    for part in parts:
        if lost < budget:
            members = grouped[part.start : part.end]
            allowed = legal_after(matrix, game, legal, matrix.guesses[column], members[0], columns)
            lost += _fewest(matrix, game, work, members, allowed, turns - 1, budget - lost)
    work.counters[ARENA_TOP] = mark
    return lost


@kernel
def _fewest(
    matrix: Matrix, game: Game, work: Workspace, words: Array, legal: Legal, turns: int, budget: int
) -> int:
    size = len(words)
    if turns == 1:
        return size - 1
    low, high = key_of(matrix, words, legal.key_low ^ turns * _KEY_STEP, legal.key_high)
    floor, exact = probe(work.table, low, high, turns)
    if exact or floor >= budget:
        return floor

    mark = work.counters[ARENA_TOP]
    if turns == 2:  # Each part of the first guess yields one win.
        no_wins = take(work, len(legal.columns), np.int64)
        no_wins[:] = 0
        best = size - best_gain(matrix, work, words, legal.columns, no_wins, 0, size)
        exact = True
    else:
        gains = take(work, (len(legal.columns), LANES), matrix.ids.dtype)
        blocks, top = fill_gains(matrix, work, words, legal.columns, 1, gains)
        best = budget
        for gain in range(top, 1, -1):
            for block in range(blocks):
                waiting = lanes.as_bits(lanes.equal(lanes.load(gains, block, 0), gain))
                while waiting and floor < best and not stopped(work):
                    column = block * LANES + lanes.lowest_bit(waiting)
                    waiting &= waiting - 1
                    lost = _guess_losses(matrix, game, work, words, legal, turns, column, best)
                    best = min(best, lost)
        exact = best < budget
    work.counters[ARENA_TOP] = mark
    store(work, low, high, size, best, turns, turns if exact else NOT_EXACT)
    return best


@entry_point
def guess_losses(
    matrix: Matrix,
    game: Game,
    work: Workspace,
    words: Array,
    legal: Legal,
    turns: int,
    column: int,
    budget: int,
) -> int:
    """The fewest words lost after one guess, with two or more turns left."""
    return _guess_losses(matrix, game, work, words, legal, turns, column, budget)
