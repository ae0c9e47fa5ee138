"""File names that say how a tree differs from the default one, whatever its words hold."""

import hashlib
import json
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import replace

from wordlekit.formats.jsontree import to_json
from wordlekit.game.rules import Mode, Objective, Rules
from wordlekit.trees.tree import Standing, Tree
from wordlekit.words.loading import BUILT_IN, DEFAULT_LIST

_LONGEST_STEM = 150
"""In bytes. File systems allow 255, and a format adds its own tags."""


def file_stem(tree: Tree) -> str:
    """Such as `salet`, `salet-hard`, `tarse-nyt`, `salet-BBBGY` or `salet-entropy`."""
    tags = [part for row in tree.after for part in row] or [tree.opener]
    if tree.fixed_guesses:
        tags += ["then", *tree.fixed_guesses]
    tags += [*_word_tags(tree), *_rule_tags(tree)]
    escaped = [_escaped(tag) for tag in tags]
    if not tree.optimal:
        escaped.append(_strategy_tag(tree))
    return _shortened("-".join(escaped))


def distinct_stem(tree: Tree) -> str:
    """A longer stem, for a tree whose plain one a different tree has taken."""
    tag = _escaped(tree.opener) if tree.optimal else _fingerprint(to_json(tree))
    return _shortened(f"{file_stem(tree)}-{tag}")


def may_share_stem(tree: Tree) -> bool:
    """Whether a different tree can have the same plain stem.

    The stem leaves out the guess that follows `after`, a random seed and a time limit.
    """
    return bool(tree.after) or not tree.optimal


def _word_tags(tree: Tree) -> Iterator[str]:
    words = tree.words
    if words.name not in BUILT_IN:
        yield from ("custom", words.digest.removeprefix("sha256:")[:8])
        if words.weighted:
            yield from ("weights", _fingerprint(json.dumps(tree.root.weights, sort_keys=True)))
    elif words.name != DEFAULT_LIST:
        yield words.name
        if (end := words.history) and not end.shipped:
            yield "nohistory" if end.last_puzzle is None else str(end.last_puzzle)
    if words.familiar:
        yield "familiar"
    if words.no_repeats:
        yield "norepeats"


def _rule_tags(tree: Tree) -> Iterator[str]:
    rules = tree.rules
    if rules.mode is not Mode.NORMAL:
        yield rules.mode
    if rules.max_guesses != Rules.max_guesses:
        yield "nocap" if rules.max_guesses is None else f"max{rules.max_guesses}"
    if rules.candidates_only:
        yield "candidates"
    usual = replace(rules, loss_cost=None).with_default_loss_cost(tree.words.loss_cost)
    if rules.loss_cost and rules.loss_cost != usual.loss_cost:
        yield f"loss{rules.loss_cost}"
    if rules.objective is not Objective.TOTAL:
        yield rules.objective


def _strategy_tag(tree: Tree) -> str:
    if tree.strategy is None or tree.standing is not Standing.HEURISTIC:
        return "unproven"
    name = tree.strategy.rpartition(":")[2]  # The class of `file.py:Class`.
    return "-".join(map(_escaped, name.replace("-", " ").split())) or "unproven"


def _escaped(text: str) -> str:
    """Letters and digits stay. Anything else, such as `/` or `.`, becomes `_` and its code."""
    return "".join(sign if _is_safe(sign) else f"_{ord(sign):x}" for sign in text)


def _is_safe(sign: str) -> bool:
    is_storable = sign.encode(sys.getfilesystemencoding(), "ignore")
    return bool(is_storable) and unicodedata.category(sign)[0] in "LMN"


def _shortened(stem: str) -> str:
    if len(stem.encode()) <= _LONGEST_STEM:
        return stem
    return f"{stem.encode()[: _LONGEST_STEM - 9].decode(errors='ignore')}-{_fingerprint(stem)}"


def _fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]
