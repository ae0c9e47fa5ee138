"""Splitting a set of words by a guess's colours."""

from typing import Any

import numpy as np

from wordlekit.search.kernels.arena import take
from wordlekit.search.kernels.compiling import kernel
from wordlekit.search.kernels.costs import weight_of
from wordlekit.search.kernels.layout import Array, Matrix, Workspace

PART = np.dtype(
    [
        ("start", np.int64),
        ("end", np.int64),
        ("weight", np.int64),
        ("bound", np.int64),
        ("key_low", np.int64),
        ("key_high", np.int64),
        ("scanned", np.bool_),
        ("exact", np.bool_),
    ],
    align=True,
)
"""A span of the grouped words, and what is known of its total."""


@kernel
def heads_of(matrix: Matrix, work: Workspace, words: Array, column: int) -> tuple[int, int]:
    """The heaviest weight of each of one guess's parts, summed, and the largest part's size."""
    heads = largest = 0
    for word in words:
        size = work.sizes[matrix.ids[word, column]] + 1
        work.sizes[matrix.ids[word, column]] = size
        heads, largest = heads + (size == 1) * matrix.weights[word], max(largest, size)
    for word in words:
        work.sizes[matrix.ids[word, column]] = 0
    return heads, largest


@kernel
def split(
    matrix: Matrix, work: Workspace, words: Array, column: int, smallest: int
) -> tuple[Array, Any, int, int]:
    """Group the words by their colours, on the arena.

    Returns the grouped words, and the parts of at least `smallest` words, from the largest down.
    Then, for the smaller parts that do not win, the sum of their weights and of their heaviest.
    """
    sizes = work.sizes
    patterns, distinct = take(work, len(words), np.uint16), take(work, len(words) + 1, np.uint16)
    count = won = 0
    for index in range(len(words)):  # In a loop of their own, these cache misses overlap.
        patterns[index] = matrix.ids[words[index], column]
    for index in range(len(words)):
        pattern = distinct[count] = patterns[index]
        count += sizes[pattern] == 0
        sizes[pattern] += 1
        won += (matrix.own[words[index]] == column) * matrix.weights[words[index]]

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

    small_heads, start = count - large, in_large
    if matrix.weighted:
        small_heads = 0
        for pattern in distinct[large:count]:
            small_heads += matrix.weights[grouped[start]]
            start = sizes[pattern]
    for pattern in distinct[:count]:
        sizes[pattern] = 0
    return grouped, parts, weight_of(matrix, grouped[in_large:]) - won, small_heads - won
