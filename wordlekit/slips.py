"""Finds the square that was most likely given the wrong colour, when no answer fits the rows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wordlekit.feedback import Clue, feedback, is_win
from wordlekit.rules import Mode, broken_rule


class Slip(NamedTuple):
    """With the colour `mark` at `place` of row `row`, both from 0, `words` words would fit."""

    row: int
    place: int
    mark: str
    words: int

    def corrected(self, clues: Sequence[Clue]) -> list[Clue]:
        guess, pattern = clues[self.row]
        mended = Clue(guess, pattern[: self.place] + self.mark + pattern[self.place + 1 :])
        return [*clues[: self.row], mended, *clues[self.row + 1 :]]


def likeliest_slip(clues: Sequence[Clue], words: Iterable[str], mode: Mode) -> Slip | None:
    """The change of one square that lets the most `words` fit, and of equals the latest row's.

    Every word is as likely to be the answer, so that change is the likeliest to be right.
    """
    votes: Counter[tuple[int, int, str]] = Counter()
    for word in words:
        wrong = [
            (row, place, mark)
            for row, (guess, typed) in enumerate(clues)
            for place, mark in enumerate(feedback(guess, word))
            if mark != typed[place]
        ]
        if len(wrong) == 1:
            votes[wrong[0]] += 1
    slips = (Slip(*square, count) for square, count in votes.items())
    return min(
        (slip for slip in slips if _is_playable(slip.corrected(clues), mode)),
        key=lambda slip: (-slip.words, -slip.row, slip.place, slip.mark),
        default=None,
    )


def _is_playable(clues: Sequence[Clue], mode: Mode) -> bool:
    """Whether the game would have let each of these guesses be played."""
    return not any(
        is_win(clues[turn - 1].pattern) or broken_rule(mode, clues[turn].guess, clues[:turn])
        for turn in range(1, len(clues))
    )
