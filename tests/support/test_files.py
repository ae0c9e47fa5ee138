import errno
import os
import subprocess
import sys

import pytest

from tests.helpers.common import contents
from wordlekit.support.errors import OutputError
from wordlekit.support.files import cache_folder, try_writing_in, write_atomically


@pytest.fixture
def earlier(tmp_path):
    path = tmp_path / "tree.json"
    path.write_bytes(b"old")
    return path


def test_writing_makes_folders_replaces_the_file_and_leaves_no_draft(tmp_path):
    path = tmp_path / "new" / "trees" / "tree.json"
    write_atomically(path, b"old")
    write_atomically(path, b"new")
    assert contents(path.parent) == {"tree.json": b"new"}


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(OSError(errno.ENOSPC, "No space"), OutputError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_full_disk_or_ctrl_c_leaves_the_earlier_file(earlier, monkeypatch, fault, raised):
    def fail(descriptor):
        raise fault

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_atomically(earlier, b"new")
    assert contents(earlier.parent) == {"tree.json": b"old"}


def test_a_process_that_dies_while_writing_leaves_the_earlier_file(earlier):
    script = (
        "import os, pathlib, sys; from wordlekit.support.files import write_atomically;"
        "os.fsync = lambda descriptor: os._exit(9);"
        "write_atomically(pathlib.Path(sys.argv[1]), b'new')"
    )
    assert subprocess.run([sys.executable, "-c", script, earlier]).returncode == 9
    assert earlier.read_bytes() == b"old"


def test_a_file_in_place_of_the_folder_is_named(earlier):
    with pytest.raises(OutputError, match=r"Cannot write .*tree\.json"):
        write_atomically(earlier / "salet.json", b"new")


def test_the_cache_folder_follows_the_environment(private_cache, monkeypatch):
    assert cache_folder() == private_cache
    monkeypatch.delenv("WORDLEKIT_CACHE")
    assert "wordlekit" in cache_folder().parts


def test_trying_a_folder_leaves_nothing_in_it(earlier):
    try_writing_in(earlier.parent)
    assert contents(earlier.parent) == {"tree.json": b"old"}


REFUSING_LIKE_WINDOWS = """
import os, sys, tempfile, types
from wordlekit.cli import main

def refuse(event, arguments):
    if event == "open" and str(arguments[0]).startswith(sys.argv[-1] + os.sep):
        tries.append(arguments[0])
        if len(tries) > 10:
            sys.exit("It goes on trying.")
        raise PermissionError(13, "Permission denied")

tries = []
tempfile._os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
tempfile._O_TMPFILE_WORKS = False
sys.addaudithook(refuse)
main()
"""


def test_a_folder_that_windows_calls_writable_but_refuses_is_not_tried_for_hours(tmp_path):
    command = [sys.executable, "-c", REFUSING_LIKE_WINDOWS, "tree", "-o", tmp_path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert f"Cannot write to {tmp_path}: Permission denied" in result.stderr
    assert result.returncode == 2
