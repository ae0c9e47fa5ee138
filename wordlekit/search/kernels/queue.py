"""Taking guesses by falling gain. Most are never reached, so they are not sorted beforehand."""

from typing import Any

import numpy as np

from wordlekit.search.kernels import lanes
from wordlekit.search.kernels.arena import take
from wordlekit.search.kernels.compiling import kernel
from wordlekit.search.kernels.layout import LANES, Queue, Workspace

_GAIN, _BLOCK, _WAITING = range(3)


@kernel
def empty_queue(work: Workspace, blocks: int) -> Queue:
    """A queue on the arena."""
    tops = take(work, ((blocks + LANES - 1) // LANES, LANES), np.uint32)
    for group in range(len(tops)):
        lanes.store(tops, group, 0, lanes.zeros_for(tops))
    front = take(work, 3, np.int64)
    front[_WAITING] = 0
    return Queue(take(work, (blocks, LANES), np.uint32), tops, front)


@kernel
def put_block(queue: Queue, block: int, gains: Any) -> None:
    lanes.store(queue.gains, block, 0, gains)
    queue.tops[block // LANES, block % LANES] = lanes.highest(gains)


@kernel
def top_gain(queue: Queue) -> int:
    """The highest gain behind the front."""
    gain = 0
    for group in range(len(queue.tops)):
        gain = max(gain, lanes.highest(lanes.load(queue.tops, group, 0)))
    return gain


@kernel
def _refill_front(queue: Queue) -> None:
    gain = queue.front[_GAIN] = top_gain(queue)
    for group in range(len(queue.tops) if gain else 0):
        blocks = lanes.as_bits(lanes.equal(lanes.load(queue.tops, group, 0), gain))
        if blocks:
            block = queue.front[_BLOCK] = group * LANES + lanes.lowest_bit(blocks)
            gains = lanes.load(queue.gains, block, 0)
            first = lanes.equal(gains, gain)
            queue.front[_WAITING] = lanes.as_bits(first)
            put_block(queue, block, lanes.keep(gains, ~first))
            return


@kernel
def pop(queue: Queue, bar: int) -> int:
    """Remove the first column of the highest gain. Returns -1 if no gain is above `bar`."""
    if not queue.front[_WAITING]:
        _refill_front(queue)
    waiting = queue.front[_WAITING]
    if not waiting or queue.front[_GAIN] <= bar:
        return -1
    queue.front[_WAITING] = waiting & waiting - 1
    return int(queue.front[_BLOCK] * LANES + lanes.lowest_bit(waiting))


@kernel
def count_above(queue: Queue, bar: int) -> int:
    count: int = lanes.count_bits(queue.front[_WAITING]) * (queue.front[_GAIN] > bar)
    for block in range(len(queue.gains)):
        if queue.tops[block // LANES, block % LANES] > bar:
            gains = lanes.load(queue.gains, block, 0)
            count += lanes.count_bits(lanes.as_bits(lanes.above(gains, bar)))
    return count
