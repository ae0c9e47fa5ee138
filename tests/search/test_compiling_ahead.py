"""The second process of a first search, which compiles the kernels of later questions."""

import atexit
import os
import subprocess
import sys
import time

import pytest

from tests.helpers.common import ROOT
from wordlekit.game.position import Position
from wordlekit.game.rules import Rules
from wordlekit.search import Limits, Solver
from wordlekit.search.kernels import COMPILING
from wordlekit.search.kernels.machine import native
from wordlekit.search.runtime import compiling_ahead
from wordlekit.search.runtime.pool import TICK_SECONDS
from wordlekit.words.lexicon import Lexicon

SEARCHING = {
    "fill_gains", "write_legal_after", "fill_splits", "sieve", "guess_losses", "guess_totals",
}  # fmt: skip


@pytest.mark.parametrize("id_bytes", [1, 2])
def test_the_sample_games_reach_each_kernel_with_ids_of_their_width(monkeypatch, id_bytes):
    def noting(name):
        def kernel(search, *arguments):
            widths[name] = search.value.matrix.ids.itemsize
            return 1

        return kernel

    widths = {}
    for name in SEARCHING:
        monkeypatch.setattr(native, name, noting(name))
    compiling_ahead.call_every_kernel(id_bytes)
    assert widths == dict.fromkeys(SEARCHING, id_bytes)


@pytest.mark.parametrize(("threads", "processes"), [(1, 0), (2, 1)])
def test_a_search_that_compiles_starts_one_process_if_it_has_a_second_thread(
    monkeypatch, threads, processes
):
    def slow_to_compile(_engine):
        COMPILING.set()
        time.sleep(4 * TICK_SECONDS)
        COMPILING.clear()

    def start(*arguments, **options):
        started.append(popen(*arguments, **options))
        return started[-1]

    position = Position.start(Lexicon.of(["bills", "fills", "crane", "moist"]), Rules())
    question = Solver(Limits(threads=1))._question(position)
    question.do(lambda _engine: None)  # The engine is built before processes are counted.
    started, at_exit, popen = [], [], subprocess.Popen
    monkeypatch.setattr(question.pool, "width", lambda: threads)
    monkeypatch.setattr(subprocess, "Popen", start)
    monkeypatch.setattr(atexit, "register", at_exit.append)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(ROOT), *sys.path]))
    compiling_ahead._start.cache_clear()
    question.do(slow_to_compile)
    assert [process.wait() for process in started] == [0] * processes
    assert at_exit == [process.kill for process in started]
    for process in started:
        process.stdin.close()


def test_the_second_process_stops_compiling_once_its_parent_is_gone(tmp_path):
    command = [sys.executable, "-m", compiling_ahead.__name__, "1"]
    cold = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_OPT": "1"}
    subprocess.run(command, input=b"", cwd=ROOT, env=cold, check=True)
    assert not list(tmp_path.rglob("guess_totals-*"))
