"""The gains of a block of guesses on words that all weigh 1: the innermost loop of a scan."""

from typing import Any

from wordlekit.search.kernels import lanes
from wordlekit.search.kernels.compiling import kernel
from wordlekit.search.kernels.layout import LANES, Array
from wordlekit.search.kernels.onehots import WINDOW, count_ids, no_ids, one_id

_PAIRWISE_UP_TO = 10


@kernel
def _parts_by_pairs(ids: Array, words: Array, start: int) -> Any:
    """Count the words whose pattern no earlier word has."""
    parts = lanes.zeros_for(ids)
    for index in range(len(words)):
        patterns = lanes.load(ids, words[index], start)
        repeats = lanes.as_flags(0)
        for earlier in words[:index]:
            repeats = repeats | lanes.equal(patterns, lanes.load(ids, earlier, start))
        parts = lanes.add_flags(parts, ~repeats)
    return parts


@kernel
def block_gains(ids: Array, words: Array, block: int, legal: int, wins: int, bar: int) -> Any:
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
            patterns = lanes.load(ids, word, start)
            lanes.prefetch(ids, word, start + 2 * LANES)
            seen = seen | one_id(patterns, low)
            later = lanes.add_flags(later, lanes.above(patterns, low + WINDOW - 1))
        gains = lanes.add(gains, count_ids(seen, gains))
        ceilings = lanes.keep(lanes.add(gains, later), lanes.as_flags(legal))
        if not lanes.as_bits(lanes.above(ceilings, bar)) & lanes.as_bits(lanes.above(later, 0)):
            return ceilings
        low += WINDOW
