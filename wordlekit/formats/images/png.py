"""A diagram as PNG, painted by Pillow with the booklet's fonts."""

import io
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from wordlekit.formats.drawing.lettering import Lettering
from wordlekit.formats.drawing.placement import Point
from wordlekit.formats.drawing.typeface import Typeface
from wordlekit.formats.images.picture import (
    ARROWHEAD,
    BOX_HEIGHT,
    BOX_RADIUS,
    TILE_HEIGHT,
    TILE_LETTER,
    Fan,
    Picture,
    Text,
    arrowhead,
    compose,
    curve,
)
from wordlekit.formats.page_style import DEFAULT_STYLE, PageStyle
from wordlekit.reports.palette import BASELINE, BLACK, LINE, LOOKS, WHITE
from wordlekit.support.errors import OutputError
from wordlekit.trees.tree import Tree

MOST_PIXELS = 80_000_000
"""Painting takes 4 bytes a pixel, and Pillow warns of a file with 90 million."""
_MOST_PIXELS_TO_DOUBLE = 4_000_000
_OVERSAMPLING = 3  # Pillow smooths no edges, so shapes are drawn large and then reduced.
_CURVE_SEGMENTS = 24


def to_png(tree: Tree, style: PageStyle = DEFAULT_STYLE) -> bytes:
    """Raises OutputError if the fonts cannot draw the words, or if the picture is too large."""
    typeface = Typeface(Lettering(tree), style.font)
    picture = compose(tree, style.depth, typeface.width)
    pixels = picture.width * picture.height
    if pixels > MOST_PIXELS:
        raise OutputError(
            f"A picture of {picture.width:,} by {picture.height:,} pixels is too large. "
            "Draw less with `depth` or `after`, or use the svg format."
        )
    scale = 2 if pixels <= _MOST_PIXELS_TO_DOUBLE else 1
    stream = io.BytesIO()
    _Painter(picture, typeface, scale).paint().save(stream, "PNG", dpi=(96 * scale, 96 * scale))
    return stream.getvalue()


class _Painter:
    def __init__(self, picture: Picture, typeface: Typeface, scale: int) -> None:
        self._picture, self._typeface, self._scale = picture, typeface, scale
        self._fine = scale * _OVERSAMPLING
        self._image = Image.new("RGB", (picture.width * scale, picture.height * scale), WHITE)

    def paint(self) -> Image.Image:
        box, tile = cache(self._box), cache(self._tile)
        for fan in self._picture.fans:
            self._paint_fan(fan)
        for at, width in self._picture.boxes:
            self._stamp(box(width), at)
        for at, letter, mark in self._picture.tiles:
            self._stamp(tile(letter, mark), at)
        for text in self._picture.texts:
            self._write(self._image, text)
        return self._image

    def _stamp(self, stamp: Image.Image, at: Point) -> None:
        corner = round(at.x * self._scale), round(at.y * self._scale) - stamp.height // 2
        self._image.paste(stamp, corner)

    def _box(self, width: int) -> Image.Image:
        return self._shape(width, BOX_HEIGHT, BOX_RADIUS, WHITE, LINE)

    def _tile(self, letter: str, mark: str) -> Image.Image:
        look, width = LOOKS[mark], self._picture.tile_width
        radius, outline = (TILE_HEIGHT // 2, BLACK) if look.round else (0, look.fill)
        tile = self._shape(width, TILE_HEIGHT, radius, look.fill, outline)
        left = (width - self._typeface.width(letter, TILE_LETTER, look.bold)) / 2
        at = Point(left, TILE_HEIGHT / 2)
        self._write(tile, Text(at, letter, TILE_LETTER, look.bold, look.ink))
        return tile

    def _shape(self, width: int, height: int, radius: int, fill: str, outline: str) -> Image.Image:
        fine = self._fine
        shape = Image.new("RGB", (width * fine, height * fine), WHITE)
        area = 0, 0, shape.width - 1, shape.height - 1
        ImageDraw.Draw(shape).rounded_rectangle(area, radius * fine, fill, outline, fine)
        return shape.reduce(_OVERSAMPLING)

    def _paint_fan(self, fan: Fan) -> None:
        fine, levels = self._fine, [point.y for point in (fan.tail, *fan.heads)]
        left, top = round(fan.tail.x), round(min(levels) - ARROWHEAD.height)
        width, height = round(fan.heads[0].x - left), round(max(levels) + ARROWHEAD.height - top)

        def on_mask(points: Sequence[Point]) -> list[tuple[float, float]]:
            return [((x - left) * fine, (y - top) * fine) for x, y in points]

        mask = Image.new("L", (width * fine, height * fine))
        pen = ImageDraw.Draw(mask)
        for head in fan.heads:
            pen.line(on_mask(_flattened(*curve(fan.tail, head))), 255, fine)
            pen.polygon(on_mask(arrowhead(head)), 255)
        self._image.paste(LINE, (left * self._scale, top * self._scale), mask.reduce(_OVERSAMPLING))

    def _write(self, image: Image.Image, text: Text) -> None:
        pen, size = ImageDraw.Draw(image), text.size * self._scale
        x, y = text.at.x * self._scale, round(text.at.y * self._scale + BASELINE * size)
        for run in self._typeface.runs(text.text, text.bold):
            font = _font(run.face.path, size)
            # Hinting rounds each glyph's width, so the glyphs are placed one at a time.
            for char in run.text:
                for shift in range(1 + run.face.thickened * self._scale):
                    pen.text((round(x) + shift, y), char, text.colour, font, anchor="ls")
                x += self._typeface.width(char, size, text.bold)


@cache
def _font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    # The typeface has put right-to-left words in order already; Raqm would turn them back.
    try:
        return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)
    except OSError as error:
        raise OutputError(f"Cannot draw with the font {path}: {error}. Name another.") from error


def _flattened(*controls: Point) -> list[Point]:
    """Points along a cubic Bézier curve."""
    points = []
    for step in range(_CURVE_SEGMENTS + 1):
        t = step / _CURVE_SEGMENTS
        weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3
        x = sum(weight * point.x for weight, point in zip(weights, controls, strict=True))
        y = sum(weight * point.y for weight, point in zip(weights, controls, strict=True))
        points.append(Point(x, y))
    return points
