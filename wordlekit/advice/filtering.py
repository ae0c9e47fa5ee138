"""The words that fit some clues, as `filter` lists them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from wordlekit.game.clues.constraints import Constraints, compile_constraints
from wordlekit.game.clues.parsing import Template, parse_turns
from wordlekit.game.feedback import Clue
from wordlekit.game.position import Position
from wordlekit.game.rules import Rules
from wordlekit.words.lexicon import Lexicon


@dataclass(frozen=True)
class Matches:
    constraints: Constraints
    position: Position

    @cached_property
    def chances(self) -> Mapping[str, float] | None:
        """Each word's share of the weight, the likeliest first, or None without weights."""
        return self.position.chances if self.position.weighted else None

    @cached_property
    def words(self) -> list[str]:
        """The likeliest first where there are weights, and otherwise sorted."""
        return list(self.chances or self.position.candidates)

    def to_json(self) -> dict[str, Any]:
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
    constraints = compile_constraints(turns, lexicon, absent, present, regexes)
    answers = constraints.filter(lexicon.answers)
    words = answers or constraints.filter(lexicon.guesses)
    position = Position(
        lexicon,
        Rules(),
        tuple(words),
        clues=tuple(turn for turn in turns if isinstance(turn, Clue)),
        templates=tuple(turn for turn in turns if isinstance(turn, Template)),
        constraints=constraints,
        stand_ins=bool(words) and not answers,
    )
    return Matches(constraints, position)
