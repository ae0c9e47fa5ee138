"""The terms on which strategies are compared, and a batch of games under them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from wordlekit.game.position import Position
from wordlekit.game.rules import Rules
from wordlekit.game.summary import Ending
from wordlekit.search import Limits
from wordlekit.strategies.playing import Player
from wordlekit.strategies.registry import StrategySpec, load_strategy, strategy_name
from wordlekit.strategies.scorecard import Scorecard
from wordlekit.support.errors import StrategyError
from wordlekit.support.watcher import SILENT, Watcher

Pool: TypeAlias = Literal["answers", "guesses"]


@dataclass(frozen=True)
class Match:
    """What all games have in common."""

    start: Position
    pool: Pool
    seed: int
    limits: Limits

    def __post_init__(self) -> None:
        if self.pool not in ("answers", "guesses"):
            raise StrategyError(f"There is no pool {self.pool!r}. Choose answers or guesses.")
        if self.pool == "guesses" and self.start.rules.candidates_only:
            raise StrategyError(
                "`pool` guesses plays words that are not answers, which `candidates_only` "
                "forbids. Leave one of them out."
            )

    def start_for(self, spec: StrategySpec) -> Position:
        """The pool is for heuristics. A search always knows the answers."""
        if self.pool == "answers" or load_strategy(spec).searches:
            return self.start
        lexicon = self.start.lexicon
        return Position.start(
            replace(lexicon, answers=lexicon.guesses, weights=None), self.start.rules
        )


@dataclass(frozen=True)
class Batch:
    spec: StrategySpec
    opening: tuple[str, ...]
    answers: Mapping[str, int]
    """Each with the weight of its game."""


@dataclass
class Tally:
    """The games of one strategy so far."""

    endings: list[Ending] = field(default_factory=list)
    openers: set[str] = field(default_factory=set)
    proven: bool = True
    caveats: tuple[str, ...] = ()

    def add(self, other: "Tally") -> None:
        self.endings += other.endings
        self.openers |= other.openers
        self.proven &= other.proven
        self.caveats = tuple(dict.fromkeys(self.caveats + other.caveats))

    def scorecard(self, label: str, rules: Rules, weighted: bool) -> Scorecard:
        opener = next(iter(self.openers)) if len(self.openers) == 1 else None
        return Scorecard(
            tuple(sorted(self.endings)),
            rules,
            strategy=label,
            opener=opener,
            weighted=weighted,
            proven=self.proven,
            caveats=self.caveats,
        )


def play_batch(match: Match, batch: Batch, watcher: Watcher = SILENT) -> Tally:
    start = match.start_for(batch.spec)
    player = Player(batch.spec, start, batch.opening, match.seed, match.limits, watcher)
    tally = Tally()
    for game in player.play_all(list(batch.answers)):
        tally.endings.append(Ending(game.length, batch.answers[game.answer]))
        tally.openers.add(game.guesses[0])
        tally.caveats = game.caveats
    tally.proven = player.is_proven
    return tally


def labels_of(specs: Sequence[StrategySpec]) -> list[str]:
    """Short names, except where two would be the same, as for old.py:Mine and new.py:Mine."""
    names = list(map(strategy_name, specs))
    return [
        spec if isinstance(spec, str) and names.count(name) > 1 else name
        for spec, name in zip(specs, names, strict=True)
    ]
