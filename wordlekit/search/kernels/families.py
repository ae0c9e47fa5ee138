"""A deeper lower bound for families of like words, such as bills, fills, gills and hills.

Every guess leaves most of a family together in one part. If none *peels* more than r words off its
largest part, then none does so on a subset either. So at most r words leave that part each turn.
The bound lets the heaviest leave first, and finds each on the turn after it leaves.
"""

import numpy as np

from wordlekit.search.kernels import INFEASIBLE, lanes
from wordlekit.search.kernels.arena import take
from wordlekit.search.kernels.compiling import kernel
from wordlekit.search.kernels.costs import last_turn_cost
from wordlekit.search.kernels.layout import LANES, SCANNED, Array, Matrix, Workspace
from wordlekit.search.kernels.parts import heads_of

_SMALLEST_FAMILY, _LARGEST_FAMILY = 4, 255


@kernel
def _peeling_cost(
    left: Array, costs: Array, by_winner: int, by_any: int, turns: int, surcharge: int
) -> int:
    """The least total if a guess peels `by_any` words, or wins and peels `by_winner` with that one.

    `left[n]` is the weight that is left when n words are gone, and `costs[n]` becomes its cost.
    """
    size = len(left) - 1
    costs[size] = 0
    for gone in range(size):
        costs[gone] = last_turn_cost(left[gone], left[gone] - left[gone + 1], surcharge)
    # Each pass adds a turn. With turns to spare, a single pass from the end adds them all.
    to_spare = turns >= size
    for _ in range(1 if to_spare else turns - 1):
        for step in range(size):
            gone = size - 1 - step if to_spare else step
            won, missed = min(gone + by_winner, size), min(gone + by_any, size)
            after_win = left[gone + 1] - left[won] + costs[won]
            after_miss = left[gone] - left[missed] + costs[missed]
            costs[gone] = min(left[gone] + min(after_win, after_miss), INFEASIBLE)
    return int(costs[0])


@kernel
def _any_peels_more(
    matrix: Matrix, work: Workspace, words: Array, block: int, columns: int, peeled: int
) -> bool:
    """Whether one of a block's `columns` peels off more than `peeled` words."""
    for member in words[: peeled + 1]:  # If not, one of these is in the part that stays.
        if not columns:
            break
        pattern, together = (
            lanes.load(matrix.ids, member, block * LANES),
            lanes.zeros_for(matrix.ids),
        )
        for word in words:
            same = lanes.equal(lanes.load(matrix.ids, word, block * LANES), pattern)
            together = lanes.add_flags(together, same)
        columns &= ~lanes.as_bits(lanes.above(together, len(words) - peeled - 1))
        work.counters[SCANNED] += len(words)
    return columns != 0


@kernel
def family_bound(
    matrix: Matrix,
    work: Workspace,
    words: Array,
    legal: Array,
    turns: int,
    surcharge: int,
    known: int,
) -> int:
    """The bound by peeling, or `known` as soon as it is plain that this is no lower."""
    size, by_winner = len(words), 0
    if not _SMALLEST_FAMILY <= size <= _LARGEST_FAMILY:
        return known
    for word in words:
        by_winner = max(by_winner, size - heads_of(matrix, work, words, matrix.own[word])[1])
        if 2 * by_winner > size:
            return known

    left, costs = take(work, size + 1, np.int64), take(work, size + 1, np.int64)
    left[size] = 0
    for gone in range(size - 1, -1, -1):
        left[gone] = left[gone + 1] + matrix.weights[words[gone]]
    block = 0
    for by_any in range(by_winner, size):
        bound = _peeling_cost(left, costs, by_winner, by_any, turns, surcharge)
        if bound <= known:
            break
        while not _any_peels_more(matrix, work, words, block, legal[block], by_any):
            block += 1
            if block == len(legal):
                return bound
    return known
