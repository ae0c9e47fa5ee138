"""The fonts of the PDF and the PNG, and the check that they can draw a tree's words.

Both formats set one glyph after another. That suits most alphabets, Hebrew and the East Asian
scripts, but not letters that join or stack, so those are refused rather than drawn wrongly.
"""

from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import regex
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from wordlekit.formats.drawing.lettering import RIGHT_TO_LEFT, Lettering
from wordlekit.support.errors import OutputError
from wordlekit.support.files import data_path

_NEEDS_SHAPING = regex.compile(r"[\p{Mark}\p{Other}\P{Joining_Type=Non_Joining}\u1100-\u11ff]")
"""The last range is the Korean letters that join into syllables."""
_OTHER_FORMATS = "The html and svg formats show every script."


@dataclass(frozen=True, eq=False)
class Face:
    """One font file. `name` is its name in ReportLab's register."""

    name: str
    path: Path
    glyphs: frozenset[int]
    """The code points that it can draw."""
    thickened: bool = False
    """Drawn with an outline, to stand in for a bold face."""


class Run(NamedTuple):
    face: Face
    text: str
    width: float
    """At a size of one point."""


class Typeface:
    """The user's font where it has the character, and the built-in one for the rest.

    Raises OutputError unless every word of `lettering` will be drawn as a reader expects it.
    """

    def __init__(self, lettering: Lettering, font: str | Path | None = None) -> None:
        plain = _load(data_path("fonts/DejaVuSansMono.ttf"))
        bold = _load(data_path("fonts/DejaVuSansMono-Bold.ttf"))
        own = [_load(Path(font).absolute())] if font else []
        if not any(letter.isascii() for letter in lettering.letters):
            # A font for another script seldom suits the English around the words.
            own = [replace(face, glyphs=face.glyphs.difference(range(128))) for face in own]
        self._faces = {
            False: [*own, plain],
            True: [*(replace(face, thickened=True) for face in own), bold],
        }
        self._glyphs: dict[tuple[str, bool], Run] = {}
        self.built_in = plain
        self._check(lettering, f"The font {font}" if font else "The built-in font")

    def _check(self, lettering: Lettering, font: str) -> None:
        for letter in lettering.letters:
            if _NEEDS_SHAPING.search(letter) or len(regex.findall(r"\X", letter)) < len(letter):
                raise OutputError(
                    f"PDF and PNG cannot draw letters that join or stack, such as {letter!r}, "
                    f"and `font` does not change that. {_OTHER_FORMATS}"
                )
            if lettering.right_to_left and not RIGHT_TO_LEFT.match(letter):
                raise OutputError(
                    f"PDF and PNG cannot draw {letter!r} among letters that run from right to "
                    f"left, and `font` does not change that. {_OTHER_FORMATS}"
                )
            for char in letter:
                if not (self._face_for(char, False) and self._face_for(char, True)):
                    raise OutputError(
                        f"{font} has no {char!r} (U+{ord(char):04X}). "
                        "Name a TrueType font that has it with `font`."
                    )

    def runs(self, text: str, bold: bool = False) -> list[Run]:
        """A line of text from the left of the page, split wherever the font changes."""
        if not text.isascii():
            text = RIGHT_TO_LEFT.sub(lambda word: word[0][::-1], text)
        runs = []
        for face, group in groupby((self._glyph(char, bold) for char in text), lambda g: g.face):
            _, chars, widths = zip(*group, strict=True)
            runs.append(Run(face, "".join(chars), sum(widths)))
        return runs

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return size * sum(self._glyph(char, bold).width for char in text)

    def _glyph(self, char: str, bold: bool) -> Run:
        if glyph := self._glyphs.get((char, bold)):
            return glyph
        # A font may lack a letter's capital, as with Georgian. The escape is for captions, which
        # can hold a strategy's name in any script.
        for text in (char, char.lower(), ascii(char)[1:-1]):
            if face := self._face_for(text, bold):
                break
        else:
            text, face = "?", self.built_in
        self._glyphs[char, bold] = Run(face, text, pdfmetrics.stringWidth(text, face.name, 1))
        return self._glyphs[char, bold]

    def _face_for(self, text: str, bold: bool) -> Face | None:
        for face in self._faces[bold]:
            if face.glyphs.issuperset(map(ord, text)):
                return face
        return None


@cache
def _load(path: Path) -> Face:
    name = f"wordlekit {path}"
    try:
        with path.open("rb") as stream:
            font = TTFont(name, stream)
        pdfmetrics.registerFont(font)
    except OSError as error:
        raise OutputError(
            f"Cannot read the font {path}: {error.strerror or error}. Check `font`."
        ) from error
    except Exception as error:  # A damaged file can fail anywhere in ReportLab's parser.
        raise OutputError(
            f"{path} is not a TrueType font that can be embedded. "
            "Name a .ttf or .ttc file with TrueType outlines with `font`."
        ) from error
    return Face(
        name, path, frozenset(code for code, glyph in font.face.charToGlyph.items() if glyph)
    )
