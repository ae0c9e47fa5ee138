"""Compiled kernels: how they are called, and how they are kept between runs."""

import ast
import os
import subprocess
import sys
import threading
from typing import NamedTuple

import numpy as np
import pytest

from tests.helpers.common import ROOT
from wordlekit.search.kernels import COMPILING, LOADING
from wordlekit.search.kernels.machine import cache, calling, compiling, native
from wordlekit.search.kernels.machine.compiling import entry_point


class Scaled(NamedTuple):
    grid: np.ndarray
    factor: int


@entry_point
def corner(scaled, row, negated):
    if row >= len(scaled.grid):
        raise RecursionError("too deep")
    value = scaled.grid[row, -1] * scaled.factor
    return (-value if negated else value) * 100 + scaled.grid.size


GRID = np.arange(24, dtype=np.uint16).reshape(4, 6)
FIRST_ROW = Scaled(GRID, 5), 0, False


@pytest.fixture
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "SPARE_FOLDER", tmp_path / "spare")


@pytest.fixture
def call(monkeypatch, empty_cache):
    """Call `corner` as a new process would. `call.compiled` notes each compilation."""

    def counted(*arguments):
        call.compiled.append(COMPILING.is_set())
        return machine_code(*arguments)

    def call(*arguments):
        numbers = []
        kinds = calling.flatten(arguments, numbers)
        native._runner.cache_clear()
        return native.runner(__name__, "corner", kinds)(arguments, numbers)

    machine_code, call.compiled = compiling.machine_code, []
    monkeypatch.setattr(compiling, "machine_code", counted)
    return call


def test_arguments_and_results_cross_over_and_new_types_compile_anew(call):
    assert call(*FIRST_ROW) == 2524
    assert call(Scaled(GRID, 2), np.int32(3), True) == -4600 + 24
    assert call.compiled == [True]
    assert call(Scaled(GRID[::2, 1:4], 1), 1, False) == 1506
    assert call.compiled == [True, True]
    assert not COMPILING.is_set()
    assert not LOADING.is_set()


@pytest.mark.parametrize("as_machine_code", [True, False])
def test_a_prepared_tuple_stands_for_its_value(call, monkeypatch, as_machine_code):
    monkeypatch.setattr(calling, "arrays_are_readable", lambda: as_machine_code)
    first, *rest = FIRST_ROW
    assert call(calling.Prepared(first), *rest) == call(first, *rest) == 2524
    assert len(call.compiled) == as_machine_code


def test_an_exception_reaches_python(call):
    with pytest.raises(RecursionError, match="too deep"):
        call(Scaled(GRID, 1), 4, False)


def test_zeroing_any_block_costs_only_a_compilation(call):
    expected = call(*FIRST_ROW)
    [path] = cache.folder().iterdir()
    starts = range(0, path.stat().st_size, 512)
    for start in starts:
        with path.open("r+b") as file:
            file.seek(start)
            file.write(bytes(512))
        assert call(*FIRST_ROW) == call(*FIRST_ROW) == expected
    assert len(call.compiled) == 1 + len(starts) > 2


def test_a_folder_that_cannot_be_written_costs_only_compilations(call, monkeypatch, word_file):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(word_file("a file")))
    assert call(*FIRST_ROW) == call(*FIRST_ROW) == 2524
    assert len(call.compiled) == 1  # The spare folder took the code.
    monkeypatch.setattr(cache, "SPARE_FOLDER", cache.folder())
    assert call(*FIRST_ROW) == call(*FIRST_ROW) == 2524
    assert len(call.compiled) == 3


def test_a_failed_write_leaves_nothing(call, monkeypatch):
    def full_disk(_file):
        raise OSError

    monkeypatch.setattr(os, "fsync", full_disk)
    assert call(*FIRST_ROW) == 2524
    assert not [*cache.folder().iterdir(), *cache.SPARE_FOLDER.iterdir()]


def test_code_is_not_kept_if_its_source_was_edited_meanwhile(call, monkeypatch):
    call(*FIRST_ROW)
    [path] = cache.folder().iterdir()
    path.unlink()
    monkeypatch.setattr(cache, "read_sources", lambda: {**cache.sources(), "scan.py": b"edited"})
    call(*FIRST_ROW)
    assert not path.exists()


def test_plain_numba_steps_in_where_machine_code_cannot_be_called(call, monkeypatch):
    monkeypatch.setattr(calling, "arrays_are_readable", lambda: False)
    assert call(*FIRST_ROW) == 2524
    assert not call.compiled


@entry_point
def halved(number):
    return number / 2


def test_plain_numba_steps_in_for_a_result_that_is_no_integer(empty_cache):
    assert native.runner(__name__, "halved", (tuple, int))((5,), [5]) == 2.5


def test_one_file_cannot_pass_for_another_and_unused_ones_go(monkeypatch, empty_cache):
    monkeypatch.setattr(cache, "MOST_FILES", 2)
    code = b"some\ncode"
    for age, key in enumerate(["used", "unused"]):
        cache.write(key, code)
        os.utime(cache.folder() / key, (age, age))
    assert cache.read("used") == code
    cache.write("new", code)
    assert {path.name for path in cache.folder().iterdir()} == {"used", "new"}
    (cache.folder() / "new").replace(cache.folder() / "used")
    assert cache.read("used") is None


def test_a_second_compiler_waits_for_the_first(empty_cache):
    def second():
        with cache.turn_to_compile("key"):
            order.append("second")

    order, thread = [], threading.Thread(target=second)
    with cache.turn_to_compile("key"):
        thread.start()
        thread.join(0.2)
        order.append("first")
    thread.join()
    assert order == ["first", "second"]


@pytest.mark.parametrize("file", ["totals.py", "machine/lanes.py"])
def test_an_edit_to_any_kernel_file_changes_the_key(monkeypatch, file):
    before, sources = cache.key_for("corner", ()), cache.sources()
    monkeypatch.setattr(cache, "sources", lambda: {**sources, file: sources[file] + b"#"})
    assert cache.key_for("corner", ()) != before


def test_only_the_loader_imports_from_outside_the_folder_that_the_key_covers():
    def imported(text):
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.ImportFrom):
                yield node.module
            elif isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)

    assert {
        file
        for file, text in cache.sources().items()
        for module in imported(text)
        if module.startswith("wordlekit") and not module.startswith("wordlekit.search.kernels")
    } == {"machine/cache.py", "machine/native.py"}


def test_a_warm_search_imports_no_numba(word_file):
    script = (
        "import sys; from wordlekit.cli.group import cli;"
        "cli(sys.argv[1:], standalone_mode=False); print('numba' in sys.modules)"
    )
    words = word_file("bills fills hills mills pills crane moist whelp")
    command = [sys.executable, "-c", script, "rank", "--no-cache", "--answers", words]
    first, second = (subprocess.check_output(command).splitlines() for _ in range(2))
    assert second == [*first[:-1], b"False"]


DENYING_EXECUTABLE_MEMORY = """
import ctypes, sys
from wordlekit.cli import main

PR_SET_MDWE, REFUSE_EXEC_GAIN = 65, 1
if ctypes.CDLL(None).prctl(PR_SET_MDWE, *map(ctypes.c_ulong, [REFUSE_EXEC_GAIN, 0, 0, 0])):
    sys.exit(77)
main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's prctl")
@pytest.mark.parametrize("start", ["warm", "cold"])
def test_denied_executable_memory_is_named(run, word_file, tmp_path, monkeypatch, start):
    arguments = "rank", "--no-cache", "--answers", word_file("bills fills crane moist")
    if start == "warm":
        assert run(*arguments).exit_code == 0
    else:
        monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    command = [sys.executable, "-c", DENYING_EXECUTABLE_MEMORY, *arguments]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode == 77:
        pytest.skip("needs Linux 6.3 or later")
    assert result.returncode == 2
    assert "denies it executable memory" in result.stderr


WITH_JIT_DISABLED = f"""
import numba, numpy as np
from wordlekit.search.kernels.machine import calling, native

arguments, numbers = (np.arange(4),), []
kinds = calling.flatten(arguments, numbers)
print(native.runner("{__name__}", "greater_end", kinds)(arguments, numbers))
print(numba.config.DISABLE_JIT)
"""


@entry_point
def greater_end(values):
    return max(values[0], values[-1])


def test_kernels_compile_though_numba_is_disabled_for_other_code(monkeypatch, empty_cache):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    printed = subprocess.check_output([sys.executable, "-c", WITH_JIT_DISABLED], cwd=ROOT)
    assert printed.split() == [b"3", b"1"]
