"""Which guesses stay legal after a clue.

Hard mode asks for every feature that the guess shares with the answer. Ultra mode also bars the
guess's other features.
"""

import numpy as np

from wordlekit.search.kernels.compiling import entry_point, kernel
from wordlekit.search.kernels.layout import (
    HARD,
    LANES,
    NORMAL,
    ULTRA,
    Array,
    Legal,
    Matrix,
    Rulebook,
)


@kernel
def _has(matrix: Matrix, word: int, feature: int) -> bool:
    column = np.int64(matrix.own[word])
    return bool(matrix.has[feature, column // LANES] >> column % LANES & 1)


@kernel
def key_after(
    matrix: Matrix, rules: Rulebook, legal: Legal, guess: int, answer: int
) -> tuple[int, int]:
    """Bits that, together with the words left, determine the legal guesses."""
    if rules.mode == ULTRA:
        key = rules.guess_keys[guess]
        return legal.key_low ^ key[0], legal.key_high ^ key[1]
    low = high = 0
    if rules.mode == HARD:  # A legal guess's clue repeats all that earlier clues asked for.
        for feature in rules.features[guess]:
            if _has(matrix, answer, feature):
                low ^= rules.feature_keys[feature, 0]
                high ^= rules.feature_keys[feature, 1]
    return low, high


@kernel
def legal_after(
    matrix: Matrix, rules: Rulebook, legal: Legal, guess: int, answer: int, columns: Array
) -> Legal:
    """What is legal once `guess` has got `answer`'s colours. It may be written into `columns`."""
    if rules.mode == NORMAL:
        return legal
    for block in range(len(columns)):
        columns[block] = legal.columns[block]
    for feature in rules.features[guess]:
        shared = _has(matrix, answer, feature)
        if shared or rules.mode == ULTRA:
            flip = 0 if shared else -1
            for block in range(len(columns)):
                columns[block] &= matrix.has[feature, block] ^ flip
    low, high = key_after(matrix, rules, legal, guess, answer)
    return Legal(columns, low, high)


@entry_point
def write_legal_after(
    matrix: Matrix, rules: Rulebook, legal: Legal, guess: int, answer: int, columns: Array
) -> tuple[int, int]:
    """`legal_after` for Python, outside normal mode: it fills `columns` and returns the key."""
    after = legal_after(matrix, rules, legal, guess, answer, columns)
    return after.key_low, after.key_high
