"""`wordlekit export`: write a stored tree in other formats."""

from dataclasses import replace

import click

from wordlekit.cli.exporting import Destination, export_options
from wordlekit.cli.options import json_option
from wordlekit.cli.output import Status, notice, print_json
from wordlekit.cli.treefile import (
    WORD_FILE_OPTIONS,
    after_option,
    chosen_branch,
    given,
    tree_file_options,
)
from wordlekit.formats.reading import with_words
from wordlekit.formats.stored import StoredTree
from wordlekit.replay import check_alone
from wordlekit.rules import Rules
from wordlekit.tree import Tree, WordSource
from wordlekit.words import Lexicon

_LIST_OPTIONS = ("name", "no_repeats", *WORD_FILE_OPTIONS)


@click.command()
@export_options
@after_option
@tree_file_options
@json_option
def command(
    stored: StoredTree,
    destination: Destination,
    rows: tuple[str, ...],
    lexicon: Lexicon,
    rules: Rules,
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
    tree = stored.tree if stored.states_game else _with_rules(stored.tree, rules)
    if stored.states_game and (rules != tree.rules or given(*_LIST_OPTIONS)):
        notice("A JSON tree keeps its own words and rules, whatever the options say.")
    if problem := stored.first_problem(check_alone(tree)):
        notice(f"The tree is invalid, so nothing was written. {problem}")
        if as_json:
            print_json({"files": []})
        raise click.exceptions.Exit(Status.NOTHING_FOUND)

    tree = chosen_branch(tree, rows)
    if not stored.states_game:
        tree = with_words(tree, lexicon)
        if tree.words != WordSource.of(lexicon):
            notice("The tree does not match the word list, so its own words serve as the list.")
    files = [str(path) for path in destination.write(tree)]
    if as_json:
        print_json({"files": files})
    else:
        click.echo("\n".join(files))


def _with_rules(tree: Tree, rules: Rules) -> Tree:
    """The default cap gives way to a deeper tree. One that the user typed does not."""
    if rules.max_guesses and tree.worst > rules.max_guesses and not given("max_guesses"):
        notice(f"The tree takes up to {tree.worst} guesses, so it is written without a cap.")
        rules = replace(rules, max_guesses=None)
    return replace(tree, rules=rules)
