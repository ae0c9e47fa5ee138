"""The gains of a block of guesses on words with weights.

The words come heaviest first, so a word adds to a guess's gain exactly when its pattern is new.
Each gain starts as if all were new, and falls by the weight of each repeat. The heavy words
usually put the whole block out of the running, and then the light ones are never read.
"""

from typing import Any

import numpy as np

from wordlekit.search.kernels import lanes, strips
from wordlekit.search.kernels.compiling import kernel
from wordlekit.search.kernels.layout import LANES, MOST_WEIGHT, Array, Matrix
from wordlekit.search.kernels.onehots import WINDOW, no_ids, one_id, overlap
from wordlekit.search.kernels.strips import ALL_LANES, STRIP

_STRETCH = 0xFFFF // MOST_WEIGHT
"""The words whose weights are sure to add up in 16 bits."""
_PAIRWISE_UP_TO = 12


@kernel
def _less_repeats_by_pairs(
    ids: Array, weights: Array, words: Array, start: int, gains: Any, bar: int
) -> tuple[Any, int]:
    for first in range(1, len(words), _STRETCH):
        repeated, last = strips.filled(0, np.uint16), min(first + _STRETCH, len(words))
        for index in range(first, last):
            patterns, unlike = strips.load(ids, words[index], start), strips.filled(1, ids.dtype)
            lanes.prefetch(ids, words[index], start + 4 * LANES)
            for earlier in words[:index]:
                unlike = lanes.lower(unlike, patterns ^ strips.load(ids, earlier, start))
            repeated = lanes.add_where(repeated, lanes.equal(unlike, 0), weights[words[index]])
        gains = lanes.subtract(gains, lanes.widened(repeated))
        if not lanes.as_bits(lanes.above(gains, bar)):
            return gains, last
    return gains, len(words)


@kernel
def _less_repeats_by_windows(
    ids: Array, weights: Array, words: Array, start: int, gains: Any, bar: int
) -> tuple[Any, int]:
    """Each pass finds the repeats among 32 more ids."""
    low = 0
    while True:
        seen, later = no_ids(), strips.filled(0, ids.dtype)
        for first in range(0, len(words), _STRETCH):
            repeated = strips.filled(0, np.uint16)
            for word in words[first : first + _STRETCH]:
                patterns = strips.load(ids, word, start)
                lanes.prefetch(ids, word, start + 2 * LANES)
                pattern = one_id(patterns, low)
                repeated = lanes.add_where(repeated, overlap(seen, pattern), weights[word])
                seen = seen | pattern
                later = lanes.add_flags(later, lanes.above(patterns, low + WINDOW - 1))
            gains = lanes.subtract(gains, lanes.widened(repeated))
            if not lanes.as_bits(lanes.above(gains, bar)):
                return gains, len(words) if low else first + _STRETCH
        if not lanes.as_bits(lanes.above(gains, bar)) & lanes.as_bits(lanes.above(later, 1)):
            return gains, len(words)
        low += WINDOW


@kernel
def weighted_block_gains(
    matrix: Matrix, words: Array, weight: int, block: int, legal: int, wins: int, bar: int
) -> tuple[Any, int]:
    """Ceilings on the gains of a block's legal columns, and the number of words that were read.

    Those above `bar` are exact.
    """
    ids, weights = matrix.ids, matrix.weights
    whole, most_read = lanes.filled(0, np.uint32), 0
    for lane in range(0, LANES, STRIP):
        gains, start, read = strips.filled(0, np.uint32), block * LANES + lane, 0
        if legal >> lane & ALL_LANES:
            own = strips.load(matrix.column_weights, block, lane)
            own = lanes.widened(lanes.keep(own, strips.as_flags(wins >> lane)))
            gains = lanes.add_where(own, strips.as_flags(-1), weight)
            gains = lanes.keep(gains, strips.as_flags(legal >> lane))
            if len(words) <= _PAIRWISE_UP_TO:
                gains, read = _less_repeats_by_pairs(ids, weights, words, start, gains, bar)
            else:
                gains, read = _less_repeats_by_windows(ids, weights, words, start, gains, bar)
        whole, most_read = strips.shifted_in(whole, gains), max(most_read, read)
    return whole, most_read
