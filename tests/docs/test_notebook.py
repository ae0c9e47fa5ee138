"""Runs the example notebook as Jupyter would: each cell shows its last expression."""

import ast
import re

import nbformat
import pandas as pd

from tests.helpers.common import ROOT


def test_each_cell_shows_tiles_or_a_data_frame():
    notebook = nbformat.read(ROOT / "docs" / "example.ipynb", as_version=4)
    nbformat.validate(notebook)
    names, shown = {}, []
    for cell in notebook.cells:
        if cell.cell_type == "code":
            *statements, last = map(ast.unparse, ast.parse(cell.source).body)
            exec("\n".join(statements), names)
            shown.append(eval(last, names))
    frames = [value for value in shown if isinstance(value, pd.DataFrame)]
    assert [frame.columns[0] for frame in frames] == ["answer", "opener"]
    views = [value._repr_html_() for value in shown if not isinstance(value, pd.DataFrame)]
    assert len(views) == 5
    for view in views:
        assert "SALET" in "".join(re.findall(r">(\w)</span>", view))
