"""Giving a hard set a small matrix of its own, so that all the work below it runs in cache."""

import numpy as np

from wordlekit.search.kernels import lanes
from wordlekit.search.kernels.arena import room, take
from wordlekit.search.kernels.columns import index_features, renumber
from wordlekit.search.kernels.compiling import inlined, kernel
from wordlekit.search.kernels.layout import (
    LANES,
    NARROWINGS,
    NORMAL,
    SCANNED,
    Array,
    Legal,
    Matrix,
    Queue,
    Rulebook,
    Workspace,
)
from wordlekit.search.kernels.queue import count_above, empty_queue, pop
from wordlekit.search.kernels.scan import fill_gains, own_columns

_GROUP = 16
"""Blocks searched at a time for a dominating guess."""
_TRUSTED_FORECAST = 8
"""The effort still to come is taken to be at most this many times the effort so far."""


@kernel
def count_columns(columns: Array) -> int:
    count = 0
    for bits in columns:
        count += lanes.count_bits(bits)
    return count


@kernel
def effort(work: Workspace) -> int:
    """This thread's work so far, in the unit of `SCANNED`."""
    return int(work.counters[SCANNED])


@kernel
def narrowing_pays(
    matrix: Matrix,
    rules: Rulebook,
    work: Workspace,
    size: int,
    legal: Legal,
    queue: Queue,
    bar: int,
    tried: int,
    began: int,
) -> bool:
    """Whether the guesses in the queue are likely to take more effort than narrowing would.

    `tried` guesses have taken the effort since `began`. This is weighed when they double.
    """
    if tried < 2 or tried & tried - 1:
        return False
    columns = count_columns(legal.columns)
    too_alike = 2 * size > len(matrix.own) and 2 * columns > len(matrix.guesses)
    size_in_bytes = (size * matrix.ids.itemsize + len(matrix.has) // 8 + 40) * (columns + 2 * LANES)
    if too_alike or 2 * size_in_bytes > room(work):
        return False
    to_come = (effort(work) - began) * min(count_above(queue, bar) / tried, _TRUSTED_FORECAST)
    return to_come >= columns * (size + 60) * rules.narrowing_price / 200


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
def _drop_dominated(
    matrix: Matrix, rules: Rulebook, work: Workspace, words: Array, kept: Array
) -> None:
    """Drop each guess that cannot win and whose telling features another kept guess also has.

    The other guess splits this set, and every subset, at least as finely. That settles the
    matter in normal mode only: elsewhere a guess also changes what may be played next.
    """
    holders = take(work, len(matrix.has), np.int64)
    holders[:] = 0
    for word in words:
        for feature in rules.features[matrix.guesses[matrix.own[word]]]:
            holders[feature] += 1
    wins = own_columns(matrix, work, words)
    telling, common = take(work, rules.features.shape[1], np.int64), take(work, _GROUP, np.int64)
    for column in range(len(matrix.guesses) - 1, -1, -1):
        block, bit = column // LANES, 1 << column % LANES
        if not kept[block] & ~wins[block] & bit:
            continue
        count = 0
        for feature in rules.features[matrix.guesses[column]]:
            telling[count] = feature
            count += (holders[feature] > 0) & (holders[feature] < len(words))
        if count < len(telling):  # Only the word itself has all of its features.
            kept[block] ^= bit
            if not _any_has_all(matrix.has, telling[:count], kept, common):
                kept[block] ^= bit


@inlined
def _strongest_first(matrix: Matrix, work: Workspace, words: Array, columns: Array) -> Array:
    """A set of columns as a list, by falling gain, on the arena."""
    queue = empty_queue(work, len(columns))
    fill_gains(matrix, work, words, columns, 0, queue)
    order: Array = take(work, count_columns(columns), np.uint32)
    for place in range(len(order)):
        order[place] = pop(queue, 0)
    return order


@kernel
def narrow(
    matrix: Matrix, rules: Rulebook, work: Workspace, words: Array, legal: Legal
) -> tuple[Matrix, Array, Legal]:
    """The same position on a matrix of just its words and useful guesses, on the arena."""
    work.counters[NARROWINGS] += 1
    kept = take(work, len(legal.columns), np.int64)
    for block in range(len(kept)):
        kept[block] = legal.columns[block]
    if rules.mode == NORMAL:
        _drop_dominated(matrix, rules, work, words, kept)
    order = _strongest_first(matrix, work, words, kept)

    size, count, features = len(words), len(order), len(matrix.has)
    blocks = (count + LANES - 1) // LANES
    small = Matrix(
        # An odd number of blocks keeps the answers from competing for the same cache sets.
        take(work, (size, (blocks | 1) * LANES), matrix.ids.dtype),
        take(work, blocks, np.int64),
        take(work, size, np.uint32),
        take(work, (size, 2), np.int64),
        take(work, count, np.uint32),
        take(work, (features, blocks), np.int64),
        matrix.weighted,
        take(work, size, np.int32),
        take(work, (blocks, LANES), np.uint16),
    )
    moved_to = take(work, len(matrix.guesses), np.int64)
    for column in range(count):
        moved_to[order[column]] = column
        small.guesses[column] = matrix.guesses[order[column]]
    index_features(small, rules)

    renumbered = take(work, size, np.uint16)
    for answer in range(size):
        word = words[answer]
        renumbered[answer] = answer
        own = small.own[answer] = moved_to[matrix.own[word]]
        small.weights[answer] = matrix.weights[word]
        small.column_weights[own // LANES, own % LANES] = matrix.weights[word]
        small.keys[answer, 0], small.keys[answer, 1] = matrix.keys[word, 0], matrix.keys[word, 1]
        source, target = matrix.ids[word], small.ids[answer]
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
    return small, renumbered, Legal(columns, legal.key_low, legal.key_high)
