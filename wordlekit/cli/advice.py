"""Advice as `suggest` and `solve` show it."""

import sys
from collections.abc import Sequence

import click

from wordlekit.advice.assistant import Advice
from wordlekit.cli.output import is_terminal, notice
from wordlekit.cli.screen import Screen
from wordlekit.game.position import Position
from wordlekit.search import RankedGuess, Source
from wordlekit.support.wording import as_chance, counted, some_of
from wordlekit.words.built_in import BUILT_IN
from wordlekit.words.lexicon import Lexicon

FEW_WORDS = 36
"""So many words are listed unasked."""
_LIKELIEST, _OTHERS_NAMED = 12, 5

top_option = click.option(
    "--top",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many guesses to list.  [default: up to 5]",
)


def describe_left(position: Position) -> str:
    """How many words are left, with the words once they are few, or the likeliest of them."""
    words = position.candidates
    text = f"{counted(len(words), 'word')} left"
    if position.weighted and len(words) > 1 and position.turns_used:
        chances = [f"{word} {as_chance(chance)}" for word, chance in position.chances.items()]
        return f"{text}: {some_of(chances, _LIKELIEST, ', ')}"
    if not 0 < len(words) <= FEW_WORDS:
        return f"{text}."
    text += f": {' '.join(words)}"
    if len(words) == 1 and position.lexicon.name in BUILT_IN and (others := position.other_fitting):
        fit = counted(len(others), "other allowed word fits", "other allowed words fit")
        text += f"\n{fit} too: {some_of(others, _OTHERS_NAMED)}"
    return text


def mention_current(lexicon: Lexicon) -> None:
    """Tell a person who plays on one of the old lists that there is one for today."""
    if lexicon.name in BUILT_IN and not lexicon.weights and is_terminal(sys.stdout):
        notice("For the newspaper's puzzle of today, add --list current.")


def show_guesses(screen: Screen, advice: Advice, guesses: Sequence[RankedGuess] = ()) -> None:
    """A line for each of the advice's guesses, or of others. An empty column is left out."""
    guesses, position = guesses or advice.guesses, advice.position
    columns = {"guess": [guess.word for guess in guesses]}
    if any(guess.total is not None for guess in guesses):
        columns["mean"] = [_figure(guess.mean, ".4f") for guess in guesses]
        columns["total"] = [_figure(guess.total) for guess in guesses]
        columns["worst"] = [_figure(guess.worst) for guess in guesses]
    if any(guess.win_chance not in (None, 1) for guess in guesses):
        count = len(position.candidates)
        columns["wins"] = [
            as_chance(it.win_chance)
            if position.weighted and it.win_chance
            else f"{_figure(it.wins)} of {count:,}"
            for it in guesses
        ]
    columns[""] = [_remark(guess, advice) for guess in guesses]
    screen.show_columns(columns, left=("guess", ""))


def caveats(advice: Advice) -> list[str]:
    """Where the advice comes from, and whatever keeps it from being a proven, certain win."""
    is_shipped = advice.ranking.source is Source.SHIPPED and advice.optimal
    source = ["These openers come from the proven ranking that ships with this word list."]
    return [*source * is_shipped, *advice.caveats()]


def _figure(value: float | None, form: str = ",") -> str:
    return "-" if value is None else format(value, form)


def _remark(guess: RankedGuess, advice: Advice) -> str:
    position, source = advice.position, advice.ranking.source
    remarks = [guess.reason] if guess.reason else []
    if guess.can_win and "can win" not in guess.reason:
        chance = position.weights[guess.word] / position.weight
        remarks.append(f"can win ({as_chance(chance)})" if position.weighted else "can win")
    if source is Source.ENTROPY:
        remarks.append(f"by {advice.strategy}")
    elif source is Source.SEARCH and not guess.exact:
        remarks.append("best found, figures may improve")
    elif source is Source.SEARCH and not advice.optimal:
        remarks.append("best found")
    return ", ".join(remarks)
