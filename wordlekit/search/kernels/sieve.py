"""Raising the lower bounds of many openers together, by scanning their large parts in batches.

This is for normal mode, where every guess is legal for every part, and for words that all weigh 1.
It needs three or more turns left. The table keeps each scan.
"""

from typing import Any

import numpy as np

from wordlekit.search.kernels import INFEASIBLE, UNCAPPED, lanes
from wordlekit.search.kernels.arena import take
from wordlekit.search.kernels.batch import BATCH, highest_gains, number_at
from wordlekit.search.kernels.compiling import entry_point, inlined, kernel
from wordlekit.search.kernels.control import stopped, turns_after_guess
from wordlekit.search.kernels.costs import guess_bound, set_bound, within_turns
from wordlekit.search.kernels.layout import ARENA_TOP, LANES, Array, Matrix, Splits, Workspace
from wordlekit.search.kernels.table import FROM_SCAN, NOT_EXACT, key_of, probe, store

_SMALLEST_PART = 40
_FEWEST_PARTS = 128
"""Smaller parts, or fewer, are quicker to scan one by one."""

_FIELDS = "guess", "column", "part", "size", "key_low", "key_high"
_QUEUED = np.dtype([(name, np.int64) for name in _FIELDS])


@inlined
def _members(splits: Splits, column: int, part: int) -> Array:
    return splits.members[column, splits.ends[column, part] : splits.ends[column, part + 1]]


@kernel
def _raise(bounds: Array, guess: int, size: int, bound: int, turns: int, surcharge: int) -> None:
    rise = within_turns(bound, size, turns, surcharge) - set_bound(size, 1)
    bounds[guess] = min(bounds[guess] + rise, INFEASIBLE)


@kernel
def _scan_batch(
    matrix: Matrix,
    work: Workspace,
    splits: Splits,
    queue: Any,
    chosen: Array,
    turns: int,
    surcharge: int,
    bounds: Array,
) -> None:
    mark, planes = work.counters[ARENA_TOP], 3
    while matrix.most_parts[0] + 1 >> planes:
        planes += 1
    best, lead = take(work, (planes, LANES), np.uint8), take(work, (planes, LANES), np.uint8)
    holders = take(work, (len(matrix.own), LANES), np.uint8)
    for answer in range(len(holders)):
        lanes.store(holders, answer, 0, lanes.zeros_for(holders))
    for index in range(BATCH):  # Repeats fill the batch: for an empty set every part is read.
        entry = queue[chosen[index % len(chosen)]]
        for word in _members(splits, entry.column, entry.part):
            holders[word, index // 8] |= 1 << index % 8

    highest_gains(splits, holders, best, lead)
    for index in range(len(chosen)):
        entry, gain = queue[chosen[index]], number_at(best, index)
        bound, exact_from = guess_bound(entry.size, gain), 3 if gain >= entry.size else NOT_EXACT
        store(
            work, entry.key_low, entry.key_high, entry.size, bound, UNCAPPED, exact_from, FROM_SCAN
        )
        _raise(bounds, entry.guess, entry.size, bound, turns, surcharge)
    work.counters[ARENA_TOP] = mark


@entry_point
def sieve(
    matrix: Matrix,
    work: Workspace,
    splits: Splits,
    turns: int,
    surcharge: int,
    columns: Array,
    budget: int,
    bounds: Array,
) -> None:
    """Write a lower bound for each opener, raised to the budget where that is cheap."""
    mark, size, later = work.counters[ARENA_TOP], len(matrix.own), turns_after_guess(turns)
    unscanned = take(work, len(columns), np.int64)
    queue = take(work, len(columns) + BATCH, _QUEUED)
    order, starts = take(work, len(queue), np.int64), take(work, size + 2, np.int64)
    for guess in range(len(columns)):
        unscanned[guess] = splits.gains[columns[guess]]
        bounds[guess] = guess_bound(size, unscanned[guess])

    while not stopped(work):
        # 1. Each open guess queues its largest unknown part, or several to fill a batch.
        open_guesses = queued = 0
        for guess in range(len(columns)):
            open_guesses += bounds[guess] < budget and unscanned[guess] > 0
        for guess in range(len(columns)):
            quota = max(BATCH // max(open_guesses, 1), 1)
            while quota and bounds[guess] < budget and unscanned[guess]:
                unscanned[guess] -= 1
                words = _members(splits, columns[guess], unscanned[guess])
                if len(words) < _SMALLEST_PART:
                    unscanned[guess] = 0
                    break
                low, high = key_of(matrix, words, 0, 0)
                known, _ = probe(work.table, low, high, later, surcharge)
                if known:
                    _raise(bounds, guess, len(words), known, later, surcharge)
                    continue
                entry = queue[queued]
                entry.guess, entry.column, entry.part = guess, columns[guess], unscanned[guess]
                entry.size, entry.key_low, entry.key_high = len(words), low, high
                queued, quota = queued + 1, quota - 1
        if queued < _FEWEST_PARTS:
            break

        # 2. Parts of like size share a batch, since the smallest decides how much is read.
        starts[:] = 0
        for entry in queue[:queued]:
            starts[entry.size + 1] += 1
        for length in range(size):
            starts[length + 1] += starts[length]
        for index in range(queued):
            order[starts[queue[index].size]] = index
            starts[queue[index].size] += 1
        for first in range(0, queued, BATCH):
            chosen = order[first : min(first + BATCH, queued)]
            if not stopped(work):
                _scan_batch(matrix, work, splits, queue, chosen, later, surcharge, bounds)
    work.counters[ARENA_TOP] = mark
