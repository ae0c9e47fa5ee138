"""The turn limit and the mode, and which guesses they allow."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from enum import StrEnum

from wordlekit.game.feedback import GREEN, Clue, feedback, revealed_letters
from wordlekit.support.errors import RulesError
from wordlekit.words.letters import letters_of


class Mode(StrEnum):
    NORMAL = "normal"
    HARD = "hard"
    """Greens stay in place, and revealed letter counts are minimums."""
    ULTRA = "ultra"
    """Every guess fits every clue."""


@dataclass(frozen=True)
class Rules:
    """`max_guesses` is None where there is no cap.

    `candidates_only` allows at each turn only the answers that are still possible.
    """

    mode: Mode = Mode.NORMAL
    max_guesses: int | None = 6
    candidates_only: bool = False

    def __post_init__(self) -> None:
        if self.mode not in tuple(Mode):
            raise RulesError(f"{self.mode!r} is not a mode. Choose {', '.join(Mode)}.")
        if self.max_guesses is not None and self.max_guesses < 1:
            raise RulesError(f"A cap of {self.max_guesses} allows no guess. For no cap, give None.")
        object.__setattr__(self, "mode", Mode(self.mode))  # A caller may pass the mode's name.

    def objection(self, guess: str, clues: Iterable[Clue], left: Container[str]) -> str | None:
        """Why `guess` is forbidden after these clues, with these answers left, or None."""
        if self.candidates_only and guess not in left:
            return "only answers that are still possible are allowed"
        reason = broken_rule(self.mode, guess, clues)
        return reason and f"in {self.mode} mode {reason}"


def broken_rule(mode: Mode, guess: str, clues: Iterable[Clue]) -> str | None:
    """Why `mode` forbids `guess` after these clues, or None if it is legal."""
    if mode is Mode.NORMAL:
        return None
    for clue in clues:
        if reason := _unused_hint(guess, clue):
            return reason
        if mode is Mode.ULTRA and feedback(clue.guess, guess) != clue.pattern:
            return f"it does not fit {clue}"
    return None


def _unused_hint(guess: str, clue: Clue) -> str | None:
    played = list(letters_of(guess))
    squares = zip(letters_of(clue.guess), clue.pattern, strict=True)
    for place, (letter, mark) in enumerate(squares):
        if mark == GREEN and played[place] != letter:
            return f"letter {place + 1} must be '{letter}'"
    revealed = revealed_letters(clue)
    for letter in revealed:
        if played.count(letter) < (copies := revealed.count(letter)):
            return f"it must contain '{letter}'" + (f" {copies} times" if copies > 1 else "")
    return None
