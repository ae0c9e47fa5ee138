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


def as_chance(chance: float) -> str:
    """Such as `31%` or `2.5%`. It is never rounded to none or all."""
    if 0 < chance < 0.001:
        return "<0.1%"
    return (
        f"{chance:.0%}" if chance in (0, 1) or 0.1 <= chance < 0.99 else f"{min(chance, 0.999):.1%}"
    )
