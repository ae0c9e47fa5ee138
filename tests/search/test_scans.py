"""The parts of a scan and of the matrix that depend on the processor or on the words' length."""

import itertools
import os
import subprocess
import sys

import pytest

from tests.helpers.common import ROOT
from tests.search.test_kernels import engine_for, five_letter_engine, wrong_gains
from wordlekit.search.kernels.machine.calling import processor
from wordlekit.search.kernels.machine.strips import MOST_PAIRED


def test_scans_count_parts_on_both_sides_of_the_pairwise_limit():
    assert not wrong_gains(five_letter_engine(), range(1, MOST_PAIRED + 3))


@pytest.mark.skipif(not processor().has("avx512bw"), reason="The other tests use narrow strips.")
def test_scans_count_and_weigh_parts_with_avx2():
    check = (
        "from tests.search import test_kernels, test_scans;"
        "test_kernels.test_scans_count_parts(); test_kernels.test_scans_weigh_parts(1);"
        "test_scans.test_scans_count_parts_on_both_sides_of_the_pairwise_limit()"
    )
    environment = os.environ | {"NUMBA_CPU_NAME": "x86-64-v3", "NUMBA_CPU_FEATURES": "+avx2"}
    subprocess.run([sys.executable, "-c", check], env=environment, cwd=ROOT, check=True)


@pytest.mark.parametrize(("letters", "length", "step"), [("abc", 5, 1), ("ab", 12, 41)])
def test_the_matrix_tells_all_patterns_of_repeated_letters_apart(letters, length, step):
    words = list(map("".join, itertools.product(letters, repeat=length)))[::step]
    assert not wrong_gains(engine_for(words), [len(words)])
