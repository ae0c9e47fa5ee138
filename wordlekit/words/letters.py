"""What a letter is, and the one spelling in which words are compared."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import regex

from wordlekit.support.errors import WordListError

WORD_LENGTHS = range(2, 13)
LONGEST_TEXT = 400
"""More code points than any word or clue has. Longer text is never normalised or split."""

_GRAPHEME = regex.compile(r"\X")
_LETTERS_ONLY = regex.compile(r"\p{L}[\p{L}\p{M}\u200c\u200d]*")
_FINAL_FORMS, _ORDINARY_FORMS = "ςךםןףץ", "σכמנפצ"
_TO_ORDINARY = str.maketrans(_FINAL_FORMS, _ORDINARY_FORMS)
_TO_FINAL = str.maketrans(_ORDINARY_FORMS, _FINAL_FORMS)
# Soft hyphens, zero-width spaces and direction marks come along with pasted text.
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
# The accents of Latin, Greek and Cyrillic, and the optional vowels of Hebrew and Arabic.
# The marks of other scripts, such as Tamil vowel signs, make a different letter.
_ACCENT = regex.compile(r"(?=\p{M})[\u0300-\u036f\u0591-\u05c7\u064b-\u0652\u1dc0-\u1dff]")

_DOTLESS_I_LANGUAGES = ("tr", "az")
_CYRILLIC_OWN_LETTERS = "йїўѓќ"
_OWN_LETTERS = {
    "az": "çğöşü",
    "da": "å",
    "es": "ñ",
    "et": "šžõäöü",
    "fi": "åäö",
    "nb": "å",
    "nn": "å",
    "no": "å",
    "sv": "åäö",
    "tr": "çğöşü",
}
"""Marked letters that a language counts as letters of their own, and so never folds."""


def written_letters(word: str) -> Sequence[str]:
    """The letters of a word as they are written, final forms included: one a square."""
    if word.isascii() or (word.isalpha() and max(word) < "\u0600"):
        return word  # Below Arabic, only marks join a cluster, and a mark is not alphabetic.
    return _GRAPHEME.findall(word)


def letters_of(word: str) -> Sequence[str]:
    """The letters of a normalised word, as the game compares them: one a square."""
    return word if word.isascii() else written_letters(without_final_forms(word))


def without_final_forms(word: str) -> str:
    """The same text for any two words that the game cannot tell apart."""
    return word if word.isascii() else word.translate(_TO_ORDINARY)


def forms_of(letter: str) -> tuple[str, ...]:
    """The ways to write one of `letters_of`: itself, then its final form if it has one."""
    return tuple(dict.fromkeys((letter, letter.translate(_TO_FINAL))))


def is_letters(word: str) -> bool:
    """Whether the word has only letters: no digits and no signs."""
    return word.isalpha() or (not word.isascii() and bool(_LETTERS_ONLY.fullmatch(word)))


def is_visible(word: str) -> bool:
    """Whether each of the word's squares would show something."""
    shown = word.replace("\u200c", "").replace("\u200d", "")
    return shown.isprintable() and shown != "" and " " not in shown


def composed(text: str) -> str:
    """The text in NFC, without invisible characters, and with its case kept."""
    if text.isascii():
        return text
    try:
        # In a C locale, Python hands over typed UTF-8 as one surrogate a byte.
        text = text.encode(errors="surrogateescape").decode(errors="replace")
    except UnicodeEncodeError:
        return text
    return unicodedata.normalize("NFC", text.translate(_INVISIBLE))


@dataclass(frozen=True)
class Spelling:
    """How typed or stored text becomes a word. `language` is a code such as `tr`."""

    language: str | None = None
    fold_accents: bool = False
    letters: str | None = None

    def __post_init__(self) -> None:
        if self.language is None:
            return
        code = regex.fullmatch(r"([A-Za-z]{2})(?:[-_][\w.-]+)?", self.language)
        if not code:
            raise WordListError(
                f"{self.language!r} is not a language code. Give two letters, such as tr or es."
            )
        object.__setattr__(self, "language", code[1].lower())

    @property
    def has_dotless_i(self) -> bool:
        return self.language in _DOTLESS_I_LANGUAGES

    def normalise(self, text: str) -> str:
        text = composed(text)
        if self.has_dotless_i:
            text = text.replace("I", "ı").replace("İ", "i")
        text = text.lower()
        if text.isascii():
            return text
        text = unicodedata.normalize("NFC", text)
        return "".join(map(self._folded, text)) if self.fold_accents else text

    def capital(self, letter: str) -> str | None:
        """The capital that reads back as this letter, or None if there is none."""
        special = {"ß": "ẞ", "i": "İ" if self.has_dotless_i else "I"}
        capital = composed(special.get(letter) or letter.upper())
        reads_back = without_final_forms(self.normalise(capital)) == without_final_forms(letter)
        return capital if reads_back and capital != letter else None

    def _folded(self, character: str) -> str:
        if character in _CYRILLIC_OWN_LETTERS + _OWN_LETTERS.get(self.language or "", ""):
            return character
        parts = unicodedata.normalize("NFD", character)
        if unicodedata.category(character).startswith("S"):
            return character  # The stroke of ≠ is no accent.
        return unicodedata.normalize("NFC", _ACCENT.sub("", parts))
