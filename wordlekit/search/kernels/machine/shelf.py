"""The folder of compiled kernels. Whatever goes wrong with it costs only a compilation."""

import contextlib
import hashlib
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from wordlekit.search.kernels.machine.calling import MachineCode
from wordlekit.support.errors import OutputError
from wordlekit.support.files import cache_folder, write_atomically

SPARE_FOLDER = Path(__file__).parent / "__pycache__" / "compiled-search"
"""Used where the cache folder cannot be written, as in a container with no home folder."""
MOST_FILES = 256
"""Beyond this many, the files that have gone unused the longest are deleted."""
_LONGEST_WAIT_SECONDS = 300
"""The process that holds a lock may have been suspended."""


def folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or cache_folder()) / "compiled-search"


def read(key: str) -> MachineCode | None:
    """None if the file is missing or damaged."""
    for path in folder() / key, SPARE_FOLDER / key:
        try:
            checksum, _, content = path.read_bytes().partition(b"\n")
        except OSError:
            continue
        if checksum == _checksum(key, content):
            with contextlib.suppress(OSError):
                os.utime(path)
            result_format, _, object_file = content.partition(b"\n")
            return MachineCode(result_format.decode(), object_file)
    return None


def write(key: str, code: MachineCode) -> None:
    content = code.result_format.encode() + b"\n" + code.object_file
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
    path = folder() / f"{key}.lock"
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            _lock(stack.enter_context(path.open("ab")))
        yield
    with contextlib.suppress(OSError):
        path.unlink()


def _lock(file: IO[bytes]) -> None:
    if sys.platform != "win32":
        import fcntl

        deadline = time.monotonic() + _LONGEST_WAIT_SECONDS
        while time.monotonic() < deadline:
            with contextlib.suppress(BlockingIOError):
                return fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            time.sleep(0.1)
    return None


def _checksum(key: str, content: bytes) -> bytes:
    """It covers the key, so that one kernel's file cannot pass for another's."""
    return hashlib.sha256(key.encode() + content).hexdigest().encode()
