"""Reads the nested JSON of Jonathan Olson's solver, bare or as a script's one value.

A node is a `guess` with a `map` from colours, written as digits, to what follows. A word alone is a
guess that wins:

    {"guess": "batch", "map": {"22222": "batch", "02222": "hatch"}}
"""

import regex

from wordlekit.formats.json_fields import Fields, parse_json
from wordlekit.formats.stored import Parts, StoredTree, damaged, excerpt, node_after, without_game
from wordlekit.game.feedback import Clue, is_win
from wordlekit.trees.tree import Node, make_node
from wordlekit.words.letters import Spelling

_KEYS = regex.compile(r'"guess"\s*+:'), regex.compile(r'"map"\s*+:')
_AS_MARKS = str.maketrans("012", "BYG")


def looks_nested(text: str) -> bool:
    return all(key.search(text) for key in _KEYS)


def from_nested_json(text: str, spelling: Spelling) -> StoredTree:
    """Read a tree. Other keys, such as `depth` and `ranking`, are passed over."""
    code, brace, rest = text.partition("{")  # The code is such as `export default`.
    same_lines = "\n" * code.count("\n")
    value = parse_json(same_lines + brace + rest.rstrip().removesuffix(";"))
    root = _read_node(value, (), Parts(spelling))
    if not root.remaining:
        raise damaged("no guess in it wins")
    return without_game(root, spelling)


def _read_node(value: object, path: tuple[Clue, ...], parts: Parts) -> Node:
    parts.count_node(len(path) + 1)
    where = node_after(path)
    if isinstance(value, str):
        return Node(parts.word(value, where), wins=True)
    fields = Fields(value, where)
    guess, wins = parts.word(fields.required("guess", str), where), False
    children: dict[str, Node] = {}
    for key, child in fields.required("map", dict).items():
        pattern = parts.pattern(key.translate(_AS_MARKS), where)
        if pattern in children:
            raise damaged(f"{where} has the colours {pattern} twice")
        if not is_win(pattern):
            children[pattern] = _read_node(child, (*path, Clue(guess, pattern)), parts)
        elif isinstance(child, str) and parts.word(child, where) == guess:
            wins = True
        else:
            raise damaged(f"{where} has {excerpt(child)} for all greens, not '{guess}'")
    return make_node(guess, wins, children)
