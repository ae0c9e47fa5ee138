"""Running units of search on threads, while the calling thread keeps time and hears Ctrl-C."""

import contextlib
import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from wordlekit.game.position import Position
from wordlekit.search.kernels import COMPILING, LOADING
from wordlekit.search.limits import Limits, core_count
from wordlekit.search.runtime.memory import REMEDY
from wordlekit.search.runtime.stopping import StoppedError, StopSignal
from wordlekit.support.errors import TooLargeError
from wordlekit.support.watcher import Watcher

if TYPE_CHECKING:
    from wordlekit.search.engine import Engine

Result = TypeVar("Result")
Unit: TypeAlias = Callable[["Engine"], Result]
"""A piece of work. It can be pickled, so another machine can do it too."""

_TICK_SECONDS = 0.05
_FIRST_RUN = (
    "Compiling the search for this computer. This can take a minute, and is kept for later."
)


class Crew:
    """The threads for one position. The first unit to need the engine builds it."""

    def __init__(
        self, position: Position, limits: Limits, watcher: Watcher, unlisted: Sequence[str] = ()
    ) -> None:
        self.position = position
        self.limits = limits
        self.watcher = watcher
        self._threads = limits.threads or core_count()
        self._seconds = limits.seconds
        self._unlisted = unlisted
        self._stop = StopSignal()
        self._engine: Engine | None = None
        self._building = threading.Lock()
        self._told_of_compiling = False
        self.start_clock()

    @property
    def nodes(self) -> int:
        return self._engine.nodes if self._engine else 0

    def start_clock(self) -> None:
        self._began = time.monotonic()

    def time_used(self) -> float:
        """The share of the time limit that is gone."""
        return (time.monotonic() - self._began) / (self._seconds or math.inf)

    @contextlib.contextmanager
    def hurried(self, share: float) -> Iterator[None]:
        """Act for a while as if the time limit were only a share of itself."""
        self._seconds = self.limits.seconds and self.limits.seconds * share
        try:
            yield
        finally:
            self._seconds = self.limits.seconds

    def run(self, units: Iterable[Unit[Result]], until: float = 1.0) -> Iterator[Result]:
        """Results as they come. A unit is drawn only when a thread is free for it.

        Raises `StoppedError` if units are left when the share `until` of the time is used.
        """
        waiting = iter(units)
        running: set[Future[Result]] = set()
        self._stop.clear()
        try:
            while True:
                while len(running) < self._width() and (unit := next(waiting, None)):
                    running.add(self._submit(unit))
                if not running:
                    return
                if self.time_used() >= until:
                    raise StoppedError
                finished = self._wait(running)
                running -= finished
                for future in finished:
                    yield self._result(future)
        finally:
            self._abandon(running)

    def do(self, unit: Unit[Result], until: float = 1.0) -> Result:
        [result] = self.run([unit], until)
        return result

    def engine(self) -> "Engine":
        with self._building:
            if self._engine is None or self._engine.stop is not self._stop:
                LOADING.set()
                try:
                    from wordlekit.search.engine import Engine
                finally:
                    LOADING.clear()
                self._engine = Engine(
                    self.position, self._stop, self.limits.table_mb, self._threads, self._unlisted
                )
            return self._engine

    def _width(self) -> int:
        return self._threads

    def _submit(self, unit: Unit[Result]) -> Future[Result]:
        future: Future[Result] = Future()

        def work() -> None:
            try:
                future.set_result(unit(self.engine()))
            except BaseException as error:
                future.set_exception(error)

        # A pool's threads would hold up the exit until a compilation had finished.
        threading.Thread(target=work, daemon=True).start()
        return future

    def _wait(self, running: set[Future[Result]]) -> set[Future[Result]]:
        before = time.monotonic()
        finished, _ = wait(running, _TICK_SECONDS, FIRST_COMPLETED)
        if LOADING.is_set() or COMPILING.is_set():
            self._began += time.monotonic() - before
        if COMPILING.is_set() and not self._told_of_compiling:
            self._told_of_compiling = True
            self.watcher.notice(_FIRST_RUN)
        return finished

    def _result(self, future: Future[Result]) -> Result:
        try:
            return future.result()
        except MemoryError as error:
            raise TooLargeError(f"The search ran out of memory. {REMEDY}") from error
        except RecursionError as error:
            raise TooLargeError(
                "These words are so alike that a game could take hundreds of guesses. "
                "Set a lower --max-guesses, or allow guesses that tell them apart."
            ) from error

    def _abandon(self, running: set[Future[Any]]) -> None:
        """Wait for stopped kernels, whose results would be wrong if the signal were cleared."""
        self._stop.set()
        while running and not COMPILING.is_set():
            running = wait(running, _TICK_SECONDS).not_done
        if running:  # The threads that are left keep their engine and their signal to themselves.
            self._stop = StopSignal()
