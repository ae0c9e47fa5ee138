"""The gains of a block of guesses on words that all weigh 1: the innermost loop of a scan."""

from typing import Any

from wordlekit.search.kernels import lanes, strips
from wordlekit.search.kernels.compiling import kernel
from wordlekit.search.kernels.layout import LANES, Array
from wordlekit.search.kernels.onehots import WINDOW, count_ids, no_ids, one_id
from wordlekit.search.kernels.pairs import MOST_PAIRED, repeats_by_pairs
from wordlekit.search.kernels.strips import ALL_LANES, STRIP


@kernel
def _gains_by_windows(
    ids: Array, words: Array, start: int, legal: int, gains: Any, bar: int
) -> Any:
    """Add ceilings on their parts to the gains of a strip.

    Each pass tells 32 more ids apart. Words with later ids count as a part each, which is seldom
    far out, because those are the rare patterns.
    """
    low = 0
    while True:
        seen, later = no_ids(), strips.filled(0, ids.dtype)
        for word in words:
            patterns = strips.load(ids, word, start)
            lanes.prefetch(ids, word, start + 2 * LANES)
            seen = seen | one_id(patterns, low)
            later = lanes.add_flags(later, lanes.above(patterns, low + WINDOW - 1))
        gains = lanes.add(gains, count_ids(seen, gains))
        ceilings = lanes.add(gains, later)
        if not legal & lanes.as_bits(lanes.above(ceilings, bar) & lanes.above(later, 1)):
            return ceilings
        low += WINDOW


@kernel
def block_gains(ids: Array, words: Array, block: int, legal: int, wins: int, bar: int) -> Any:
    """Ceilings on the gains of a block's legal columns. Those above `bar` are exact."""
    whole = lanes.zeros_for(ids)
    for lane in range(0, LANES, STRIP):
        gains, start = strips.filled(0, ids.dtype), block * LANES + lane
        if legal >> lane & ALL_LANES:
            gains = lanes.add_flags(gains, strips.as_flags(wins >> lane))
            if len(words) <= MOST_PAIRED:
                gains = lanes.add(gains, strips.filled(len(words), ids.dtype))
                gains = lanes.subtract(gains, repeats_by_pairs(ids, words, start))
            else:
                gains = _gains_by_windows(ids, words, start, legal >> lane, gains, bar)
        whole = strips.shifted_in(whole, gains)
    return lanes.keep(whole, lanes.as_flags(legal))
