"""The time and memory of whole processes. This needs a POSIX system."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from typing import NamedTuple

_RSS_PER_MB = 1 << (20 if sys.platform == "darwin" else 10)


class Run(NamedTuple):
    cpu: float
    wall: float
    peak_mb: int
    output: str
    stopped: bool

    def __str__(self) -> str:
        return f"{self.cpu:.2f} s CPU, {self.wall:.2f} s wall, {self.peak_mb} MB"


def measure(command: Sequence[object], repeats: int = 1, patience: float = 3600) -> Run:
    """The median run by CPU time. One that outlasts `patience` seconds is stopped."""
    runs = sorted(_run_once(list(map(str, command)), patience) for _ in range(repeats))
    return runs[repeats // 2]


def _run_once(command: list[str], patience: float) -> Run:
    # An installed package has its bytecode cached, so the runs must be free to write it.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as output:
        began = time.monotonic()
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=output, stderr=subprocess.DEVNULL
        )
        timer = threading.Timer(patience, process.kill)
        timer.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        finally:
            timer.cancel()
        wall = time.monotonic() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1) and wall < patience:  # 1 means that there is no tree.
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        cpu, peak_mb = usage.ru_utime + usage.ru_stime, usage.ru_maxrss // _RSS_PER_MB
        return Run(cpu, wall, peak_mb, output.read(), stopped=wall >= patience)
