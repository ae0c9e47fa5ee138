"""How common English words are, for breaking ties and for choosing familiar guesses."""

from collections.abc import Mapping
from functools import cache

from wordlekit.words.evidence import UNLISTED, Evidence, evidence

# Counts from books include names and foreign words, so a word's SCOWL size limits its count.
_CEILING_BY_SIZE = {
    10: 10_000_000,
    20: 1_000_000,
    35: 200_000,
    40: 50_000,
    50: 20_000,
    55: 10_000,
    60: 10_000,
    70: 1_000,
    80: 300,
    95: 50,
    UNLISTED: 30,
}
_EVERYDAY_SIZE = 20
_WELL_KNOWN_NAME_SIZE = 50
_NAME_DISCOUNT = 10
_RESOLUTION = 100
_FAMILIAR_COUNT = 1_500


@cache
def commonness() -> Mapping[str, int]:
    """A higher number for a commoner word. A word that is left out counts as 0."""
    return {word: _score(facts) for word, facts in evidence().items()}


@cache
def common_words() -> frozenset[str]:
    """The words that a well-read player would know: in a small dictionary, and used in books."""
    return frozenset(
        word for word, score in commonness().items() if score >= _FAMILIAR_COUNT * _RESOLUTION
    )


def _score(facts: Evidence) -> int:
    """Near the count in books while that is small, and never above the ceiling."""
    ceiling = _CEILING_BY_SIZE[facts.size]
    if facts.size > _EVERYDAY_SIZE and facts.name_size <= _WELL_KNOWN_NAME_SIZE:
        ceiling //= _NAME_DISCOUNT
    count = facts.books + 1
    return _RESOLUTION * count * ceiling // (count + ceiling)
