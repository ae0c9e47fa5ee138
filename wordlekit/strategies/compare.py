"""Plays every answer with each of several strategies, and tallies the games."""

import contextlib
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, TypeAlias

from wordlekit.game.feedback import partition
from wordlekit.game.position import Position
from wordlekit.game.rules import Rules
from wordlekit.search.limits import Limits
from wordlekit.search.shipped import shipped_openers
from wordlekit.strategies.playing import Player, opening_words
from wordlekit.strategies.protocol import is_deterministic
from wordlekit.strategies.registry import (
    OPTIMAL,
    STRATEGIES,
    StrategySpec,
    load_strategy,
    strategy_name,
)
from wordlekit.support.errors import StrategyError
from wordlekit.support.watcher import SILENT, Watcher
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.loading import load_lexicon

if TYPE_CHECKING:
    from concurrent.futures import Future

Pool: TypeAlias = Literal["answers", "guesses"]

_GAMES_IN_A_BATCH = 100
_FEWEST_ANSWERS_FOR_WORKERS = 200


@dataclass(frozen=True)
class Scorecard:
    """How one strategy did over all answers. Games that ran past the cap count in full."""

    strategy: str
    opener: str | None
    """None where it differed from game to game."""
    distribution: Mapping[int, int]
    """How many answers took each number of guesses."""
    wins: int
    """The answers found within the cap."""
    proven: bool = False
    """The total is the least possible for these words, these rules and any fixed opener."""
    caveats: tuple[str, ...] = ()
    """What kept the optimal strategy from a proof."""
    gap: int | None = None
    """The total less the proven optimum, where that is known."""

    @property
    def games(self) -> int:
        return sum(self.distribution.values())

    @property
    def total(self) -> int:
        return sum(length * count for length, count in self.distribution.items())

    @property
    def mean(self) -> float:
        return self.total / self.games

    @property
    def std(self) -> float:
        """The population standard deviation, as every answer was played."""
        mean = self.mean
        squares = sum(count * (length - mean) ** 2 for length, count in self.distribution.items())
        return math.sqrt(squares / self.games)

    @property
    def min(self) -> int:
        return min(self.distribution)

    @property
    def max(self) -> int:
        return max(self.distribution)

    @property
    def win_rate(self) -> float:
        return self.wins / self.games


def compare_strategies(
    strategies: Iterable[StrategySpec] = STRATEGIES,
    lexicon: Lexicon | None = None,
    rules: Rules | None = None,
    *,
    opener: str | Sequence[str] = (),
    pool: Pool = "answers",
    seed: int = 0,
    processes: int = 1,
    limits: Limits | None = None,
    watcher: Watcher = SILENT,
) -> list[Scorecard]:
    """A scorecard for each strategy, in the order given, whatever the number of processes.

    With `pool="guesses"` the heuristics take every allowed guess for a possible answer. As for
    any use of `multiprocessing`, a script that asks for several processes needs a main guard.
    """
    start = Position.start(lexicon or load_lexicon(), rules or Rules())
    specs = list(dict.fromkeys([strategies] if isinstance(strategies, str) else strategies))
    opening = opening_words(start, opener)
    match = _Match(start, _as_heuristics_see(start, pool), seed, limits or Limits())
    cards = _Tournament(match, specs, opening, watcher).run(processes)
    optimum = next((card.total for card in cards if card.proven), None)
    optimum = optimum or _shipped_optimum(start, opening)
    return [replace(card, gap=card.total - optimum) for card in cards] if optimum else cards


def _as_heuristics_see(start: Position, pool: Pool) -> Position:
    if pool == "answers":
        return start
    if pool != "guesses":
        raise StrategyError(f"There is no pool {pool!r}. Choose answers or guesses.")
    if start.rules.candidates_only:
        raise StrategyError(
            "--pool guesses plays words that are not answers, which --candidates-only forbids. "
            "Leave one of them out."
        )
    return Position.start(replace(start.lexicon, answers=start.lexicon.guesses), start.rules)


def _shipped_optimum(start: Position, opening: tuple[str, ...]) -> int | None:
    openers = shipped_openers(start)
    return next((it.total for it in openers if opening in ((), (it.word,))), None)


@dataclass(frozen=True)
class _Match:
    """What all games have in common."""

    start: Position
    pooled: Position
    seed: int
    limits: Limits


@dataclass(frozen=True)
class _Batch:
    spec: StrategySpec
    opening: tuple[str, ...]
    answers: Sequence[str]


@dataclass
class _Tally:
    lengths: Counter[int] = field(default_factory=Counter)
    openers: set[str] = field(default_factory=set)
    wins: int = 0
    proven: bool = False
    caveats: tuple[str, ...] = ()


def _play(match: _Match, batch: _Batch, watcher: Watcher = SILENT) -> _Tally:
    start = match.start if batch.spec == OPTIMAL else match.pooled
    player = Player(batch.spec, start, batch.opening, match.seed, match.limits, watcher)
    tally = _Tally()
    for answer in batch.answers:
        game = player.play(answer)
        tally.lengths[game.length] += 1
        tally.openers.add(game.clues[0].guess)
        tally.wins += game.won
        tally.caveats = game.caveats
    # A tree can be the best for its opener while the time ran out on choosing that opener.
    tally.proven = player.searched is not None and not tally.caveats
    return tally


class _Tournament(Watcher):
    """Deals out the games, and folds a search's progress into that of the whole."""

    def __init__(
        self, match: _Match, specs: list[StrategySpec], opening: tuple[str, ...], watcher: Watcher
    ) -> None:
        self._match = match
        self._opening = opening
        self._watcher = watcher
        self._answers = match.start.candidates
        self._tallies: dict[StrategySpec, list[_Tally]] = {spec: [] for spec in specs}
        self._played = 0
        self._away: dict[Future[_Tally], _Batch] = {}

    def run(self, processes: int) -> list[Scorecard]:
        from concurrent.futures import BrokenExecutor, as_completed

        from wordlekit.strategies.workers import Workers

        is_long = len(self._answers) >= _FEWEST_ANSWERS_FOR_WORKERS
        parallel = processes > 1 and is_long and any(map(_suits_workers, self._tallies))
        try:
            with Workers(processes, self._match) if parallel else contextlib.nullcontext() as team:
                for batch in self._batches():
                    if team and _suits_workers(batch.spec):
                        self._away[team.submit(_play, batch)] = batch
                        self.progress(0, 1)
                    else:
                        self._record(batch, _play(self._match, batch, self))
                for future in as_completed(list(self._away)):
                    self._record(self._away.pop(future), future.result())
        except BrokenExecutor as error:
            raise StrategyError(
                "A process died while it played: a strategy ended it, or memory ran out. "
                "Try one strategy at a time, with --threads 1."
            ) from error
        labels = _labels(list(self._tallies))
        return list(map(_scorecard, labels, self._tallies.values()))

    def notice(self, message: str) -> None:
        self._watcher.notice(message)

    def progress(self, done: float, total: float) -> None:
        away = sum(len(batch.answers) for future, batch in self._away.items() if future.done())
        searched = len(self._answers) * done / total if total else 0
        games = len(self._answers) * len(self._tallies)
        self._watcher.progress(self._played + away + searched, games)

    def _record(self, batch: _Batch, tally: _Tally) -> None:
        self._tallies[batch.spec].append(tally)
        self._played += len(batch.answers)
        self.progress(0, 1)

    def _batches(self) -> Iterator[_Batch]:
        for spec in self._tallies:
            if spec != OPTIMAL:
                yield from self._batches_of(spec)
        if OPTIMAL in self._tallies:
            yield _Batch(OPTIMAL, self._opening, self._answers)

    def _batches_of(self, spec: StrategySpec) -> Iterator[_Batch]:
        strategy = load_strategy(spec, self._match.seed, self._match.limits)
        opening = self._opening
        groups: Iterable[list[str]] = ([answer] for answer in self._answers)
        if is_deterministic(strategy):
            # Answers with the same first row stay together, so that no choice is made twice.
            opening = opening or (strategy.choose(self._match.pooled),)
            groups = partition(opening[0], self._answers).values()
        answers: list[str] = []
        for group in groups:
            answers += group
            if len(answers) >= _GAMES_IN_A_BATCH:
                yield _Batch(spec, opening, answers)
                answers = []
        if answers:
            yield _Batch(spec, opening, answers)


def _suits_workers(spec: StrategySpec) -> bool:
    """The search has threads of its own, and a class may not survive pickling."""
    return isinstance(spec, str) and spec != OPTIMAL


def _labels(specs: list[StrategySpec]) -> list[str]:
    """Short names, except where two would be the same, as for old.py:Mine and new.py:Mine."""
    names = list(map(strategy_name, specs))
    return [
        spec if isinstance(spec, str) and names.count(name) > 1 else name
        for spec, name in zip(specs, names, strict=True)
    ]


def _scorecard(label: str, tallies: list[_Tally]) -> Scorecard:
    lengths = sum((tally.lengths for tally in tallies), Counter[int]())
    openers = {opener for tally in tallies for opener in tally.openers}
    return Scorecard(
        strategy=label,
        opener=openers.pop() if len(openers) == 1 else None,
        distribution=dict(sorted(lengths.items())),
        wins=sum(tally.wins for tally in tallies),
        proven=tallies[0].proven,
        caveats=tallies[0].caveats,
    )
