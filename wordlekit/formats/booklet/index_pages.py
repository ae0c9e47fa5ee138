"""The index: a row for each pattern of the opener. On its own, it is the cheat sheet."""

import math
from collections.abc import Mapping, Sequence

from wordlekit.errors import OutputError
from wordlekit.feedback import Pattern
from wordlekit.formats.booklet.grid import MARGIN, Page
from wordlekit.formats.booklet.sheet import Ink, Sheet
from wordlekit.formats.booklet.steps import Step
from wordlekit.formats.palette import BLACK, FAINT, LINK, MUTED

INDEX = "index"


class Index:
    """`linked` says that branches follow, so the rows need a place for their page numbers."""

    def __init__(
        self,
        sheet: Sheet,
        page: Page,
        heads: Sequence[Step],
        word_width: float,
        notes: Sequence[str],
        linked: bool,
    ) -> None:
        self._sheet, self._page, self._linked = sheet, page, linked
        self._tile = 10.5 * page.scale
        self._ink = Ink(9 * page.scale)
        self._note = Ink(page.note, colour=MUTED)
        self._notes = [
            line for note in notes for line in sheet.wrap(note, Ink(page.word), page.right - MARGIN)
        ]
        self._top = MARGIN + 38 * page.scale + len(self._notes) * page.pitch

        # Where the code starts, the count ends and the guess starts, within a column.
        length, gap = sheet.lettering.length, 2 * page.space
        most = max(head.node.remaining for head in heads)
        self._code = length * self._tile + gap
        code_width = max(sheet.width(head.clue.pattern, self._note) for head in heads)
        self._count = self._code + code_width + gap + sheet.width(f"{most:03}", self._ink)
        self._guess = self._count + 1.5 * gap
        width = self._guess + max(word_width * self._ink.size, sheet.width("play", self._note))
        if linked:
            width += gap + sheet.width("page", self._note)
        fitting = [n for n in range(1, page.most_columns + 1) if width <= page.column_width(n)]
        if not fitting:
            raise OutputError(
                f"Words of {length} letters are too wide for the booklet's pages in this type. "
                "Leave out --large-print or --font, or use the html format."
            )
        self._columns = max(fitting)
        self._width = min(page.column_width(self._columns), width * 1.25)

        # Rows close up where that saves a page.
        height = page.bottom - self._top
        tightest, loosest = (int(height // (pitch * page.scale)) for pitch in (11.5, 14.5))
        pages = math.ceil(len(heads) / (tightest * self._columns))
        self._rows = max(math.ceil(len(heads) / (pages * self._columns)), loosest)
        self._pitch = height / self._rows
        self.pages = _chunks(heads, self._rows * self._columns)

    def draw_page(self, heads: Sequence[Step], title: str, pages: Mapping[Pattern, int]) -> None:
        sheet, page = self._sheet, self._page
        if heads is self.pages[0]:
            sheet.anchor(INDEX)
        sheet.title(MARGIN + 7 * page.scale, title, 14 * page.scale, MARGIN, page.right)
        for number, line in enumerate(self._notes):
            sheet.text(MARGIN, MARGIN + 23 * page.scale + number * page.pitch, line, Ink(page.word))
        for number, column in enumerate(_chunks(heads, self._rows)):
            left = page.column_left(number, self._columns)
            self._draw_rules(column, left)
            for row, head in enumerate(column):
                y = self._top + (row + 0.5) * self._pitch
                self._draw_row(head, left, y, pages.get(head.clue.pattern))

    def _draw_rules(self, column: Sequence[Step], left: float) -> None:
        """The column's titles, and lines that are dark where the first two tiles change."""
        sheet, right = self._sheet, left + self._width
        y = self._top - self._page.note * 0.8
        sheet.text(left, y, "colours", self._note)
        sheet.text_ending(left + self._count, y, "left", self._note)
        sheet.text(left + self._guess, y, "play", self._note)
        if self._linked:
            sheet.text_ending(right, y, "page", self._note)
        group = None
        for row, head in enumerate(column):
            y = self._top + row * self._pitch
            colour = FAINT if group_of(head) == group else BLACK
            sheet.lines([(left, y, right, y)], colour, 0.5)
            group = group_of(head)

    def _draw_row(self, head: Step, left: float, y: float, page: int | None) -> None:
        sheet, right = self._sheet, left + self._width
        sheet.row(left, y, head.clue, self._tile)
        sheet.text(left + self._code, y, head.clue.pattern, self._note)
        sheet.text_ending(left + self._count, y, str(head.node.remaining), self._ink)
        sheet.guess(left + self._guess, y, head.node, self._ink.size)
        if page is None:
            sheet.anchor(head.clue.pattern, left, y - self._pitch)
        else:
            sheet.text_ending(right, y, str(page), Ink(self._page.word, True, LINK))
            sheet.link(head.clue.pattern, left, right, y, self._pitch)


def group_of(head: Step) -> str:
    return head.clue.pattern[:2]


def _chunks(heads: Sequence[Step], size: int) -> list[Sequence[Step]]:
    return [heads[start : start + size] for start in range(0, len(heads), size)]
