"""The JSON tree file, version 1, which docs/tree-format.md defines."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any, TypeVar

import regex

from wordlekit.formats.stored import (
    MAX_NODES,
    Parts,
    StoredTree,
    check_depth_to_write,
    damaged,
    excerpt,
    too_deep,
    too_large,
)
from wordlekit.game.feedback import Clue, as_typed, is_win
from wordlekit.game.rules import Mode, Rules
from wordlekit.support.errors import TreeFileError, WordListError
from wordlekit.trees.tree import Node, Standing, Tree, WordSource, make_node
from wordlekit.words.letters import Spelling

FORMAT = "wordlekit-tree"
VERSION = 1

_T = TypeVar("_T")
_KINDS = {str: "text", int: "a count", bool: "true or false", dict: "an object", list: "a list"}
_DIGEST = regex.compile(r"sha256:[0-9a-f]{64}")
_LONGEST_LABEL = 500


def to_json(tree: Tree) -> str:
    """The file's text, with one guess a line, so that a diff shows which guesses changed."""
    check_depth_to_write(tree)
    header = {
        "format": FORMAT,
        "version": VERSION,
        "rules": _rules_of(tree),
        "words": _words_of(tree.words),
        "stats": _figures_of(tree) | _proof_of(tree),
    }
    lines = [f' "{key}": {_dump(value)},' for key, value in header.items()]
    return "\n".join(["{", *lines, *_node_lines("root", tree.root, " ", ""), "}\n"])


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _if_set(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}


def _rules_of(tree: Tree) -> dict[str, object]:
    return {"mode": tree.rules.mode, "max_guesses": tree.rules.max_guesses} | _if_set(
        candidates_only=tree.rules.candidates_only,
        after=[str(row) for row in tree.after],
        second_guess=tree.second_guess,
    )


def _words_of(words: WordSource) -> dict[str, object]:
    sizes = {"answers": words.answers, "guesses": words.guesses}
    return {"list": words.name, **sizes, "digest": words.digest} | _if_set(
        no_repeats=words.no_repeats,
        language=words.spelling.language,
        fold_accents=words.spelling.fold_accents,
    )


def _figures_of(tree: Tree) -> dict[str, object]:
    """The stats that follow from the nodes."""
    return {
        "total": tree.total,
        "mean": round(tree.mean, 4),
        "worst": tree.worst,
        "distribution": {str(guesses): count for guesses, count in tree.distribution.items()},
    } | _if_set(past_cap=tree.past_cap)


def _proof_of(tree: Tree) -> dict[str, object]:
    unproven = {"strategy": tree.strategy, "lower_bound": tree.lower_bound}
    return {"optimal": tree.optimal} | {k: v for k, v in unproven.items() if v is not None}


def _node_lines(key: str, node: Node, indent: str, comma: str) -> Iterator[str]:
    head = (
        f'{indent}"{key}": {{"guess": {_dump(node.guess)}, "remaining": {node.remaining}, '
        f'"wins": {"true" if node.wins else "false"}, "children": {{'
    )
    if not node.children:
        yield head + "}}" + comma
        return
    yield head
    for place, (pattern, child) in enumerate(node.children.items(), 1):
        yield from _node_lines(pattern, child, indent + " ", "," * (place < len(node.children)))
    yield indent + "}}" + comma


def from_json(text: str) -> StoredTree:
    """Read a tree, and compare the figures that the file states with those of its nodes."""
    document = _Fields(_parse(text), "the file")
    _check_version(document)
    rules, stats = document.section("rules"), document.section("stats")
    words = _read_words(document.section("words"))
    parts = Parts(words.spelling)
    after = _read_after(rules, parts)
    reader = _NodeReader(parts)
    root = reader.read(document.required("root", dict), after)
    if not root.remaining:
        raise damaged("no guess in it wins")
    second = rules.optional("second_guess", str)
    tree = Tree(
        root,
        _read_rules(rules),
        words,
        after=after,
        fixed_guesses=() if second is None else (parts.word(second, '"second_guess"'),),
        standing=_read_standing(stats),
        strategy=stats.label("strategy"),
        lower_bound=stats.optional("lower_bound", int),
    )
    false_figure = _false_figure(tree, stats)
    return StoredTree(tree, states_game=True, flaw=reader.flaw or false_figure)


class _Fields:
    """A JSON object whose values are checked as they are taken. Unknown keys are never taken."""

    def __init__(self, values: object, where: str) -> None:
        if not isinstance(values, dict):
            raise damaged(f"{where} is not a JSON object")
        self.values: dict[str, Any] = values
        self._where = where

    def wrong(self, key: str, expected: str) -> TreeFileError:
        if key not in self.values:
            return damaged(f'{self._where} has no "{key}"')
        return damaged(f'"{key}" in {self._where} is {excerpt(self.values[key])}, not {expected}')

    def required(self, key: str, kind: type[_T]) -> _T:
        value = self.values.get(key)
        # Not isinstance, which would take true for a number.
        if type(value) is not kind or (isinstance(value, int) and value < 0):
            raise self.wrong(key, _KINDS[kind])
        return value

    def optional(self, key: str, kind: type[_T]) -> _T | None:
        return None if self.values.get(key) is None else self.required(key, kind)

    def flag(self, key: str) -> bool:
        return bool(self.optional(key, bool))

    def label(self, key: str) -> str | None:
        """Free text, which ends up in captions and on the terminal."""
        text = self.optional(key, str)
        if text is not None and not (text.isprintable() and 0 < len(text) <= _LONGEST_LABEL):
            raise self.wrong(key, "a short line of text")
        return text

    def section(self, key: str) -> "_Fields":
        return _Fields(self.required(key, dict), f'"{key}"')


def _parse(text: str) -> object:
    # Counted first, since parsing takes many times a file's size in memory. A node is two objects.
    if text.count('"remaining"') > MAX_NODES or text.count("{") + text.count("[") > 4 * MAX_NODES:
        raise too_large()
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        raise damaged(f"its JSON is broken at line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise too_deep() from None
    except TreeFileError:
        raise
    except ValueError:
        raise damaged("it holds a number with thousands of digits") from None


def _number(text: str) -> float:
    """JSON has one kind of number, so `6.0` is the count 6."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Left alone, `json` would drop the first of two branches with the same colours."""
    values = dict(pairs)
    if len(values) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise damaged(f"one JSON object has the key {excerpt(key)} twice")
    return values


def _read_standing(stats: _Fields) -> Standing:
    if stats.required("optimal", bool):
        return Standing.OPTIMAL
    if stats.optional("lower_bound", int) is not None:
        return Standing.CUT_SHORT
    return Standing.HEURISTIC if stats.label("strategy") else Standing.UNKNOWN


def _check_version(document: _Fields) -> None:
    if document.values.get("format") != FORMAT:
        raise TreeFileError(
            f'it is JSON, but its "format" is not "{FORMAT}". '
            "Give a file that 'wordlekit tree' wrote."
        )
    version = document.required("version", int)
    if version > VERSION:
        raise TreeFileError(
            f"it is a tree file of version {excerpt(version)}, newer than the version {VERSION} "
            "that this wordlekit reads. Upgrade wordlekit."
        )
    if version < 1:
        raise document.wrong("version", "1 or more")


def _read_rules(rules: _Fields) -> Rules:
    mode = rules.required("mode", str)
    if mode not in tuple(Mode):
        raise rules.wrong("mode", "one of " + ", ".join(Mode))
    cap = rules.optional("max_guesses", int)
    if cap == 0 or "max_guesses" not in rules.values:
        raise rules.wrong("max_guesses", "null or a number from 1")
    return Rules(Mode(mode), cap, rules.flag("candidates_only"))


def _read_after(rules: _Fields, parts: Parts) -> tuple[Clue, ...]:
    rows = rules.optional("after", list) or []
    if not all(isinstance(row, str) and ":" in row for row in rows):
        raise rules.wrong("after", 'a list of rows such as "salet:BBBGY"')
    clues = []
    for row in rows:
        guess, _, pattern = row.rpartition(":")
        clues.append(Clue(parts.word(guess, '"after"'), parts.pattern(pattern, '"after"')))
        if is_win(pattern):
            raise rules.wrong("after", "rows that leave the game unfinished")
    return tuple(clues)


def _read_words(words: _Fields) -> WordSource:
    name, digest = words.label("list"), words.required("digest", str)
    if name is None:
        raise words.wrong("list", "a name")
    if not _DIGEST.fullmatch(digest):
        raise words.wrong("digest", "sha256: and 64 hexadecimal digits")
    sizes = words.required("answers", int), words.required("guesses", int)
    try:
        spelling = Spelling(words.label("language"), words.flag("fold_accents"))
    except WordListError:
        raise words.wrong("language", "a two-letter code") from None
    return WordSource(name, *sizes, digest, words.flag("no_repeats"), spelling)


class _NodeReader:
    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self.flaw: str | None = None

    def read(self, value: object, path: tuple[Clue, ...]) -> Node:
        self.parts.count_node(len(path) + 1)
        where = f"the node after {as_typed(path)}" if path else "the root"
        fields = _Fields(value, where)
        guess = self.parts.word(fields.required("guess", str), where)
        children = {}
        for key, child in fields.required("children", dict).items():
            pattern = self.parts.pattern(key, where)
            if is_win(pattern):
                raise damaged(f'{where} has the key "{pattern}", which "wins" stands for')
            children[pattern] = self.read(child, (*path, Clue(guess, pattern)))
        node = make_node(guess, fields.required("wins", bool), children)
        stated = fields.required("remaining", int)
        if stated != node.remaining and not self.flaw:
            self.flaw = _false(f'"remaining" of {where}', stated, node.remaining)
        return node


def _false_figure(tree: Tree, stats: _Fields) -> str | None:
    mean = stats.values.get("mean")
    if not isinstance(mean, int | float) or isinstance(mean, bool):
        raise stats.wrong("mean", "a number")
    distribution = stats.required("distribution", dict)
    stated = {
        "total": stats.required("total", int),
        "mean": round(mean, 4),
        "worst": stats.required("worst", int),
        "distribution": {guesses: count for guesses, count in distribution.items() if count != 0},
        "past_cap": stats.optional("past_cap", int) or 0,
    }
    true = {"past_cap": 0} | _figures_of(tree)
    for key, value in stated.items():
        if value != true[key]:
            return _false(f'"{key}"', value, true[key])
    if tree.lower_bound is not None and tree.lower_bound > tree.total:
        return f'The file\'s "lower_bound" is above the total of its own tree, {tree.total}.'
    return None


def _false(what: str, stated: object, true: object) -> str:
    return f"The file gives {what} as {excerpt(stated)}, but its guesses make it {_dump(true)}."
