"""How tiles look in drawings. Shape and lightness tell them apart, so hue is never needed."""

from typing import NamedTuple

from wordlekit.game.feedback import GREEN, GREY, YELLOW

BLACK = "#000000"
WHITE = "#FFFFFF"
MUTED = "#444444"
LINE = "#777777"
FAINT = "#DDDDDD"
LINK = "#0B4FA8"
BASELINE = 0.36
"""How far a line of text stands below its middle, in ems: half the height of a capital."""


class TileLook(NamedTuple):
    name: str
    meaning: str
    fill: str
    ink: str
    bold: bool
    round: bool
    """A round tile also has a dark outline."""


LOOKS = {
    GREEN: TileLook("green", "right place", "#1B6B3A", WHITE, bold=True, round=False),
    YELLOW: TileLook("yellow", "elsewhere", "#F5C242", BLACK, bold=True, round=True),
    GREY: TileLook("grey", "absent", "#F0F0F0", MUTED, bold=False, round=False),
}
"""In the order of a legend."""
