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
from typing import Any

_MOST_ON_WINDOWS = 61
_task: Callable[..., Any]


@contextlib.contextmanager
def workers(count: int, task: Callable[..., Any]) -> Iterator[Callable[..., Future[Any]]]:
    """Gives a function that has a worker call `task` with its arguments.

    Each process is sent `task` only once, so it may be a method of a large object.
    """
    # Forking is not safe beside the threads of a search or a progress bar.
    context = multiprocessing.get_context("spawn")
    far_end, lifeline = context.Pipe(duplex=False)
    count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count

    def submit(*arguments: object) -> Future[Any]:
        with _interrupts_deferred():
            return pool.submit(_run, *arguments)

    with far_end, lifeline, ProcessPoolExecutor(count, context, _set_up, (far_end, task)) as pool:
        try:
            yield submit
        except BaseException:
            lifeline.close()  # Otherwise the pool would wait for its workers to finish.
            raise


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


def _set_up(lifeline: Connection, task: Callable[..., Any]) -> None:
    global _task
    _task = task
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_when_cut, args=(lifeline,), daemon=True).start()


def _exit_when_cut(lifeline: Connection) -> None:
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(1)


def _run(*arguments: object) -> Any:
    return _task(*arguments)
