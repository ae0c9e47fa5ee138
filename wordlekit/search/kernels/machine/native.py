"""The kernels marked `@entry_point`, as attributes of this module.

Each is loaded, or else compiled, when it first meets arguments of new types.
"""

import contextlib
import functools
import importlib.util
import re
import threading
from collections.abc import Callable, Iterator
from typing import Any

import llvmlite.binding as llvm

from wordlekit.search.kernels import COMPILING, LOADING
from wordlekit.search.kernels.machine import cache, calling
from wordlekit.search.kernels.machine.calling import Prepared, Runner
from wordlekit.support.errors import WordlekitError

_ENTRY_POINT = re.compile(rb"^@entry_point\s+def (\w+)", re.MULTILINE)
_ONE_AT_A_TIME = threading.Lock()


def __getattr__(name: str) -> Callable[..., Any]:
    module = _entry_points().get(name)
    if module is None:
        raise AttributeError(f"No kernel named {name} is an entry point.")
    runners: dict[tuple[Any, ...], Runner] = {}

    def call(*arguments: Any) -> Any:
        numbers: list[int] = []
        kinds = calling.flatten(arguments, numbers)
        run = runners.get(kinds)
        if run is None:
            run = runners[kinds] = runner(module, name, kinds)
        return run(arguments, numbers)

    globals()[name] = call
    return call


@functools.cache
def _entry_points() -> dict[str, str]:
    """The module of each entry point. This reads their text, as importing them imports Numba."""
    return {
        name.decode(): f"wordlekit.search.kernels.{file.removesuffix('.py')}"
        for file, text in cache.sources().items()
        for name in _ENTRY_POINT.findall(text)
    }


def runner(module: str, name: str, kinds: tuple[Any, ...]) -> Runner:
    with _ONE_AT_A_TIME, _during(LOADING):
        return _runner(module, name, kinds)


@functools.cache
def _runner(module: str, name: str, kinds: tuple[Any, ...]) -> Runner:
    _require_executable_memory()
    code = _machine_code(module, name, kinds) if calling.arrays_are_readable() else None
    if code and (address := calling.place_in_memory(code)):
        return calling.runner_at(address, kinds)
    with _during(COMPILING), _numba_enabled():
        from wordlekit.search.kernels.machine.compiling import plain_function

        function = plain_function(_kernel(module, name), kinds)
    return lambda arguments, _numbers: function(
        *(it.value if isinstance(it, Prepared) else it for it in arguments)
    )


def _machine_code(module: str, name: str, kinds: tuple[Any, ...]) -> bytes | None:
    key = cache.key_for(name, kinds)
    if code := cache.read(key):
        return code
    with _during(COMPILING), cache.turn_to_compile(key):
        if code := cache.read(key):
            return code
        with _numba_enabled():
            from wordlekit.search.kernels.machine.compiling import machine_code

            code = machine_code(_kernel(module, name), kinds)
        # If a file was edited meanwhile, the key may describe other code.
        if code and cache.read_sources() == cache.sources():
            cache.write(key, code)
        return code


def _require_executable_memory() -> None:
    """LLVM loads code even where it may not run, and calling it there kills the process."""
    try:
        llvm.check_jit_execution()
    except OSError as error:
        raise WordlekitError(
            "The search runs compiled code, but this system denies it executable memory. Run it "
            "without that restriction, such as systemd's MemoryDenyWriteExecute or an SELinux rule."
        ) from error


@contextlib.contextmanager
def _numba_enabled() -> Iterator[None]:
    """Kernels cannot run as plain Python, so `NUMBA_DISABLE_JIT` holds only for other code."""
    from numba import config

    disabled, config.DISABLE_JIT = config.DISABLE_JIT, False
    try:
        yield
    finally:
        config.DISABLE_JIT = disabled


def _kernel(module: str, name: str) -> Any:
    return getattr(importlib.import_module(module), name)


@contextlib.contextmanager
def _during(event: threading.Event) -> Iterator[None]:
    event.set()
    try:
        yield
    finally:
        event.clear()
