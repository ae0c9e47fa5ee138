"""The least total of guesses for a set of words.

Every function here that takes a `budget` keeps one contract. A result below the budget is the
exact total. Any other result is a floor under the total. After a stop a result means nothing.
"""

import math
from typing import Any

import numpy as np

from wordlekit.search.kernels import INFEASIBLE, UNCAPPED, lanes
from wordlekit.search.kernels.arena import take
from wordlekit.search.kernels.compiling import entry_point, inlined, kernel
from wordlekit.search.kernels.control import stopped, turns_after_guess
from wordlekit.search.kernels.layout import (
    ANY_GUESS,
    ARENA_TOP,
    LANES,
    NODES,
    ROWS_SCANNED,
    Array,
    Game,
    Legal,
    Matrix,
    Workspace,
)
from wordlekit.search.kernels.legality import key_after, legal_after
from wordlekit.search.kernels.narrowing import narrow, narrowing_cost
from wordlekit.search.kernels.parts import separates, split, within_turns
from wordlekit.search.kernels.scan import count_above, fill_gains, scanned_floor
from wordlekit.search.kernels.table import NOT_EXACT, key_of, prefetch_entry, probe, store

_TRUSTED_FORECAST = 8
"""The scanning still to come is taken to be at most this many times the scanning so far."""


@kernel
def _scan(
    matrix: Matrix, work: Workspace, words: Array, legal: Legal, low: int, high: int, turns: int
) -> tuple[int, bool]:
    """The floor that a scan gives, and whether it is exact. The table keeps both."""
    floor, exact_from = scanned_floor(matrix, work, words, legal.columns, turns)
    store(work, low, high, len(words), floor, UNCAPPED if turns > 2 else 2, exact_from)
    return floor, exact_from <= turns


@kernel
def _quick_floor(
    matrix: Matrix,
    game: Game,
    work: Workspace,
    words: Array,
    legal: Legal,
    turns: int,
    column: int,
    budget: int,
) -> tuple[int, Array, Any]:
    """Split by a guess, and raise its floor in ways that need no search until it meets the budget.

    `turns` are those left after the guess. Returns the floor, the grouped words and their parts.
    """
    work.counters[NODES] += 1
    guess = matrix.guesses[column]

    # 1. By size alone. This is exact for parts of one or two words.
    grouped, parts, small_parts, small_words = split(matrix, work, words, column, 3)
    total = len(words) + within_turns(2 * small_words - small_parts, small_words, turns)
    for part in parts:
        size = part.end - part.start
        part.floor = within_turns(3 * size - 1 - min(size, matrix.most_parts[0]), size, turns)
        total += part.floor
    if total >= budget:
        return total, grouped, parts

    # 2. By what the table knows.
    for part in parts:
        low, high = key_after(matrix, game, legal, guess, grouped[part.start])
        part.key_low, part.key_high = key_of(matrix, grouped[part.start : part.end], low, high)
        prefetch_entry(work.table, part.key_low)
    for part in parts:
        known, part.exact = probe(work.table, part.key_low, part.key_high, turns)
        part.scanned = known > 0
        total += _raise(part, known, turns)

    # 3. By a scan of each part, the largest first.
    columns = take(work, len(legal.columns), np.int64)
    for part in parts:
        if total >= budget:
            break
        if not part.scanned:
            members = grouped[part.start : part.end]
            allowed = legal_after(matrix, game, legal, guess, members[0], columns)
            known, part.exact = _scan(
                matrix, work, members, allowed, part.key_low, part.key_high, turns
            )
            total += _raise(part, known, turns)
    return total, grouped, parts


@kernel
def _raise(part: Any, floor: int, turns: int) -> int:
    """Lift a part's floor to `floor` if that is higher, and return the rise."""
    rise: int = max(within_turns(floor, part.end - part.start, turns) - part.floor, 0)
    part.floor += rise
    return rise


@kernel
def _promise(part: Any) -> float:
    """In proportion, how far a search can cheaply lift this part's floor. Found by trial."""
    excess = max(part.floor - 2 * (part.end - part.start), 0)
    return 0.0 if part.exact else math.sqrt(excess) + 1e-3


@inlined
def _guess_total(
    matrix: Matrix,
    game: Game,
    work: Workspace,
    words: Array,
    legal: Legal,
    turns: int,
    column: int,
    budget: int,
) -> int:
    """The least total that starts with one guess."""
    mark = work.counters[ARENA_TOP]
    later = turns_after_guess(turns)
    total, grouped, parts = _quick_floor(matrix, game, work, words, legal, later, column, budget)

    # 4. By searching the parts. Lifting many floors a little costs far less than lifting a few a
    # lot, so each part is asked only for its share of what is missing. The largest open part
    # comes last and is asked for all the rest, so each round settles a part or the guess.
    columns = take(work, len(legal.columns), np.int64)
    while total < budget:
        promise, open_parts = 0.0, 0
        for part in parts:
            promise += _promise(part)
            open_parts += not part.exact
        if not open_parts:
            break
        for index in range(len(parts) - 1, -1, -1):
            part = parts[index]
            if part.exact or total >= budget:
                continue
            open_parts -= 1
            share = budget - total
            if open_parts and budget < INFEASIBLE:
                share = min(share, math.floor(share * _promise(part) / promise + 0.99))
            promise -= _promise(part)
            if share > 0:
                members, guess = grouped[part.start : part.end], matrix.guesses[column]
                allowed = legal_after(matrix, game, legal, guess, members[0], columns)
                aim = INFEASIBLE if budget >= INFEASIBLE else part.floor + share
                found = _least(matrix, game, work, members, allowed, later, aim)
                part.exact = found < aim
                total += _raise(part, found, later)
    work.counters[ARENA_TOP] = mark
    return min(total, INFEASIBLE)


@kernel
def _least(
    matrix: Matrix, game: Game, work: Workspace, words: Array, legal: Legal, turns: int, budget: int
) -> int:
    """The least total of two or more words, each found within `turns`."""
    size = len(words)
    low, high = key_of(matrix, words, legal.key_low, legal.key_high)
    floor, exact = probe(work.table, low, high, turns)
    if not floor:
        floor, exact = _scan(matrix, work, words, legal, low, high, turns)
    floor = within_turns(floor, size, turns)
    if exact or floor >= budget:
        return floor

    mark = work.counters[ARENA_TOP]
    best = limit = min(budget, size * turns + 1)
    gains = take(work, (len(legal.columns), LANES), matrix.ids.dtype)
    blocks, gain = fill_gains(matrix, work, words, legal.columns, max(3 * size - best, 1), gains)
    gains = gains[:blocks]
    worth_narrowing = narrowing_cost(matrix, work, size, legal)
    began, tried, next_review = work.counters[ROWS_SCANNED], 0, 2

    # Guesses go by falling gain, until one reaches the floor or their bounds reach the best.
    block, waiting = -1, 0
    while floor < best and 3 * size - gain < best and gain > 1 and not stopped(work):
        if not waiting:
            block += 1
            if block == blocks:
                block, gain = -1, gain - 1
            else:
                waiting = lanes.as_bits(lanes.equal(lanes.load(gains, block, 0), gain))
            continue
        column = block * LANES + lanes.lowest_bit(waiting)
        waiting &= waiting - 1
        if not separates(matrix, words, column):
            continue
        best = min(best, _guess_total(matrix, game, work, words, legal, turns, column, best))
        tried += 1
        if tried == next_review and floor < best:  # Would a matrix of its own repay its cost?
            next_review *= 2
            untried = count_above(gains, max(3 * size - best, 1)) - tried
            spent = work.counters[ROWS_SCANNED] - began
            if spent * min(untried / tried, _TRUSTED_FORECAST) > worth_narrowing:
                small, rows, allowed = narrow(matrix, game, work, words, legal)
                best = min(best, _least(small, game, work, rows, allowed, turns, best))
                break
    work.counters[ARENA_TOP] = mark
    exact = best < limit
    best = within_turns(best, size, turns)
    store(work, low, high, size, best, turns, turns if exact else NOT_EXACT)
    return best


@entry_point
def guess_totals(
    matrix: Matrix,
    game: Game,
    work: Workspace,
    words: Array,
    legal: Legal,
    turns: int,
    columns: Array,
    budget: int,
    wanted: int,
    totals: Array,
) -> int:
    """Write the totals of `columns` in order, until `wanted` of them are below the budget.

    The column `ANY_GUESS` gives the least total of all. Returns how many were written.
    """
    for index in range(len(columns)):
        if columns[index] == ANY_GUESS:
            total = _least(matrix, game, work, words, legal, turns, budget)
        else:
            total = _guess_total(matrix, game, work, words, legal, turns, columns[index], budget)
        if stopped(work):
            return index
        totals[index] = total
        wanted -= total < budget
        if not wanted:
            return index + 1
    return len(columns)
