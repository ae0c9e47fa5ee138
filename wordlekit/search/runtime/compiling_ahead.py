"""A second process, which compiles the other kernels while a first search waits for its own.

Numba compiles on one thread, and the kernel of the totals takes about as long as all the others.
So a second core spares later questions their wait. The cache's locks keep the two processes from
compiling the same kernel.
"""

import atexit
import contextlib
import functools
import os
import random
import subprocess
import sys
import threading

from wordlekit.game.position import Position
from wordlekit.game.rules import Mode, Rules
from wordlekit.search.encoding import id_type
from wordlekit.search.engine import Engine
from wordlekit.search.runtime.stopping import StopSignal
from wordlekit.words.lexicon import Lexicon

_SAMPLE_GAMES = {1: (5, 40), 2: (8, 1000)}
"""By the bytes of a pattern's id: the length and number of words in a game that needs as many."""


def start_for(position: Position) -> None:
    """Start the process, once for each width of ids. It ends when this one does."""
    _start(id_type(min(3**position.lexicon.length, len(position.candidates))).itemsize)


@functools.cache
def _start(id_bytes: int) -> None:
    command = [sys.executable, "-P", "-m", __name__, str(id_bytes)]
    nowhere = subprocess.DEVNULL
    with contextlib.suppress(OSError):  # Without it, each kernel compiles when it is first needed.
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere)
        atexit.register(process.kill)


def call_every_kernel(id_bytes: int) -> None:
    """Ask a small game one question for each kernel, beginning with those needed soonest."""
    length, count = _SAMPLE_GAMES[id_bytes]
    letters = random.Random(0)
    words = Lexicon.of("".join(letters.choices("abcdefghij", k=length)) for _ in range(count))
    normal, hard = (
        Engine(Position.start(words, Rules(mode)), StopSignal())
        for mode in (Mode.NORMAL, Mode.HARD)
    )
    normal.gains(normal.root, bar=0)
    hard.parts(hard.root, column=0)
    normal.sieved_totals(normal.root, columns=[0], budget=0)
    normal.least_loss(normal.root, budget=0)
    normal.least_total(normal.root, budget=0)


def _exit_with_parent() -> None:
    """A parent that is killed runs no `atexit`, but its end of the pipe still closes."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    call_every_kernel(int(sys.argv[1]))
