"""Turning words into the arrays that the kernels read."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from wordlekit.game.patterns import letter_numbers
from wordlekit.search.kernels import native
from wordlekit.search.kernels.layout import LANES, Array, Matrix
from wordlekit.search.runtime.stopping import StopSignal

_MOST_PARTS_IN_A_BYTE = 254  # A gain is one more than the parts, and must fit too.
_CELLS_AT_A_TIME = 1 << 21
_GROUPING_LETTERS = 8


def features_of(words: Sequence[str]) -> Array:
    """[word]: its features, numbered densely. `kernels.layout` says what a feature is."""
    letters = letter_numbers(words).astype(np.int64)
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
    aligned: Array = raw[skip : skip + size].view(dtype).reshape(shape)
    return aligned


def column_set(columns: Array, blocks: int) -> Array:
    """Column numbers as one bit each."""
    flags = np.zeros(blocks * LANES, np.bool_)
    flags[columns] = True
    return np.packbits(flags, bitorder="little").view(np.int64)


class Steps(NamedTuple):
    """How long work on a matrix is shared among threads, and stopped."""

    threads: int
    stop: StopSignal

    def run(self, step: Callable[[slice], object], columns: int, answers: int) -> None:
        """Call `step` on spans of whole blocks that together cover the columns."""

        def checked(start: int) -> None:
            self.stop.check()
            step(slice(start, min(start + width, columns)))

        width = LANES * -(-_CELLS_AT_A_TIME // (LANES * answers))
        checked(0)  # This one may have to compile, and a pool's thread would hold up the exit.
        with ThreadPoolExecutor(self.threads) as pool:
            list(pool.map(checked, range(width, columns, width)))


def build_matrix(
    features: Array, answers: Array, weights: Array, by_letters: bool, steps: Steps
) -> Matrix:
    """The matrix of every guess against `answers`, which are indices into `features`.

    The answers must come by falling `weights`.

    The guesses that make the most parts come first, so that a scan can stop early. With
    `by_letters`, like words share blocks instead, so that a scan can skip the illegal ones.
    """
    shape = len(features), len(answers)
    answer_has = np.zeros((int(features.max()) + 1, len(answers)), np.uint8)
    answer_has[features[answers].T, np.arange(len(answers))] = 1
    length = features.shape[1] // 2
    by_guess = np.empty(shape, _id_type(min(3**length, len(answers))))
    parts = np.empty(len(features), np.int64)
    steps.run(lambda span: _number(features[span], answer_has, by_guess[span], parts[span]), *shape)

    likeness = list(_letter_groups(features, answer_has)) if by_letters else []
    guesses = np.lexsort([-parts, *likeness]).astype(np.uint32)
    blocks = -(-len(guesses) // LANES)
    ids = aligned_zeros((len(answers), (blocks | 1) * LANES), _id_type(parts.max()))
    steps.run(lambda span: native.fill_columns(by_guess, guesses[span], ids, span.start), *shape)

    columns = np.arange(len(guesses))
    has = np.zeros((len(answer_has), blocks), np.int64)
    np.bitwise_or.at(has, (features[guesses].T, columns // LANES), 1 << columns % LANES)
    own = np.argsort(guesses)[answers].astype(np.uint32)
    most_parts = np.maximum.accumulate(parts[guesses][::-1])[::-1][::LANES].copy()
    column_weights = aligned_zeros((blocks, LANES), np.uint16)
    column_weights.flat[own] = weights
    keys, weighted = random_keys(len(answers), 0), int(weights[0] > 1)
    return Matrix(ids, most_parts, own, keys, guesses, has, weighted, weights, column_weights)


def _letter_groups(features: Array, answer_has: Array) -> Array:
    """Sort keys, the weakest first, under which neighbours differ in one common letter at most."""
    common = np.argsort(-answer_has.sum(1, dtype=np.int64), kind="stable")[:_GROUPING_LETTERS]
    return np.logical_xor.accumulate([(features == feature).any(1) for feature in common])[::-1]


def _id_type(parts: int) -> Any:
    return np.uint8 if parts <= _MOST_PARTS_IN_A_BYTE else np.uint16


def _number(features: Array, answer_has: Array, ids: Array, parts: Array) -> None:
    answers = answer_has.shape[1]
    scratch = (
        np.empty(answers, np.uint32),
        np.zeros(2 ** features.shape[1], np.int32),
        np.empty(answers + 1, np.uint32),
        np.empty(LANES, np.int64),
    )
    native.number_patterns(features, answer_has, ids, parts, *scratch)
