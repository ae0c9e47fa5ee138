"""Totals against those of Alex Selby's solver. `benchmarks/agreement.py` tries many more."""

import random

import pytest

from benchmarks.agreement import RESULT_FILES, disagreements, read_totals


@pytest.mark.parametrize("name", RESULT_FILES)
def test_a_sample_of_openers_agrees(reference, name):
    totals = read_totals(reference / name)
    sample = dict(random.Random(0).sample(sorted(totals.items()), 2))
    assert disagreements(reference, name, sample) == {}


def test_a_wrong_total_would_be_noticed(reference):
    wrong = {"salet": 7919}
    assert disagreements(reference, "normal.some3593.proven", wrong) == {"salet": 7920}
