"""How strategies did over many games."""

from dataclasses import dataclass

from wordlekit.game.summary import Summary
from wordlekit.support.records import Json, Records, rounded


@dataclass(frozen=True, kw_only=True)
class Scorecard(Summary):
    """One strategy's games. One that ran past the cap counts in full, or at the loss cost."""

    strategy: str
    opener: str | None
    """None where it differed from game to game."""
    weighted: bool = False
    proven: bool = False
    """The play is the best possible for these words, these rules and any fixed opener."""
    caveats: tuple[str, ...] = ()
    """What kept the optimal strategy from a proof."""
    gap: int | None = None
    """The total less the proven optimum, where that is known."""
    bits: float | None = None
    """In a backtest, the mean surprise of the days' answers."""

    def to_json(self) -> Json:
        value: Json = {
            "strategy": self.strategy,
            "opener": self.opener,
            "games": self.games,
            "total": self.total,
            "mean": rounded(self.mean),
            "std": rounded(self.std),
            "min": self.shortest,
            "max": self.worst,
            "wins": self.wins,
            "win_rate": rounded(self.wins / self.games, 6),
            "gap": self.gap,
            "optimal": self.proven,
            "caveats": list(self.caveats),
            "distribution": {str(length): it for length, it in self.distribution.items()},
        }
        if self.weighted:
            value["weight"] = self.weight
            value["chances"] = {str(length): it for length, it in self.chances.items()}
        if self.weighted or self.rules.loss_cost:
            value |= {"win_chance": self.win_chance, "lose_chance": 1 - self.win_chance}
        return value | ({} if self.bits is None else {"bits": rounded(self.bits)})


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
        lengths = range(1, max(card.worst for card in self.cards) + 1)
        return [
            {key: value for key, value in record.items() if not isinstance(value, dict)}
            | {"caveats": "; ".join(card.caveats)}
            | {f"in_{length}": card.distribution.get(length, 0) for length in lengths}
            for card, record in zip(self.cards, self.to_json(), strict=True)
        ]

    def _repr_html_(self) -> str:
        from wordlekit.formats.notebook import comparison_html

        return comparison_html(self.to_json())
