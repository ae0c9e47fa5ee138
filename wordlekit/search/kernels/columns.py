"""Filling the columns of a matrix."""

import numpy as np

from wordlekit.search.kernels.compiling import entry_point, kernel
from wordlekit.search.kernels.layout import LANES, Array, Matrix, Rulebook

_SIZE_CLASSES = 32
"""Parts of this many words or more are all simply common."""


@kernel
def renumber(patterns: Array, ids: Array, sizes: Array, distinct: Array, starts: Array) -> int:
    """Write ids for one guess's patterns, commonest first, and return how many there are.

    `sizes` is zero before and after; `distinct` and `starts` are scratch.
    """
    count = 0
    for index in range(len(patterns)):
        pattern = distinct[count] = patterns[index]
        count += sizes[pattern] == 0
        sizes[pattern] += 1
    starts[: _SIZE_CLASSES + 1] = 0
    for pattern in distinct[:count]:
        starts[min(sizes[pattern], _SIZE_CLASSES)] += 1
    first = 0
    for size in range(_SIZE_CLASSES, 0, -1):
        starts[size], first = first, first + starts[size]
    for pattern in distinct[:count]:
        size = min(sizes[pattern], _SIZE_CLASSES)
        sizes[pattern] = starts[size]
        starts[size] += 1
    for index in range(len(patterns)):
        ids[index] = sizes[patterns[index]]
    for pattern in distinct[:count]:
        sizes[pattern] = 0
    return count


@kernel
def index_features(matrix: Matrix, rules: Rulebook) -> None:
    """Fill `matrix.has`."""
    for feature in range(len(matrix.has)):
        matrix.has[feature][:] = 0
    for column in range(len(matrix.guesses)):
        for feature in rules.features[matrix.guesses[column]]:
            matrix.has[feature, column // LANES] |= 1 << column % LANES


@entry_point
def number_patterns(
    features: Array,
    answer_has: Array,
    ids: Array,
    parts: Array,
    patterns: Array,
    sizes: Array,
    distinct: Array,
    starts: Array,
) -> None:
    """Fill `ids[guess, answer]` and `parts[guess]`. The last four arrays are scratch."""
    for guess in range(len(features)):
        patterns[:] = 0
        for feature in features[guess]:
            shared = answer_has[feature]
            for answer in range(len(patterns)):
                patterns[answer] = np.uint32(2) * patterns[answer] + shared[answer]
        parts[guess] = renumber(patterns, ids[guess], sizes, distinct, starts)


@entry_point
def fill_columns(by_guess: Array, guesses: Array, ids: Array, start: int) -> None:
    """Copy `by_guess[guesses]` into the columns of `ids` from `start` on."""
    for first in range(0, len(guesses), LANES):
        block = guesses[first : first + LANES]
        for answer in range(len(ids)):
            target = ids[answer, start + first :]
            for lane in range(len(block)):
                target[lane] = by_guess[block[lane], answer]
