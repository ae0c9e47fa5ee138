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
_NAME_DISCOUNT = 10
_USES_OF_A_COMMON_WORD = 1_500


def uses_as_word(facts: Evidence) -> float:
    """Near the word's count in books while that is small, and never above its ceiling."""
    ceiling = _CEILING_BY_SIZE[facts.size] // (_NAME_DISCOUNT if facts.is_mostly_a_name else 1)
    count = facts.books + 1
    return count * ceiling / (count + ceiling)


@cache
def commonness() -> Mapping[str, int]:
    """A higher number for a commoner word. A word that is left out counts as 0."""
    return {word: int(100 * uses_as_word(facts)) for word, facts in evidence().items()}


@cache
def common_words() -> frozenset[str]:
    """The words that a well-read player would know."""
    return frozenset(
        word for word, facts in evidence().items() if uses_as_word(facts) >= _USES_OF_A_COMMON_WORD
    )
