"""`wordlekit export`: write a stored tree in other formats."""

from dataclasses import replace

import click

from wordlekit.cli.destination import Destination, export_options
from wordlekit.cli.options import json_option
from wordlekit.cli.output import Status, notice, print_json
from wordlekit.cli.tree_argument import (
    LIST_OPTIONS,
    after_option,
    chosen_branch,
    given,
    tree_file_options,
)
from wordlekit.formats.reading import with_words
from wordlekit.formats.stored import StoredTree
from wordlekit.game.rules import Rules
from wordlekit.support.wording import counted
from wordlekit.trees.replay import check_alone, check_tree, position_of
from wordlekit.trees.tree import Tree, WordSource
from wordlekit.words.lexicon import Lexicon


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
    tree = stored.tree
    if not stored.states_game:
        tree = _with_rules(tree, rules)
    elif rules != tree.rules or given(*LIST_OPTIONS):
        notice("A JSON tree keeps its own words and rules, whatever the options say.")
    problem = stored.first_problem(check_alone(tree))
    if not problem:
        tree = chosen_branch(tree, rows)
        if not stored.states_game:
            tree = with_words(tree, lexicon)
            problem = _fault_of_words(stored, tree, lexicon)

    if problem:
        stored.refuse_if_cut_off()
        notice(f"The tree is invalid, so nothing was written. {problem}")
    files = [] if problem else [str(path) for path in destination.write(tree)]
    if as_json:
        print_json({"files": files})
    elif files:
        click.echo("\n".join(files))
    if problem:
        raise click.exceptions.Exit(Status.NOTHING_FOUND)


def _with_rules(tree: Tree, rules: Rules) -> Tree:
    """The default cap gives way to a deeper tree. One that the user typed does not."""
    if rules.max_guesses and tree.worst > rules.max_guesses and not given("max_guesses"):
        notice(f"The tree takes up to {tree.worst} guesses, so it is written without a cap.")
        rules = replace(rules, max_guesses=None)
    return replace(tree, rules=rules)


def _fault_of_words(stored: StoredTree, tree: Tree, lexicon: Lexicon) -> str | None:
    """The default list gives way to the tree's own words. One that the user named does not."""
    if tree.words == WordSource.of(lexicon):
        return None
    if given(*LIST_OPTIONS):
        return check_tree(tree, position_of(tree, lexicon)).problem
    stored.refuse_if_cut_off()
    notice(
        f"This tree of {counted(tree.root.remaining, 'answer')} does not match the default list, "
        "so its own words serve as its list. To name another, give --list or --answers."
    )
    return None
