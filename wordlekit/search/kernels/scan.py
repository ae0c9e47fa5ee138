"""Counting the parts that guesses make of a set, a block of guesses at a time.

A guess's *gain* is its number of parts, plus one if it can win. With a gain of g on n words it
costs at least 3n - g: n for itself, and 2m - 1 for each part of m words that it does not win.
"""

from typing import Any

import numpy as np

from wordlekit.search.kernels import lanes
from wordlekit.search.kernels.arena import take
from wordlekit.search.kernels.compiling import entry_point, inlined, kernel
from wordlekit.search.kernels.layout import ARENA_TOP, LANES, ROWS_SCANNED, Array, Matrix, Workspace
from wordlekit.search.kernels.onehots import WINDOW, count_ids, no_ids, one_id
from wordlekit.search.kernels.table import NOT_EXACT

_PAIRWISE_UP_TO = 10
_OWN_WORDS_FIRST_UP_TO = 14


@kernel
def _parts_by_pairs(ids: Array, words: Array, start: int) -> Any:
    """Count the words whose pattern no earlier word has."""
    parts = lanes.zeros_for(ids)
    for index in range(len(words)):
        row = lanes.load(ids, words[index], start)
        repeats = lanes.as_flags(0)
        for earlier in words[:index]:
            repeats = repeats | lanes.equal(row, lanes.load(ids, earlier, start))
        parts = lanes.add_flags(parts, ~repeats)
    return parts


@kernel
def _block_gains(ids: Array, words: Array, block: int, legal: int, wins: int, bar: int) -> Any:
    """Ceilings on the gains of a block's legal columns. Those above `bar` are exact."""
    start = block * LANES
    gains = lanes.add_flags(lanes.zeros_for(ids), lanes.as_flags(wins))
    if len(words) <= _PAIRWISE_UP_TO:
        gains = lanes.add(gains, _parts_by_pairs(ids, words, start))
        return lanes.keep(gains, lanes.as_flags(legal))
    # Each pass tells 32 more ids apart. Words with later ids count as a part each, which is
    # seldom far out, because those are the rare patterns.
    low = 0
    while True:
        seen, later = no_ids(), lanes.zeros_for(ids)
        for word in words:
            row = lanes.load(ids, word, start)
            lanes.prefetch(ids, word, start + 2 * LANES)
            seen = seen | one_id(row, low)
            later = lanes.add_flags(later, lanes.above(row, low + WINDOW - 1))
        gains = lanes.add(gains, count_ids(seen, gains))
        ceilings = lanes.keep(lanes.add(gains, later), lanes.as_flags(legal))
        if not lanes.as_bits(lanes.above(ceilings, bar)) & lanes.as_bits(lanes.above(later, 0)):
            return ceilings
        low += WINDOW


@inlined
def own_columns(matrix: Matrix, work: Workspace, words: Array) -> Array:
    """The set of columns that can win, on the arena."""
    columns: Array = take(work, len(matrix.most_parts), np.int64)
    columns[:] = 0
    for word in words:
        column = np.int64(matrix.own[word])
        columns[column // LANES] |= 1 << column % LANES
    return columns


@kernel
def count_parts(ids: Array, sizes: Array, words: Array, column: int) -> int:
    """The parts that one guess makes."""
    parts = 0
    for word in words:
        parts += sizes[ids[word, column]] == 0
        sizes[ids[word, column]] = 1
    for word in words:
        sizes[ids[word, column]] = 0
    return parts


@kernel
def best_gain(
    matrix: Matrix,
    work: Workspace,
    words: Array,
    legal: Array,
    wins: Array,
    known: int,
    enough: int,
) -> int:
    """The highest gain, or `known` if none is higher. Stops on reaching `enough`."""
    best, scanned = known, 0
    for block in range(len(legal)):
        # A guess makes no more parts of a set than of all the rows.
        if matrix.most_parts[block] + 1 <= best or best >= enough:
            break
        if legal[block]:
            gains = _block_gains(matrix.ids, words, block, legal[block], wins[block], best)
            if lanes.as_bits(lanes.above(gains, best)):
                best = lanes.highest(gains)
            scanned += 1
    work.counters[ROWS_SCANNED] += scanned * len(words)
    return best


@kernel
def scanned_floor(
    matrix: Matrix, work: Workspace, words: Array, legal: Array, turns: int
) -> tuple[int, int]:
    """The least bound of any guess, and the turns with which that is the exact total.

    With two turns only a guess that separates all the words will do, so no other is sought.
    """
    size = len(words)
    known, enough = 0, size + 1
    if size <= _OWN_WORDS_FIRST_UP_TO:
        for word in words:
            known = max(known, count_parts(matrix.ids, work.sizes, words, matrix.own[word]) + 1)
            if known > size:
                return 2 * size - 1, 2
        if known == size:  # One pair is left, which takes a third turn.
            return 2 * size, 3
        enough = size
    if turns <= 2:
        known = size - 1
    mark = work.counters[ARENA_TOP]
    gain = best_gain(matrix, work, words, legal, own_columns(matrix, work, words), known, enough)
    work.counters[ARENA_TOP] = mark
    return 3 * size - gain, 3 if gain >= size else NOT_EXACT


@entry_point
def fill_gains(
    matrix: Matrix, work: Workspace, words: Array, legal: Array, bar: int, gains: Array
) -> tuple[int, int]:
    """Write ceilings on the gains into `gains[block]`, as far as any can be above `bar`.

    Returns the number of blocks written and the highest gain.
    """
    mark = work.counters[ARENA_TOP]
    wins = own_columns(matrix, work, words)
    blocks = best = 0
    while blocks < len(legal) and matrix.most_parts[blocks] + 1 > bar:
        block_gains = lanes.zeros_for(gains)
        if legal[blocks]:
            block_gains = _block_gains(matrix.ids, words, blocks, legal[blocks], wins[blocks], bar)
            best = max(best, lanes.highest(block_gains))
            work.counters[ROWS_SCANNED] += len(words)
        lanes.store(gains, blocks, 0, block_gains)
        blocks += 1
    work.counters[ARENA_TOP] = mark
    return blocks, best


@kernel
def count_above(gains: Array, bar: int) -> int:
    count = 0
    for block in range(len(gains)):
        count += lanes.count_bits(lanes.as_bits(lanes.above(lanes.load(gains, block, 0), bar)))
    return count
