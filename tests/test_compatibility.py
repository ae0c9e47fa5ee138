"""What users already have keeps working. The files of tests/data stand for it: only add to them.

search/test_saved.py opens the saved results.
"""

import click
import pytest

from tests.helpers.common import ROOT
from wordlekit import load_tree
from wordlekit.cli.group import COMMANDS, cli
from wordlekit.formats.jsontree import VERSION

DATA = ROOT / "tests" / "data"


def test_the_commands_and_their_flags_are_pinned():
    lines = map(str.split, (DATA / "flags.txt").read_text("ascii").splitlines())
    flags = {}
    for name in COMMANDS:
        options = cli.get_command(click.Context(cli), name).params
        spellings = {spelling for it in options for spelling in it.opts + it.secondary_opts}
        flags[name] = {spelling for spelling in spellings if spelling.startswith("-")}
    assert flags == {name: set(pinned) for name, *pinned in lines}


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_tree_file_of_each_version_opens(version):
    tree = load_tree(DATA / f"version-{version}.json")
    assert (tree.opener, tree.total, tree.root.remaining) == ("salet", {1: 18, 2: 292}[version], 7)
