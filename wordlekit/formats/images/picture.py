"""What a diagram holds and where, in pixels from its top left corner. Graphviz places the boxes."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import networkx as nx

from wordlekit.formats import captions
from wordlekit.formats.drawing.lettering import Lettering
from wordlekit.formats.drawing.placement import Edge, Point, Size, place_boxes
from wordlekit.formats.graph import ROOT, last_rows, to_digraph
from wordlekit.reports.palette import BLACK, LOOKS, MUTED
from wordlekit.support.wording import counted
from wordlekit.trees.tree import Tree

TILE_HEIGHT = 16
TILE_LETTER = 12
BOX_HEIGHT = 22
BOX_RADIUS = 4
ARROWHEAD = Size(6, 5)
_WORD = 13
_NOTE = 11
_TITLE = 18
_PADDING = 4
_MARGIN = 20
_GAP = Size(44, 4)
_ROWS_IN_ONE_PANEL = 60
_CAPTION_LETTERS = 80
_CAPTION_PITCH = 16

Measure = Callable[[str, float, bool], float]
"""The width of a text, given its size and whether it is bold."""


class Text(NamedTuple):
    """Like a tile and a box, it is placed by the middle of its left side."""

    at: Point
    text: str
    size: int
    bold: bool = False
    colour: str = BLACK


class Tile(NamedTuple):
    at: Point
    letter: str
    mark: str


class Box(NamedTuple):
    at: Point
    width: int


class Fan(NamedTuple):
    """The arrows from one box to its children."""

    tail: Point
    heads: Sequence[Point]


@dataclass
class Picture:
    title: str
    tile_width: int
    width: int = 0
    height: int = 0
    fans: list[Fan] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    tiles: list[Tile] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)


def compose(tree: Tree, depth: int | None, measure: Measure) -> Picture:
    """Each box shows the row just played, as tiles, and then the next guess."""
    return _Composer(tree, depth, measure).compose()


def curve(tail: Point, head: Point) -> tuple[Point, Point, Point, Point]:
    """The Bézier points of an arrow's shaft, which leaves and arrives level."""
    end = Point(head.x - ARROWHEAD.width, head.y)
    return tail, Point((tail.x + end.x) / 2, tail.y), Point(tail.x + _PADDING, end.y), end


def arrowhead(head: Point) -> tuple[Point, Point, Point]:
    back, half = head.x - ARROWHEAD.width, ARROWHEAD.height / 2
    return head, Point(back, head.y - half), Point(back, head.y + half)


class _Composer:
    def __init__(self, tree: Tree, depth: int | None, measure: Measure) -> None:
        self._tree, self._measure = tree, measure
        self._graph = to_digraph(tree, depth)
        self._rows = last_rows(self._graph, tree.after)
        self._lettering = lettering = Lettering(tree)
        letters = (lettering.guess(letter, wins=True) for letter in lettering.letters)
        widest = max(measure(letter, TILE_LETTER, True) for letter in letters)
        self._picture = Picture(captions.title(tree), max(TILE_HEIGHT, math.ceil(widest) + 4))
        self._tiles_width = lettering.length * (self._picture.tile_width + 1) + _PADDING
        self._box_widths = {name: self._box_width(name) for name in self._graph}

    def compose(self) -> Picture:
        top = self._add_heading()
        left = _MARGIN
        for names in self._panels():
            left = self._add_panel(names, left, top) + 2 * _MARGIN
        return self._picture

    def _add_heading(self) -> int:
        """Add the title, the captions and the legend, and return where they end."""
        picture = self._picture
        y = _MARGIN + _TITLE // 2
        self._add_text(Text(Point(_MARGIN, y), picture.title, _TITLE, bold=True))
        y += 2 * _PADDING
        for describe in captions.describe_figures, captions.describe_proof, captions.describe_scope:
            for line in textwrap.wrap(describe(self._tree), _CAPTION_LETTERS, max_lines=3):
                y += _CAPTION_PITCH
                self._add_text(Text(Point(_MARGIN, y), line, _NOTE))
        x, y = _MARGIN, y + BOX_HEIGHT
        for mark, look in LOOKS.items():
            picture.tiles.append(Tile(Point(x, y), "A", mark))
            x += picture.tile_width + _PADDING
            x = self._add_text(Text(Point(x, y), look.meaning, _NOTE)) + 3 * _PADDING
        x = self._add_text(Text(Point(x, y), "BOLD", _NOTE, bold=True))
        self._add_text(Text(Point(x + 2 * _PADDING, y), "can win, plain narrows", _NOTE))
        return y + BOX_HEIGHT + _PADDING

    def _panels(self) -> list[list[str]]:
        """The nodes of each panel, parents first.

        A large tree in one piece is a strip that no screen or printer can show. So its branches
        are shared among panels side by side, each with the root, to make a roughly square whole.
        """
        graph = self._graph
        branches = [list(nx.dfs_preorder_nodes(graph, head)) for head in graph.successors(ROOT)]
        heights = [sum(not graph.succ[name] for name in branch) for branch in branches]
        rows = sum(heights)
        if rows <= _ROWS_IN_ONE_PANEL:
            return [list(graph)]
        ranks = len({graph.nodes[name]["turn"] for name in graph})
        width = ranks * (max(self._box_widths.values()) + _GAP.width)
        count = max(round(math.sqrt(rows * (BOX_HEIGHT + _GAP.height) / width)), 1)
        panels: dict[int, list[str]] = {}
        rows_above = 0
        for branch, height in zip(branches, heights, strict=True):
            panels.setdefault(count * (rows_above + height // 2) // rows, [ROOT]).extend(branch)
            rows_above += height
        return list(panels.values())

    def _add_panel(self, names: Sequence[str], left: int, top: int) -> int:
        """Add these nodes and their arrows, and return where they end on the right."""
        numbers = {name: number for number, name in enumerate(names)}
        pairs = [(name, child) for name in names for child in self._graph[name] if child in numbers]
        width = max(self._box_widths[name] for name in names)
        edges = [Edge(numbers[parent], numbers[child]) for parent, child in pairs]
        corners = place_boxes(edges, Size(width, BOX_HEIGHT), _GAP)
        # Graphviz is given equal boxes. The root's is often narrower, so the rest move up to it.
        slack = width - self._box_widths[ROOT]
        places = {
            name: Point(left + max(round(x) - slack, 0), top + round(y) + BOX_HEIGHT // 2)
            for name, (x, y) in zip(names, corners, strict=True)
        }
        for parent, children in groupby(pairs, lambda pair: pair[0]):
            heads = [places[child] for _, child in children]
            tail = Point(heads[0].x - _GAP.width, places[parent].y)
            self._picture.fans.append(Fan(tail, heads))
        ends = (
            self._add_node(name, at, width if name != ROOT and self._graph[name] else 0)
            for name, at in places.items()
        )
        return max(ends)

    def _add_node(self, name: str, at: Point, least_width: int) -> int:
        picture = self._picture
        width = max(self._box_widths[name], least_width)
        picture.boxes.append(Box(at, width))
        x = at.x + _PADDING
        if name in self._rows:
            for place, tile in enumerate(self._lettering.tiles(self._rows[name])):
                picture.tiles.append(Tile(Point(x + place * (picture.tile_width + 1), at.y), *tile))
            x += self._tiles_width
        for text in self._texts(name):
            x = self._add_text(text._replace(at=Point(x, at.y))) + 2 * _PADDING
        return self._reach(at.x + width, at.y + BOX_HEIGHT / 2)

    def _texts(self, name: str) -> list[Text]:
        """A node's guess and its count of words, not yet placed."""
        node, nowhere = self._graph.nodes[name], Point(0, 0)
        guess = self._lettering.guess(node["guess"], node["wins"])
        texts = [Text(nowhere, guess, _WORD, node["wins"])]
        lost = f", {node['lost']:,} lost" if node.get("lost") else ""
        if node["remaining"] > 1 or lost:
            note = counted(node["remaining"], "word") + lost
            texts.append(Text(nowhere, note, _NOTE, colour=MUTED))
        return texts

    def _box_width(self, name: str) -> int:
        texts = sum(self._width(text) + 2 * _PADDING for text in self._texts(name))
        return texts + (self._tiles_width if name in self._rows else 0) + 1

    def _add_text(self, text: Text) -> int:
        self._picture.texts.append(text)
        return self._reach(text.at.x + self._width(text), text.at.y)

    def _width(self, text: Text) -> int:
        return math.ceil(self._measure(text.text, text.size, text.bold))

    def _reach(self, right: float, bottom: float) -> int:
        """Grow the picture to hold this point, and return `right`."""
        picture = self._picture
        picture.width = max(picture.width, round(right) + _MARGIN)
        picture.height = max(picture.height, round(bottom) + _MARGIN)
        return round(right)
