"""How kernels are compiled and cached."""

import contextlib
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import event
from numba.core.caching import FunctionCache

from wordlekit.search.kernels import COMPILING, LOADING

Function = TypeVar("Function", bound=Callable[..., Any])

# Without Numba's runtime a kernel cannot allocate, and so counts no references to its arrays.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

_SOURCES = sorted(Path(__file__).parent.glob("*.py"))
FINGERPRINT = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]
"""Changes with any edit to a kernel."""


class _CompileWatch(event.Listener):
    """Keeps `COMPILING` up to date. Numba compiles one function, with its callees, at a time."""

    depth = 0

    def on_start(self, _event: Any) -> None:
        self.depth += 1
        COMPILING.set()

    def on_end(self, _event: Any) -> None:
        self.depth -= 1
        if not self.depth:
            COMPILING.clear()


event.register("numba:compile", _CompileWatch())


class _ForgivingCache(FunctionCache):
    """Numba's cache, except that a damaged file or a full disk only costs a compilation."""

    def load_overload(self, *arguments: Any) -> Any:
        LOADING.set()
        try:
            return super().load_overload(*arguments)
        except Exception:  # A damaged pickle can raise anything.
            with contextlib.suppress(OSError):
                self.flush()
            return None
        finally:
            LOADING.clear()

    def save_overload(self, *arguments: Any) -> None:
        with contextlib.suppress(Exception):
            super().save_overload(*arguments)


def kernel(function: Function) -> Function:
    """Compile a function that only other kernels call."""
    return cast(Function, njit(function, no_cpython_wrapper=True, **_OPTIONS))


def inlined(function: Function) -> Function:
    """Paste a function into its callers.

    This lets it return a new array, and turns mutual recursion, which Numba cannot cache, into
    self-recursion.
    """
    return cast(Function, njit(function, inline="always", **_OPTIONS))


def entry_point(function: Function) -> Function:
    """Compile a function that Python calls, and keep the code on disk where that is possible."""
    # Numba notices edits in the function's own file only, but names its cache files after this.
    function.__qualname__ += f"_{FINGERPRINT}"
    compiled = njit(function, **_OPTIONS)
    with contextlib.suppress(RuntimeError):  # No folder is writable, so each run compiles.
        compiled._cache = _ForgivingCache(function)
    return cast(Function, compiled)
