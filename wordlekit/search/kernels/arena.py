"""Arrays without the heap: kernels take them from their thread's arena, which is a stack."""

from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from wordlekit.search.kernels.compiling import kernel
from wordlekit.search.kernels.layout import ARENA_TOP, Workspace

CACHE_LINE = 64


@kernel
def room(work: Workspace) -> int:
    """The free bytes of the arena."""
    return len(work.arena) - int(work.counters[ARENA_TOP])


def _reserve(work: Workspace, size: int) -> Any:
    top = work.counters[ARENA_TOP]
    if top + size > len(work.arena):
        raise RecursionError  # Only a very deep search can fill the stack.
    work.counters[ARENA_TOP] = top + (size + CACHE_LINE - 1 & -CACHE_LINE)
    return np.int64(work.arena.ctypes.data) + top


@intrinsic
def take(_typing: Any, work: Any, shape: Any, dtype: Any) -> Any:
    """Like `np.empty(shape, dtype)`. Putting `ARENA_TOP` back to an earlier value frees it."""
    lengths = types.UniTuple(types.intp, len(shape)) if isinstance(shape, types.BaseTuple) else None
    result = types.Array(dtype.dtype, len(lengths) if lengths else 1, "C")

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        sizes = cgutils.unpack_tuple(builder, arguments[1]) if lengths else [arguments[1]]
        item = context.get_data_type(result.dtype)
        strides = [context.get_constant(types.intp, context.get_abi_sizeof(item))]
        for size in reversed(sizes):
            strides.insert(0, builder.mul(strides[0], size))
        address = context.compile_internal(
            builder, _reserve, types.int64(work, types.intp), [arguments[0], strides[0]]
        )
        array = context.make_array(result)(context, builder)
        data = builder.inttoptr(address, item.as_pointer())
        context.populate_array(
            array, data=data, shape=sizes, strides=strides[1:], itemsize=strides[-1], meminfo=None
        )
        return array._getvalue()

    return result(work, lengths or types.intp, dtype), emit
