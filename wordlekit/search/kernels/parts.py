"""Splitting a set of words by a guess's colours."""

from typing import Any

import numpy as np

from wordlekit.search.kernels import INFEASIBLE
from wordlekit.search.kernels.arena import take
from wordlekit.search.kernels.compiling import kernel
from wordlekit.search.kernels.layout import Array, Matrix, Workspace

PART = np.dtype(
    [
        ("start", np.int64),
        ("end", np.int64),
        ("floor", np.int64),
        ("key_low", np.int64),
        ("key_high", np.int64),
        ("scanned", np.bool_),
        ("exact", np.bool_),
    ],
    align=True,
)
"""A span of the grouped words, and what is known of its total."""


@kernel
def separates(matrix: Matrix, words: Array, column: int) -> bool:
    """A guess that leaves a set whole is never useful."""
    first = matrix.ids[words[0], column]
    for word in words:  # noqa: SIM110 - Numba compiles no generator expressions.
        if matrix.ids[word, column] != first:
            return True
    return False


@kernel
def split(
    matrix: Matrix, work: Workspace, words: Array, column: int, smallest: int
) -> tuple[Array, Any, int, int]:
    """Group the words by their colours, on the arena.

    Returns the words of the parts that have at least `smallest`, those parts from the largest
    down, and of the remaining parts, bar the winning one, their number and their words' number.
    """
    sizes = work.sizes
    patterns, distinct = take(work, len(words), np.uint16), take(work, len(words) + 1, np.uint16)
    count = wins = 0
    for index in range(len(words)):
        pattern = patterns[index] = distinct[count] = matrix.ids[words[index], column]
        count += sizes[pattern] == 0
        sizes[pattern] += 1
        wins += matrix.own[words[index]] == column

    large = 0  # The large parts' patterns move to the front of `distinct`, in order of size.
    for index in range(count):
        pattern = distinct[index]
        if sizes[pattern] >= smallest:
            distinct[index] = distinct[large]
            place = large
            while place and sizes[distinct[place - 1]] < sizes[pattern]:
                distinct[place] = distinct[place - 1]
                place -= 1
            distinct[place] = pattern
            large += 1

    parts = take(work, large, PART)
    end = in_large = 0
    for index in range(count):  # From here `sizes` holds where each part's next word goes.
        start, end = end, end + sizes[distinct[index]]
        sizes[distinct[index]] = start
        if index < large:
            parts[index].start, parts[index].end, in_large = start, end, end
    grouped = take(work, len(words), np.uint16)
    for index in range(len(words)):
        grouped[sizes[patterns[index]]] = words[index]
        sizes[patterns[index]] += 1
    for pattern in distinct[:count]:
        sizes[pattern] = 0
    return grouped, parts, count - large - wins, len(words) - in_large - wins


@kernel
def within_turns(floor: int, size: int, turns: int) -> int:
    """`floor`, or INFEASIBLE if it is more than `size` words can cost in `turns` guesses each."""
    return INFEASIBLE if floor > size * turns else floor
