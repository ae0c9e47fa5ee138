"""The options that choose the words of a game."""

from typing import Any

import click

from wordlekit.cli.options import WORD_FILE, option_group
from wordlekit.cli.output import notice
from wordlekit.words.letters import WORD_LENGTHS, Spelling
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.loading import BUILT_IN, DEFAULT_LIST, load_lexicon


def _lexicon(language: str | None, fold_accents: bool, **choices: Any) -> Lexicon:
    lexicon = load_lexicon(spelling=Spelling(language, fold_accents), **choices)
    for message in lexicon.notices:
        notice(message)
    return lexicon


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
