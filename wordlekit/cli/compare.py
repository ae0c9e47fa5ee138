"""`wordlekit compare`: every answer with each strategy."""

from pathlib import Path

import click

from wordlekit.cli.options import json_option, limit_options, rule_options
from wordlekit.cli.output import notice, print_json
from wordlekit.cli.progress import TerminalWatcher
from wordlekit.cli.scorecards import as_csv, as_record, show_scorecards
from wordlekit.cli.strategy_option import seed_option, strategies_option
from wordlekit.cli.word_options import word_options
from wordlekit.game.position import Position
from wordlekit.game.rules import Rules
from wordlekit.search.limits import Limits, core_count
from wordlekit.search.shipped import best_opener
from wordlekit.strategies.compare import Pool, compare_strategies
from wordlekit.strategies.registry import OPTIMAL, STRATEGIES
from wordlekit.support.files import write_atomically
from wordlekit.words.lexicon import Lexicon

_ANSWERS_OF_A_LONG_SEARCH = 1000


@click.command("compare")
@strategies_option
@click.option(
    "--opener",
    metavar="WORD",
    help="First guess for all strategies; WORD,WORD fixes two.  [default: each picks its own]",
)
@click.option(
    "--pool",
    type=click.Choice(["answers", "guesses"]),
    default="answers",
    show_default=True,
    help="The words that the heuristics take for possible answers.",
)
@seed_option
@click.option(
    "--csv",
    "csv_file",
    type=click.Path(dir_okay=False, allow_dash=True),
    metavar="FILE",
    help="Also write the results as CSV; - prints only that.",
)
@json_option
@word_options
@rule_options
@limit_options
def command(
    strategies: tuple[str, ...],
    opener: str | None,
    pool: Pool,
    seed: int,
    csv_file: str | None,
    as_json: bool,
    lexicon: Lexicon,
    rules: Rules,
    limits: Limits,
) -> None:
    """Play every answer with each strategy, and compare the results.

    A game runs past the cap until the answer is found, and counts in full; "won" is the share
    of games that end within the cap. "gap" is the total less the proven optimum. --threads is
    also the number of processes that play, and does not change the results.

    \b
    Examples:
      wordlekit compare
      wordlekit compare --strategy entropy --strategy optimal --opener salet
      wordlekit compare --strategy mine.py:Mine --hard --csv mine.csv
    """

    if as_json and csv_file == "-":
        raise click.UsageError("--json and --csv - both print the results. Give --csv a file.")
    strategies = strategies or tuple(STRATEGIES)
    if OPTIMAL in strategies and not opener and not limits.seconds:
        _warn_of_a_long_search(Position.start(lexicon, rules))
    with TerminalWatcher("Playing") as watcher:
        cards = compare_strategies(
            strategies,
            lexicon,
            rules,
            opener=opener or (),
            pool=pool,
            seed=seed,
            processes=limits.threads or core_count(),
            limits=limits,
            watcher=watcher,
        )
    if as_json:
        print_json([as_record(card) for card in cards])
    elif csv_file == "-":
        click.echo(as_csv(cards), nl=False)
    else:
        show_scorecards(cards, lexicon, rules)
    if csv_file and csv_file != "-":
        write_atomically(Path(csv_file), as_csv(cards).encode())
        notice(f"Wrote {csv_file}.")


def _warn_of_a_long_search(start: Position) -> None:
    if len(start.candidates) >= _ANSWERS_OF_A_LONG_SEARCH and not best_opener(start):
        notice(
            "The optimal strategy must first find the best opener for these words and rules, "
            "which can take long. --opener or --time-limit shortens that."
        )
