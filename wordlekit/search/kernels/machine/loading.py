"""Getting an entry point ready to run: from the shelf if it is there, and else from Numba."""

import contextlib
import functools
import hashlib
import importlib
import importlib.util
import os
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm
import numpy as np

from wordlekit.search.kernels import COMPILING, LOADING
from wordlekit.search.kernels.machine import calling, shelf, sources
from wordlekit.search.kernels.machine.calling import MachineCode, Runner
from wordlekit.search.kernels.machine.processor import processor
from wordlekit.support.errors import WordlekitError

_EXPORTING = f"{__package__}.exporting"
_NUMBA_SETTINGS = "BOUNDSCHECK", "OPT", "ENABLE_AVX", "LOOP_VECTORIZE", "SLP_VECTORIZE"

_ONE_AT_A_TIME = threading.Lock()


def runner(module: str, name: str, kinds: tuple[Any, ...]) -> Runner:
    with _ONE_AT_A_TIME, _during(LOADING):
        return _runner(module, name, kinds)


@functools.cache
def _runner(module: str, name: str, kinds: tuple[Any, ...]) -> Runner:
    _require_executable_memory()
    code = _machine_code(module, name, kinds) if calling.arrays_are_readable() else None
    if code and (address := calling.place_in_memory(code)):
        return calling.runner_at(address, kinds, code.result_format)
    with _during(COMPILING), _numba_enabled():
        from wordlekit.search.kernels.machine.exporting import plain_function

        function = plain_function(_kernel(module, name), kinds)
    return lambda arguments, _numbers: function(*arguments)


def _machine_code(module: str, name: str, kinds: tuple[Any, ...]) -> MachineCode | None:
    texts = sources.texts_behind(module, _EXPORTING)
    digest = hashlib.sha256(repr((kinds, _toolchain(), list(texts))).encode())
    for text in texts.values():
        digest.update(text.encode())
    key = f"{name}-{digest.hexdigest()[:32]}"
    if code := shelf.read(key):
        return code
    with _during(COMPILING), shelf.turn_to_compile(key):
        if code := shelf.read(key):
            return code
        with _numba_enabled():
            from wordlekit.search.kernels.machine.exporting import machine_code

            code = machine_code(_kernel(module, name), kinds)
        if code and not sources.edited(texts):  # After an edit, the key may describe other code.
            shelf.write(key, code)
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


@functools.cache
def _toolchain() -> tuple[Any, ...]:
    """All that shapes machine code, besides its source and the kinds of its arguments."""
    settings = [os.environ.get(f"NUMBA_{name}") for name in _NUMBA_SETTINGS]
    python = sys.implementation.cache_tag, calling.DATA_AT
    return processor(), settings, python, np.__version__, llvmlite.__version__, _numba_version()


def _numba_version() -> str:
    """Text that changes with Numba's version. Asking for the number itself takes far longer."""
    spec = importlib.util.find_spec("numba")
    with contextlib.suppress(OSError):
        if spec and spec.origin:
            return Path(spec.origin).with_name("_version.py").read_text("utf-8")
    from importlib.metadata import version

    return version("numba")


@contextlib.contextmanager
def _during(event: threading.Event) -> Iterator[None]:
    event.set()
    try:
        yield
    finally:
        event.clear()
