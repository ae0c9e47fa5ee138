"""Pieces that many messages share."""

from collections.abc import Sequence


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """Such as `1 word`, `2,315 words` or `3 guesses`."""
    plural = plural or noun + ("es" if noun.endswith(("s", "ch")) else "s")
    return f"{number:,} {noun if number == 1 else plural}"


def some_of(words: Sequence[str], most: int, separator: str = " ") -> str:
    """Such as `aback abase and 12 more`."""
    more = f" and {len(words) - most:,} more" if len(words) > most else ""
    return separator.join(words[:most]) + more


def quoted(text: str) -> str:
    """The start of a user's text, safe to print."""
    return repr(text if len(text) <= 40 else text[:37] + "...")
