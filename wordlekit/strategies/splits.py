"""What the strategies share that judge a guess by how its colours split the candidates."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlekit.game.feedback import partition
from wordlekit.game.patterns import pattern_matrix
from wordlekit.game.position import Position
from wordlekit.strategies.protocol import Choice, RankingStrategy

_CELLS_AT_ONCE = 4_000_000


def fold_parts(
    candidates: Sequence[str],
    guesses: Sequence[str],
    weigh: Callable[[NDArray[np.intp]], NDArray[Any]],
    fold: np.ufunc,
) -> NDArray[np.float64]:
    """For each guess, `fold` over `weigh` of the sizes of its parts. Memory stays bounded."""
    count = len(candidates)
    results = np.zeros(len(guesses))
    if not count:
        return results
    weights = weigh(np.arange(1, count + 1))
    step = max(_CELLS_AT_ONCE // count, 1)
    for at in range(0, len(guesses), step):
        # Once a guess's patterns are sorted, each run of equal ones is a part.
        patterns = np.ascontiguousarray(pattern_matrix(candidates, guesses[at : at + step]).T)
        patterns.sort(axis=1, kind="stable")
        begins_part = np.ones(patterns.shape, bool)
        begins_part[:, 1:] = patterns[:, 1:] != patterns[:, :-1]
        starts = np.flatnonzero(begins_part)
        sizes = np.diff(starts, append=patterns.size)
        first_parts = np.searchsorted(starts, np.arange(0, patterns.size, count))
        results[at : at + step] = fold.reduceat(weights[sizes - 1], first_parts)
    return results


class SplitStrategy(RankingStrategy):
    """The legal guess that scores best; among equals, one that can win; then the first."""

    @abstractmethod
    def costs(self, position: Position, guesses: Sequence[str]) -> NDArray[np.float64]:
        """Lower is better, and nothing beats a split into single words."""

    @abstractmethod
    def reason(self, cost: float) -> str: ...

    def choose(self, position: Position) -> str:
        # Most positions are small, and a candidate that tells all the others apart settles them.
        if len(position.candidates) <= 2 * position.lexicon.length:
            for word in position.candidates:
                if len(partition(word, position.candidates)) == len(position.candidates):
                    return word
        return super().choose(position)

    def rank(self, position: Position, top: int) -> list[Choice]:
        guesses = position.legal_guesses
        costs = self.costs(position, guesses)
        candidates = set(position.candidates)
        cutoff = np.sort(costs)[min(top, len(guesses)) - 1]
        leaders = np.flatnonzero(costs <= cutoff).tolist()
        leaders.sort(key=lambda at: (costs[at], guesses[at] not in candidates))
        return [
            Choice(guesses[at], self.reason(costs[at]) + ", can win" * (guesses[at] in candidates))
            for at in leaders[:top]
        ]
