"""How tiles look in drawings. Shape and lightness tell them apart, so hue is never needed."""

from typing import NamedTuple

from wordlekit.feedback import GREEN, GREY, YELLOW

BLACK = "#000000"
WHITE = "#FFFFFF"
MUTED = "#444444"
LINE = "#777777"
FAINT = "#DDDDDD"
LINK = "#0B4FA8"


class TileLook(NamedTuple):
    name: str
    fill: str
    ink: str
    bold: bool
    round: bool
    """A round tile also has a dark outline."""


LOOKS = {
    GREY: TileLook("grey", "#F0F0F0", MUTED, bold=False, round=False),
    YELLOW: TileLook("yellow", "#F5C242", BLACK, bold=True, round=True),
    GREEN: TileLook("green", "#1B6B3A", WHITE, bold=True, round=False),
}
