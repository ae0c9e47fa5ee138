"""Giving a hard set a small matrix of its own, so that all the work below it runs in cache."""

import numpy as np

from wordlekit.search.kernels import lanes
from wordlekit.search.kernels.arena import room, take
from wordlekit.search.kernels.columns import index_features, renumber
from wordlekit.search.kernels.compiling import inlined, kernel
from wordlekit.search.kernels.dominance import is_worth_trying, no_rivals
from wordlekit.search.kernels.layout import (
    ARENA_TOP,
    LANES,
    NARROWINGS,
    NODES,
    NORMAL,
    SCANNED,
    Array,
    Legal,
    Matrix,
    Rulebook,
    Workspace,
)
from wordlekit.search.kernels.queue import empty_queue, pop
from wordlekit.search.kernels.scan import fill_gains, own_columns

_NODE_EFFORT = 30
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
    return int(work.counters[SCANNED] + _NODE_EFFORT * work.counters[NODES])


@kernel
def is_time_to_review(tried: int) -> bool:
    """Narrowing is weighed after 2, 4, 8 guesses, and so on."""
    return tried > 1 and not tried & tried - 1


@kernel
def narrowing_pays(
    matrix: Matrix,
    rules: Rulebook,
    work: Workspace,
    size: int,
    legal: Legal,
    began: int,
    tried: int,
    untried: int,
) -> bool:
    """Whether the `untried` guesses are likely to take more effort than narrowing would.

    The `tried` ones have taken all the effort since `began`.
    """
    columns = count_columns(legal.columns)
    may_drop_many = rules.mode == NORMAL and not matrix.narrowed
    too_alike = 2 * size > len(matrix.own) and 2 * columns > len(matrix.guesses)
    size_in_bytes = (size * matrix.ids.itemsize + len(matrix.has) // 4 + 40) * (columns + 2 * LANES)
    if (too_alike and not may_drop_many) or 2 * size_in_bytes > room(work):
        return False
    to_come = (effort(work) - began) * min(untried / tried, _TRUSTED_FORECAST)
    return to_come >= columns * (size + 60) * rules.narrowing_price / 200


@inlined
def _useful_columns(
    matrix: Matrix, rules: Rulebook, work: Workspace, words: Array, legal: Array
) -> Array:
    """The legal columns that no other dominates, by falling gain, on the arena."""
    order: Array = take(work, count_columns(legal), np.uint32)
    mark, count = work.counters[ARENA_TOP], 0
    queue, wins = empty_queue(work, len(legal)), own_columns(matrix, work, words)
    fill_gains(matrix, work, words, legal, 0, queue)
    rivals = no_rivals(matrix, rules, work, words, len(order))
    for _ in range(len(order)):
        column = order[count] = pop(queue, 0)
        count += is_worth_trying(matrix, rules, rivals, wins, column)

    # A guess may also be dominated by a later one of the same gain.
    rivals.size[0], first = 0, count
    for place in range(count - 1, -1, -1):
        column = order[first - 1] = order[place]
        first -= is_worth_trying(matrix, rules, rivals, wins, column)
    work.counters[ARENA_TOP] = mark
    return order[first:count]


@kernel
def narrow(
    matrix: Matrix, rules: Rulebook, work: Workspace, words: Array, legal: Legal
) -> tuple[Matrix, Array, Legal]:
    """The same position on a matrix of just its words and useful guesses, on the arena."""
    work.counters[NARROWINGS] += 1
    order = _useful_columns(matrix, rules, work, words, legal.columns)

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
        1,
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
