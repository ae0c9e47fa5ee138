"""Strategies that play the candidate whose letters are the most common."""

import heapq
from collections import Counter
from collections.abc import Hashable, Sequence

from wordlekit.game.position import Position
from wordlekit.search import RankedGuess
from wordlekit.strategies.protocol import RankingStrategy
from wordlekit.words.letters import letters_of


class Frequency(RankingStrategy):
    """Counts each letter's copies in the whole answer list, and sums a word's distinct letters."""

    _counted = "letter frequency"

    def __init__(self) -> None:
        self._sample: Sequence[str] = ()
        self._frequencies: Counter[Hashable] = Counter()

    def rank(self, position: Position, top: int) -> list[RankedGuess]:
        sample = self._words_to_count(position)
        if sample is not self._sample:
            self._sample = sample
            self._frequencies = Counter(it for word in sample for it in self._features(word))
        best = heapq.nlargest(top, position.candidates, key=self._score)
        return [RankedGuess(word, f"{self._counted} {self._score(word):,}") for word in best]

    def _score(self, word: str) -> int:
        letters, features = letters_of(word), self._features(word)
        # A second copy of a letter tells little, so only the first one scores.
        return sum(self._frequencies[features[letters.index(letter)]] for letter in set(letters))

    def _words_to_count(self, position: Position) -> Sequence[str]:
        return position.lexicon.answers

    def _features(self, word: str) -> Sequence[Hashable]:
        """What is counted for each square."""
        return letters_of(word)


class PlaceFrequency(Frequency):
    """Counts each letter in each place, and sums a word's distinct letters where they stand."""

    _counted = "frequency by place"

    def _features(self, word: str) -> Sequence[Hashable]:
        return list(enumerate(letters_of(word)))


class Recount(Frequency):
    """Counts the letters afresh, in the words that are left."""

    _counted = "recounted frequency"

    def _words_to_count(self, position: Position) -> Sequence[str]:
        return position.candidates
