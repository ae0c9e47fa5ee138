"""Describes the words that fit some clues, and what their letters have in common."""

import math
from collections import Counter
from typing import NamedTuple

from wordlekit.game.clues.constraints import Constraints, compile_constraints
from wordlekit.game.position import Position
from wordlekit.reports import Json
from wordlekit.words.letters import letters_of


def constraints_of(position: Position) -> Constraints:
    return position.constraints or compile_constraints([], position.lexicon)


def matches_json(position: Position) -> Json:
    """The value that `filter --json` prints."""
    constraints = constraints_of(position)
    value = {
        "words": position.words,
        "regex": constraints.regex,
        "counts": {it: {"min": n.least, "max": n.most} for it, n in constraints.counts.items()},
        "stand_ins": position.stand_ins,
    }
    return value | ({"chances": position.chances} if position.weighted and position.words else {})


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
