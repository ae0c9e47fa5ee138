"""The decorators that make a function a kernel."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit, types

Function = TypeVar("Function", bound=Callable[..., Any])

# Without Numba's runtime a kernel cannot allocate, and so counts no references to its arrays.
OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that only other kernels call."""
    compiled = njit(function, no_cpython_wrapper=True, **OPTIONS)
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
