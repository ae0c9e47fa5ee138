"""Taking guesses by falling gain. Most are never reached, so they are not sorted beforehand."""

from typing import Any

import numpy as np

from wordlekit.search.kernels import lanes
from wordlekit.search.kernels.arena import take
from wordlekit.search.kernels.compiling import kernel
from wordlekit.search.kernels.layout import LANES, Queue, Workspace


@kernel
def empty_queue(work: Workspace, blocks: int) -> Queue:
    """A queue on the arena."""
    tops = take(work, ((blocks + LANES - 1) // LANES, LANES), np.uint32)
    for group in range(len(tops)):
        lanes.store(tops, group, 0, lanes.zeros_for(tops))
    return Queue(take(work, (blocks, LANES), np.uint32), tops)


@kernel
def put_block(queue: Queue, block: int, gains: Any) -> None:
    lanes.store(queue.gains, block, 0, gains)
    queue.tops[block // LANES, block % LANES] = lanes.highest(gains)


@kernel
def top_gain(queue: Queue) -> int:
    gain = 0
    for group in range(len(queue.tops)):
        gain = max(gain, lanes.highest(lanes.load(queue.tops, group, 0)))
    return gain


@kernel
def pop(queue: Queue, bar: int) -> int:
    """Remove the first column of the highest gain. Returns -1 if no gain is above `bar`."""
    gain, group = max(bar, 0), -1
    for index in range(len(queue.tops)):
        tops = lanes.load(queue.tops, index, 0)
        if lanes.as_bits(lanes.above(tops, gain)):
            gain, group = lanes.highest(tops), index
    if group < 0:
        return -1
    place = lanes.lowest_bit(lanes.as_bits(lanes.equal(lanes.load(queue.tops, group, 0), gain)))
    block: int = group * LANES + place
    gains = lanes.load(queue.gains, block, 0)
    lane: int = lanes.lowest_bit(lanes.as_bits(lanes.equal(gains, gain)))
    put_block(queue, block, lanes.keep(gains, lanes.as_flags(~(1 << lane))))
    return block * LANES + lane


@kernel
def count_above(queue: Queue, bar: int) -> int:
    count = 0
    for block in range(len(queue.gains)):
        if queue.tops[block // LANES, block % LANES] > bar:
            gains = lanes.load(queue.gains, block, 0)
            count += lanes.count_bits(lanes.as_bits(lanes.above(gains, bar)))
    return count
