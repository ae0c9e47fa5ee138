"""Scanning 512 sets at once, with a bit for each.

A guess's gain on a set is its gain on all the answers, less its parts that the set misses. The
misses are nearly all among the smallest parts, so after a few of those most guesses have fallen
behind the best one on every set, and their large parts are never read.

Numbers are held as *planes*: line p of an array has bit p of all 512 numbers.
"""

from typing import Any

import numpy as np

from wordlekit.search.kernels import lanes
from wordlekit.search.kernels.arena import take
from wordlekit.search.kernels.compiling import entry_point, kernel
from wordlekit.search.kernels.layout import ARENA_TOP, LANES, Array, Matrix, Splits, Workspace

BATCH = 8 * LANES
_GROUP = 7
"""Misses are counted in three planes before they are taken from the leads."""


@entry_point
def fill_splits(matrix: Matrix, work: Workspace, splits: Splits, first: int, last: int) -> None:
    """Fill the columns from `first`, which starts a block, to just before `last`."""
    mark, size = work.counters[ARENA_TOP], len(matrix.own)
    slab, winners = take(work, (size, LANES), matrix.ids.dtype), take(work, LANES, np.int64)
    by_size, sizes = take(work, size, np.int64), work.sizes
    for column in range(first, last):
        lane = column % LANES
        if not lane:  # Side by side, the ids of a block stay in cache for all its columns.
            winners[:] = -1
            for answer in range(size):
                lanes.store(slab, answer, 0, lanes.load(matrix.ids, answer, column))
                if column <= matrix.own[answer] < column + LANES:
                    winners[matrix.own[answer] - column] = answer
        ids, members, ends = slab[:, lane], splits.members[column], splits.ends[column]
        parts = 0
        for pattern in ids:
            sizes[pattern] += 1
            parts = max(parts, pattern + 1)
        for count in range(parts):  # The ids are nearly in order of size already.
            pattern, place = parts - 1 - count, count
            while place and sizes[by_size[place - 1]] > sizes[pattern]:
                by_size[place] = by_size[place - 1]
                place -= 1
            by_size[place] = pattern
        wins = np.int64(winners[lane] >= 0)
        members[0], ends[0], ends[wins] = winners[lane], 0, wins
        for part in range(wins, wins + parts):  # From here `sizes` holds where an answer goes.
            pattern = by_size[part - wins]
            ends[part + 1], sizes[pattern] = ends[part] + sizes[pattern], ends[part]
        for answer in range(size):
            members[sizes[ids[answer]]] = answer
            sizes[ids[answer]] += 1
        sizes[:parts] = 0
        splits.gains[column] = wins + parts
    work.counters[ARENA_TOP] = mark


@kernel
def number_at(planes: Array, index: int) -> int:
    number = 0
    for plane in range(len(planes)):
        number |= (planes[plane, index // 8] >> index % 8 & 1) << plane
    return number


@kernel
def _lead_over(best: Array, gain: int, lead: Array) -> Any:
    """Write `gain - best - 1` into `lead`, and return the sets on which that is not negative."""
    carry = none = lanes.zeros_for(best)
    for plane in range(len(best)):  # Add the complement of `best`.
        bit, other = ~none if gain >> plane & 1 else none, ~lanes.load(best, plane, 0)
        lanes.store(lead, plane, 0, bit ^ other ^ carry)
        carry = bit & other | carry & (bit ^ other)
    return carry


@kernel
def _take_from(lead: Array, ones: Any, twos: Any, fours: Any) -> Any:
    """Subtract a number of three planes, and return the sets on which that goes below zero."""
    borrow = lanes.zeros_for(lead)
    for plane, bit in enumerate((ones, twos, fours)):
        old = lanes.load(lead, plane, 0)
        lanes.store(lead, plane, 0, old ^ bit ^ borrow)
        borrow = ~old & bit | ~(old ^ bit) & borrow
    for plane in range(3, len(lead)):
        old = lanes.load(lead, plane, 0)
        lanes.store(lead, plane, 0, old ^ borrow)
        borrow = ~old & borrow
    return borrow


@kernel
def highest_gains(splits: Splits, holders: Array, best: Array, lead: Array) -> None:
    """Write each set's highest gain into three or more planes, `best`. `lead` is scratch.

    `holders[answer]` marks the sets that hold the answer.
    """
    none = lanes.zeros_for(best)
    for plane in range(len(best)):
        lanes.store(best, plane, 0, none)
    for column in range(len(splits.gains)):
        members, ends, gain = splits.members[column], splits.ends[column], splits.gains[column]
        for line in range(8):
            lanes.prefetch(splits.members, column + 2, 32 * line)
            lanes.prefetch(splits.ends, column + 2, 16 * line)
        ahead = _lead_over(best, gain, lead)  # The sets on which this guess may beat the best.
        for first in range(0, gain, _GROUP):
            if not lanes.as_bits(lanes.above(ahead, 0)):
                break
            ones = twos = fours = none
            for part in range(first, min(first + _GROUP, gain)):
                hit = none
                for place in range(np.uint64(ends[part]), np.uint64(ends[part + 1])):
                    hit = hit | lanes.load(holders, members[place], 0)
                carry = ones & ~hit
                ones, twos, fours = ones ^ ~hit, twos ^ carry, fours | twos & carry
            ahead = ahead & ~_take_from(lead, ones, twos, fours)
        if lanes.as_bits(lanes.above(ahead, 0)):
            carry = ahead
            for plane in range(len(best)):  # Those that stay ahead gain their lead, and one.
                old, bit = lanes.load(best, plane, 0), lanes.load(lead, plane, 0) & ahead
                lanes.store(best, plane, 0, old ^ bit ^ carry)
                carry = old & bit | carry & (old ^ bit)
