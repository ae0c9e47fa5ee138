"""Turning a function into a kernel, and an entry point into an object file that needs no Numba."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

from wordlekit.search.kernels.machine import calling
from wordlekit.search.kernels.machine.calling import ENTRY, processor

Function = TypeVar("Function", bound=Callable[..., Any])

# Without Numba's runtime a kernel cannot allocate, and so counts no references to its arrays.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


_BYTE, _WORD, _STATUS, _POINTER = ir.IntType(8), ir.IntType(64), ir.IntType(32), ir.PointerType()


class _Unoptimised(JITCodeLibrary):
    """A kernel's LLVM code, only to be linked into its callers.

    Numba would optimise a function and turn it into machine code again with each caller above it.
    Doing both once, for the whole of an entry point, halves the wait.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> Any:
        """Numba asks this to point machine code at its Python globals, and there is none yet."""
        return SimpleNamespace(set_env=lambda _name, _environment: None)


class _ForLinking(Compiler):
    def __init__(self, typing: Any, target: Any, _library: None, *others: Any) -> None:
        super().__init__(typing, target, _Unoptimised(target.codegen(), "kernel"), *others)


def kernel(function: Function) -> Function:
    """Compile a function that only other kernels call."""
    compiled = njit(function, no_cpython_wrapper=True, pipeline_class=_ForLinking, **_OPTIONS)
    # Left to itself, Numba compiles a function again for each constant that it is called with.
    for_types = compiled.get_call_template
    compiled.get_call_template = lambda given, named: for_types(
        tuple(map(types.unliteral, given)), named
    )
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """Paste a function into its callers.

    This lets it return a new array, and turns mutual recursion, whose machine code cannot be
    stored, into self-recursion.
    """
    return cast(Function, njit(function, inline="always", **_OPTIONS))


def entry_point(function: Function) -> Function:
    """A kernel that Python can call too, as `native.NAME`.

    It may take arrays, integers and tuples of those. It may return one `int64`, or nothing.
    """
    return kernel(function)


# Numba's functions return a status. They take a place for the result, a place for an exception and
# then their arguments, with tuples and arrays spread out. A few lines of LLVM wrap that in `ENTRY`.


def machine_code(entry: Any, kinds: tuple[Any, ...]) -> bytes | None:
    """None if the code would need Numba to run, or if `calling` could not pass its values."""
    signature = tuple(map(_numba_type, kinds[1:]))
    entry.compile(signature)
    if entry.overloads[signature].signature.return_type not in (types.int64, types.none):
        return None
    module = llvm.parse_assembly(entry.inspect_llvm(signature))
    # The kernels that it calls are in the module too, but only its own name is exported.
    own = next(f for f in module.functions if not f.is_declaration and _is_exported(f))
    wrapper, parameters = _wrapper(own.name, kinds)
    if parameters != [str(parameter.type) for parameter in own.arguments]:
        return None
    module.link_in(llvm.parse_assembly(wrapper))
    machine = processor().target_machine()
    _optimise(module, machine)
    needed = [v.name for v in (*module.functions, *module.global_variables) if v.is_declaration]
    if not all(name.startswith("llvm.") for name in needed):
        return None
    return bytes(machine.emit_object(module))


def plain_function(entry: Any, kinds: tuple[Any, ...]) -> Callable[..., Any]:
    """The kernel as Numba itself offers it to Python. No other process can use this."""
    signature = tuple(map(_numba_type, kinds[1:]))
    function: Callable[..., Any] = numba.njit([signature], **_OPTIONS)(entry.py_func)
    return function


def _numba_type(kind: Any) -> Any:
    if kind is int:
        return types.int64
    if kind[0] is np.ndarray:
        _, dtype, dimensions, contiguous = kind
        return types.Array(numba.from_dtype(dtype), dimensions, "C" if contiguous else "A")
    return types.BaseTuple.from_types([_numba_type(item) for item in kind[1:]], kind[0])


def _is_exported(value: Any) -> bool:
    return bool(value.linkage == llvm.Linkage.external)


def _wrapper(callee: str, kinds: tuple[Any, ...]) -> tuple[str, list[str]]:
    """The text of a module that defines `ENTRY`, and the types that it passes to `callee`."""
    module = ir.Module()
    module.triple = processor().triple
    entry = ir.Function(module, ir.FunctionType(_STATUS, [_POINTER] * 3), ENTRY)
    builder = ir.IRBuilder(entry.append_basic_block())
    numbers, *passed = entry.args

    def read(base: Any, offset: int, kind: Any) -> Any:
        return builder.load(builder.gep(base, [_WORD(offset)], source_etype=_BYTE), typ=kind)

    for index, leaf in enumerate(calling.leaves(kinds)):
        if leaf is int:
            passed.append(read(numbers, 8 * index, _WORD))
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
    wrapped = ir.Function(module, ir.FunctionType(_STATUS, parameters), callee)
    builder.ret(builder.call(wrapped, passed))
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
