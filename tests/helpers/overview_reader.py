"""Reads an overview's page back by its boxes, tiles, words and edges.

It shares no code with the drawing. Positions are in points from the top left corner.
"""

import ctypes
from dataclasses import dataclass, field
from itertools import groupby

import pypdfium2
from pypdfium2 import raw

from tests.helpers.booklet_reader import MARKS, Item

BOX_FILLS = {(0xFF, 0xFF, 0xFF), (0xED, 0xED, 0xE9)}
DARK_EDGE = (0x2F, 0x7D, 0x4F)
EDGE_COLOURS = {DARK_EDGE, (0x9D, 0xC3, 0xA5), (0xD2, 0xD2, 0xCC)}


@dataclass
class Edge:
    points: list[tuple[float, float]]
    width: float
    dark: bool

    def samples(self):
        """Points along its Bézier curves."""
        for start in range(0, len(self.points) - 1, 3):
            controls = self.points[start : start + 4]
            for t in (0.15, 0.3, 0.5, 0.7, 0.85):
                weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3
                yield tuple(
                    sum(w * point[axis] for w, point in zip(weights, controls, strict=True))
                    for axis in (0, 1)
                )


@dataclass(eq=False)
class Card:
    box: Item
    rows: list[tuple[str, str]]
    """The letters and the colours of each row of tiles."""
    words: Item
    chance: str
    edge: Edge = None
    parent: "Card | None" = None
    """None for a card that hangs from the trunk."""
    stubs: list[Edge] = field(default_factory=list)

    @property
    def path(self):
        return (*(self.parent.path if self.parent else ()), *self.rows[:1])

    def touches(self, point):
        x, y = point
        on_a_side = min(abs(x - self.box.left), abs(x - self.box.right)) < 0.6
        return on_a_side and self.box.top < y < self.box.bottom


class OverviewPage:
    def __init__(self, content, number=1):
        page = pypdfium2.PdfDocument(content)[number - 1]
        self.width, self.height = page.get_size()
        self.texts, self.edges, self.boxes, self._tiles = [], [], [], []
        letters = page.get_textpage()
        self.text = " ".join(letters.get_text_range().split())
        for thing in page.get_objects(textpage=letters):
            if thing.type == raw.FPDF_PAGEOBJ_TEXT:
                self._add_text(thing)
            else:
                self._add_path(thing)
        self.cards = [self._card(box) for box in self.boxes]
        for edge in self.edges:
            self._attach(edge)

    def _add_text(self, thing):
        left, bottom, right, top = thing.get_bounds()
        outlined = raw.FPDFTextObj_GetTextRenderMode(thing) == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
        bold = outlined or "Bold" in thing.get_font().get_base_name()
        place = left, self.height - top, right, self.height - bottom
        self.texts.append(Item(*place, thing.extract().strip(), "", thing.get_font_size(), bold))

    def _add_path(self, path):
        points = []
        for number in range(raw.FPDFPath_CountSegments(path)):
            x, y = ctypes.c_float(), ctypes.c_float()
            raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path, number), x, y)
            points.append((x.value, self.height - y.value))
        xs, ys = zip(*points, strict=True)
        bounds = min(xs), min(ys), max(xs), max(ys)
        filled, stroked, width = ctypes.c_int(), ctypes.c_int(), ctypes.c_float()
        raw.FPDFPath_GetDrawMode(path, filled, stroked)
        raw.FPDFPageObj_GetStrokeWidth(path, width)
        fill = _colour(raw.FPDFPageObj_GetFillColor, path) if filled else None
        pen = _colour(raw.FPDFPageObj_GetStrokeColor, path)
        if fill in MARKS:
            self._tiles.append(Item(*bounds, marks=MARKS[fill]))
        elif fill in BOX_FILLS and stroked:
            self.boxes.append(Item(*bounds))
        elif not fill and pen in EDGE_COLOURS:
            self.edges.append(Edge(points, width.value, pen == DARK_EDGE))

    def _card(self, box):
        texts = [text for text in self.texts if box.holds(text)]
        tiles = [tile for tile in self._tiles if box.holds(tile)]
        for part in *texts, *tiles:
            assert box.left < part.left < part.right < box.right, f"{part} leaves its card"
            assert box.top < part.top <= part.bottom < box.bottom, f"{part} leaves its card"
        rows = []
        for _, row in groupby(tiles, lambda tile: round(tile.middle)):
            pairs = [(next(t.text for t in texts if tile.holds(t)), tile.marks) for tile in row]
            rows.append(tuple(map("".join, zip(*pairs, strict=True))))
        words, chance = (text for text in texts if not any(tile.holds(text) for tile in tiles))
        return Card(box, rows, words, chance.text)

    def _attach(self, edge):
        start, end = edge.points[0], edge.points[-1]
        parent = next((card for card in self.cards if card.touches(start)), None)
        if child := next((card for card in self.cards if card.touches(end)), None):
            assert not child.edge, f"{child} has two edges"
            child.edge, child.parent = edge, parent
        elif parent:
            parent.stubs.append(edge)
        else:  # The trunk's own fold has no box: its words stand under its end.
            under = [text for text in self.texts if text.top > end[1]]
            words, chance = sorted(under, key=lambda text: abs(text.right - end[0]) + 9 * text.top)[
                :2
            ]
            words, chance = sorted([words, chance], key=lambda text: text.left)
            self.cards.append(Card(words, [], words, chance.text, edge))


def _colour(getter, shape):
    channels = [ctypes.c_uint() for _ in range(4)]
    getter(shape, *channels)
    return tuple(channel.value for channel in channels[:3])
