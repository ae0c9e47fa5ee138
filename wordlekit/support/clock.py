"""A time limit, which the steps of one question share."""

import contextlib
import math
import time
from collections.abc import Iterator


class StoppedError(Exception):
    """The work was stopped before it had a result."""


class Clock:
    """It starts when it is made. Without `seconds` it never runs out."""

    def __init__(self, seconds: float | None = None) -> None:
        self.seconds = seconds
        self._began = time.monotonic()
        self._limit = self._firm_limit = self._step_limit = seconds or math.inf

    @property
    def used(self) -> float:
        """The share of the whole limit that is gone."""
        return min(self._elapsed / self._limit, 1.0)

    @property
    def expired(self) -> bool:
        return self._elapsed >= self._step_limit

    def check(self) -> None:
        if self.expired:
            raise StoppedError

    def refund(self, seconds: float) -> None:
        """Leave some time out, such as that of compiling."""
        self._began += seconds

    def share(self, part: float) -> contextlib.AbstractContextManager[None]:
        """Give the block only this part of the time that is left."""
        now = self._elapsed
        return self._until(min(now + part * (self._step_limit - now), self._step_limit))

    def whole(self) -> contextlib.AbstractContextManager[None]:
        """Lift every share, for a step without which there would be no result at all."""
        return self._until(self._firm_limit)

    @contextlib.contextmanager
    def firm(self) -> Iterator[None]:
        """Let `whole` not lift the present share, for work that can be done without."""
        outer, self._firm_limit = self._firm_limit, self._step_limit
        try:
            yield
        finally:
            self._firm_limit = outer

    @property
    def _elapsed(self) -> float:
        return time.monotonic() - self._began

    @contextlib.contextmanager
    def _until(self, limit: float) -> Iterator[None]:
        outer, self._step_limit = self._step_limit, limit
        try:
            yield
        finally:
            self._step_limit = outer
