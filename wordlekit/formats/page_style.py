"""The choices that a reader has about printed pages and pictures."""

from dataclasses import dataclass
from pathlib import Path

from wordlekit.support.errors import OutputError
from wordlekit.trees.tree import Tree

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
"""Width and height, in points."""


@dataclass(frozen=True)
class PageStyle:
    """`paper`, `large_print` and `coverage` shape the booklet; `depth` shapes every drawing."""

    paper: str = "a4"
    large_print: bool = False
    depth: int | None = None
    """How many guesses to draw, the tree's first included. None draws them all."""
    font: Path | None = None
    """A TrueType file for the PDF and the PNG, for letters that the built-in font lacks."""
    coverage: float | None = None
    """The percentage of the weight whose likeliest answers the booklet shows. See `coverage_of`."""

    def __post_init__(self) -> None:
        if self.paper not in PAPERS:
            raise OutputError(f"{self.paper!r} is not a paper size. Choose {' or '.join(PAPERS)}.")
        if self.depth is not None and self.depth < 1:
            raise OutputError(f"A depth of {self.depth} would draw nothing. Choose 1 or more.")
        is_number = isinstance(self.coverage, int | float)
        if self.coverage is not None and not (is_number and 0 < self.coverage <= 100):
            raise OutputError(
                f"A booklet cannot cover {self.coverage!r} percent of the answers. "
                "Give `coverage` a number above 0, up to 100."
            )

    def coverage_of(self, tree: Tree) -> float:
        """Unless one is chosen, it is 99 for a tree with weights and 100 for any other."""
        return self.coverage or (99 if tree.words.weighted else 100)


DEFAULT_STYLE = PageStyle()
