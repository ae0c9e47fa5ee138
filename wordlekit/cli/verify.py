"""`wordlekit verify`: replay every answer through a stored tree."""

import click

from wordlekit.advice.optimality import beside_optimum
from wordlekit.cli.file_options import proof_option, tree_argument
from wordlekit.cli.flags import with_flags
from wordlekit.cli.options import json_option, limit_options
from wordlekit.cli.output import Status, echo, notice_stand_ins, print_json
from wordlekit.cli.progress import TerminalWatcher
from wordlekit.cli.screen import Screen
from wordlekit.formats.stored import StoredTree
from wordlekit.search import Limits


@click.command()
@click.option(
    "--against-optimal",
    is_flag=True,
    help="Find the best tree for the same opener, and list the branches that lose to it.",
)
@proof_option
@tree_argument
@limit_options
@json_option
def command(
    stored: StoredTree, against_optimal: bool, proof: str | None, limits: Limits, as_json: bool
) -> None:
    """Replay every answer through a tree, and check its figures.

    TREE is wordlekit's JSON, nested JSON, indented text, or comma-separated guesses. The first
    names its own rules and built-in list, and an option that you give replaces them. The exit
    status is 1 if the tree is invalid, or if the proof does not show it to be optimal.

    \b
    Examples:
      wordlekit verify salet.json
      wordlekit verify salet.json --proof salet.proof.json.gz
      wordlekit verify theirs.txt --hard --against-optimal
    """
    result = stored.verify(proof)
    if against_optimal:
        with TerminalWatcher("Searching") as watcher:
            result = beside_optimum(result, limits, watcher)
    if result.position.candidates:
        notice_stand_ins(result.position)
    if as_json:
        print_json(result.to_json())
    else:
        echo(with_flags(result.findings()))
        if result.losses:  # Only a table needs the screen, which is slow to load.
            echo("")
            Screen(stored.lexicon).show(result.loss_table())
    if not result.valid or result.proof_problem:
        raise click.exceptions.Exit(Status.NOTHING_FOUND)
    if against_optimal and not (result.best or result.optimal):
        raise click.exceptions.Exit(Status.UNDECIDED)
