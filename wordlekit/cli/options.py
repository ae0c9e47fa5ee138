"""Options that several commands share. Each group hands the command one finished value."""

import functools
import math
from collections.abc import Callable
from typing import Any, TypeAlias

import click

from wordlekit.cli.output import notice
from wordlekit.game.rules import Mode, Rules
from wordlekit.search.limits import Limits
from wordlekit.words.letters import WORD_LENGTHS, Spelling
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.loading import BUILT_IN, DEFAULT_LIST, load_lexicon

Callback: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[Callback], Callback]


def option_group(parameter: str, build: Callback, **options: Decorator) -> Decorator:
    """Add `options` to a command, and pass it `build`'s result for them as `parameter`.

    Each option is keyed by the name under which click passes its value.
    """

    def decorate(command: Callback) -> Callback:
        @functools.wraps(command)
        def run(**values: Any) -> Any:
            built = build(**{name: values.pop(name) for name in options})
            return command(**values, **{parameter: built})

        decorated: Callback = run
        for option in reversed(options.values()):
            decorated = option(decorated)
        return decorated

    return decorate


def _lexicon(language: str | None, fold_accents: bool, **choices: Any) -> Lexicon:
    lexicon = load_lexicon(spelling=Spelling(language, fold_accents), **choices)
    for message in lexicon.notices:
        notice(message)
    return lexicon


def _finite(ctx: click.Context, param: click.Parameter, value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise click.BadParameter(f"{value} is not a number of seconds. Give one such as 10 or 0.5.")
    return value


def _rules(hard: bool, ultra: bool, max_guesses: int, candidates_only: bool) -> Rules:
    mode = Mode.ULTRA if ultra else Mode.HARD if hard else Mode.NORMAL
    return Rules(mode, max_guesses or None, candidates_only)


WORD_FILE = click.Path(readable=False, allow_dash=True)
"""Lets a shell complete the name, and leaves all checks to the reader."""

absent_option = click.option(
    "--absent",
    multiple=True,
    metavar="LETTERS",
    callback=lambda ctx, param, given: " ".join(given),
    help="Letters that the word lacks, or has no more often than a template shows.",
)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")

word_options = option_group(
    "lexicon",
    _lexicon,
    name=click.option(
        "--list",
        "name",
        type=click.Choice(list(BUILT_IN)),
        help=f"Built-in word list.  [default: {DEFAULT_LIST}]",
    ),
    answers=click.option("--answers", type=WORD_FILE, metavar="FILE", help="Your own answers."),
    guesses=click.option(
        "--guesses", type=WORD_FILE, metavar="FILE", help="Your own allowed guesses."
    ),
    exclude=click.option(
        "--exclude", type=WORD_FILE, metavar="FILE", help="Answers to drop, such as past ones."
    ),
    no_repeats=click.option(
        "--no-repeats", is_flag=True, help="Drop words with a repeated letter from both lists."
    ),
    length=click.option(
        "--length",
        type=click.IntRange(WORD_LENGTHS[0], WORD_LENGTHS[-1]),
        metavar="N",
        help="Take the words of N letters from your files.",
    ),
    language=click.option(
        "--language", metavar="CODE", help="Spelling rules, such as tr for the Turkish i."
    ),
    fold_accents=click.option("--fold-accents", is_flag=True, help="Read é as e, and so on."),
    encoding=click.option(
        "--encoding", metavar="NAME", help="Encoding of your files, such as cp1251."
    ),
)

rule_options = option_group(
    "rules",
    _rules,
    hard=click.option("--hard", is_flag=True, help="Keep greens in place and reuse yellows."),
    ultra=click.option("--ultra", is_flag=True, help="Allow only guesses that fit every clue."),
    max_guesses=click.option(
        "--max-guesses",
        type=click.IntRange(min=0),
        metavar="N",
        default=Rules.max_guesses,
        show_default=True,
        help="Most guesses in a game; 0 lifts the cap.",
    ),
    candidates_only=click.option(
        "--candidates-only", is_flag=True, help="Guess only answers that are still possible."
    ),
)

limit_options = option_group(
    "limits",
    Limits,
    seconds=click.option(
        "--time-limit",
        "seconds",
        type=click.FloatRange(min=0, min_open=True),
        callback=_finite,
        metavar="SECONDS",
        help="Stop searching then, and give the best found so far.",
    ),
    table_mb=click.option(
        "--memory",
        "table_mb",
        type=click.IntRange(min=1),
        metavar="MB",
        help="Size of the search's table of known positions.",
    ),
    threads=click.option(
        "--threads",
        type=click.IntRange(1, 1024),
        metavar="N",
        help="Threads to search with.  [default: all cores]",
    ),
    cache=click.option(
        "--cache/--no-cache", default=True, help="Read and write saved results, or do neither."
    ),
)
