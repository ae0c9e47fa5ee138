"""A moment in a game: what may still be the answer, and what may be played."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from wordlekit.errors import IllegalGuessError
from wordlekit.feedback import Clue, feedback
from wordlekit.rules import Mode, Rules, broken_rule
from wordlekit.words import Lexicon


@dataclass(frozen=True)
class Position:
    """All that a player knows. It does not hold the answer."""

    lexicon: Lexicon = field(repr=False)
    rules: Rules
    candidates: tuple[str, ...] = field(repr=False)
    """The words that may still be the answer, sorted."""
    clues: tuple[Clue, ...] = ()
    turns_used: int = 0

    @classmethod
    def start(cls, lexicon: Lexicon, rules: Rules) -> "Position":
        return cls(lexicon, rules, lexicon.answers)

    @property
    def turns_left(self) -> int | None:
        """The guesses that the cap still allows, or None without a cap."""
        cap = self.rules.max_guesses
        return None if cap is None else max(cap - self.turns_used, 0)

    @cached_property
    def legal_guesses(self) -> tuple[str, ...]:
        """Every word that may be played now, sorted. It includes the candidates."""
        if self.rules.candidates_only:
            return self.candidates
        if self.rules.mode is Mode.NORMAL:
            return self.lexicon.guesses
        return tuple(word for word in self.lexicon.guesses if not self._objection(word))

    def legal_guess(self, text: str) -> str:
        """The word that `text` spells, if it may be played now."""
        word = self.lexicon.allowed_guess(text)
        if reason := self._objection(word):
            raise IllegalGuessError(f"'{word}' cannot be played: {reason}. Choose another word.")
        return word

    def after(self, clue: Clue) -> "Position":
        """The position one turn later."""
        fitting = (word for word in self.candidates if feedback(clue.guess, word) == clue.pattern)
        return replace(
            self,
            candidates=tuple(fitting),
            clues=(*self.clues, clue),
            turns_used=self.turns_used + 1,
        )

    def _objection(self, word: str) -> str | None:
        if self.rules.candidates_only and word not in self.candidates:
            return "only answers that are still possible are allowed"
        reason = broken_rule(self.rules.mode, word, self.clues)
        return reason and f"in {self.rules.mode} mode {reason}"
