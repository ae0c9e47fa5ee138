"""Compiling an entry point into an object file that runs without Numba.

Numba's functions return a status, and take a place for the result, a place for an exception and
then their arguments, with tuples and arrays spread out. A few lines of LLVM put `calling.ENTRY` in
front of that.
"""

from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite import ir
from numba import types

from wordlekit.search.kernels.compiling import OPTIONS
from wordlekit.search.kernels.machine import calling
from wordlekit.search.kernels.machine.calling import ENTRY, MachineCode
from wordlekit.search.kernels.machine.processor import processor

_BYTE, _WORD, _STATUS, _POINTER = ir.IntType(8), ir.IntType(64), ir.IntType(32), ir.PointerType()
_SCALARS = {int: types.int64, bool: types.boolean, float: types.float64}


def machine_code(kernel: Any, kinds: tuple[Any, ...]) -> MachineCode | None:
    """None if the code would need Numba to run, or if Numba passes arguments in some other way."""
    signature = tuple(map(_numba_type, kinds[1:]))
    kernel.compile(signature)
    module = llvm.parse_assembly(kernel.inspect_llvm(signature))
    # The kernels that it calls are in the module too, but only its own name is exported.
    own = next(f for f in module.functions if not f.is_declaration and _is_exported(f))
    door, parameters = _door(own.name, kinds)
    if parameters != [str(parameter.type) for parameter in own.arguments]:
        return None
    module.link_in(llvm.parse_assembly(door))
    machine = processor().target_machine()
    _optimise(module, machine)
    needed = [v.name for v in (*module.functions, *module.global_variables) if v.is_declaration]
    if not all(name.startswith("llvm.") for name in needed):
        return None
    result = next(s.return_type for s in kernel.nopython_signatures if s.args == signature)
    return MachineCode(_result_format(result), machine.emit_object(module))


def plain_function(kernel: Any, kinds: tuple[Any, ...]) -> Callable[..., Any]:
    """The kernel as Numba itself offers it to Python. No other process can use this."""
    signature = tuple(map(_numba_type, kinds[1:]))
    function: Callable[..., Any] = numba.njit([signature], **OPTIONS)(kernel.py_func)
    return function


def _numba_type(kind: Any) -> Any:
    if kind in _SCALARS:
        return _SCALARS[kind]
    if kind[0] is np.ndarray:
        _, dtype, dimensions, contiguous = kind
        return types.Array(numba.from_dtype(dtype), dimensions, "C" if contiguous else "A")
    return types.BaseTuple.from_types([_numba_type(item) for item in kind[1:]], kind[0])


def _result_format(result: Any) -> str:
    if isinstance(result, types.BaseTuple):
        return "@" + "".join(map(_result_format, result))
    return "" if result == types.none else np.dtype(str(types.unliteral(result))).char


def _is_exported(value: Any) -> bool:
    return bool(value.linkage == llvm.Linkage.external)


def _door(callee: str, kinds: tuple[Any, ...]) -> tuple[str, list[str]]:
    """The text of a module that defines `ENTRY`, and the types that it passes to `callee`."""
    module = ir.Module()
    module.triple = processor().triple
    entry = ir.Function(module, ir.FunctionType(_STATUS, [_POINTER] * 3), ENTRY)
    builder = ir.IRBuilder(entry.append_basic_block())
    numbers, *passed = entry.args

    def read(base: Any, offset: int, kind: Any) -> Any:
        return builder.load(builder.gep(base, [_WORD(offset)], source_etype=_BYTE), typ=kind)

    for index, leaf in enumerate(calling.leaves(kinds)):
        if leaf in _SCALARS:
            number = read(numbers, 8 * index, ir.DoubleType() if leaf is float else _WORD)
            passed.append(builder.trunc(number, _BYTE) if leaf is bool else number)
            continue
        _, dtype, dimensions, _ = leaf
        array = read(numbers, 8 * index, _POINTER)
        shape, strides = (
            [read(read(array, at, _POINTER), 8 * axis, _WORD) for axis in range(dimensions)]
            for at in (calling.SHAPE_AT, calling.STRIDES_AT)
        )
        size = _WORD(1)
        for length in shape:
            size = builder.mul(size, length)
        data, no_owner = read(array, calling.DATA_AT, _POINTER), _POINTER(None)
        passed += [no_owner, no_owner, size, _WORD(dtype.itemsize), data, *shape, *strides]
    parameters = [value.type for value in passed]
    kernel = ir.Function(module, ir.FunctionType(_STATUS, parameters), callee)
    builder.ret(builder.call(kernel, passed))
    return str(module), list(map(str, parameters))


def _optimise(module: Any, machine: Any) -> None:
    """Hiding all but `ENTRY` lets LLVM drop what is unused, such as most of the arguments."""
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != ENTRY:
            value.linkage = llvm.Linkage.internal
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = True
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
