"""Strategies that play the candidate whose letters are the most common."""

import heapq
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from wordlekit.letters import letters_of
from wordlekit.position import Position
from wordlekit.strategies.protocol import Choice, RankingStrategy


class Frequency(RankingStrategy):
    """Counts each letter's copies in the whole answer list, and sums a word's distinct letters."""

    _counted = "letter frequency"

    def __init__(self) -> None:
        self._sample: Sequence[str] = ()
        self._frequencies: Counter[Hashable] = Counter()

    def rank(self, position: Position, top: int) -> list[Choice]:
        sample = self._words_to_count(position)
        if sample is not self._sample:
            self._sample = sample
            self._frequencies = Counter(it for word in sample for it in self._features(word))
        best = heapq.nlargest(top, position.candidates, key=self._score)
        return [Choice(word, f"{self._counted} {self._score(word):,}") for word in best]

    def _score(self, word: str) -> int:
        return sum(self._frequencies[feature] for feature in set(self._features(word)))

    def _words_to_count(self, position: Position) -> Sequence[str]:
        return position.lexicon.answers

    def _features(self, word: str) -> Iterable[Hashable]:
        return letters_of(word)


class PlaceFrequency(Frequency):
    """Counts and sums each letter in its place."""

    _counted = "frequency by place"

    def _features(self, word: str) -> Iterable[Hashable]:
        return enumerate(letters_of(word))


class Recount(Frequency):
    """Counts the letters afresh, in the words that are left."""

    _counted = "recounted frequency"

    def _words_to_count(self, position: Position) -> Sequence[str]:
        return position.candidates
