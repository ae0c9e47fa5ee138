"""A diagram as SVG. Its words stay text, which the viewer draws with its own fonts."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

import regex

from wordlekit.formats.drawing.placement import Point
from wordlekit.formats.images.picture import (
    BOX_HEIGHT,
    BOX_RADIUS,
    TILE_HEIGHT,
    TILE_LETTER,
    Picture,
    Text,
    arrowhead,
    compose,
    curve,
)
from wordlekit.formats.page_style import DEFAULT_STYLE, PageStyle
from wordlekit.reports.palette import BASELINE, BLACK, LINE, LOOKS, WHITE
from wordlekit.trees.tree import Tree

_FONTS = "DejaVu Sans Mono, Menlo, Consolas, monospace"
_FULL_WIDTH = regex.compile(r"[^\p{Latin}\p{Greek}\p{Cyrillic}\p{Hebrew}\p{Mn}\x00-\xff]")
_MONOSPACE_WIDTH, _OTHER_WIDTH = 0.61, 1.05


def to_svg(tree: Tree, style: PageStyle = DEFAULT_STYLE) -> str:
    picture = compose(tree, style.depth, _likely_width)
    width, height = picture.width, picture.height
    svg = Element(
        "svg",
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "xmlns:xlink": "http://www.w3.org/1999/xlink",
            "width": str(width),
            "height": str(height),
            "viewBox": f"0 0 {width} {height}",
            "font-family": _FONTS,
        },
    )
    _add(svg, "title").text = picture.title
    _add(svg, "rect", width=width, height=height, fill=WHITE)
    _add_arrows(svg, picture)
    boxes = _add(svg, "g", fill="none", stroke=LINE)
    for (x, y), box_width in picture.boxes:
        top = y - BOX_HEIGHT / 2
        _add(boxes, "rect", x=x, y=top, width=box_width, height=BOX_HEIGHT, rx=BOX_RADIUS)
    _add_tiles(svg, picture)
    for text in picture.texts:
        _add_text(svg, text)
    indent(svg, "")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(svg, "unicode")}\n'


def _likely_width(text: str, size: float, bold: bool) -> float:
    """A generous guess, since the viewer's font is unknown."""
    others = len(_FULL_WIDTH.findall(text))
    return size * (_MONOSPACE_WIDTH * (len(text) - others) + _OTHER_WIDTH * others)


def _add_arrows(svg: Element, picture: Picture) -> None:
    for tail, heads in picture.fans:
        shafts = ("M{} C{} {} {}".format(*map(_pair, curve(tail, head))) for head in heads)
        tips = ("M{} L{} {}Z".format(*map(_pair, arrowhead(head))) for head in heads)
        _add(svg, "path", d=" ".join(shafts), fill="none", stroke=LINE)
        _add(svg, "path", d=" ".join(tips), fill=LINE)


def _add_tiles(svg: Element, picture: Picture) -> None:
    """Each letter is defined once in each colour. A search in a browser then finds only words."""
    definitions, width = _add(svg, "defs"), picture.tile_width
    names: dict[tuple[str, str], str] = {}
    for (x, y), letter, mark in picture.tiles:
        if (letter, mark) not in names:
            names[letter, mark] = f"{mark}{len(names)}"
            look = LOOKS[mark]
            tile = _add(definitions, "g", id=names[letter, mark], text_anchor="middle")
            shape = _add(tile, "rect", y=-TILE_HEIGHT / 2, width=width, height=TILE_HEIGHT)
            shape.set("fill", look.fill)
            if look.round:
                shape.attrib |= {"rx": f"{TILE_HEIGHT / 2:g}", "stroke": BLACK}
            _add_text(tile, Text(Point(width / 2, 0), letter, TILE_LETTER, look.bold, look.ink))
        _add(svg, "use", x=x, y=y).set("xlink:href", f"#{names[letter, mark]}")


def _add_text(parent: Element, text: Text) -> None:
    x, y = text.at.x, round(text.at.y + BASELINE * text.size)
    element = _add(parent, "text", x=x, y=y, font_size=text.size, fill=text.colour)
    element.text = text.text
    if text.bold:
        element.set("font-weight", "bold")


def _add(parent: Element, tag: str, **attributes: str | float) -> Element:
    """A new child. An underscore in an attribute's name stands for a hyphen."""
    spelled = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
    return SubElement(parent, tag, spelled)


def _pair(point: Point) -> str:
    return f"{point.x},{point.y}"
