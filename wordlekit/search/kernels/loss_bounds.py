"""Lower bounds on the weight that a set loses, found without trying a guess on it."""

import numpy as np

from wordlekit.search.kernels.arena import take
from wordlekit.search.kernels.compiling import kernel
from wordlekit.search.kernels.costs import weight_of
from wordlekit.search.kernels.layout import (
    ARENA_TOP,
    BY_PIECES,
    Array,
    Legal,
    Matrix,
    Rulebook,
    Workspace,
)
from wordlekit.search.kernels.table import (
    NOT_EXACT,
    WITHOUT_LOSSES,
    key_of,
    probe,
    store,
)

_KEY_STEP = 0x1E3779B97F4A7C15
"""Moves a key, once for each turn left, away from the one under which the total is kept."""


@kernel
def loss_key(matrix: Matrix, words: Array, low: int, high: int, turns: int) -> tuple[int, int]:
    """The key of a set's loss, given the key of its legal guesses."""
    return key_of(matrix, words, low ^ turns * _KEY_STEP, high)


@kernel
def store_loss(
    work: Workspace, low: int, high: int, size: int, lost: int, turns: int, exact: bool
) -> None:
    store(work, low, high, size, lost, turns, turns if exact else NOT_EXACT, WITHOUT_LOSSES)


@kernel
def beyond_reach(matrix: Matrix, words: Array, turns: int) -> int:
    """The weight of the lightest words, past as many as the turns can tell apart."""
    reach = 1
    for _ in range(min(turns, len(words)) - 1):
        reach = min(reach * matrix.most_parts[0], len(words))
    return weight_of(matrix, words[reach:])


@kernel
def _bound_by_pieces(
    matrix: Matrix, rules: Rulebook, work: Workspace, words: Array, low: int, high: int, turns: int
) -> int:
    """The most that the table shows to be lost by two pieces of the set with key `low`, `high`.

    A way to play the set also plays each piece, so it loses at least what the two do together.
    Each feature cuts the set in two. The words that lack d, i, g and t, say, have those that also
    lack e as a piece, and an earlier opener may have left just those.
    """
    mark, best = work.counters[ARENA_TOP], 0
    keys = take(work, (len(matrix.has), 2), np.int64)
    for feature in range(len(keys)):
        keys[feature, 0] = keys[feature, 1] = 0
    for word in words:
        for feature in rules.features[matrix.guesses[matrix.own[word]]]:
            keys[feature, 0] ^= matrix.keys[word, 0]
            keys[feature, 1] ^= matrix.keys[word, 1]
    empty_low, empty_high = key_of(matrix, words, low, high)  # The words' keys cancel out.
    for feature in range(len(keys)):
        its_low, its_high = keys[feature, 0], keys[feature, 1]
        if its_low or its_high:
            having, _ = probe(work.table, empty_low ^ its_low, empty_high ^ its_high, turns, 0)
            lacking, _ = probe(work.table, low ^ its_low, high ^ its_high, turns, 0)
            best = max(best, having + lacking)
    work.counters[ARENA_TOP] = mark
    return best


@kernel
def known_loss(
    matrix: Matrix, rules: Rulebook, work: Workspace, words: Array, legal: Legal, turns: int
) -> tuple[int, bool, int, int]:
    """The highest of these bounds, whether it is exact, and the key under which it is kept."""
    low, high = loss_key(matrix, words, legal.key_low, legal.key_high, turns)
    stored, exact = probe(work.table, low, high, turns, 0)
    if exact:
        return stored, True, low, high
    by_pieces = _bound_by_pieces(matrix, rules, work, words, low, high, turns)
    if by_pieces > stored:  # This set may be a piece of a later one.
        work.counters[BY_PIECES] += 1
        store_loss(work, low, high, len(words), by_pieces, turns, False)
    return max(stored, by_pieces, beyond_reach(matrix, words, turns)), False, low, high
