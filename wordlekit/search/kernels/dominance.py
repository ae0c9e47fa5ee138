"""Telling that a guess cannot beat one that has been tried.

A feature is *telling* if some of a set's words have it and some do not. Two features are *alike*
if they cut the set into the same two pieces. A guess *dominates* another that cannot win if it has
a feature like each of the other's telling ones. It then splits the set, and every subset, at least
as finely. That settles the matter in normal mode only, since elsewhere a guess also changes what
may be played next.
"""

from typing import NamedTuple

import numpy as np

from wordlekit.search.kernels import lanes
from wordlekit.search.kernels.arena import take
from wordlekit.search.kernels.compiling import kernel
from wordlekit.search.kernels.layout import LANES, NORMAL, Array, Matrix, Rulebook, Workspace

MOST_RIVALS = 2000
"""A search holds a guess against no more than this. Further ones would cost more than they save."""
_PAGE = 8 * LANES
"""The guesses that are compared at once, with a bit for each."""


class Rivals(NamedTuple):
    """Some guesses on one set, against which others are held."""

    cuts: Array
    """[feature]: a number that alike features share. It is 0 for those that tell nothing."""
    having: Array
    """[page, cut]: the guesses with such a feature."""
    size: Array
    """[0]: how many guesses there are."""


@kernel
def _number_cuts(
    matrix: Matrix, rules: Rulebook, work: Workspace, words: Array, cuts: Array
) -> int:
    """Fill `cuts`, and return how many numbers it uses. A cut goes by the key of one piece."""
    keys = take(work, (len(cuts), 2), np.int64)
    for feature in range(len(cuts)):
        keys[feature, 0] = keys[feature, 1] = 0
    low = high = 0
    for word in words:
        low, high = low ^ matrix.keys[word, 0], high ^ matrix.keys[word, 1]
        for feature in rules.features[matrix.guesses[matrix.own[word]]]:
            keys[feature, 0] ^= matrix.keys[word, 0]
            keys[feature, 1] ^= matrix.keys[word, 1]
    for feature in rules.features[matrix.guesses[matrix.own[words[0]]]]:
        keys[feature, 0] ^= low  # Always take the piece without the first word.
        keys[feature, 1] ^= high

    count = 0  # The distinct keys move to the front.
    for feature in range(len(cuts)):
        low, high, place = keys[feature, 0], keys[feature, 1], 0
        if low == 0 and high == 0:
            cuts[feature] = 0
            continue
        while place < count and (keys[place, 0] != low or keys[place, 1] != high):
            place += 1
        keys[place, 0], keys[place, 1], cuts[feature] = low, high, place + 1
        count = max(count, place + 1)
    return count + 1


@kernel
def no_rivals(matrix: Matrix, rules: Rulebook, work: Workspace, words: Array, most: int) -> Rivals:
    """Room on the arena for about `most` guesses, or for none outside normal mode."""
    cuts, count = take(work, len(matrix.has), np.uint32), take(work, 1, np.int64)
    count[0] = pages = distinct = 0
    if rules.mode == NORMAL:
        pages, distinct = most // _PAGE + 1, _number_cuts(matrix, rules, work, words, cuts)
    return Rivals(cuts, take(work, (pages, distinct, LANES), np.uint8), count)


@kernel
def add_rival(rivals: Rivals, features: Array) -> None:
    """Add a guess, if there is room."""
    count = rivals.size[0]
    if count == len(rivals.having) * _PAGE:
        return
    page, place = rivals.having[count // _PAGE], count % _PAGE
    if not place:
        for cut in range(len(page)):
            lanes.store(page, cut, 0, lanes.zeros_for(page))
    page[0, place // 8] |= 1 << place % 8
    for feature in features:
        page[rivals.cuts[feature], place // 8] |= 1 << place % 8
    rivals.size[0] = count + 1


@kernel
def dominated(rivals: Rivals, features: Array) -> bool:
    """Whether a rival dominates the guess with these features, given that it cannot win."""
    for index in range((rivals.size[0] + _PAGE - 1) // _PAGE):
        page = rivals.having[index]
        having_all = lanes.load(page, 0, 0)
        for feature in features:
            having_all = having_all & lanes.load(page, rivals.cuts[feature], 0)
        if lanes.as_bits(lanes.above(having_all, 0)):
            return True
    return False


@kernel
def is_outdone(matrix: Matrix, rules: Rulebook, rivals: Rivals, wins: Array, column: int) -> bool:
    """Whether a guess is not among `wins`, and a rival dominates it."""
    can_win = wins[column // LANES] >> column % LANES & 1
    return not can_win and dominated(rivals, rules.features[matrix.guesses[column]])


@kernel
def is_worth_trying(
    matrix: Matrix, rules: Rulebook, rivals: Rivals, wins: Array, column: int
) -> bool:
    """Whether a guess is not outdone. If so, it becomes a rival."""
    if is_outdone(matrix, rules, rivals, wins, column):
        return False
    add_rival(rivals, rules.features[matrix.guesses[column]])
    return True
