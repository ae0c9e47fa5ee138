"""Advice as `suggest` and `solve` show it."""

from collections.abc import Iterator, Sequence

import click

from wordlekit.advice.assistant import Advice, Suggestion
from wordlekit.cli.screen import Screen
from wordlekit.strategies.registry import OPTIMAL
from wordlekit.support.wording import counted

FEW_WORDS = 36
"""So many words are listed unasked."""

top_option = click.option(
    "--top",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many guesses to list.  [default: up to 5]",
)


def words_left(words: Sequence[str]) -> str:
    """Their number, and the words themselves once they are few."""
    count = f"{counted(len(words), 'word')} left"
    return f"{count}: {' '.join(words)}" if 0 < len(words) <= FEW_WORDS else f"{count}."


def show_guesses(screen: Screen, advice: Advice) -> None:
    """A line for each guess. A column that would say nothing is left out."""
    guesses, count = advice.guesses, len(advice.position.candidates)
    columns = {"guess": [guess.word for guess in guesses]}
    if any(guess.total is not None for guess in guesses):
        columns["mean"] = [_figure(guess.mean, ".4f") for guess in guesses]
        columns["total"] = [_figure(guess.total) for guess in guesses]
        columns["worst"] = [_figure(guess.worst) for guess in guesses]
    if any(guess.wins not in (None, count) for guess in guesses):
        columns["wins"] = [f"{_figure(guess.wins)} of {count:,}" for guess in guesses]
    columns[""] = [_remark(guess, advice) for guess in guesses]
    screen.show_columns(columns, left=("guess", ""))


def caveats(advice: Advice) -> Iterator[str]:
    """Where the advice comes from, and whatever keeps it from being a proven, certain win."""
    if advice.shipped:
        yield "These openers come from the proven ranking that ships with this word list."
    if not advice.guesses:
        return
    if advice.guaranteed is False:
        turns = counted(advice.position.turns_left or 0, "guess")
        aim = " These guesses win the most answers." * advice.proven
        yield f"No play is sure to win with {turns} left.{aim}"
    if advice.fell_back:
        outcome = f"before the search had a guess, so {advice.strategy} chose"
    elif advice.strategy == OPTIMAL:
        outcome = "before a proof, so these are the best found"
    else:
        yield f"These are the choices and the results of {advice.strategy}, not the proven best."
        outcome = "before every guess was played out"
    if advice.time_limit is not None:
        yield f"The {advice.time_limit:g} s ran out {outcome}. Allow more with --time-limit."


def _figure(value: float | None, form: str = ",") -> str:
    return "-" if value is None else format(value, form)


def _remark(guess: Suggestion, advice: Advice) -> str:
    remarks = [guess.reason] if guess.reason else []
    if guess.can_win and "can win" not in guess.reason:
        remarks.append("can win")
    if advice.fell_back:
        remarks.append(f"by {advice.strategy}")
    elif advice.strategy == OPTIMAL and not advice.proven:
        remarks.append("best found" if guess.exact else "best found, figures may improve")
    return ", ".join(remarks)
