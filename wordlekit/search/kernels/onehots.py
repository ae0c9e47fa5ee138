"""For each lane, a set of pattern ids out of a window of 32, as bits.

A processor that can permute 64 bytes at once looks each byte of the sets up in a table. Any other
shifts a bit into place, which is slower. Only these functions know how the bits lie.
"""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, config
from numba.core.codegen import get_host_cpu_features
from numba.extending import intrinsic

from wordlekit.search.kernels.lanes import Lanes, call_llvm, repeated, resized
from wordlekit.search.kernels.layout import LANES

WINDOW = 32

_SETS, _BYTES = Lanes(WINDOW), Lanes(8).vector
_FEATURES = get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
_PERMUTES_BYTES = "+avx512vbmi" in _FEATURES.split(",")


def _shifted(builder: Any, places: Any) -> Any:
    sets = _SETS.vector
    places = builder.zext(places, sets)
    inside = builder.icmp_unsigned("<", places, sets([WINDOW] * LANES))
    return builder.select(inside, builder.shl(sets([1] * LANES), places), sets(None))


def _looked_up(builder: Any, places: Any) -> Any:
    """The first byte of all 64 sets, then the second, and so on."""
    places = call_llvm(builder, "umin", places.type, places, places.type([WINDOW] * LANES))
    places = resized(builder, places, _BYTES)
    kind, name = ir.FunctionType(_BYTES, [_BYTES, _BYTES]), "llvm.x86.avx512.permvar.qi.512"
    permute = cgutils.get_or_insert_function(builder.module, kind, name)
    tables = ([1 << place >> skip & 0xFF for place in range(LANES)] for skip in (0, 8, 16, 24))
    quarters = [builder.call(permute, [_BYTES(table), places]) for table in tables]
    halves = [_picked(builder, *pair, range(2 * LANES)) for pair in (quarters[:2], quarters[2:])]
    return builder.bitcast(_picked(builder, *halves, range(4 * LANES)), _SETS.vector)


def _picked(builder: Any, *vectors_and_places: Any) -> Any:
    """Some places of two vectors that are laid end to end."""
    left, right, places = vectors_and_places
    chosen = ir.VectorType(ir.IntType(32), len(places))(list(places))
    return builder.shuffle_vector(left, right, chosen)


@intrinsic
def no_ids(_typing: Any) -> Any:
    return _SETS(), lambda *_: _SETS.vector(None)


@intrinsic
def one_id(_typing: Any, ids: Any, low: Any) -> Any:
    """Sets of just each lane's id, or empty ones where it is outside the window from `low`."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        places = builder.sub(arguments[0], repeated(builder, arguments[1], ids.vector))
        return (_looked_up if _PERMUTES_BYTES else _shifted)(builder, places)

    return _SETS(ids, low), emit


@intrinsic
def count_ids(_typing: Any, sets: Any, like: Any) -> Any:
    """The sizes of the sets, in lanes as wide as those of `like`."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        if _PERMUTES_BYTES:
            whole = builder.bitcast(arguments[0], ir.VectorType(_BYTES.element, 4 * LANES))
            sizes = _BYTES(None)
            for start in range(0, 4 * LANES, LANES):
                quarter = _picked(builder, whole, whole, range(start, start + LANES))
                sizes = builder.add(sizes, call_llvm(builder, "ctpop", _BYTES, quarter))
        else:
            sizes = call_llvm(builder, "ctpop", sets.vector, arguments[0])
        return resized(builder, sizes, like.vector)

    return like(sets, like), emit


@intrinsic
def overlap(_typing: Any, left: Any, right: Any) -> Any:
    """Flags for the lanes whose two sets share an id."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        shared = builder.and_(*arguments)
        if _PERMUTES_BYTES:
            whole = builder.bitcast(shared, ir.VectorType(_BYTES.element, 4 * LANES))
            shared = _BYTES(None)
            for start in range(0, 4 * LANES, LANES):
                quarter = _picked(builder, whole, whole, range(start, start + LANES))
                shared = builder.or_(shared, quarter)
        return builder.icmp_unsigned("!=", shared, shared.type(None))

    return Lanes(1)(left, right), emit
