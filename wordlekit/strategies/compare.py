"""Plays every answer with each of several strategies, and tallies the games."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from wordlekit.game.feedback import partition
from wordlekit.game.position import Position
from wordlekit.game.rules import Objective, Rules
from wordlekit.search import Limits, shipped_ranking
from wordlekit.strategies.match import Batch, Match, Pool, Tally, labels_of, play_batch
from wordlekit.strategies.playing import opening_words
from wordlekit.strategies.registry import STRATEGIES, StrategySpec, load_strategy
from wordlekit.strategies.scorecard import Comparison
from wordlekit.support.errors import StrategyError
from wordlekit.support.watcher import SILENT, StepWatcher, Watcher
from wordlekit.words.history.dates import DateOrNumber
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.loading import load_lexicon

if TYPE_CHECKING:
    from concurrent.futures import Future

_GAMES_IN_A_BATCH = 100
_FEWEST_ANSWERS_FOR_WORKERS = 200
_ANSWERS_OF_A_LONG_SEARCH = 1000


def compare_strategies(
    strategies: Iterable[StrategySpec] = STRATEGIES,
    lexicon: Lexicon | None = None,
    rules: Rules | None = None,
    *,
    opener: str | Sequence[str] = (),
    pool: Pool = "answers",
    first: DateOrNumber | None = None,
    last: DateOrNumber | None = None,
    seed: int = 0,
    processes: int = 1,
    limits: Limits | None = None,
    watcher: Watcher = SILENT,
) -> Comparison:
    """The results are the same whatever the number of processes.

    With `pool="guesses"` the heuristics take every allowed guess for a possible answer. With
    `first`, the games are the real puzzles from that day to `last`. As for any use of
    `multiprocessing`, a script that asks for several processes needs a main guard.
    """
    start = Position.start(lexicon or load_lexicon(), rules or Rules())
    specs = list(dict.fromkeys(strategies))
    opening = opening_words(start, opener)
    match = Match(start, pool, seed, limits or Limits())
    if first is not None:
        from wordlekit.strategies.past_games import backtest

        return backtest(match, specs, opening, first, last, watcher)
    if last is not None:
        raise StrategyError("`last` ends a run of past puzzles. Give its start too, with `first`.")
    tallies = _play_all(match, specs, opening, processes, watcher)
    cards = [
        tally.scorecard(label, start.rules, start.weighted)
        for label, tally in zip(labels_of(specs), tallies, strict=True)
    ]
    optimum = next((card.total for card in cards if card.proven), None)
    optimum = optimum or _shipped_optimum(start, opening)
    if optimum and start.rules.objective is Objective.TOTAL:
        cards = [replace(card, gap=card.total - optimum) for card in cards]
    return Comparison(tuple(cards))


def _shipped_optimum(start: Position, opening: tuple[str, ...]) -> int | None:
    ranking = shipped_ranking(start)
    openers = ranking.guesses if ranking and ranking.proven else ()
    return next((it.total for it in openers if opening in ((), (it.word,))), None)


def _play_all(
    match: Match,
    specs: list[StrategySpec],
    opening: tuple[str, ...],
    processes: int,
    watcher: Watcher,
) -> list[Tally]:
    """Heuristics play in worker processes, while a search uses threads of its own here."""
    from concurrent.futures import BrokenExecutor, as_completed

    from wordlekit.strategies.workers import Workers

    start, tallies = match.start, {spec: Tally() for spec in specs}
    searching = [spec for spec in specs if load_strategy(spec).searches]
    is_long = len(start.candidates) >= _ANSWERS_OF_A_LONG_SEARCH and not match.limits.seconds
    if searching and is_long and not (opening or shipped_ranking(start)):
        watcher.notice(
            "The optimal strategy must first find the best opener for these words and rules, "
            "which can take long. `opener` or `seconds` shortens that."
        )
    batches = [
        it for spec in specs if spec not in searching for it in _batches(match, spec, opening)
    ]
    batches += [Batch(spec, opening, start.lexicon.weight_of) for spec in searching]
    # A class may not survive pickling.
    movable = [spec for spec in specs if isinstance(spec, str) and spec not in searching]
    parallel = movable and processes > 1 and len(start.candidates) >= _FEWEST_ANSWERS_FOR_WORKERS
    steps = StepWatcher(watcher, len(start.candidates) * len(specs))
    away: dict[Future[Tally], Batch] = {}
    try:
        with Workers(processes, match) if parallel else contextlib.nullcontext() as workers:
            for batch in batches:
                if workers and batch.spec in movable:
                    away[workers.submit(play_batch, batch)] = batch
                else:
                    steps.step = len(batch.answers)
                    tallies[batch.spec].add(play_batch(match, batch, steps))
                    steps.advance()
            for future in as_completed(away):
                steps.step = len(away[future].answers)
                tallies[away[future].spec].add(future.result())
                steps.advance()
    except BrokenExecutor as error:
        raise StrategyError(
            "A process died while it played: a strategy ended it, or memory ran out. "
            "Try one strategy at a time, with `threads` 1."
        ) from error
    return list(tallies.values())


def _batches(match: Match, spec: StrategySpec, opening: tuple[str, ...]) -> Iterator[Batch]:
    strategy, weights = load_strategy(spec, match.seed, match.limits), match.start.lexicon.weight_of
    groups: Iterable[list[str]] = ([answer] for answer in weights)
    if strategy.deterministic:
        # Answers with the same first row stay together, so that no choice is made twice.
        opening = opening or (strategy.choose(match.start_for(spec)),)
        groups = partition(opening[0], weights).values()
    answers: dict[str, int] = {}
    for group in groups:
        answers |= {answer: weights[answer] for answer in group}
        if len(answers) >= _GAMES_IN_A_BATCH:
            yield Batch(spec, opening, answers)
            answers = {}
    if answers:
        yield Batch(spec, opening, answers)
