"""How a running kernel is told to end."""

import numpy as np

from wordlekit.support.clock import StoppedError

__all__ = ["StopSignal", "StoppedError"]


class StopSignal:
    """A flag that kernels and Python code both watch."""

    def __init__(self) -> None:
        self.flag = np.zeros((1, 1), np.int64)

    def set(self) -> None:
        self.flag[0, 0] = 1

    def clear(self) -> None:
        self.flag[0, 0] = 0

    def check(self) -> None:
        if self.flag[0, 0]:
            raise StoppedError
