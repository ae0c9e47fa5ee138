"""What a strategy is."""

from abc import ABC, abstractmethod
from typing import NamedTuple, Protocol

from wordlekit.game.position import Position


class Strategy(Protocol):
    """Chooses guesses. Two things may be added to `choose`.

    `deterministic = True` promises that the choice depends on the position alone, so that many
    games can share it. `rank(position, top)` gives reasons, as in `RankingStrategy`.
    """

    def choose(self, position: Position) -> str:
        """A legal guess. The position has at least one candidate."""


class Choice(NamedTuple):
    """A guess and why it was chosen, such as `5.89 bits`.

    `caveat` names what keeps a search's choice from being optimal, such as a time limit.
    """

    word: str
    reason: str = ""
    caveat: str | None = None


class RankingStrategy(ABC):
    """A strategy that can name its runners-up and its reasons."""

    deterministic = True

    @abstractmethod
    def rank(self, position: Position, top: int) -> list[Choice]:
        """From 1 to `top` legal guesses, best first. The first does not depend on `top`."""

    def choose(self, position: Position) -> str:
        return self.rank(position, 1)[0].word


def best_choices(strategy: Strategy, position: Position, top: int) -> list[Choice]:
    """Up to `top` guesses, best first. A strategy without `rank` gives just its choice."""
    if not position.candidates or top < 1:
        return []
    if rank := getattr(strategy, "rank", None):
        return list(rank(position, top))
    return [Choice(strategy.choose(position))]


def is_deterministic(strategy: Strategy) -> bool:
    return bool(getattr(strategy, "deterministic", False))
