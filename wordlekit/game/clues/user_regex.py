"""Runs a regular expression that the user wrote, which may be wrong, endless or enormous.

Compiling one cannot be interrupted, so the work is done in a process that can be killed. That
process is watched from outside, because macOS and Windows have no `setrlimit` that bounds memory.
"""

import contextlib
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import psutil

from wordlekit.support.errors import InvalidClueError, TooLargeError, WordlekitError
from wordlekit.support.wording import quoted
from wordlekit.words.letters import LONGEST_TEXT

TIME_LIMIT = 3
"""Seconds of CPU time, for one expression and one list of words."""
MOST_MEGABYTES = 200
_SECONDS_BETWEEN_CHECKS = 0.02
_WORKER = Path(__file__).with_name("regex_worker.py")


def words_matching(expression: str, words: Sequence[str]) -> list[str]:
    """The words in which `expression` is found, in capitals or not."""
    name = f"`regex` {quoted(expression)}"
    if len(expression) > LONGEST_TEXT:
        raise TooLargeError(f"{name} is too long. Shorten it.")
    request = "\n".join([json.dumps(expression), *words, ""])
    reply = _worker_reply(request.encode(errors="surrogatepass"))
    if not reply:
        raise TooLargeError(
            f"{name} repeats too much to run in {TIME_LIMIT} seconds and {MOST_MEGABYTES} MB. "
            "Simplify it, and avoid a repeat inside a repeat."
        )
    if "error" in reply:
        raise InvalidClueError(
            f"{name} is not a regular expression: {reply['error']}. "
            "Write one such as '^s.a.e$', where a dot is any letter."
        )
    return [word for word, found in zip(words, reply["found"], strict=True) if found == "1"]


def _worker_reply(request: bytes) -> dict[str, str]:
    """What the worker replies. That is empty if it passed a limit."""
    with (
        subprocess.Popen(
            [sys.executable, "-S", "-P", _WORKER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        ) as worker,
        ThreadPoolExecutor(1) as thread,
    ):
        try:
            exchange = thread.submit(worker.communicate, request)
            while not wait([exchange], _SECONDS_BETWEEN_CHECKS).done:
                if _is_over_a_limit(worker.pid):
                    return {}
        finally:
            worker.kill()
    if worker.returncode != 0:
        raise WordlekitError(
            f"The process that runs `regex`, {sys.executable}, failed with status "
            f"{worker.returncode}. Try again, or filter without the expression."
        )
    return dict(json.loads(exchange.result()[0]))


def _is_over_a_limit(pid: int) -> bool:
    with contextlib.suppress(psutil.Error):  # It may have ended just now.
        started = psutil.Process(pid)
        # In a virtual environment on Windows, python.exe runs the real Python as its child.
        for process in started, *started.children(recursive=True):
            times, megabytes = process.cpu_times(), process.memory_info().rss / 2**20
            if times.user + times.system > TIME_LIMIT or megabytes > MOST_MEGABYTES:
                return True
    return False
