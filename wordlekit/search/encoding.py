"""Turning words into the arrays that the kernels read."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from wordlekit.letters import letters_of
from wordlekit.search.kernels.columns import fill_block, number_patterns
from wordlekit.search.kernels.lanes import LANES
from wordlekit.search.kernels.state import Array, Matrix

_MOST_PARTS_IN_A_BYTE = 254  # A gain is one more than the parts, and must fit too.
_GUESSES_AT_A_TIME = 1024


def letter_numbers(words: Sequence[str]) -> Array:
    """[word, place]: the letters as small integers."""
    text = "".join(words)
    if text.isascii():
        return np.frombuffer(text.encode(), np.uint8).reshape(len(words), -1).astype(np.int64)
    numbers: dict[str, int] = {}
    return np.array([[numbers.setdefault(c, len(numbers)) for c in letters_of(w)] for w in words])


def features_of(words: Sequence[str]) -> Array:
    """[word]: its features, numbered densely. `kernels.state` says what a feature is."""
    letters = letter_numbers(words)
    length = letters.shape[1]
    earlier_copies = np.stack(
        [(letters[:, :place] == letters[:, [place]]).sum(1) for place in range(length)], axis=1
    )
    base = 2 * length * letters
    sparse = np.hstack([base + np.arange(length), base + length + earlier_copies])
    dense = np.cumsum(np.bincount(sparse.ravel()) > 0) - 1
    features: Array = dense[sparse].astype(np.uint32)
    return features


def random_keys(count: int, purpose: int) -> Array:
    """128 bits for each of `count` things, the same on every run."""
    return np.random.PCG64(purpose).random_raw((count, 2)).view(np.int64)


def aligned_zeros(shape: tuple[int, ...], dtype: Any) -> Array:
    """An array that starts on a cache line. Its pages cost nothing until they are used."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    raw = np.zeros(size + LANES, np.uint8)
    skip = -raw.ctypes.data % LANES
    return raw[skip : skip + size].view(dtype).reshape(shape)


def column_set(columns: Array, blocks: int) -> Array:
    """Column numbers as one bit each."""
    flags = np.zeros(blocks * LANES, np.bool_)
    flags[columns] = True
    return np.packbits(flags, bitorder="little").view(np.int64)


def build_matrix(features: Array, answers: Array, between_steps: Callable[[], None]) -> Matrix:
    """The matrix of every guess against `answers`, which are indices into `features`."""
    by_guess, parts = _ids_by_guess(features, answers, between_steps)
    guesses = np.argsort(-parts, kind="stable").astype(np.uint32)
    blocks = -(-len(guesses) // LANES)
    kind = np.uint8 if parts.max() <= _MOST_PARTS_IN_A_BYTE else np.uint16
    ids = aligned_zeros((len(answers), (blocks | 1) * LANES), kind)
    for start in range(0, len(guesses), LANES):
        between_steps()
        fill_block(by_guess, guesses[start : start + LANES], ids, start)

    columns = np.arange(len(guesses))
    has = np.zeros((int(features.max()) + 1, blocks), np.int64)
    np.bitwise_or.at(has, (features[guesses].T, columns // LANES), 1 << columns % LANES)
    own = np.argsort(guesses)[answers].astype(np.uint32)
    most_parts = parts[guesses[::LANES]]
    return Matrix(ids, most_parts, own, random_keys(len(answers), 0), guesses, has)


def _ids_by_guess(
    features: Array, answers: Array, between_steps: Callable[[], None]
) -> tuple[Array, Array]:
    answer_has = np.zeros((int(features.max()) + 1, len(answers)), np.uint8)
    answer_has[features[answers].T, np.arange(len(answers))] = 1
    length = features.shape[1] // 2
    small = min(3**length, len(answers)) <= _MOST_PARTS_IN_A_BYTE
    ids = np.empty((len(features), len(answers)), np.uint8 if small else np.uint16)
    parts = np.empty(len(features), np.int64)
    scratch = (
        np.empty(len(answers), np.uint32),
        np.zeros(4**length, np.int32),
        np.empty(len(answers) + 1, np.uint32),
        np.empty(LANES, np.int64),
    )
    for start in range(0, len(features), _GUESSES_AT_A_TIME):
        between_steps()
        step = slice(start, start + _GUESSES_AT_A_TIME)
        number_patterns(features[step], answer_has, ids[step], parts[step], *scratch)
    return ids, parts
