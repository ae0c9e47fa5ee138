"""Calling machine code from Python, on the processor that it was compiled for.

The code exports one function, `ENTRY(numbers, result, error)`, which returns a status. `numbers`
has eight bytes for each integer among the arguments, and for each array the address of NumPy's own
record of it. The *kinds* of the arguments decide which code is needed:

- an integer's is `int`;
- an array's is `(np.ndarray, dtype, dimensions, whether it is contiguous)`;
- a tuple's is its class, followed by the kinds of its items. The arguments are such a tuple.
"""

import ctypes
import functools
import os
import pickle
import struct
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

import llvmlite.binding as llvm
import numpy as np

Runner: TypeAlias = Callable[[tuple[Any, ...], list[int]], Any]
"""Runs a kernel, given its arguments and their numbers."""

ENTRY = "wordlekit_entry"
DATA_AT, SHAPE_AT, STRIDES_AT = (object.__basicsize__ + 8 * field for field in (0, 2, 3))
"""Where an array's record has these pointers. NumPy's C interface fixes that."""

_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_char_p, ctypes.c_void_p, ctypes.c_void_p)
_RAISED = 1


class _Raised(ctypes.Structure):
    """How Numba reports an exception: its class and arguments, pickled."""

    _fields_ = (("pickled", ctypes.c_void_p), ("size", ctypes.c_int32))


class Processor(NamedTuple):
    triple: str
    name: str
    features: str

    def has(self, feature: str) -> bool:
        return f"+{feature}" in self.features.split(",")

    def target_machine(self) -> Any:
        """LLVM's code generator, set up as Numba sets it up for code that is loaded in memory."""
        target = llvm.Target.from_triple(self.triple)
        relocation = {"x86": "static", "ppc": "pic"}.get(target.name[:3], "default")
        return target.create_target_machine(
            self.name, self.features, opt=3, reloc=relocation, codemodel="jitdefault", jit=True
        )


@functools.cache
def processor() -> Processor:
    """This computer's, unless Numba's variables name another."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    name = os.environ.get("NUMBA_CPU_NAME", llvm.get_host_cpu_name())
    features = os.environ.get("NUMBA_CPU_FEATURES", "" if name == "generic" else _host_features())
    return Processor(llvm.get_process_triple(), name, features)


def _host_features() -> str:
    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # LLVM cannot list them on every system. The name implies most.
        return ""


class Prepared:
    """A tuple that many calls take as an argument. It is flattened once, and not for each."""

    def __init__(self, value: Any) -> None:
        self.value = value
        self.numbers: list[int] = []
        self.kinds = flatten(value, self.numbers)


def flatten(values: tuple[Any, ...], numbers: list[int]) -> tuple[Any, ...]:
    """Append a number for each array and integer, and return their kinds."""
    kinds: list[Any] = [type(values)]
    for value in values:
        if isinstance(value, np.ndarray):
            kinds.append((np.ndarray, value.dtype, value.ndim, value.flags.c_contiguous))
            numbers.append(id(value))
        elif isinstance(value, tuple):
            kinds.append(flatten(value, numbers))
        elif isinstance(value, Prepared):
            kinds.append(value.kinds)
            numbers += value.numbers
        else:
            kinds.append(int)
            numbers.append(value)
    return tuple(kinds)


def leaves(kind: Any) -> Iterator[Any]:
    """The kinds of the integers and arrays within a kind, in order."""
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


def place_in_memory(object_file: bytes) -> int:
    """Load code for the life of the process. Returns the address of `ENTRY`, or 0 if that fails."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), processor().target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(object_file))
    engine.finalize_object()
    address: int = engine.get_function_address(ENTRY)
    engine.detach()  # A thread may still be running the code when Python exits.
    return address


def runner_at(address: int, kinds: tuple[Any, ...]) -> Runner:
    entry = _SIGNATURE(address)  # ctypes releases the GIL for the call.
    pack = struct.Struct(f"{len(list(leaves(kinds)))}q").pack
    result_type, error_type = ctypes.c_int64 * 1, ctypes.POINTER(_Raised) * 1

    def run(_arguments: tuple[Any, ...], numbers: list[int]) -> Any:
        result, error = result_type(), error_type()
        if entry(pack(*numbers), result, error) >= _RAISED:
            raised = error[0].contents
            kind, arguments, _ = pickle.loads(ctypes.string_at(raised.pickled, raised.size))
            raise kind(*arguments or ())
        return result[0]

    return run
