"""The sizes of a booklet, and the columns into which a tree's words and depth will fit."""

from collections.abc import Sequence
from dataclasses import dataclass

from wordlekit.formats.booklet.steps import Branch, count_rows
from wordlekit.formats.drawing.lettering import Lettering
from wordlekit.formats.drawing.typeface import Typeface
from wordlekit.formats.page_style import PAPERS, PageStyle
from wordlekit.support.errors import OutputError
from wordlekit.support.wording import counted

MARGIN = 28.0
GUTTER = 14.0
ARROW = "→"
_LARGE_PRINT = 11 / 8
_LEAST_INDENT = 4.0
_GREATEST_HEADING_SCALE = 1.4


class Page:
    """The paper and the sizes of type, in points."""

    def __init__(self, style: PageStyle) -> None:
        self.width, self.height = PAPERS[style.paper]
        self.scale = scale = _LARGE_PRINT if style.large_print else 1.0
        self.most_columns = 2 if style.large_print else 3
        self.most_index_columns = 2 if style.large_print else 4
        self.tile = 9 * scale
        self.word = 8 * scale
        self.note = 7 * scale
        self.space = 2 * scale
        self.pitch = 11 * scale
        self.heading = 20 * scale
        self.rank_gap = 9 * scale
        self.indent = 8 * scale
        self.right = self.width - MARGIN
        self.footer = self.height - MARGIN
        self.top = MARGIN + 18 * scale
        self.bottom = self.footer - 9 * scale

    def column_width(self, columns: int) -> float:
        return (self.right - MARGIN + GUTTER) / columns - GUTTER

    def column_left(self, column: int, columns: int) -> float:
        return MARGIN + column * (self.column_width(columns) + GUTTER)


@dataclass(frozen=True)
class Grid:
    """How the branches are set."""

    page: Page
    columns: int
    ranks: int
    """How many levels run from left to right. Deeper ones indent under their parent."""
    indent: float
    step_width: float
    heading_scale: float

    @property
    def column_width(self) -> float:
        return self.page.column_width(self.columns)


def widest_word(typeface: Typeface, lettering: Lettering) -> float:
    """The room that any guess needs, at a size of one point."""
    return max(
        typeface.width(lettering.guess(word, wins), 1, wins)
        for word in lettering.words
        for wins in (False, True)
    )


def choose_grid(
    page: Page, branches: Sequence[Branch], typeface: Typeface, length: int, word_width: float
) -> Grid:
    """The grid that takes the least paper. Long words and deep trees never shrink the type."""
    steps = [step for branch in branches for step in branch.steps]
    deepest = max(step.level for step in steps)
    step_width = length * page.tile + page.space + word_width * page.word
    # How far each kind of step reaches past its guess, by level.
    overhangs = {
        (level, page.space + typeface.width(note, page.note) if note else 0)
        for level, note in {(step.level, step.note) for step in steps}
    }

    most_words = counted(max(branch.head.remaining for branch in branches), "word")
    count_width = typeface.width(f" {most_words}", page.note)
    heading_width = step_width + typeface.width(ARROW, page.word) + page.space

    # A cut repeats the steps above it, and must leave room in the column for new ones.
    tallest_lineage = (page.bottom - page.top) / page.pitch * 2 / 3
    grids = []
    for columns in range(page.most_columns, 0, -1):
        width = page.column_width(columns)
        heading_scale = min((width - count_width) / heading_width, _GREATEST_HEADING_SCALE)
        for ranks in range(min(deepest, 2), 0, -1):
            room = width + GUTTER * 0.6 - ranks * (page.rank_gap + step_width)
            spare = room - max(overhang for level, overhang in overhangs if level >= ranks)
            indents = [
                (room - over) / (level - ranks) for level, over in overhangs if level > ranks
            ]
            indent = min([page.indent, *indents])
            least_indent = _LEAST_INDENT if columns == 1 else 0.75 * page.indent
            if spare >= 0 and indent >= least_indent and heading_scale >= 1:
                grids.append(Grid(page, columns, ranks, indent, step_width, heading_scale))
    if not grids or deepest > tallest_lineage:
        raise OutputError(
            f"A tree of {length}-letter words that is {deepest + 2} guesses deep does not fit "
            "the booklet's pages. Draw its first guesses with `depth`, or use the html format."
        )
    return min(grids, key=lambda grid: count_rows(steps, grid.ranks) / grid.columns)
