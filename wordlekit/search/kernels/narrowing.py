"""Giving a hard set a small matrix of its own, so that all the work below it runs in cache."""

import math

import numpy as np

from wordlekit.search.kernels import lanes
from wordlekit.search.kernels.arena import room, take
from wordlekit.search.kernels.columns import index_features, renumber
from wordlekit.search.kernels.compiling import inlined, kernel
from wordlekit.search.kernels.layout import LANES, NORMAL, Array, Game, Legal, Matrix, Workspace
from wordlekit.search.kernels.scan import fill_gains, own_columns

_GROUP = 16
"""Blocks searched at a time for a dominating guess."""


@kernel
def count_columns(columns: Array) -> int:
    count = 0
    for bits in columns:
        count += lanes.count_bits(bits)
    return count


@kernel
def narrowing_cost(matrix: Matrix, work: Workspace, size: int, legal: Legal) -> float:
    """The scanning, in rows of one block, past which a set is worth narrowing."""
    columns = count_columns(legal.columns)
    too_alike = 2 * size > len(matrix.own) and 2 * columns > len(matrix.guesses)
    size_in_bytes = (size * matrix.ids.itemsize + len(matrix.has) // 8 + 32) * (columns + 2 * LANES)
    if too_alike or 2 * size_in_bytes > room(work):
        return math.inf
    return columns * (size + 60) / 2


@kernel
def _any_has_all(has: Array, features: Array, columns: Array, common: Array) -> bool:
    for start in range(0, len(columns), _GROUP):
        group = columns[start : start + _GROUP]
        for block in range(len(group)):
            common[block] = group[block]
        found = 0
        for feature in features:
            having = has[feature, start:]
            for block in range(len(group)):
                common[block] &= having[block]
        for block in range(len(group)):
            found |= common[block]
        if found:
            return True
    return False


@kernel
def _drop_dominated(matrix: Matrix, game: Game, work: Workspace, words: Array, kept: Array) -> None:
    """Drop each guess that cannot win and whose telling features another kept guess also has.

    The other guess splits this set, and every subset, at least as finely. That settles the
    matter in normal mode only: elsewhere a guess also changes what may be played next.
    """
    holders = take(work, len(matrix.has), np.int64)
    holders[:] = 0
    for word in words:
        for feature in game.features[matrix.guesses[matrix.own[word]]]:
            holders[feature] += 1
    wins = own_columns(matrix, work, words)
    telling, common = take(work, game.features.shape[1], np.int64), take(work, _GROUP, np.int64)
    for column in range(len(matrix.guesses) - 1, -1, -1):
        block, bit = column // LANES, 1 << column % LANES
        if not kept[block] & ~wins[block] & bit:
            continue
        count = 0
        for feature in game.features[matrix.guesses[column]]:
            telling[count] = feature
            count += (holders[feature] > 0) & (holders[feature] < len(words))
        if count < len(telling):  # Only the word itself has all of its features.
            kept[block] ^= bit
            if not _any_has_all(matrix.has, telling[:count], kept, common):
                kept[block] ^= bit


@inlined
def _strongest_first(matrix: Matrix, work: Workspace, words: Array, columns: Array) -> Array:
    """A set of columns as a list, by falling gain."""
    gains = take(work, (len(columns), LANES), matrix.ids.dtype)
    _, best = fill_gains(matrix, work, words, columns, 0, gains)
    count = count_columns(columns)
    order: Array = take(work, count, np.uint32)
    count = 0
    for gain in range(best, 0, -1):
        for block in range(len(columns)):
            found = lanes.as_bits(lanes.equal(lanes.load(gains, block, 0), gain))
            while found:
                order[count] = block * LANES + lanes.lowest_bit(found)
                count += 1
                found &= found - 1
    return order


@kernel
def narrow(
    matrix: Matrix, game: Game, work: Workspace, words: Array, legal: Legal
) -> tuple[Matrix, Array, Legal]:
    """The same position on a matrix of just its words and useful guesses, on the arena."""
    kept = take(work, len(legal.columns), np.int64)
    for block in range(len(kept)):
        kept[block] = legal.columns[block]
    if game.mode == NORMAL:
        _drop_dominated(matrix, game, work, words, kept)
    order = _strongest_first(matrix, work, words, kept)

    size, count, features = len(words), len(order), len(matrix.has)
    blocks = (count + LANES - 1) // LANES
    small = Matrix(
        # An odd number of blocks in a row keeps rows from competing for the same cache sets.
        take(work, (size, (blocks | 1) * LANES), matrix.ids.dtype),
        take(work, blocks, np.int64),
        take(work, size, np.uint32),
        take(work, (size, 2), np.int64),
        take(work, count, np.uint32),
        take(work, (features, blocks), np.int64),
    )
    moved_to = take(work, len(matrix.guesses), np.int64)
    for column in range(count):
        moved_to[order[column]] = column
        small.guesses[column] = matrix.guesses[order[column]]
    index_features(small, game)

    rows = take(work, size, np.uint16)
    for row in range(size):
        word = words[row]
        rows[row] = row
        small.own[row] = moved_to[matrix.own[word]]
        small.keys[row, 0], small.keys[row, 1] = matrix.keys[word, 0], matrix.keys[word, 1]
        source, target = matrix.ids[word], small.ids[row]
        for column in range(count):
            target[column] = source[order[column]]

    columns, distinct = take(work, blocks, np.int64), take(work, size + 1, np.uint16)
    starts = take(work, LANES, np.int64)
    columns[:] = 0
    most = 0
    for column in range(count - 1, -1, -1):
        ids = small.ids[:, column]
        most = max(most, renumber(ids, ids, work.sizes, distinct, starts))
        small.most_parts[column // LANES] = most
        columns[column // LANES] |= 1 << column % LANES
    return small, rows, Legal(columns, legal.key_low, legal.key_high)
