"""The files in trees/ are what the commands in its README make today."""

import filecmp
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
def test_a_tree_is_not_stale_and_its_proof_holds(run, total, command):
    value = json.loads(run(*command.replace(",proof", "").split(), "--json").stdout)
    tree, booklet, *pages = map(Path, value["files"])
    assert (f"{value['total']:,}", value["optimal"]) == (total, True)
    for path in tree, *pages:
        assert filecmp.cmp(path, ROOT / path, shallow=False), f"{path} is stale"
    # A PDF's bytes change with ReportLab's version, but its text does not.
    is_same_text = text_of(booklet) == text_of(ROOT / booklet)
    assert is_same_text, f"{booklet} is stale"

    verdict = run("verify", tree, "--proof", ROOT / tree.with_suffix(".proof.json.gz"), "--json")
    assert (verdict.exit_code, json.loads(verdict.stdout)["proof_holds"]) == (0, True)
