"""A moment in a game: what may still be the answer, and what may be played."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from wordlekit.game.clues.constraints import Constraints, compile_constraints
from wordlekit.game.clues.parsing import Template, Turn
from wordlekit.game.feedback import Clue, feedback, is_win
from wordlekit.game.rules import Mode, Rules, broken_rule
from wordlekit.support.errors import IllegalGuessError
from wordlekit.words.lexicon import Lexicon


@dataclass(frozen=True)
class Position:
    """All that a player knows. It does not hold the answer."""

    lexicon: Lexicon = field(repr=False)
    rules: Rules
    candidates: tuple[str, ...] = field(repr=False)
    """The words that may still be the answer, sorted."""
    clues: tuple[Clue, ...] = ()
    turns_used: int = 0
    templates: tuple[Template, ...] = ()
    """The turns that are known only by their templates."""
    constraints: Constraints | None = field(default=None, repr=False)
    """What `locate` compiled, `--absent` included. Later rows are only in `clues`."""
    stand_ins: bool = False
    """No answer fits the clues, so the candidates are the allowed guesses that do."""

    @classmethod
    def start(cls, lexicon: Lexicon, rules: Rules) -> "Position":
        return cls(lexicon, rules, lexicon.answers)

    @property
    def turns_left(self) -> int | None:
        """The guesses that the cap still allows, or None without a cap."""
        cap = self.rules.max_guesses
        return None if cap is None else max(cap - self.turns_used, 0)

    @property
    def won(self) -> bool:
        return any(is_win(clue.pattern) for clue in self.clues)

    @cached_property
    def legal_guesses(self) -> tuple[str, ...]:
        """Every word that may be played now, sorted. It includes the candidates."""
        if self.rules.candidates_only:
            return self.candidates
        if self.rules.mode is Mode.NORMAL:
            return self.lexicon.guesses
        return tuple(word for word in self.lexicon.guesses if not self.objection(word))

    def legal_guess(self, text: str) -> str:
        """The word that `text` spells, if it may be played now."""
        word = self.lexicon.allowed_guess(text)
        self.check_rules(word)
        return word

    def check_rules(self, word: str) -> None:
        if reason := self.objection(word):
            raise IllegalGuessError(f"'{word}' cannot be played: {reason}. Choose another word.")

    def after(self, clue: Clue) -> "Position":
        """The position one turn later."""
        fitting = (word for word in self.candidates if feedback(clue.guess, word) == clue.pattern)
        return replace(
            self,
            candidates=tuple(fitting),
            clues=(*self.clues, clue),
            turns_used=self.turns_used + 1,
        )

    def without_cap(self) -> "Position":
        return replace(self, rules=replace(self.rules, max_guesses=None))

    def objection(self, word: str) -> str | None:
        """Why the rules forbid `word` now, listed or not, or None if they allow it."""
        mode = self.rules.mode
        reason = self.rules.objection(word, self.clues, self.candidates)
        if reason or mode is Mode.NORMAL:
            return reason
        if self.templates:
            reason = broken_rule(Mode.HARD, word, (it.as_clue() for it in self.templates))
        if mode is Mode.ULTRA and self.constraints and not self.constraints.fits(word):
            reason = reason or "it does not fit the clues"
        return reason and f"in {mode} mode {reason}"


def locate(lexicon: Lexicon, rules: Rules, turns: Sequence[Turn], absent: str = "") -> Position:
    """The position after these turns. It has no candidates if no listed word fits.

    Raises `ImpossibleCluesError` if no string of letters could.
    """
    constraints = compile_constraints(turns, lexicon, absent)
    answers = constraints.filter(lexicon.answers)
    candidates = answers or constraints.filter(lexicon.guesses)
    return Position(
        lexicon,
        rules,
        tuple(candidates),
        clues=tuple(turn for turn in turns if isinstance(turn, Clue)),
        turns_used=len(turns),
        templates=tuple(turn for turn in turns if isinstance(turn, Template)),
        constraints=constraints if turns or absent else None,
        stand_ins=bool(candidates) and not answers,
    )
