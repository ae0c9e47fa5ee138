"""The choices that a reader has about printed pages and pictures."""

from dataclasses import dataclass
from pathlib import Path

from wordlekit.support.errors import OutputError

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
"""Width and height, in points."""


@dataclass(frozen=True)
class PageStyle:
    """`paper` and `large_print` shape the booklet; `depth` shapes every drawing."""

    paper: str = "a4"
    large_print: bool = False
    depth: int | None = None
    """How many guesses to draw, the tree's first included. None draws them all."""
    font: Path | None = None
    """A TrueType file for the PDF and the PNG, for letters that the built-in font lacks."""

    def __post_init__(self) -> None:
        if self.paper not in PAPERS:
            raise OutputError(f"{self.paper!r} is not a paper size. Choose {' or '.join(PAPERS)}.")
        if self.depth is not None and self.depth < 1:
            raise OutputError(f"A depth of {self.depth} would draw nothing. Choose 1 or more.")


DEFAULT_STYLE = PageStyle()
