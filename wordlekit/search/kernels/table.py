"""What is known about sets of words. The table may forget, but never answers for another set.

A bucket is one cache line with two entries. The first keeps the larger set, whose result cost
more, and the second takes whatever comes. Threads share it without locks: an entry holds its
128-bit key XORed with its data, so an entry that two threads tore matches no key.
"""

from wordlekit.search.kernels import UNCAPPED
from wordlekit.search.kernels.compiling import kernel
from wordlekit.search.kernels.control import stopped
from wordlekit.search.kernels.lanes import prefetch, read_shared
from wordlekit.search.kernels.layout import Array, Matrix, Workspace

_SECOND = 4

NOT_EXACT = UNCAPPED + 1
"""As `exact_from`, marks a value that is only a floor."""

# An entry's data, from the lowest bit: the value, `turns`, `exact_from` and the set's size.
_TURNS_AT, _EXACT_FROM_AT, _SIZE_AT = 28, 40, 52
_VALUE_MASK, _TURNS_MASK, _LARGEST_SIZE = (1 << 28) - 1, (1 << 12) - 1, (1 << 11) - 1


@kernel
def key_of(matrix: Matrix, words: Array, low: int, high: int) -> tuple[int, int]:
    """The key of a set of words, given the key of its legal guesses."""
    for word in words:
        low ^= matrix.keys[word, 0]
        high ^= matrix.keys[word, 1]
    return low, high


@kernel
def _bucket(table: Array, low: int) -> int:
    return (low & 0x7FFFFFFF) * len(table) >> 31


@kernel
def _data_for(table: Array, bucket: int, entry: int, low: int, high: int) -> int:
    """The entry's data if it belongs to this key, else 0."""
    data: int = read_shared(table, bucket, entry)
    matches = table[bucket, entry + 1] ^ data == low and table[bucket, entry + 2] ^ data == high
    return data if matches else 0


@kernel
def prefetch_entry(table: Array, low: int) -> None:
    """Start to fetch a bucket that will soon be needed."""
    prefetch(table, _bucket(table, low), 0)


@kernel
def probe(table: Array, low: int, high: int, turns: int) -> tuple[int, bool]:
    """A floor under the set's total with `turns` left, and whether it is exact; 0 if unknown."""
    bucket = _bucket(table, low)
    data = _data_for(table, bucket, 0, low, high) or _data_for(table, bucket, _SECOND, low, high)
    if data >> _TURNS_AT & _TURNS_MASK < turns:  # More turns may allow a smaller total.
        return 0, False
    return data & _VALUE_MASK, data >> _EXACT_FROM_AT & _TURNS_MASK <= turns


@kernel
def store(
    work: Workspace, low: int, high: int, size: int, value: int, turns: int, exact_from: int
) -> None:
    """`value` is a floor with up to `turns` left, and exact with `exact_from` to `turns` left."""
    if stopped(work):
        return
    table, size = work.table, min(size, _LARGEST_SIZE)
    bucket = _bucket(table, low)
    entry = 0 if size >= table[bucket, 0] >> _SIZE_AT else _SECOND
    if _data_for(table, bucket, _SECOND, low, high):
        entry = _SECOND
    elif entry == 0 and not _data_for(table, bucket, 0, low, high):
        for index in range(3):
            table[bucket, _SECOND + index] = table[bucket, index]
    data = value | turns << _TURNS_AT | exact_from << _EXACT_FROM_AT | size << _SIZE_AT
    table[bucket, entry] = data
    table[bucket, entry + 1] = low ^ data
    table[bucket, entry + 2] = high ^ data
