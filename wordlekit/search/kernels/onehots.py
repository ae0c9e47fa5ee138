"""For each lane, a set of pattern ids out of a window of 32, as bits.

The sets lie in four *planes* of a byte for each lane: ids 0 to 7 in the first, and so on. A byte
shuffle, which x86 and ARM both have, looks an id's bit up for a whole register of lanes at once.
Any other processor shifts the bit into place, which is slower.
"""

import functools
from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from wordlekit.search.kernels.lanes import Lanes, call_llvm, picked, repeated, resized
from wordlekit.search.kernels.strips import BYTE_SHUFFLE, STRIP

WINDOW = 32

_SETS, _BYTES = Lanes(WINDOW, STRIP), Lanes(8, STRIP).vector
_TABLE = 16
"""A shuffle looks bytes up in a table of this many."""


def _plane(builder: Any, places: Any, first: int) -> Any:
    """The bit of each place that is one of the eight from `first`, and zero for the others."""
    if not BYTE_SHUFFLE:
        places = builder.sub(places, _BYTES(first))
        inside = builder.icmp_unsigned("<", places, _BYTES(8))
        return builder.select(inside, builder.shl(_BYTES(1), places), _BYTES(0))
    places = builder.sub(places, _BYTES(first // _TABLE * _TABLE))
    if "x86" in BYTE_SHUFFLE:  # Past the table ARM gives zero, but x86 only if the top bit is set.
        places = call_llvm(builder, "uadd.sat", _BYTES, places, _BYTES(0x80 - _TABLE))
    table = _BYTES([1 << lane % _TABLE >> first % _TABLE & 0xFF for lane in range(STRIP)])
    kind = ir.FunctionType(_BYTES, [_BYTES, _BYTES])
    look_up = cgutils.get_or_insert_function(builder.module, kind, BYTE_SHUFFLE)
    return builder.call(look_up, [table, places])


def _planes_of(builder: Any, sets: Any) -> list[Any]:
    whole = builder.bitcast(sets, ir.VectorType(_BYTES.element, 4 * STRIP))
    starts = range(0, 4 * STRIP, STRIP)
    return [picked(builder, whole, whole, range(start, start + STRIP)) for start in starts]


@intrinsic
def no_ids(_typing: Any) -> Any:
    return _SETS(), lambda *_: _SETS.vector(None)


@intrinsic
def one_id(_typing: Any, ids: Any, low: Any) -> Any:
    """Sets of just each lane's id, or empty ones where it is outside the window from `low`."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        places = builder.sub(arguments[0], repeated(builder, arguments[1], ids.vector))
        places = call_llvm(builder, "umin", ids.vector, places, ids.vector(0xFF))
        places = resized(builder, places, _BYTES)
        planes = [_plane(builder, places, first) for first in range(0, WINDOW, 8)]
        front, back = (picked(builder, planes[i], planes[i + 1], range(2 * STRIP)) for i in (0, 2))
        return builder.bitcast(picked(builder, front, back, range(4 * STRIP)), _SETS.vector)

    return _SETS(ids, low), emit


@intrinsic
def count_ids(_typing: Any, sets: Any, like: Any) -> Any:
    """The sizes of the sets, in lanes as wide as those of `like`."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        planes = _planes_of(builder, arguments[0])
        sizes = [call_llvm(builder, "ctpop", _BYTES, plane) for plane in planes]
        return resized(builder, functools.reduce(builder.add, sizes), like.vector)

    return like(sets, like), emit


@intrinsic
def overlap(_typing: Any, left: Any, right: Any) -> Any:
    """Flags for the lanes whose two sets share an id."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        shared = functools.reduce(builder.or_, _planes_of(builder, builder.and_(*arguments)))
        return builder.icmp_unsigned("!=", shared, _BYTES(0))

    return Lanes(1, STRIP)(left, right), emit
