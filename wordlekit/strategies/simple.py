"""Strategies that weigh nothing: they take the first word, or a random one."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random

from wordlekit.game.feedback import GREY
from wordlekit.game.position import Position
from wordlekit.search import RankedGuess
from wordlekit.strategies.indexed import IndexedPosition
from wordlekit.strategies.protocol import RankingStrategy
from wordlekit.words.letters import letters_of


class Alphabetical(RankingStrategy):
    """The first candidate."""

    def rank(self, position: Position, top: int) -> list[RankedGuess]:
        return [
            RankedGuess(word, f"number {place} in alphabetical order")
            for place, word in enumerate(position.candidates[:top], 1)
        ]


class _RandomWord(RankingStrategy):
    deterministic = False
    _drawn_from: str

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    @abstractmethod
    def _words(self, position: Position) -> Sequence[str]: ...

    def rank(self, position: Position, top: int) -> list[RankedGuess]:
        words = self._words(position)
        # One draw a turn, whatever `top` is: showing runners-up must not change the game.
        drawn = Random(self._rng.random()).sample(words, min(top, len(words)))
        return [
            RankedGuess(word, f"at random from {len(words):,} {self._drawn_from}") for word in drawn
        ]


class IncludeExclude(_RandomWord):
    """A random word that fits every clue."""

    _drawn_from = "fitting every clue"

    def _words(self, position: Position) -> Sequence[str]:
        return position.candidates


class Exclude(_RandomWord):
    """A random answer that has no letter known to be absent, and has not been played."""

    _drawn_from = "with no absent letter"

    def _words(self, position: Position) -> Sequence[str]:
        position = IndexedPosition.of(position)
        index = position.index
        words = position.legal & ~index.mask_of(clue.guess for clue in position.clues)
        if not position.stand_ins:
            words &= index.answers
        for letter in _absent_letters(position):
            words &= index.copies(letter) == 0
        return index.words_of(words)


def _absent_letters(position: Position) -> set[str]:
    played: set[str] = set()
    shown: set[str] = set()
    for clue in position.clues:
        for letter, mark in zip(letters_of(clue.guess), clue.pattern, strict=True):
            (played if mark == GREY else shown).add(letter)
    if position.constraints:  # They also know the letters that were given as absent.
        played.update(key for key, count in position.constraints.counts.items() if not count.most)
    return played - shown
