"""Worker processes that stop with their parent, however it stops."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing.connection import Connection
from types import TracebackType
from typing import Any, TypeVar

Result = TypeVar("Result")

_MOST_ON_WINDOWS = 61
_shared: Any = None


class Workers:
    """A context manager. Each process gets `shared` once, and passes it first to every task."""

    def __init__(self, count: int, shared: object) -> None:
        # Forking is not safe beside the threads of a search or a progress bar.
        context = multiprocessing.get_context("spawn")
        self._far_end, self._lifeline = context.Pipe(duplex=False)
        count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
        self._pool = ProcessPoolExecutor(count, context, _set_up, (self._far_end, shared))

    def submit(self, task: Callable[..., Result], *arguments: object) -> Future[Result]:
        with _interrupts_deferred():
            return self._pool.submit(_run, task, *arguments)

    def __enter__(self) -> "Workers":
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        with self._far_end, self._lifeline:
            if error:
                self._lifeline.close()
            self._pool.shutdown()


@contextlib.contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """A process started in this block never sees Ctrl-C, even while Python is still loading."""
    if sys.platform == "win32":
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _set_up(lifeline: Connection, shared: object) -> None:
    global _shared
    _shared = shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_when_cut, args=(lifeline,), daemon=True).start()


def _exit_when_cut(lifeline: Connection) -> None:
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(1)


def _run(task: Callable[..., Result], *arguments: object) -> Result:
    return task(_shared, *arguments)
