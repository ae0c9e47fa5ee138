"""Headings and paragraphs that flow down one page."""

from wordlekit.formats.booklet.grid import MARGIN, Page
from wordlekit.formats.booklet.sheet import Ink, Sheet
from wordlekit.formats.drawing.palette import LINE

LEADING = 14.0


class Prose:
    def __init__(self, sheet: Sheet, page: Page) -> None:
        self._sheet, self._page = sheet, page
        self._is_tight = page.scale > 1
        self.ink = Ink(max(10, page.word))
        self.left = MARGIN if self._is_tight else 2 * MARGIN
        self.right = page.width - self.left
        self._y = self.left

    @property
    def room(self) -> float:
        """The points that are left above the footer."""
        return self._page.bottom - self._y

    def advance(self, height: float) -> float:
        """Take the next `height` points of the page, and return their middle."""
        self._y += height
        return self._y - height / 2

    def title(self, text: str) -> None:
        self._sheet.title(self.advance(30), text, 24, self.left, self.right)
        self.advance(6)

    def heading(self, text: str) -> None:
        self.advance(2 if self._is_tight else 8)
        y = self.advance(22)
        self._sheet.title(y, text, 13, self.left, self.right)
        self._sheet.lines([(self.left, y + 10, self.right, y + 10)], LINE, 0.5)
        self.advance(4)

    def paragraph(
        self, text: str, *, bold: bool = False, label: str = "", most_lines: int = 5
    ) -> None:
        """`label` hangs to the left of the text."""
        ink = self.ink._replace(bold=bold)
        left = self.left + self._sheet.width(label, ink)
        for number, line in enumerate(self._sheet.wrap(text, ink, self.right - left, most_lines)):
            y = self.advance(LEADING)
            if label and not number:
                self._sheet.text(self.left, y, label, ink)
            self._sheet.text(left, y, line, ink)
        self.advance(1 if self._is_tight else 4)
