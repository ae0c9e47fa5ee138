"""Running a ranking's units on the workers of a Dask cluster."""

import functools
import logging
import pickle
import threading
from concurrent.futures import CancelledError, Future
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from wordlekit.game.position import Position
from wordlekit.search.limits import Limits
from wordlekit.search.runtime.pool import Crew, Result, Unit
from wordlekit.search.runtime.stopping import StopSignal
from wordlekit.support.errors import ClusterError, WordlekitError
from wordlekit.support.watcher import Watcher

if TYPE_CHECKING:
    from wordlekit.search.engine import Engine

_CONNECT_SECONDS = 10
_UNITS_PER_THREAD = 2
"""A thread finds its next unit waiting, instead of idling for a round trip."""
_BUILDING = threading.Lock()


class ClusterCrew(Crew):
    """Dask gives a dead worker's units to the others. Call `close` when done."""

    def __init__(self, position: Position, limits: Limits, watcher: Watcher, address: str) -> None:
        super().__init__(position, limits, watcher)
        self._address = address
        self._game = pickle.dumps((position, limits.table_mb))
        self._release = version("wordlekit")
        self._client = _connect(address)
        self._executor = self._client.get_executor(pure=False)
        if not self._client.nthreads():
            watcher.notice(f"The scheduler has no workers yet. Start one: dask worker {address}")

    def close(self) -> None:
        self._client.close()

    def _width(self) -> int:
        try:
            return max(sum(self._client.nthreads().values()), 1) * _UNITS_PER_THREAD
        except (OSError, RuntimeError) as error:
            raise self._failure(error) from error

    def _submit(self, unit: Unit[Result]) -> Future[Result]:
        future: Future[Result] = self._executor.submit(_work, self._release, self._game, unit)
        return future

    def _result(self, future: Future[Result]) -> Result:
        try:
            return super()._result(future)
        except WordlekitError:
            raise
        except (Exception, CancelledError) as error:
            raise self._failure(error) from error

    def _abandon(self, running: set[Future[Any]]) -> None:
        for future in running:
            future.cancel()

    def _failure(self, error: BaseException) -> ClusterError:
        cause = str(error).partition("\n")[0] or "the scheduler went away"
        return ClusterError(
            f"The cluster at {self._address} failed: {cause}. Check that it is up, with wordlekit "
            f"{self._release} on every machine, and run this again to resume."
        )


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise ClusterError(
            "--scheduler needs Dask. Install wordlekit with its extra 'cluster', "
            "or run: pip install distributed"
        ) from error
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise ClusterError(
            f"No Dask scheduler answers at {address!r}. Start one with 'dask scheduler', "
            "and give its address, such as tcp://HOST:8786."
        ) from error


def _work(release: str, game: bytes, unit: Unit[Result]) -> Result:
    """Runs on a worker, whose threads share one engine."""
    if (installed := version("wordlekit")) != release:
        raise ClusterError(f"A worker has wordlekit {installed}. Install {release} on all of them.")
    with _BUILDING:
        engine = _engine_for(game)
    return unit(engine)


@functools.lru_cache(maxsize=1)
def _engine_for(game: bytes) -> "Engine":
    from wordlekit.search.engine import Engine

    position, table_mb = pickle.loads(game)
    return Engine(position, StopSignal(), table_mb)
