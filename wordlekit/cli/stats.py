"""`wordlekit stats`: how a stored tree plays, and where it struggles."""

import math
from pathlib import Path

import click

from wordlekit.cli.file_options import plot_option, tree_argument
from wordlekit.cli.options import json_option
from wordlekit.cli.output import Status, notice, print_json
from wordlekit.cli.screen import Screen
from wordlekit.formats import captions
from wordlekit.formats.plots import plot_tree
from wordlekit.formats.stats import stats_of
from wordlekit.formats.stored import StoredTree
from wordlekit.support.wording import counted, some_of
from wordlekit.trees.hardest import families, hardest_answers
from wordlekit.trees.replay import InvalidTreeError
from wordlekit.trees.tree import Tree

_LONGEST_BAR = 40
_WORDS_NAMED = 5


@click.command("stats", short_help="Show a tree's distribution and its hardest answers.")
@click.option(
    "--top",
    type=click.IntRange(min=1),
    default=10,
    show_default=True,
    metavar="N",
    help="How many answers and families to list.",
)
@plot_option
@tree_argument
@json_option
def command(
    stored: StoredTree,
    top: int,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Show a tree's distribution, its hardest answers, and the families that cause them.

    TREE is any file that export reads. With --json, every game is listed too.

    \b
    Examples:
      wordlekit stats salet.json
      wordlekit stats salet.json --plot salet.png
    """
    try:
        tree = stored.tree_to_draw()
    except InvalidTreeError as error:
        notice(f"The tree is invalid. {error}")
        if as_json:
            print_json({"games": []})
        raise click.exceptions.Exit(Status.NOTHING_FOUND) from None
    if plot:
        plot_tree(tree, plot, notice)
    if as_json:
        print_json(stats_of(tree))
        return
    screen = Screen(stored.lexicon)
    screen.say(captions.title(tree))
    screen.say(f"{captions.describe_figures(tree)}\n")
    _show_distribution(screen, tree)
    _show_hardest(screen, tree, top)
    _show_families(screen, tree, top)


def _show_distribution(screen: Screen, tree: Tree) -> None:
    labels = list(map(str, tree.distribution))
    counts, shares = list(tree.distribution.values()), list(tree.chances.values())
    if tree.given_up:
        labels.append("lost")
        counts.append(tree.given_up)
        shares.append(tree.root.lost_weight / tree.weight)
    block = "█" if screen.can_show("█") else "#"
    columns = {
        "guesses": labels,
        "answers": [f"{count:,}" for count in counts],
        "chance" if tree.words.weighted else "share": list(map(captions.percent, shares)),
        "": [block * math.ceil(_LONGEST_BAR * share / max(shares)) for share in shares],
    }
    screen.show_columns(columns, left=[""])


def _show_hardest(screen: Screen, tree: Tree, top: int) -> None:
    if not (hardest := hardest_answers(tree)):
        return
    games, count = hardest[:top], len(hardest)
    screen.say(f"\nThe hardest answers{f' ({top:,} of {count:,})' if count > top else ''}:")
    columns = {
        "answer": [game.answer for game in games],
        "guesses": [str(it.length) if it.answer == it.guesses[-1] else "lost" for it in games],
    }
    if tree.words.weighted:
        columns["chance"] = [captions.percent(game.chance) for game in games]
    columns["played"] = [" ".join(game.guesses) for game in games]
    screen.show_columns(columns, left=["answer", "played"])


def _show_families(screen: Screen, tree: Tree, top: int) -> None:
    if not (found := families(tree)[:top]):
        return
    screen.say("\nFamilies of answers that differ in one letter:")
    columns = {
        "family": [family.template for family in found],
        "size": [counted(len(family.words), "word") for family in found],
        "hardest": [some_of(family.hard, _WORDS_NAMED) for family in found],
    }
    screen.show_columns(columns, left=["family", "hardest"])
