"""The files in trees/ are what the commands in its README make today."""

import json
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.helpers.common import ROOT

SHIPPED = ROOT / "trees"
RECIPES = re.findall(r"\| ([\d,]+) \| `wordlekit (tree .*)`", (SHIPPED / "README.md").read_text())


def text_of(path):
    return [page.extract_text() for page in PdfReader(path).pages]


def test_every_tree_has_a_recipe():
    assert len(RECIPES) == len(list(SHIPPED.glob("*.json"))) > 0


@pytest.mark.parametrize(("total", "command"), RECIPES)
def test_a_tree_is_not_stale(run, total, command):
    value = json.loads(run(*command.split(), "--json").stdout)
    tree, booklet = map(Path, value["files"])
    assert (f"{value['total']:,}", value["optimal"]) == (total, True)
    assert tree.read_bytes() == (ROOT / tree).read_bytes()
    # A PDF's bytes change with ReportLab's version, but its text does not.
    assert text_of(booklet) == text_of(ROOT / booklet)
