"""Filling the columns of a matrix."""

from wordlekit.search.kernels import lanes
from wordlekit.search.kernels.compiling import entry_point, kernel
from wordlekit.search.kernels.layout import LANES, Array, Matrix, Rulebook

_SIZE_CLASSES = 32
"""Parts of this many words or more are all simply common."""


@kernel
def _sizes_to_ids(sizes: Array, distinct: Array, starts: Array) -> None:
    """Replace the size of each of one guess's patterns by its id. The commonest comes first."""
    starts[: _SIZE_CLASSES + 1] = 0
    for pattern in distinct:
        starts[min(sizes[pattern], _SIZE_CLASSES)] += 1
    first = 0
    for size in range(_SIZE_CLASSES, 0, -1):
        starts[size], first = first, first + starts[size]
    for pattern in distinct:
        size = min(sizes[pattern], _SIZE_CLASSES)
        sizes[pattern] = starts[size]
        starts[size] += 1


@kernel
def renumber(patterns: Array, ids: Array, sizes: Array, distinct: Array, starts: Array) -> int:
    """Write ids for one guess's patterns, and return how many there are.

    `sizes` is zero before and after; `distinct` and `starts` are scratch.
    """
    count = 0
    for index in range(len(patterns)):
        pattern = distinct[count] = patterns[index]
        count += sizes[pattern] == 0
        sizes[pattern] += 1
    _sizes_to_ids(sizes, distinct[:count], starts)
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


@kernel
def _fill_patterns(
    guesses: Array, values: Array, answers: Array, by_feature: Array, patterns: Array
) -> None:
    """Write `patterns[answer, lane]`: the values of the guess's features that the answer shares.

    `by_feature` is zero before and after.
    """
    for lane in range(len(guesses)):
        for place in range(guesses.shape[1]):
            by_feature[guesses[lane, place], lane] = values[lane, place]
    for answer in range(len(answers)):
        sums = lanes.zeros_for(by_feature)
        for place in range(answers.shape[1]):
            sums = lanes.add(sums, lanes.load(by_feature, answers[answer, place], 0))
        lanes.store(patterns, answer, 0, sums)
    for lane in range(len(guesses)):
        for place in range(guesses.shape[1]):
            by_feature[guesses[lane, place], lane] = 0


@entry_point
def fill_ids(
    guesses: Array,
    values: Array,
    answers: Array,
    ids: Array,
    start: int,
    parts: Array,
    by_feature: Array,
    patterns: Array,
    sizes: Array,
    distinct: Array,
    starts: Array,
) -> None:
    """Fill `ids[answer, column]` and `parts[column]` from `start` on, given the words' features.

    `parts` must be zero there. The last five arrays are scratch, and start as zeros too.
    """
    for first in range(0, len(guesses), LANES):
        block = slice(first, first + LANES)
        _fill_patterns(guesses[block], values[block], answers, by_feature, patterns)
        counts = parts[start + first :]
        # Lane by lane, no count has to wait for the one before.
        for answer in range(len(answers)):
            for lane in range(LANES):
                pattern = patterns[answer, lane]
                size = sizes[pattern * LANES + lane]
                sizes[pattern * LANES + lane] = size + 1
                if not size:
                    distinct[lane, counts[lane]] = pattern
                    counts[lane] += 1
        for lane in range(LANES):
            _sizes_to_ids(sizes[lane::LANES], distinct[lane, : counts[lane]], starts)
        for answer in range(len(answers)):
            source, target = patterns[answer], ids[answer, start + first :]
            for lane in range(LANES):
                target[lane] = sizes[source[lane] * LANES + lane]
        for lane in range(LANES):
            for pattern in distinct[lane, : counts[lane]]:
                sizes[pattern * LANES + lane] = 0


@entry_point
def reorder_columns(source: Array, order: Array, target: Array, spare: Array) -> None:
    """Write `source[:, order]` into `target`, which may be the same array."""
    for answer in range(len(source)):
        for column in range(len(order)):
            spare[column] = source[answer, column]
        for column in range(len(order)):
            target[answer, column] = spare[order[column]]
