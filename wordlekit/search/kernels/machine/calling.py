"""Calling machine code from Python.

The code has one door, `ENTRY(numbers, result, error)`, which returns a status. `numbers` has eight
bytes for each scalar among the arguments, and for each array the address of NumPy's own record of
it. The *kinds* of the arguments decide which code is needed:

- a scalar's is `int`, `bool` or `float`;
- an array's is `(np.ndarray, dtype, dimensions, whether it is contiguous)`;
- a tuple's is its class, followed by the kinds of its items. The arguments are such a tuple.
"""

import ctypes
import pickle
import struct
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

import llvmlite.binding as llvm
import numpy as np

from wordlekit.search.kernels.machine.processor import processor

Runner: TypeAlias = Callable[[tuple[Any, ...], list[float]], Any]
"""Runs a kernel, given its arguments and their numbers."""

ENTRY = "wordlekit_entry"
DATA_AT, SHAPE_AT, STRIDES_AT = (object.__basicsize__ + 8 * field for field in (0, 2, 3))
"""Where an array's record has these pointers. NumPy's C interface fixes that."""

_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_char_p, ctypes.c_void_p, ctypes.c_void_p)
_RAISED = 1


class MachineCode(NamedTuple):
    result_format: str
    """The result's layout, as `struct` writes it. For a tuple it starts with "@"."""
    object_file: bytes


class _Raised(ctypes.Structure):
    """How Numba reports an exception: its class and arguments, pickled."""

    _fields_ = (("pickled", ctypes.c_void_p), ("size", ctypes.c_int32))


def leaves(kind: Any) -> Iterator[Any]:
    """The kinds of the scalars and arrays within a kind, in order."""
    if isinstance(kind, tuple) and kind[0] is not np.ndarray:
        for item in kind[1:]:
            yield from leaves(item)
    else:
        yield kind


def arrays_are_readable() -> bool:
    """Whether this Python lays arrays out as the machine code expects."""
    array = np.empty((3, 5), np.uint16)
    if ctypes.sizeof(ctypes.c_void_p) != 8:
        return False
    data, shape, strides = (
        ctypes.c_size_t.from_address(id(array) + at).value for at in (DATA_AT, SHAPE_AT, STRIDES_AT)
    )
    pair = ctypes.c_int64 * 2
    return data == array.ctypes.data and (
        (*pair.from_address(shape), *pair.from_address(strides)) == (*array.shape, *array.strides)
    )


def place_in_memory(code: MachineCode) -> int:
    """Load code for the life of the process. Returns the address of `ENTRY`, or 0 if that fails."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), processor().target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code.object_file))
    engine.finalize_object()
    address: int = engine.get_function_address(ENTRY)
    engine.detach()  # A thread may still be running the code when Python exits.
    return address


def runner_at(address: int, kinds: tuple[Any, ...], result_format: str) -> Runner:
    entry = _SIGNATURE(address)  # ctypes releases the GIL for the call.
    pack = struct.Struct("".join("d" if leaf is float else "q" for leaf in leaves(kinds))).pack
    layout = struct.Struct(result_format)
    result_type = ctypes.c_int64 * (layout.size // 8 + 1)
    error_type = ctypes.POINTER(_Raised) * 1
    is_tuple = result_format.startswith("@")

    def run(_arguments: tuple[Any, ...], numbers: list[float]) -> Any:
        result, error = result_type(), error_type()
        if entry(pack(*numbers), result, error) >= _RAISED:
            raised = error[0].contents
            kind, arguments, _ = pickle.loads(ctypes.string_at(raised.pickled, raised.size))
            raise kind(*arguments or ())
        values = layout.unpack_from(result)
        return values if is_tuple else values[0] if values else None

    return run
