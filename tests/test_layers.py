"""Imports point downward, in the order that docs/architecture.md gives."""

import ast
import pkgutil
import re

import pytest

from tests.helpers.common import ROOT
from wordlekit import search

PACKAGE = ROOT / "wordlekit"
PAGE = (ROOT / "docs" / "architecture.md").read_text("utf-8")
ORDER = re.findall(
    r"(?m)^\|[^|]*\| `(\w+)/?` \|", PAGE.partition("## Layers")[2].partition("##")[0]
)


def names_imported_by(path):
    """The full name of all that a file imports, at any time."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (f"{prefix}{alias.name}" for alias in node.names)


def parts_imported_by(part):
    """The top-level modules and packages that any file of `part` imports."""
    paths = [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]
    names = (name.split(".") for path in paths for name in names_imported_by(path))
    return {name[1] for name in names if name[0] == "wordlekit" and name[1:]} - {part}


def test_the_page_lists_every_module():
    modules = {module.name for module in pkgutil.iter_modules([PACKAGE])} - {"__main__"}
    assert sorted(ORDER) == sorted(modules)


@pytest.mark.parametrize("part", ORDER)
def test_a_module_imports_only_those_listed_before_it(part):
    assert parts_imported_by(part) <= set(ORDER[: ORDER.index(part)])


def test_the_checker_and_the_formats_share_nothing_with_the_search():
    assert "game" in parts_imported_by("trees")
    assert "search" not in parts_imported_by("trees") | parts_imported_by("formats")
    assert "formats" not in parts_imported_by("search")


def test_the_search_has_one_door():
    """Outside it, only `wordlekit.search` itself may be imported, and that exports no kernel."""
    outside = [path for path in PACKAGE.rglob("*.py") if PACKAGE / "search" not in path.parents]
    imported = {(path.name, name) for path in outside for name in names_imported_by(path)}
    ways_in = {(file, name) for file, name in imported if name.startswith("wordlekit.search")}
    door = {f"wordlekit.search.{name}" for name in search.__all__}
    assert "wordlekit.search.Solver" in {name for _, name in ways_in}
    assert {(file, name) for file, name in ways_in if name not in door} == set()
    assert not any(
        "kernels" in getattr(getattr(search, it), "__module__", "") for it in search.__all__
    )


def texts_in(path):
    """A file's strings, without its docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = (it for it in nodes if isinstance(it, ast.Constant) and it not in docstrings)
    return [it.value for it in constants if isinstance(it.value, str)]


def test_no_library_message_names_a_flag():
    flags = set((ROOT / "tests/data/flags.txt").read_text().split())
    # The checker is a script too, with flags of its own.
    library = [it for it in PACKAGE.rglob("*.py") if "cli" not in it.parts and it.stem != "checker"]
    found = [
        (path.name, flag)
        for path in library
        for text in texts_in(path)
        for flag in re.findall(r"--[a-z-]+", text)
        if flag in flags
    ]
    assert found == []
