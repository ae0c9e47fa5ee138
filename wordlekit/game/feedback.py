"""The rule that defines the game: the colours that a guess gets against an answer."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from wordlekit.words.letters import letters_of

Pattern: TypeAlias = str
"""The colours of one guess, a mark a letter, such as `BYYGG`."""

GREY, YELLOW, GREEN = "B", "Y", "G"
_AS_DIGITS = str.maketrans("BYG", "012")


class Clue(NamedTuple):
    """A guess with the colours that it got: one row of the board."""

    guess: str
    pattern: Pattern

    def __str__(self) -> str:
        return f"{self.guess}:{self.pattern}"


def as_typed(rows: Iterable[Clue]) -> str:
    """Such as `salet:BBBGY outer:BBGGG`."""
    return " ".join(map(str, rows))


def feedback(guess: str, answer: str) -> Pattern:
    """Colour `guess` against `answer`. Both are normalised and equally long."""
    pairs = list(zip(letters_of(guess), letters_of(answer), strict=True))
    unmatched = [hidden for played, hidden in pairs if played != hidden]
    marks = ""
    for played, hidden in pairs:
        if played == hidden:
            marks += GREEN
        elif played in unmatched:
            unmatched.remove(played)  # A letter of the answer colours one square at most.
            marks += YELLOW
        else:
            marks += GREY
    return marks


def is_win(pattern: Pattern) -> bool:
    return not pattern.strip(GREEN)


def revealed_letters(clue: Clue) -> list[str]:
    """The letters of the green and yellow squares, from the left."""
    squares = zip(letters_of(clue.guess), clue.pattern, strict=True)
    return [letter for letter, mark in squares if mark != GREY]


def best_marks(clues: Iterable[Clue]) -> dict[str, str]:
    """The best colour that each played letter has had, as a keyboard shows it."""
    rank = (GREY, YELLOW, GREEN).index
    marks: dict[str, str] = {}
    for clue in clues:
        for letter, mark in zip(letters_of(clue.guess), clue.pattern, strict=True):
            marks[letter] = max(mark, marks.get(letter, GREY), key=rank)
    return marks


def pattern_number(pattern: Pattern) -> int:
    """The pattern in base 3. Sorting by it goes tile by tile: grey, yellow, green."""
    return int(pattern.translate(_AS_DIGITS), 3)


def partition(guess: str, candidates: Iterable[str]) -> dict[Pattern, list[str]]:
    """The candidates grouped by the colours that they give `guess`, in pattern order."""
    parts: dict[Pattern, list[str]] = {}
    for candidate in candidates:
        parts.setdefault(feedback(guess, candidate), []).append(candidate)
    return {pattern: parts[pattern] for pattern in sorted(parts, key=pattern_number)}
