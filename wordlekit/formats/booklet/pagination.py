"""Flows the branches down the columns, so that page numbers are known before anything is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

from wordlekit.formats.booklet.grid import Grid
from wordlekit.formats.booklet.steps import Branch, Step, count_rows, row_numbers

_KEPT_WHOLE = 14
"""A branch of at most this many rows is never cut."""
_LEAST_ROWS = 3
"""A cut branch does not start with fewer rows at the foot of a column."""


@dataclass(eq=False)
class Piece:
    """A branch, or as much of it as one column holds."""

    head: Step
    steps: Sequence[Step]
    """After a cut inside a subtree, these begin with the steps above the cut again."""
    page: int
    column: int
    top: float
    previous: "Piece | None" = None
    following: "Piece | None" = None

    @property
    def anchor(self) -> str:
        """A branch's first piece is named by its pattern alone."""
        pattern = self.head.clue.pattern
        return f"{pattern} {self.page} {self.column}" if self.previous else pattern


def paginate(branches: Sequence[Branch], grid: Grid, first_page: int) -> list[Piece]:
    """The pieces in the index's order. Gaps are left rather than filled out of order."""
    page = grid.page
    pieces: list[Piece] = []
    column, top = 0, page.top

    def rows_from(top: float) -> int:
        return int((page.bottom - top - page.heading) // page.pitch)

    for branch in branches:
        rest = branch.steps
        # A piece in the middle of a branch gives two rows to its links.
        tall = _too_tall(rest, grid.ranks, rows_from(page.top) - 2)
        previous = None
        while rest:
            repeated = rest[0].lineage
            steps = [*repeated, *rest]
            room = rows_from(top) - bool(previous)
            taken = _cut(steps, grid.ranks, room, tall, must_start=top == page.top)
            if taken:
                number, place = divmod(column, grid.columns)
                piece = Piece(branch.head, steps[:taken], first_page + number, place, top, previous)
                if previous:
                    previous.following = piece
                pieces.append(piece)
                rows = count_rows(piece.steps, grid.ranks) + bool(previous)
                top += page.heading + (rows + 0.5) * page.pitch
                previous, rest = piece, steps[taken:]
            if rest:
                column, top = column + 1, page.top
    return pieces


def _cut(steps: Sequence[Step], ranks: int, room: int, tall: set[Step], must_start: bool) -> int:
    """How many of the steps go into `room` rows. None do if they should wait for a new column."""
    rows = row_numbers(steps, ranks)
    if rows[-1] < room:
        return len(steps)
    if rows[-1] < _KEPT_WHOLE and not must_start:
        return 0
    taken = 0
    for number, step in enumerate(steps[1:], 1):
        if rows[number - 1] >= room - 1:  # The last row is for the link onwards.
            break
        first_child = step.parent is steps[number - 1]
        if step.level == 1 or (step.parent in tall and not first_child):
            taken = number
    return taken if must_start or count_rows(steps[:taken], ranks) >= _LEAST_ROWS else 0


def _too_tall(steps: Sequence[Step], ranks: int, room: int) -> set[Step]:
    """The steps whose subtree, with the steps above it, needs more than `room` rows."""
    rows = row_numbers(steps, ranks)
    first_rows = dict(zip(steps, rows, strict=True))
    tall = set()
    for step, row in first_rows.items():
        for ancestor in step.lineage:
            rows_above = max(ancestor.level - ranks, 0)
            if rows_above + row - first_rows[ancestor] >= room:
                tall.add(ancestor)
    return tall
