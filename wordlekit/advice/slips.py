"""Finds the square that was most likely given the wrong colour, when no answer fits the rows."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wordlekit.game.feedback import GREEN, GREY, YELLOW, Clue, feedback, is_win
from wordlekit.game.play import Game
from wordlekit.game.rules import Mode, Rules, broken_rule
from wordlekit.words.letters import written_letters
from wordlekit.words.lexicon import Lexicon

_COLOUR_NAMES = {GREEN: "green", YELLOW: "yellow", GREY: "grey"}


@dataclass(frozen=True)
class Slip:
    """A square that some words would fit if its colour were `mark`. Places count from 0."""

    typed: tuple[Clue, ...]
    row: int
    place: int
    mark: str
    weight: int
    """The sum of those words' weights: their number, on a list without weights."""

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


def slip_in(game: Game) -> Slip | None:
    """The likeliest wrong square, if no answer fits the game's rows."""
    if game.won or not (game.stuck or game.position.stand_ins):
        return None
    return likeliest_slip(game.rows, game.start.lexicon, game.start.rules)


def likeliest_slip(clues: Sequence[Clue], lexicon: Lexicon, rules: Rules) -> Slip | None:
    """The change of one square that lets the most answers fit, by weight, or else the most guesses.

    Among equals it is the latest row's. It never makes a row all green, since a player who had
    won would know it.
    """
    typed = tuple(clues)
    for weights in lexicon.weight_of, dict.fromkeys(lexicon.guesses, 1):
        slips = [slip for slip in _slips(typed, weights) if _is_possible(slip, rules.mode)]
        if slips:
            return min(slips, key=lambda slip: (-slip.weight, -slip.row, slip.place, slip.mark))
    return None


def _slips(typed: tuple[Clue, ...], weights: Mapping[str, int]) -> list[Slip]:
    votes: Counter[tuple[int, int, str]] = Counter()
    for word, weight in weights.items():
        wrong = []
        for row, (guess, pattern) in enumerate(typed):
            true = feedback(guess, word)
            wrong += [(row, at, mark) for at, mark in enumerate(true) if mark != pattern[at]]
            if len(wrong) > 1:
                break
        if len(wrong) == 1:
            votes[wrong[0]] += weight
    return [Slip(typed, *square, total) for square, total in votes.items()]


def _is_possible(slip: Slip, mode: Mode) -> bool:
    """Whether the mended row is no win, and the game would have let each guess be played."""
    clues = slip.corrected
    return not is_win(clues[slip.row].pattern) and not any(
        is_win(clues[turn - 1].pattern) or broken_rule(mode, clues[turn].guess, clues[:turn])
        for turn in range(1, len(clues))
    )
