"""What a letter is, and the one spelling in which words are compared."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import regex

_GRAPHEME = regex.compile(r"\X")


def letters_of(word: str) -> Sequence[str]:
    """The letters of a normalised word, as the game compares them: one a square."""
    return word if word.isascii() else _GRAPHEME.findall(word)


@dataclass(frozen=True)
class Spelling:
    """How typed or stored text becomes a word."""

    language: str | None = None
    fold_accents: bool = False

    def normalise(self, text: str) -> str:
        return unicodedata.normalize("NFC", text.lower())
