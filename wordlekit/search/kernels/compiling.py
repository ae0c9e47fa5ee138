"""The decorators that make a function a kernel."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, TypeVar, cast

from numba import njit, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

Function = TypeVar("Function", bound=Callable[..., Any])

# Without Numba's runtime a kernel cannot allocate, and so counts no references to its arrays.
OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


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
    compiled = njit(function, no_cpython_wrapper=True, pipeline_class=_ForLinking, **OPTIONS)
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
    return cast(Function, njit(function, inline="always", **OPTIONS))


def entry_point(function: Function) -> Function:
    """A kernel that Python can call too, as `native.NAME`.

    It may take arrays, numbers and tuples of those, named or not. It may return nothing, a number
    or a plain tuple of numbers.
    """
    return kernel(function)
