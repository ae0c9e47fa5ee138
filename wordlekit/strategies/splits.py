"""Strategies that judge a guess by how its colours split the candidates."""

from abc import abstractmethod

from wordlekit.game.feedback import partition
from wordlekit.game.position import Position
from wordlekit.game.splits import Scores, best_guesses, entropies, largest_parts
from wordlekit.search import RankedGuess
from wordlekit.strategies.protocol import RankingStrategy
from wordlekit.support.watcher import Watcher


class _SplitStrategy(RankingStrategy):
    """The legal guess that scores best; among equals, one that can win."""

    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher

    @abstractmethod
    def _costs(self, position: Position) -> Scores:
        """One for each legal guess. Lower is better, and a split into single words is best."""

    @abstractmethod
    def _reason(self, cost: float) -> str: ...

    def choose(self, position: Position) -> str:
        # Most positions are small, and a candidate that tells all the others apart settles them.
        if len(position.candidates) <= 2 * position.lexicon.length:
            for word in position.weights:
                if len(partition(word, position.candidates)) == len(position.candidates):
                    return word
        return super().choose(position)

    def rank(self, position: Position, top: int) -> list[RankedGuess]:
        return [
            RankedGuess(word, self._reason(cost) + ", can win" * (word in position.weights))
            for word, cost in best_guesses(position, self._costs(position), top).items()
        ]


class Entropy(_SplitStrategy):
    """The guess whose colours tell the most, on average, about the answer."""

    def _costs(self, position: Position) -> Scores:
        return -entropies(position, position.legal_guesses, self._watcher.progress)

    def _reason(self, cost: float) -> str:
        return f"{abs(cost):.3f} bits"


class Minimax(_SplitStrategy):
    """The guess whose worst colours leave the fewest words."""

    def _costs(self, position: Position) -> Scores:
        return largest_parts(position, position.legal_guesses, self._watcher.progress)

    def _reason(self, cost: float) -> str:
        return f"leaves at most {cost:,.0f}"
