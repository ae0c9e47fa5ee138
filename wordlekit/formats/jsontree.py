"""Writes the JSON tree file, which docs/tree-format.md defines."""

import json
from collections.abc import Iterator

from wordlekit.formats.stored import check_depth_to_write
from wordlekit.game.rules import Objective
from wordlekit.trees.tree import Node, Tree, WordSource

FORMAT = "wordlekit-tree"
VERSION = 2
"""The newest version."""
ODDS = ("weight", "wins", "win_chance", "lose_chance")
"""The stats that version 2 adds. `Tree` and the commands' JSON have them under the same names."""


def version_of(tree: Tree) -> int:
    """The oldest version that can hold the tree, so that the most programs can read it."""
    rules = tree.rules
    is_plain = rules.objective is Objective.TOTAL and not (rules.loss_cost or tree.words.weighted)
    return 1 if is_plain and len(tree.opening) <= 2 else 2


def to_json(tree: Tree) -> str:
    """The file's text, with one guess a line, so that a diff shows which guesses changed."""
    check_depth_to_write(tree)
    header = {
        "format": FORMAT,
        "version": version_of(tree),
        "rules": _rules_of(tree),
        "words": _words_of(tree.words),
        "stats": figures_of(tree) | _proof_of(tree),
    }
    lines = [f' "{key}": {_dump(value)},' for key, value in header.items()]
    lines += _node_lines("root", tree.root, " ", "", tree.words.weighted)
    return "\n".join(["{", *lines, "}\n"])


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _if_set(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}


def _rules_of(tree: Tree) -> dict[str, object]:
    rules = tree.rules
    common = {"mode": rules.mode, "max_guesses": rules.max_guesses} | _if_set(
        candidates_only=rules.candidates_only, after=[str(row) for row in tree.after]
    )
    if version_of(tree) == 1:
        return common | _if_set(second_guess=tree.second_guess)
    optional = _if_set(loss_cost=rules.loss_cost, fixed_guesses=tree.fixed_guesses)
    return common | {"objective": rules.objective} | optional


def _words_of(words: WordSource) -> dict[str, object]:
    sizes = {"answers": words.answers, "guesses": words.guesses}
    return {"list": words.name, **sizes, "digest": words.digest} | _if_set(
        no_repeats=words.no_repeats,
        language=words.spelling.language,
        fold_accents=words.spelling.fold_accents,
        letters=words.spelling.letters,
        familiar=words.familiar,
        weighted=words.weighted,
        history=words.history and words.history._asdict(),
        loss_cost=words.loss_cost,
    )


def figures_of(tree: Tree) -> dict[str, object]:
    """The stats that follow from the nodes."""
    figures = {
        "total": tree.total,
        "mean": round(tree.mean, 4),
        "worst": tree.worst,
        "distribution": {str(guesses): count for guesses, count in tree.distribution.items()},
    } | _if_set(past_cap=tree.past_cap)
    return figures if version_of(tree) == 1 else figures | odds_of(tree)


def odds_of(tree: Tree) -> dict[str, object]:
    return {key: round(getattr(tree, key), 9) for key in ODDS}


def _proof_of(tree: Tree) -> dict[str, object]:
    unproven = {"strategy": tree.strategy, "lower_bound": tree.lower_bound}
    return {"optimal": tree.optimal} | {k: v for k, v in unproven.items() if v is not None}


def _node_lines(key: str, node: Node, indent: str, comma: str, weighted: bool) -> Iterator[str]:
    values = {"guess": node.guess, "remaining": node.remaining, "wins": node.wins}
    values |= _if_set(weight=weighted and node.wins and node.win_weight, lost=dict(node.lost))
    head = f'{indent}"{key}": {_dump(values).removesuffix("}")}, "children": {{'
    if not node.children:
        yield head + "}}" + comma
        return
    yield head
    for place, (pattern, child) in enumerate(node.children.items(), 1):
        last = place == len(node.children)
        yield from _node_lines(pattern, child, indent + " ", "" if last else ",", weighted)
    yield indent + "}}" + comma
