"""The terms on which strategies are compared, and a batch of games under them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from wordlekit.game.position import Position
from wordlekit.game.rules import Rules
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
    """The games of one strategy so far, by their lengths."""

    counts: Counter[int] = field(default_factory=Counter)
    weights: Counter[int] = field(default_factory=Counter)
    openers: set[str] = field(default_factory=set)
    proven: bool = True
    caveats: tuple[str, ...] = ()

    def add(self, other: "Tally") -> None:
        self.counts += other.counts
        self.weights += other.weights
        self.openers |= other.openers
        self.proven &= other.proven
        self.caveats = tuple(dict.fromkeys(self.caveats + other.caveats))

    def scorecard(self, label: str, rules: Rules, weighted: bool) -> Scorecard:
        opener = next(iter(self.openers)) if len(self.openers) == 1 else None
        counts, weights = (dict(sorted(it.items())) for it in (self.counts, self.weights))
        return Scorecard(
            label, opener, rules, counts, weights if weighted else None, self.proven, self.caveats
        )


def play_batch(match: Match, batch: Batch, watcher: Watcher = SILENT) -> Tally:
    start = match.start_for(batch.spec)
    player = Player(batch.spec, start, batch.opening, match.seed, match.limits, watcher)
    tally = Tally()
    for game in player.play_all(list(batch.answers)):
        tally.counts[game.length] += 1
        tally.weights[game.length] += batch.answers[game.answer]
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
