"""Turning words into the arrays that the kernels read."""

import hashlib
import math
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from wordlekit.game.patterns import letter_numbers
from wordlekit.search.kernels.layout import LANES, Array, Matrix
from wordlekit.search.kernels.machine import native
from wordlekit.search.runtime.stopping import StopSignal

_MOST_PARTS_IN_A_BYTE = 254  # A gain is one more than the parts, and must fit too.
_CELLS_AT_A_TIME = 1 << 21
_GROUPING_LETTERS = 8


def features_of(words: Sequence[str]) -> Array:
    """[word]: its features, numbered densely. `kernels.layout` says what a feature is."""
    letters = letter_numbers(words).T.astype(np.int32, "C")  # NumPy is quickest along long rows.
    length = len(letters)
    base = 2 * length * letters
    sparse = np.vstack([base, base + length])
    for place in range(length):
        sparse[place] += place
        sparse[length + place] += (letters[:place] == letters[place]).sum(0)  # Its earlier copies.
    dense = np.cumsum(np.bincount(sparse.ravel()) > 0, dtype=np.uint32) - 1
    return np.ascontiguousarray(dense[sparse.T])


def random_keys(count: int, purpose: int) -> Array:
    """128 bits for each of `count` things, the same on every run."""
    stream = hashlib.shake_128(bytes([purpose])).digest(16 * count)  # Quicker to load than NumPy's.
    return np.frombuffer(stream, np.int64).reshape(count, 2).copy()


def aligned_zeros(shape: tuple[int, ...], dtype: Any) -> Array:
    """An array that starts on a cache line. Its pages cost nothing until they are used."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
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

    def run(self, step: Callable[[slice], object], count: int, cells_each: int) -> None:
        """Call `step` on spans of whole blocks that together cover `count` columns or answers."""

        def checked(start: int) -> None:
            self.stop.check()
            step(slice(start, min(start + width, count)))

        width = LANES * -(-_CELLS_AT_A_TIME // (LANES * cells_each))
        checked(0)  # This one may have to compile, and a pool's thread would hold up the exit.
        with ThreadPoolExecutor(self.threads) as pool:
            list(pool.map(checked, range(width, count, width)))


def build_matrix(
    features: Array, answers: Array, weights: Array, by_letters: bool, steps: Steps
) -> Matrix:
    """The matrix of every guess against `answers`, which are indices into `features`.

    The answers must come by falling `weights`.

    The guesses that make the most parts come first, so that a scan can stop early. With
    `by_letters`, like words share blocks instead, so that a scan can skip the illegal ones.
    """
    blocks = -(-len(features) // LANES)
    shape = len(answers), (blocks | 1) * LANES
    unsorted = aligned_zeros(shape, id_type(min(3 ** (features.shape[1] // 2), len(answers))))
    parts = _fill_ids(unsorted, features, features[answers], steps)

    likeness = list(_letter_groups(features, answers)) if by_letters else []
    guesses = np.lexsort([-parts, *likeness]).astype(np.uint32)
    narrowest = id_type(parts.max())
    ids = unsorted if unsorted.dtype == narrowest else aligned_zeros(shape, narrowest)

    def reorder(span: slice) -> None:
        native.reorder_columns(unsorted[span], guesses, ids[span], np.empty_like(ids[0]))

    steps.run(reorder, *shape)

    columns = np.arange(len(guesses))
    has = np.zeros((int(features.max()) + 1, blocks), np.int64)
    block, bit = columns // LANES, 1 << columns % LANES
    for feature in features[guesses].T:
        np.add.at(has.ravel(), feature * blocks + block, bit)  # A word's features all differ.
    own = np.argsort(guesses)[answers].astype(np.uint32)
    most_parts = np.maximum.accumulate(parts[guesses][::-1])[::-1][::LANES].copy()
    column_weights = aligned_zeros((blocks, LANES), np.uint16)
    column_weights.flat[own] = weights
    keys, weighted = random_keys(len(answers), 0), int(weights[0] > 1)
    return Matrix(ids, most_parts, own, keys, guesses, has, weighted, weights, column_weights)


def _letter_groups(features: Array, answers: Array) -> Array:
    """Sort keys, the weakest first, under which neighbours differ in one common letter at most."""
    common = np.argsort(-np.bincount(features[answers].ravel()), kind="stable")[:_GROUPING_LETTERS]
    by_place = features.T.copy()
    return np.logical_xor.accumulate([(by_place == feature).any(0) for feature in common])[::-1]


def id_type(parts: int) -> np.dtype[Any]:
    """The type of the pattern ids, where no guess makes more parts than this."""
    return np.dtype(np.uint8 if parts <= _MOST_PARTS_IN_A_BYTE else np.uint16)


def _fill_ids(ids: Array, guesses: Array, answers: Array, steps: Steps) -> Array:
    """Fill a column for each guess, given the words' features. Returns the numbers of parts."""

    def fill(span: slice) -> None:
        with lock:
            scratch = idle.pop() if idle else new_scratch()
        native.fill_ids(guesses[span], answers, ids, span.start, parts, *scratch)
        idle.append(scratch)  # For long words, a new one is many megabytes to clear.

    def new_scratch() -> tuple[Array, ...]:
        return (
            aligned_zeros((features, LANES), pattern_type),
            aligned_zeros((len(answers), LANES), pattern_type),
            aligned_zeros((patterns * LANES,), np.uint16),
            np.zeros((LANES, min(patterns, len(answers))), pattern_type),
            np.zeros(LANES, np.int64),
        )

    idle: list[tuple[Array, ...]] = []
    lock = threading.Lock()
    features, patterns = int(guesses.max()) + 1, 3 ** (guesses.shape[1] // 2)
    pattern_type = np.min_scalar_type(patterns)
    parts = np.zeros(ids.shape[1], np.int64)
    steps.run(fill, len(guesses), len(answers))
    return parts[: len(guesses)]
