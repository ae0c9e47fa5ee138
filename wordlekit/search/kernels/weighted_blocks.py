"""The gains of a block of guesses on words with weights.

The words come heaviest first, so a word adds to a guess's gain exactly when its pattern is new.
Each gain starts as if all were new, and falls by the weight of each repeat. The heavy words
usually put the whole block out of the running, and then the light ones are never read.
"""

from typing import Any

import numpy as np

from wordlekit.search.kernels import lanes
from wordlekit.search.kernels.compiling import kernel
from wordlekit.search.kernels.layout import LANES, MOST_WEIGHT, Array, Matrix
from wordlekit.search.kernels.onehots import WINDOW, no_ids, one_id, overlap

_STRETCH = 0xFFFF // MOST_WEIGHT
"""The words whose weights are sure to add up in 16 bits."""
_PAIRWISE_UP_TO = 12


@kernel
def _less_repeats_by_pairs(
    ids: Array, weights: Array, words: Array, start: int, gains: Any, bar: int
) -> tuple[Any, int]:
    for first in range(1, len(words), _STRETCH):
        repeated, last = lanes.filled(0, np.uint16), min(first + _STRETCH, len(words))
        for index in range(first, last):
            patterns, repeats = lanes.load(ids, words[index], start), lanes.as_flags(0)
            for earlier in words[:index]:
                repeats = repeats | lanes.equal(patterns, lanes.load(ids, earlier, start))
            repeated = lanes.add_where(repeated, repeats, weights[words[index]])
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
        seen, later = no_ids(), lanes.zeros_for(ids)
        for first in range(0, len(words), _STRETCH):
            repeated = lanes.filled(0, np.uint16)
            for word in words[first : first + _STRETCH]:
                patterns = lanes.load(ids, word, start)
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
    own = lanes.keep(lanes.load(matrix.column_weights, block, 0), lanes.as_flags(wins))
    gains = lanes.add_where(lanes.widened(own), lanes.as_flags(-1), weight)
    gains = lanes.keep(gains, lanes.as_flags(legal))
    if len(words) <= _PAIRWISE_UP_TO:
        return _less_repeats_by_pairs(matrix.ids, matrix.weights, words, block * LANES, gains, bar)
    return _less_repeats_by_windows(matrix.ids, matrix.weights, words, block * LANES, gains, bar)
