"""Imports point downward, in the order that docs/architecture.md gives."""

import ast
import pkgutil
import re

import pytest

from tests.helpers.common import ROOT

PACKAGE = ROOT / "wordlekit"
PAGE = (ROOT / "docs" / "architecture.md").read_text("utf-8")
ORDER = re.findall(
    r"(?m)^\|[^|]*\| `(\w+)/?` \|", PAGE.partition("## Layers")[2].partition("##")[0]
)


def parts_imported_by(part):
    """The top-level modules and packages that any file of `part` imports, at any time."""
    found = set()
    for path in [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                names = [f"{prefix}{alias.name}".split(".") for alias in node.names]
                found.update(name[1] for name in names if name[0] == "wordlekit" and name[1:])
    return found - {part}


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
