"""How strategies did over many games."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from wordlekit.game.rules import Rules
from wordlekit.support.records import Json, Records, rounded


@dataclass(frozen=True)
class Scorecard:
    """One strategy's games. One that ran past the cap counts in full, or at the loss cost."""

    strategy: str
    opener: str | None
    """None where it differed from game to game."""
    rules: Rules
    distribution: Mapping[int, int]
    """How many answers took each number of guesses."""
    weights: Mapping[int, int] | None = None
    """The weight of those answers, on a list with weights."""
    proven: bool = False
    """The play is the best possible for these words, these rules and any fixed opener."""
    caveats: tuple[str, ...] = ()
    """What kept the optimal strategy from a proof."""
    gap: int | None = None
    """The total less the proven optimum, where that is known."""
    bits: float | None = None
    """In a backtest, the mean surprise of the days' answers."""

    @property
    def games(self) -> int:
        return sum(self.distribution.values())

    @property
    def weight(self) -> int:
        return sum(self._weights.values())

    @property
    def total(self) -> int:
        return sum(self._cost(length) * weight for length, weight in self._weights.items())

    @property
    def mean(self) -> float:
        return self.total / self.weight

    @property
    def std(self) -> float:
        """The population standard deviation, as every answer was played."""
        mean, weights = self.mean, self._weights
        squares = sum(weights[length] * (self._cost(length) - mean) ** 2 for length in weights)
        return math.sqrt(squares / self.weight)

    @property
    def min(self) -> int:
        return min(self.distribution)

    @property
    def max(self) -> int:
        return max(self.distribution)

    @property
    def wins(self) -> int:
        """The answers found within the cap."""
        return self._in_time(self.distribution)

    @property
    def win_chance(self) -> float:
        return self._in_time(self._weights) / self.weight

    def to_json(self) -> Json:
        value: Json = {
            "strategy": self.strategy,
            "opener": self.opener,
            "games": self.games,
            "total": self.total,
            "mean": rounded(self.mean),
            "std": rounded(self.std),
            "min": self.min,
            "max": self.max,
            "wins": self.wins,
            "win_rate": rounded(self.wins / self.games, 6),
            "gap": self.gap,
            "optimal": self.proven,
            "caveats": list(self.caveats),
            "distribution": {str(length): count for length, count in self.distribution.items()},
        }
        if self.weights:
            value["weight"] = self.weight
            value["chances"] = {str(it): self.weights[it] / self.weight for it in self.weights}
        if self.weights or self.rules.loss_cost:
            value |= {"win_chance": self.win_chance, "lose_chance": 1 - self.win_chance}
        return value | ({} if self.bits is None else {"bits": rounded(self.bits)})

    @property
    def _weights(self) -> Mapping[int, int]:
        return self.weights or self.distribution

    def _cost(self, length: int) -> int:
        is_lost = length > (self.rules.max_guesses or length)
        return self.rules.loss_cost or length if is_lost else length

    def _in_time(self, by_length: Mapping[int, int]) -> int:
        cap = self.rules.max_guesses or math.inf
        return sum(amount for length, amount in by_length.items() if length <= cap)


@dataclass(frozen=True)
class Comparison(Records):
    """A scorecard for each strategy, in the order given."""

    cards: tuple[Scorecard, ...]
    is_backtest: bool = False

    def to_json(self) -> list[Json]:
        records = [card.to_json() for card in self.cards]
        return [{**it, "bits": it.get("bits")} for it in records] if self.is_backtest else records

    def flat(self) -> list[Json]:
        """The records for a spreadsheet, with the games of each length as `in_1`, `in_2`..."""
        lengths = range(1, max(card.max for card in self.cards) + 1)
        return [
            {key: value for key, value in record.items() if not isinstance(value, dict)}
            | {"caveats": "; ".join(card.caveats)}
            | {f"in_{length}": card.distribution.get(length, 0) for length in lengths}
            for card, record in zip(self.cards, self.to_json(), strict=True)
        ]

    def _repr_html_(self) -> str:
        from wordlekit.formats.notebook import comparison_html

        return comparison_html(self.to_json())
