"""The backtest: strategies play real past puzzles, each day knowing only the days before it."""

from collections.abc import Sequence
from dataclasses import replace

from wordlekit.game.position import Position
from wordlekit.strategies.backtest import bits_of_surprise, days, puzzles_between
from wordlekit.strategies.match import Batch, Match, Tally, labels_of, play_batch
from wordlekit.strategies.registry import StrategySpec, load_strategy
from wordlekit.strategies.scorecard import Comparison
from wordlekit.support.watcher import StepWatcher, Watcher
from wordlekit.words.history.dates import DateOrNumber


def backtest(
    match: Match,
    specs: Sequence[StrategySpec],
    opening: tuple[str, ...],
    first: DateOrNumber,
    last: DateOrNumber | None,
    watcher: Watcher,
) -> Comparison:
    """Each day is one game, which counts at its real length.

    Without an opening, a strategy that has a favourite opener keeps that of the first day.
    """
    lexicon, rules = match.start.lexicon, match.start.rules
    steps = StepWatcher(watcher, len(puzzles_between(lexicon, first, last)) * len(specs))
    # No later run would meet the same weights, so nothing is worth saving.
    match = replace(match, limits=replace(match.limits, cache=False))
    tallies = {spec: Tally(proven=False) for spec in specs}
    openings: dict[StrategySpec, tuple[str, ...]] = {}
    chances = []
    for day in days(lexicon, first, last):
        today = replace(match, start=Position.start(day.lexicon, rules))
        for spec, tally in tallies.items():
            if spec not in openings:
                strategy = load_strategy(spec, match.seed, match.limits, steps)
                chooses = strategy.deterministic and not opening
                openings[spec] = (strategy.choose(today.start_for(spec)),) if chooses else opening
                tally.caveats = tuple(strategy.caveats)
            tally.add(play_batch(today, Batch(spec, openings[spec], {day.answer: 1}), steps))
            steps.advance()
        chances.append(day.chance)
    labelled = zip(labels_of(specs), tallies.values(), strict=True)
    cards = (
        tally.scorecard(label, replace(rules, loss_cost=None), weighted=False)
        for label, tally in labelled
    )
    return Comparison(
        tuple(replace(it, bits=bits_of_surprise(chances)) for it in cards), is_backtest=True
    )
