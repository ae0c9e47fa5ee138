"""Small tables whose lines are never cut short or padded, so that they suit a pipe too."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from wordlekit.cli.board import Screen

if TYPE_CHECKING:
    from rich.text import Text


def show_columns(
    screen: Screen, columns: Mapping[str, Sequence["str | Text"]], left: Collection[str]
) -> None:
    """Each column under its heading, flush right unless `left` names it."""
    from rich.text import Text

    aligned = []
    for heading, cells in columns.items():
        texts = [Text.assemble((heading, "bold" if screen.colour else ""))]
        texts += [Text.assemble(cell) for cell in cells]
        width = max(text.cell_len for text in texts)
        for text in texts:
            (text.pad_right if heading in left else text.pad_left)(width - text.cell_len)
        aligned.append(texts)
    for row in zip(*aligned, strict=True):
        line = Text("  ").join(row)
        line.rstrip()
        screen.say(line)
