"""The folder of compiled kernels. Whatever goes wrong with it costs only a compilation."""

import contextlib
import functools
import hashlib
import importlib.util
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import llvmlite
import numpy as np

from wordlekit.search.kernels.machine.calling import DATA_AT, processor
from wordlekit.support.errors import OutputError
from wordlekit.support.files import cache_folder, write_atomically

_SOURCES = Path(__file__).parents[1]
_NUMBA_SETTINGS = "BOUNDSCHECK", "OPT", "ENABLE_AVX", "LOOP_VECTORIZE", "SLP_VECTORIZE"


SPARE_FOLDER = Path(__file__).parent / "__pycache__" / "compiled-search"
"""Used where the cache folder cannot be written, as in a container with no home folder."""
MOST_FILES = 256
"""Beyond this many, the files that have gone unused the longest are deleted."""
_LONGEST_WAIT_SECONDS = 300
"""The process that holds a lock may have been suspended."""


def folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or cache_folder()) / "compiled-search"


def read_sources() -> dict[str, bytes]:
    """The text of each file under `kernels/`, by its path from there."""
    paths = sorted(path for path in _SOURCES.rglob("*.py") if path.is_file())
    return {path.relative_to(_SOURCES).as_posix(): path.read_bytes() for path in paths}


sources = functools.cache(read_sources)
"""The same, as this process first read it."""


def key_for(name: str, kinds: tuple[Any, ...]) -> str:
    """A file name for an entry point's code. It changes with anything that shapes that code."""
    digest = hashlib.sha256(repr((kinds, _toolchain(), list(sources()))).encode())
    for text in sources().values():
        digest.update(text)
    return f"{name}-{digest.hexdigest()[:32]}"


@functools.cache
def _toolchain() -> tuple[Any, ...]:
    """All that shapes machine code, besides its source and the kinds of its arguments."""
    settings = [os.environ.get(f"NUMBA_{name}") for name in _NUMBA_SETTINGS]
    python = sys.implementation.cache_tag, DATA_AT
    return processor(), settings, python, np.__version__, llvmlite.__version__, _numba_version()


def _numba_version() -> str:
    """Text that changes with Numba's version. Asking for the number itself takes far longer."""
    spec = importlib.util.find_spec("numba")
    with contextlib.suppress(OSError):
        if spec and spec.origin:
            return Path(spec.origin).with_name("_version.py").read_text("utf-8")
    from importlib.metadata import version

    return version("numba")


def read(key: str) -> bytes | None:
    """None if the file is missing or damaged."""
    for path in folder() / key, SPARE_FOLDER / key:
        try:
            checksum, _, content = path.read_bytes().partition(b"\n")
        except OSError:
            continue
        if checksum == _checksum(key, content):
            with contextlib.suppress(OSError):
                os.utime(path)
            return content
    return None


def write(key: str, content: bytes) -> None:
    for place in folder(), SPARE_FOLDER:
        with contextlib.suppress(OutputError):
            write_atomically(place / key, _checksum(key, content) + b"\n" + content)
            _delete_unused(place)
            return


def _delete_unused(place: Path) -> None:
    with contextlib.suppress(OSError):
        for path in sorted(place.iterdir(), key=os.path.getmtime, reverse=True)[MOST_FILES:]:
            path.unlink()


@contextlib.contextmanager
def turn_to_compile(key: str) -> Iterator[None]:
    """Wait for any process that is compiling the same code. This only saves work: it may fail."""
    import filelock

    path = folder() / f"{key}.lock"
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError, NotImplementedError):  # A time-out is an OSError.
            stack.enter_context(filelock.FileLock(path, _LONGEST_WAIT_SECONDS))
        yield
    with contextlib.suppress(OSError):
        path.unlink()


def _checksum(key: str, content: bytes) -> bytes:
    """It covers the key, so that one kernel's file cannot pass for another's."""
    return hashlib.sha256(key.encode() + content).hexdigest().encode()
