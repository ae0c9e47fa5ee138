"""Turns a player's position into the best next guesses."""

import math
import time
from dataclasses import dataclass, replace

from wordlekit.game.position import Position
from wordlekit.search.analysis import Analysis
from wordlekit.search.limits import Limits
from wordlekit.search.results import RankedGuess
from wordlekit.strategies import StrategySpec, best_choices, load_strategy, strategy_name
from wordlekit.strategies.playing import Player
from wordlekit.strategies.registry import OPTIMAL
from wordlekit.support.watcher import SILENT, Watcher

ADVICE_SECONDS = 5.0
"""How long a player is kept waiting, unless the limits say otherwise."""
_USUAL_TOP = 5
_FALLBACK = "entropy"
_MOST_SAMPLED = 1000


@dataclass(frozen=True)
class Suggestion:
    """A guess, and what it comes to over the candidates if the advice is followed to the end.

    `total` counts this guess and all later ones, and `wins` the candidates found in time.
    A figure that is not known is None. `exact` says that no play after this guess does better.
    """

    word: str
    can_win: bool
    total: int | None = None
    mean: float | None = None
    worst: int | None = None
    wins: int | None = None
    exact: bool = False
    reason: str = ""


@dataclass(frozen=True)
class Advice:
    """The guesses, best first. There are none once the game is over or no word fits."""

    position: Position
    strategy: str
    guesses: tuple[Suggestion, ...] = ()
    proven: bool = False
    """No guess does better than these."""
    guaranteed: bool | None = None
    """Whether some play is sure to win in the turns left, if that is known."""
    shipped: bool = False
    """The guesses come from the ranking of openers that ships with the word list."""
    time_limit: float | None = None
    """The seconds that ran out, if they did."""
    fell_back: bool = False
    """The search had no guess by then, so `strategy` names the heuristic that chose."""


def advise(
    position: Position,
    top: int | None = None,
    strategy: StrategySpec = OPTIMAL,
    seed: int = 0,
    limits: Limits | None = None,
    watcher: Watcher = SILENT,
) -> Advice:
    """Up to `top` next guesses. Where no play is sure to win, those that win most often.

    Without `top` there are up to five, and just the candidates once they are down to two.
    """
    limits = with_time_limit(limits, ADVICE_SECONDS)
    if position.won:
        return Advice(position, strategy_name(strategy), guaranteed=True)
    if not position.candidates or position.turns_left == 0:
        return Advice(position, strategy_name(strategy), guaranteed=False)
    if top is None:
        top = len(position.candidates) if len(position.candidates) <= 2 else _USUAL_TOP
    if strategy == OPTIMAL:
        return _by_search(position, top, limits, watcher)
    return _by_strategy(position, top, strategy, seed, limits)


def with_time_limit(limits: Limits | None, seconds: float) -> Limits:
    """`limits`, with `seconds` where they set no time limit of their own."""
    limits = limits or Limits()
    return replace(limits, seconds=limits.seconds or seconds)


def _by_search(position: Position, top: int, limits: Limits, watcher: Watcher) -> Advice:
    analysis = Analysis(position, limits, watcher)
    ranking = analysis.best_guesses(top)
    guaranteed = True if ranking.guesses else False if ranking.proven else None
    if guaranteed is False:
        ranking = analysis.most_wins(top)
    guesses = tuple(_suggestion(position, guess) for guess in ranking.guesses)
    return Advice(
        position,
        OPTIMAL if guesses else _FALLBACK,
        guesses or _by_quick_entropy(position, top),
        proven=ranking.proven,
        guaranteed=guaranteed,
        shipped=bool(analysis.shipped),
        time_limit=None if ranking.proven else limits.seconds,
        fell_back=not guesses,
    )


def _by_quick_entropy(position: Position, top: int) -> tuple[Suggestion, ...]:
    """For when the time is up already, so a long list of candidates is only sampled."""
    step = math.ceil(len(position.candidates) / _MOST_SAMPLED)
    sample = replace(position, candidates=position.candidates[::step])
    choices = best_choices(load_strategy(_FALLBACK), sample, top)
    return tuple(Suggestion(it.word, it.word in position.candidates) for it in choices)


def _by_strategy(
    position: Position, top: int, spec: StrategySpec, seed: int, limits: Limits
) -> Advice:
    choices = best_choices(load_strategy(spec, seed, limits), position, top)
    deadline = time.monotonic() + (limits.seconds or 0)
    guesses = []
    for word, reason, _ in choices:
        player = Player(spec, position, [word], seed, limits)
        figures = _play_out(player, word, position, deadline)
        guesses.append(_suggestion(position, figures, reason))
    return Advice(
        position,
        strategy_name(spec),
        tuple(guesses),
        guaranteed=any(guess.wins == len(position.candidates) for guess in guesses) or None,
        time_limit=limits.seconds if any(guess.total is None for guess in guesses) else None,
    )


def _play_out(player: Player, word: str, position: Position, deadline: float) -> RankedGuess:
    """The figures of a game for each candidate, or none if the time runs out first."""
    lengths = []
    for answer in position.candidates:
        if time.monotonic() > deadline:
            return RankedGuess(word, total=None, worst=None, wins=None, exact=False)
        lengths.append(player.play(answer).length)
    turns = position.turns_left
    wins = sum(turns is None or length <= turns for length in lengths)
    return RankedGuess(word, sum(lengths), max(lengths), wins, exact=False)


def _suggestion(position: Position, guess: RankedGuess, reason: str = "") -> Suggestion:
    mean = None if guess.total is None else guess.total / len(position.candidates)
    can_win = guess.word in position.candidates
    return Suggestion(
        guess.word, can_win, guess.total, mean, guess.worst, guess.wins, guess.exact, reason
    )
