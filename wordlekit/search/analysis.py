"""The exact search's view of one position, without starting it for what is known already."""

from functools import cached_property
from typing import TYPE_CHECKING

from wordlekit.game.position import Position
from wordlekit.search.limits import Limits
from wordlekit.search.results import RankedGuess, Ranking
from wordlekit.search.shipped import shipped_openers
from wordlekit.support.watcher import Watcher

if TYPE_CHECKING:
    from wordlekit.search.solver import Solver


class Analysis:
    """Answers as `Solver` does, for a position with a candidate and a turn to play it in."""

    def __init__(self, position: Position, limits: Limits, watcher: Watcher) -> None:
        self.position = position
        self.shipped = shipped_openers(position)
        self._limits = limits
        self._watcher = watcher

    def best_guesses(self, top: int) -> Ranking:
        """Fewer than `top` where the shipped ranking ends, or the answer is certain."""
        words = self.position.candidates
        if self.shipped:
            return _proven(*self.shipped[:top])
        if len(words) == 1:
            return _proven(RankedGuess(words[0], total=1, worst=1, wins=1))
        if self.position.turns_left == 1:
            return _proven()
        if len(words) == 2 and top <= 2:
            return _proven(*(RankedGuess(word, total=3, worst=2, wins=2) for word in words[:top]))
        return self._solver.best_guesses(top)

    def most_wins(self, top: int) -> Ranking:
        if self.position.turns_left == 1:
            words = self.position.candidates[:top]
            return _proven(*(RankedGuess(word, total=None, worst=None, wins=1) for word in words))
        return self._solver.most_wins(top)

    def evaluate(self, guess: str) -> RankedGuess:
        known = self.shipped
        if len(self.position.candidates) <= 2:
            known += self.best_guesses(2).guesses
        return next((it for it in known if it.word == guess), None) or self._solver.evaluate(guess)

    @cached_property
    def _solver(self) -> "Solver":
        from wordlekit.search.solver import Solver

        return Solver(self.position, self._limits, self._watcher)


def _proven(*guesses: RankedGuess) -> Ranking:
    return Ranking(guesses, proven=True, lower_bound=guesses[0].total if guesses else None, nodes=0)
