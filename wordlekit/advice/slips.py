"""Finds the square that was most likely given the wrong colour, when no answer fits the rows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wordlekit.game.feedback import GREEN, GREY, YELLOW, Clue, feedback, is_win
from wordlekit.game.rules import Mode, Rules, broken_rule
from wordlekit.words.letters import written_letters
from wordlekit.words.lexicon import Lexicon

_COLOUR_NAMES = {GREEN: "green", YELLOW: "yellow", GREY: "grey"}


@dataclass(frozen=True)
class Slip:
    """With the colour `mark` at `place` of row `row`, both from 0, `words` words would fit."""

    typed: tuple[Clue, ...]
    row: int
    place: int
    mark: str
    words: int

    @property
    def corrected(self) -> tuple[Clue, ...]:
        guess, pattern = self.typed[self.row]
        mended = Clue(guess, pattern[: self.place] + self.mark + pattern[self.place + 1 :])
        return *self.typed[: self.row], mended, *self.typed[self.row + 1 :]

    def __str__(self) -> str:
        guess, pattern = self.typed[self.row]
        return (
            f"row {self.row + 1}, square {self.place + 1} ('{written_letters(guess)[self.place]}') "
            f"is {_COLOUR_NAMES[self.mark]}, not {_COLOUR_NAMES[pattern[self.place]]}, "
            f"as in {self.corrected[self.row]}"
        )


def likeliest_slip(clues: Sequence[Clue], lexicon: Lexicon, rules: Rules) -> Slip | None:
    """The change of one square that lets the most answers fit, or else the most allowed guesses.

    Every answer is as likely as any other, so that change is the likeliest to be right. Among
    equals it is the latest row's.
    """
    typed = tuple(clues)
    for words in lexicon.answers, lexicon.guesses:
        slips = [slip for slip in _slips(typed, words) if _is_playable(slip.corrected, rules.mode)]
        if slips:
            return min(slips, key=lambda slip: (-slip.words, -slip.row, slip.place, slip.mark))
    return None


def _slips(typed: tuple[Clue, ...], words: Iterable[str]) -> list[Slip]:
    votes: Counter[tuple[int, int, str]] = Counter()
    for word in words:
        wrong = []
        for row, (guess, pattern) in enumerate(typed):
            true = feedback(guess, word)
            wrong += [(row, at, mark) for at, mark in enumerate(true) if mark != pattern[at]]
            if len(wrong) > 1:
                break
        if len(wrong) == 1:
            votes[wrong[0]] += 1
    return [Slip(typed, *square, count) for square, count in votes.items()]


def _is_playable(clues: Sequence[Clue], mode: Mode) -> bool:
    """Whether the game would have let each of these guesses be played."""
    return not any(
        is_win(clues[turn - 1].pattern) or broken_rule(mode, clues[turn].guess, clues[:turn])
        for turn in range(1, len(clues))
    )
