"""Ranking on a local Dask cluster of real worker processes."""

import os
import signal
import socket
import subprocess
import sys
import time

import pytest

from tests.helpers.common import WORDLEKIT, posix_only
from wordlekit.cli.progress import TerminalWatcher
from wordlekit.search.runtime import cluster as clustering
from wordlekit.words.loading import load_lexicon

distributed = pytest.importorskip("distributed")


@pytest.fixture
def words(word_file):
    return "--answers", word_file(" ".join(load_lexicon().answers[::3])), "--no-cache"


def local_cluster(workers):
    return distributed.LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )


@posix_only
def test_a_worker_is_killed_in_the_middle(run, words, monkeypatch):
    expected = run("rank", *words).stdout
    with local_cluster(2) as cluster, distributed.Client(cluster) as client:
        victims = list(client.run(os.getpid).values())[:1]

        def kill_one(_, done, total):
            if victims and done > total / 20:
                os.kill(victims.pop(), signal.SIGKILL)

        monkeypatch.setattr(TerminalWatcher, "progress", kill_one)
        monkeypatch.setattr("wordlekit.search.engine.Engine", None)  # Only workers can search.
        result = run("rank", *words, "--scheduler", cluster.scheduler_address)
    assert not victims
    assert result.stdout == expected


def test_a_worker_with_another_release_is_named(run, words, monkeypatch):
    monkeypatch.setattr(clustering, "version", lambda _: "0.0.0")
    with local_cluster(1) as cluster:
        result = run("rank", *words, "--scheduler", cluster.scheduler_address)
    assert result.exit_code == 2
    assert "Install 0.0.0 on all" in result.stderr


def test_an_address_where_nothing_answers(run, words, monkeypatch):
    monkeypatch.setattr(clustering, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        result = run("rank", *words, "--scheduler", f"tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert result.exit_code == 2
    assert "dask scheduler" in result.stderr


FREEZING_SCHEDULER = """
import asyncio, os, signal, sys
from distributed import Scheduler
from distributed.diagnostics.plugin import SchedulerPlugin

def freeze():
    os.kill(os.getpid(), signal.SIGSTOP)

class FreezeWhenGivenWork(SchedulerPlugin):
    def update_graph(self, *_, **__):
        freeze()

async def serve():
    plugins = [FreezeWhenGivenWork()]
    local = {"host": "127.0.0.1", "port": 0, "dashboard_address": "127.0.0.1:0"}
    async with Scheduler(plugins=plugins, dashboard=False, **local) as scheduler:
        print(scheduler.address, flush=True)
        if sys.argv[1] == "at once":
            freeze()
        await scheduler.finished()

asyncio.run(serve())
"""


@posix_only
@pytest.mark.parametrize(
    ("moment", "message"), [("at once", "No Dask scheduler answers"), ("at work", "time limit")]
)
def test_a_frozen_scheduler_does_not_defeat_the_time_limit(words, moment, message):
    serve = [sys.executable, "-c", FREEZING_SCHEDULER, moment]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as scheduler:
        try:
            address = scheduler.stdout.readline().strip()
            command = [*WORDLEKIT, "rank", *words, "--time-limit", "2", "--scheduler", address]
            result = subprocess.run(command, capture_output=True, text=True, timeout=120)
        finally:
            scheduler.kill()
    assert message in result.stdout + result.stderr
    assert "Traceback" not in result.stderr


def test_without_dask_the_extra_is_named(run, words, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "extra 'cluster'" in run("rank", *words, "--scheduler", "unused").stderr


def wait_until_idle(client):
    """Fails, rather than hangs, if the workers go on with a search that would take hours."""
    deadline = time.monotonic() + 120
    while any(client.run(lambda dask_worker: len(dask_worker.active_threads)).values()):
        assert time.monotonic() < deadline
        time.sleep(0.05)


@posix_only
@pytest.mark.parametrize("ending", ["time limit", "Ctrl-C", "kill"])
def test_a_stopped_run_leaves_the_workers_free(run, words, ending):
    endless = [
        "rank",
        "qajaq",
        "--list",
        "all",
        "--max-guesses",
        "0",
        "--no-cache",
        "--memory",
        "8",
    ]
    with local_cluster(1) as cluster, distributed.Client(cluster) as client:
        address = ["--scheduler", cluster.scheduler_address]
        limit = ["--time-limit", "3"] * (ending == "time limit")
        with subprocess.Popen([*WORDLEKIT, *endless, *address, *limit]) as process:
            while process.poll() is None and not any(client.processing().values()):
                time.sleep(0.05)
            if ending != "time limit":
                time.sleep(1)
                process.send_signal(signal.SIGINT if ending == "Ctrl-C" else signal.SIGKILL)
        wait_until_idle(client)
        assert (
            run("rank", *words, "--top", 1, *address).stdout
            == run("rank", *words, "--top", 1).stdout
        )


def test_weights_objectives_and_openings_travel(run, word_file):
    lines = [f"{word}={1 + at % 7 * 40}" for at, word in enumerate(load_lexicon().answers[::15])]
    path = word_file(" ".join(lines))
    path.write_text(path.read_text().replace("=", " "))
    questions = [
        ["--loss-cost", 7, "--max-guesses", 3, "--hard"],
        ["--objective", "wins", "--max-guesses", 2],
        ["aback,*"],
    ]
    with local_cluster(1) as cluster:
        for question in questions:
            command = "rank", "--weights", path, "--no-cache", "--top", 2, "--json", *question
            there = run(*command, "--scheduler", cluster.scheduler_address)
            assert (there.exit_code, there.stdout) == (0, run(*command).stdout)
