"""A tree as a node-and-edge diagram, in SVG or PNG."""

from wordlekit.formats.images.png import to_png
from wordlekit.formats.images.svg import to_svg

__all__ = ["to_png", "to_svg"]
