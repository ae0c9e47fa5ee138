"""The words that fit some clues, and what their letters have in common."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from wordlekit.game.clues.constraints import Constraints, compile_constraints
from wordlekit.game.clues.parsing import parse_turns
from wordlekit.game.feedback import Clue
from wordlekit.game.position import Position, locate
from wordlekit.game.rules import Rules
from wordlekit.reports import Json
from wordlekit.words.letters import letters_of
from wordlekit.words.lexicon import Lexicon


@dataclass(frozen=True)
class Matches:
    """A position as `filter` lists it."""

    position: Position

    @property
    def constraints(self) -> Constraints:
        return self.position.constraints or compile_constraints([], self.position.lexicon)

    @cached_property
    def chances(self) -> Mapping[str, float] | None:
        """Each word's share of the weight, the likeliest first, or None without weights."""
        return self.position.chances if self.position.weighted else None

    @property
    def words(self) -> list[str]:
        return self.position.words

    def to_json(self) -> Json:
        """The value that `filter --json` prints."""
        counts = self.constraints.counts
        value = {
            "words": self.words,
            "regex": self.constraints.regex,
            "counts": {letter: {"min": n.least, "max": n.most} for letter, n in counts.items()},
            "stand_ins": self.position.stand_ins,
        }
        return value | ({"chances": self.chances} if self.chances else {})


def find_matches(
    clues: Sequence[str | Clue],
    lexicon: Lexicon,
    absent: str = "",
    present: str = "",
    regex: str | Sequence[str] = (),
) -> Matches:
    """The answers that fit, or else the allowed guesses that do. `regex` may be several."""
    turns = parse_turns(list(map(str, clues)), lexicon)
    regexes = [regex] if isinstance(regex, str) else regex
    return Matches(locate(lexicon, Rules(), turns, absent, present, regexes))


class LetterChances(NamedTuple):
    """The chance of each letter that the answer may have, the likeliest first."""

    anywhere: dict[str, float]
    squares: list[dict[str, float]]


def letter_chances(position: Position) -> LetterChances:
    anywhere: Counter[str] = Counter()
    squares: list[Counter[str]] = [Counter() for _ in range(position.lexicon.length)]
    for word, weight in position.weights.items():
        anywhere.update(dict.fromkeys(letters_of(word), weight))
        for square, letter in zip(squares, letters_of(word), strict=True):
            square[letter] += weight

    def as_chances(weights: Counter[str]) -> dict[str, float]:
        likeliest = sorted(weights, key=lambda letter: (-weights[letter], letter))
        return {letter: weights[letter] / position.weight for letter in likeliest}

    return LetterChances(as_chances(anywhere), list(map(as_chances, squares)))


def bits_to_learn(position: Position) -> float:
    """The entropy of the answer."""
    return sum(chance * math.log2(1 / chance) for chance in position.chances.values())
