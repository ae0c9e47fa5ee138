"""`wordlekit export`: write a stored tree in other formats."""

import click

from wordlekit.cli.destination import Destination, export_options
from wordlekit.cli.options import json_option
from wordlekit.cli.output import Status, notice, print_json
from wordlekit.cli.tree_argument import after_option, tree_file_options
from wordlekit.formats.judging import tree_to_draw
from wordlekit.formats.setting import Setting
from wordlekit.formats.stored import InvalidTreeError, StoredTree


@click.command()
@export_options
@after_option
@tree_file_options
@json_option
def command(
    stored: StoredTree,
    destination: Destination,
    rows: tuple[str, ...],
    setting: Setting,
    as_json: bool,
) -> None:
    """Write a stored tree in other formats, without searching.

    TREE is wordlekit's JSON, indented text, or comma-separated guesses. JSON names its own words
    and rules; for the other two, the options do.

    \b
    Examples:
      wordlekit export salet.json -o out --format pdf --depth 2
      wordlekit export salet.json -o out --format svg --after salet:BBBGY
    """
    try:
        files = list(map(str, destination.write(tree_to_draw(stored, setting, rows, notice))))
    except InvalidTreeError as error:
        notice(f"The tree is invalid, so nothing was written. {error}")
        files = []
    if as_json:
        print_json({"files": files})
    elif files:
        click.echo("\n".join(files))
    if not files:
        raise click.exceptions.Exit(Status.NOTHING_FOUND)
