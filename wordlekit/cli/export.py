"""`wordlekit export`: write a stored tree in other formats."""

import click

from wordlekit.cli.destination import Destination, export_options
from wordlekit.cli.options import json_option
from wordlekit.cli.output import Status, echo, notice, print_json
from wordlekit.cli.tree_argument import after_option, proof_option, tree_file_options
from wordlekit.formats.judging import proven_tree, tree_to_draw
from wordlekit.formats.setting import Setting
from wordlekit.formats.stored import InvalidTreeError, StoredTree
from wordlekit.trees.proof import ProofError


@click.command()
@export_options
@proof_option
@after_option
@tree_file_options
@json_option
def command(
    stored: StoredTree,
    destination: Destination,
    proof: str | None,
    rows: tuple[str, ...],
    setting: Setting,
    as_json: bool,
) -> None:
    """Write a stored tree in other formats, without searching.

    TREE is wordlekit's JSON, nested JSON, indented text, or comma-separated guesses. The first
    names its own words and rules; for the others, the options do. Without --proof, the drawings
    say only that the tree is stated to be optimal.

    \b
    Examples:
      wordlekit export salet.json -o out --format pdf --depth 2
      wordlekit export salet.json -o out --format svg --after salet:BBBGY
    """
    if destination.wants_proof:
        raise click.UsageError(
            "A proof takes a search, which export never runs. Use 'wordlekit tree --format proof' "
            "with the tree's opener, words and rules."
        )
    files: list[str] = []
    try:
        if proof is None:
            tree = tree_to_draw(stored, setting, rows, notice)
        else:
            tree = proven_tree(stored, setting, rows, proof, notice)
        files += map(str, destination.write(tree))
    except InvalidTreeError as error:
        notice(f"The tree is invalid, so nothing was written. {error}")
    except ProofError as error:
        notice(f"The tree is not proven optimal, so nothing was written. {error}")
    if as_json:
        print_json({"files": files})
    elif files:
        echo("\n".join(files))
    if not files:
        raise click.exceptions.Exit(Status.NOTHING_FOUND)
