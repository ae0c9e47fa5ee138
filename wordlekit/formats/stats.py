"""All the figures of a tree, as `stats --json` prints them."""

from typing import Any

from wordlekit.formats.jsontree import figures_of, odds_of
from wordlekit.trees.hardest import families, hardest_answers
from wordlekit.trees.tree import Outcome, Tree


def stats_of(tree: Tree) -> dict[str, Any]:
    return {
        "opener": tree.opener,
        "answers": tree.root.remaining,
        **figures_of(tree),
        **odds_of(tree),
        "chances": {str(length): round(share, 9) for length, share in tree.chances.items()},
        "hardest": list(map(_record, hardest_answers(tree))),
        "families": [family._asdict() for family in families(tree)],
        "games": list(map(_record, tree.games)),
    }


def _record(game: Outcome) -> dict[str, Any]:
    return game._asdict() | {"chance": round(game.chance, 9)}
