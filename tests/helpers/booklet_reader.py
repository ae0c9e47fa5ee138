"""Reads a booklet back as a person would: by its shapes, words, lines and links.

It shares no code with the booklet. Positions are in points from the top left corner.
"""

import ctypes
import io
from dataclasses import dataclass, field
from itertools import pairwise

import pypdf
import pypdfium2
from pypdfium2 import raw

MARKS = {(0x1B, 0x6B, 0x3A): "G", (0xF5, 0xC2, 0x42): "Y", (0xF0, 0xF0, 0xF0): "B"}
ARROW = "→"


@dataclass(eq=False)
class Item:
    """A piece of text or, if it has `marks`, a row of tiles."""

    left: float
    top: float
    right: float
    bottom: float
    text: str = ""
    marks: str = ""
    size: float = 0
    bold: bool = False
    letters: int = 0
    """How many of its tiles have been read. A letter may be several characters."""

    @property
    def middle(self):
        return (self.top + self.bottom) / 2

    def holds(self, other):
        centre = (other.left + other.right) / 2
        return self.left < centre < self.right and self.top < other.middle < self.bottom


@dataclass
class Place:
    page: int
    left: float
    top: float


@dataclass
class Entry:
    """A row of the index."""

    tiles: Item
    code: str
    remaining: int
    guess: Item
    page: int | None


@dataclass
class Piece:
    """A heading on a branch page, and the steps and notes under it."""

    page: int
    tiles: Item
    guess: Item
    count: str
    steps: list[tuple[Item, Item]] = field(default_factory=list)
    notes: list[Item] = field(default_factory=list)


class Page:
    def __init__(self, number, page):
        self.number = number
        self.width, self.height = page.get_size()
        self.items, self.lines, self.links = [], [], []
        letters = page.get_textpage()
        self.text = letters.get_text_range()
        for thing in page.get_objects(max_depth=1, textpage=letters):
            if thing.type == raw.FPDF_PAGEOBJ_FORM:
                self._add_tiles(thing)
            elif thing.type == raw.FPDF_PAGEOBJ_TEXT:
                self._add_text(thing)
            else:
                self._add_lines(thing)

    @property
    def is_index(self):
        return "then find your colours" in self.text

    @property
    def has_branches(self):
        return self.items[0].text.startswith(("First row", "Row "))

    @property
    def body(self):
        """All but the footer, which starts with the legend's single tiles."""
        end = next(n for n, item in enumerate(self.items) if len(item.marks) == 1)
        return self.items[:end]

    def link_on(self, item):
        """Where a click on the item leads, if anywhere."""
        return next((place for area, place in self.links if area.holds(item)), None)

    def fork_of(self, tiles):
        """Follow the line from a row of tiles to the left, and then up to its end."""
        (x, y), *_ = (a for a, b in self.lines if _near(b, (tiles.left, tiles.middle), 0.6))
        upright = [(a, b) for a, b in self.lines if abs(a[0] - x) + abs(b[0] - x) < 0.1]
        return x, min([y, *(a[1] for a, b in upright if a[1] <= y <= b[1] + 0.1)])

    def _item(self, thing, **details):
        left, bottom, right, top = thing.get_bounds()
        return Item(left, self.height - top, right, self.height - bottom, **details)

    def _add_tiles(self, form):
        shapes = range(raw.FPDFFormObj_CountObjects(form))
        marks = "".join(MARKS[_fill(raw.FPDFFormObj_GetObject(form, n))] for n in shapes)
        # PDFium's bounds allow for mitres, so these come from where the form is drawn.
        size, *_, left, up = form.get_matrix().get()
        top = self.height - up - size / 2
        self.items.append(Item(left, top, left + size * len(marks), top + size, marks=marks))

    def _add_text(self, thing):
        outlined = raw.FPDFTextObj_GetTextRenderMode(thing) == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
        bold = outlined or "Bold" in thing.get_font().get_base_name()
        item = self._item(
            thing, text=thing.extract().strip(), size=thing.get_font_size(), bold=bold
        )
        tiles = self.items[-1] if self.items else None
        if tiles and tiles.letters < len(tiles.marks):
            assert tiles.holds(item), f"{item} is not on its tile"
            assert bold == (tiles.marks[tiles.letters] != "B"), f"{item} has the wrong weight"
            assert item.right - item.left <= tiles.bottom - tiles.top, f"{item} is too wide"
            tiles.text, tiles.size = tiles.text + item.text, item.size
            tiles.letters += 1
        else:
            self.items.append(item)

    def _add_lines(self, path):
        points = []
        for number in range(raw.FPDFPath_CountSegments(path)):
            segment = raw.FPDFPath_GetPathSegment(path, number)
            x, y = ctypes.c_float(), ctypes.c_float()
            raw.FPDFPathSegment_GetPoint(segment, x, y)
            points.append((x.value, self.height - y.value))
            if raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_LINETO:
                self.lines.append((points[-2], points[-1]))


class Booklet:
    def __init__(self, content):
        self.pdf = pypdf.PdfReader(io.BytesIO(content), strict=True)
        document = pypdfium2.PdfDocument(content)
        self.pages = [Page(number, page) for number, page in enumerate(document, 1)]
        for page, stored in zip(self.pages, self.pdf.pages, strict=True):
            for link in (note.get_object() for note in stored.get("/Annots", [])):
                left, bottom, right, top = link["/Rect"]
                area = Item(left, page.height - top, right, page.height - bottom)
                page.links.append((area, self.place(link["/Dest"])))
        self.index = {
            (page.number, entry.code): entry
            for page in self.pages
            if page.is_index
            for entry in _entries(page)
        }
        self.pieces = [piece for page in self.pages if page.has_branches for piece in _pieces(page)]

    def page(self, number):
        return self.pages[number - 1]

    def place(self, destination):
        target, _, left, top, _ = destination
        number = self.pdf.get_page_number(target.get_object()) + 1
        return Place(number, left, self.page(number).height - top)

    def tiles_at(self, place):
        """The row of tiles that a viewer shows in its top left corner on arriving."""
        rows = (item for item in self.page(place.page).items if item.marks)
        return next(r for r in rows if 0 <= r.left - place.left < 5 and 0 <= r.top - place.top < 25)

    def steps(self):
        """For each path of (word, colours), the guess that is printed and whether it is bold."""
        found = {(_row(e.tiles),): (e.guess.text, e.guess.bold) for e in self.index.values()}
        for piece in self.pieces:
            paths = {}
            for tiles, guess in [(piece.tiles, piece.guess), *piece.steps]:
                path = (_row(tiles),)
                if paths:
                    x, y = self.page(piece.page).fork_of(tiles)
                    parent = [row for row in paths if row.left < x and row.middle < y + 0.1][-1]
                    path = paths[parent] + path
                paths[tiles] = path
                step = guess.text, guess.bold
                assert found.setdefault(path, step) == step, f"{path} has two guesses"
        return found


def _entries(page):
    body = page.body
    starts = [number for number, item in enumerate(body) if item.marks]
    for start in starts:
        tiles, code, remaining, guess, *after = body[start : start + 5]
        number = int(after[0].text) if after and after[0].bold and after[0].text.isdigit() else None
        yield Entry(tiles, code.text, int(remaining.text), guess, number)


def _pieces(page):
    body = page.body
    starts = [number - 1 for number, item in enumerate(body) if item.text == ARROW]
    for start, end in pairwise([*starts, len(body)]):
        tiles, _, guess, count, *rest = body[start:end]
        piece = Piece(page.number, tiles, guess, count.text)
        items = iter(rest)
        for item in items:
            if item.marks:
                piece.steps.append((item, next(items)))
            else:
                piece.notes.append(item)
        yield piece


def _row(tiles):
    return tiles.text, tiles.marks


def _near(one, other, distance):
    return abs(one[0] - other[0]) < distance and abs(one[1] - other[1]) < distance


def _fill(shape):
    channels = [ctypes.c_uint() for _ in range(4)]
    raw.FPDFPageObj_GetFillColor(shape, *channels)
    return tuple(channel.value for channel in channels[:3])
