"""What a strategy is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Protocol

from wordlekit.game.position import Position
from wordlekit.search import RankedGuess, Ranking, SearchResult


class Strategy(Protocol):
    """Chooses guesses. Two things may be added to `choose`.

    `deterministic = True` promises that the choice depends on the position alone, so that many
    games can share it. `rank(position, top)` gives pairs of a word and a reason.
    """

    def choose(self, position: Position) -> str:
        """A legal guess. The position has at least one candidate."""


class RankingStrategy(ABC):
    """A strategy as wordlekit holds it: a built-in one, or a user's inside its guard.

    One that `searches` works out whole trees and exact figures itself. For the others, those come
    from playing every game.
    """

    deterministic = True
    searches = False
    caveats: Sequence[str] = ()
    """Whatever has kept a search's choices from being proven optimal."""

    @abstractmethod
    def rank(self, position: Position, top: int) -> list[RankedGuess]:
        """From 1 to `top` legal guesses, best first. The first does not depend on `top`."""

    def choose(self, position: Position) -> str:
        return self.rank(position, 1)[0].word

    def expect_games(self, position: Position, opening: Sequence[str]) -> None:  # noqa: B027
        """Many games are about to be played from here."""

    def searched_tree(self, position: Position, opening: Sequence[str]) -> SearchResult | None:
        return None

    def searched_guesses(
        self, position: Position, top: int, guess: str | None = None
    ) -> Ranking | None:
        """The best guesses with their figures, or those of `guess` alone."""
        return None
