"""Reads the JSON tree file of any version, and checks the figures that it states."""

import json
from dataclasses import replace

import regex

from wordlekit.formats.json_fields import Fields, parse_json
from wordlekit.formats.jsontree import FORMAT, VERSION, figures_of
from wordlekit.formats.stored import Parts, StoredTree, damaged, excerpt, node_after
from wordlekit.game.feedback import Clue, is_win
from wordlekit.game.rules import MOST_LOSS_COST, Mode, Objective, Rules
from wordlekit.support.errors import RulesError, TreeFileError, WordListError
from wordlekit.trees.tree import HistoryEnd, Node, Standing, Tree, WordSource, make_node
from wordlekit.words.history.puzzles import LAST_NUMBER
from wordlekit.words.letters import Spelling
from wordlekit.words.lexicon import MOST_WEIGHT

_DIGEST = regex.compile(r"sha256:[0-9a-f]{64}")
_MOST_FIXED_GUESSES = 4


def from_json(text: str) -> StoredTree:
    """Read a tree, and compare the figures that the file states with those of its nodes."""
    document = Fields(parse_json(text), "the file")
    version = _read_version(document)
    rules, stats = document.section("rules"), document.section("stats")
    words = _read_words(document.section("words"), version)
    parts = Parts(words.spelling)
    after = _read_after(rules, parts)
    reader = _NodeReader(parts, version, words.weighted)
    root = reader.read(document.required("root", dict), after)
    if not root.remaining:
        raise damaged("no guess in it wins")
    standing = _read_standing(stats)
    tree = Tree(
        root,
        _read_rules(rules, version),
        words,
        after=after,
        fixed_guesses=_read_fixed_guesses(rules, parts, version),
        standing=standing,
        strategy=stats.label("strategy"),
        lower_bound=stats.optional("lower_bound", int),
        only_stated=standing is Standing.OPTIMAL,
    )
    false_figure = _false_figure(tree, stats)
    return StoredTree(tree, states_game=True, flaw=reader.flaw or false_figure)


def _read_standing(stats: Fields) -> Standing:
    if stats.required("optimal", bool):
        return Standing.OPTIMAL
    if stats.optional("lower_bound", int) is not None:
        return Standing.CUT_SHORT
    return Standing.HEURISTIC if stats.label("strategy") else Standing.UNKNOWN


def _read_version(document: Fields) -> int:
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
    return version


def _read_rules(rules: Fields, version: int) -> Rules:
    mode = rules.choice("mode", Mode)
    cap = rules.optional("max_guesses", int)
    if cap == 0 or "max_guesses" not in rules.values:
        raise rules.wrong("max_guesses", "null or a number from 1")
    plain = Rules(mode, cap, rules.flag("candidates_only"))
    if version == 1:
        return plain
    loss_cost, objective = rules.optional("loss_cost", int), rules.choice("objective", Objective)
    try:
        return replace(plain, loss_cost=loss_cost, objective=objective)
    except RulesError:
        raise damaged('its "loss_cost" or "objective" does not go with its cap') from None


def _read_fixed_guesses(rules: Fields, parts: Parts, version: int) -> tuple[str, ...]:
    if version == 1:
        second = rules.optional("second_guess", str)
        return () if second is None else (parts.word(second, '"second_guess"'),)
    words = rules.optional("fixed_guesses", list) or []
    if len(words) > _MOST_FIXED_GUESSES or not all(isinstance(word, str) for word in words):
        raise rules.wrong("fixed_guesses", f"a list of up to {_MOST_FIXED_GUESSES} words")
    return tuple(parts.word(word, '"fixed_guesses"') for word in words)


def _read_after(rules: Fields, parts: Parts) -> tuple[Clue, ...]:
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


def _read_words(words: Fields, version: int) -> WordSource:
    name, digest = words.label("list"), words.required("digest", str)
    if name is None:
        raise words.wrong("list", "a name")
    if not _DIGEST.fullmatch(digest):
        raise words.wrong("digest", "sha256: and 64 hexadecimal digits")
    sizes = words.required("answers", int), words.required("guesses", int)
    source = WordSource(name, *sizes, digest, words.flag("no_repeats"), _read_spelling(words))
    source = replace(source, familiar=words.flag("familiar"))
    if version == 1:
        return source
    if words.optional("history", dict) is not None:
        source = replace(source, history=_read_history(words.section("history")))
    loss_cost = words.optional("loss_cost", int) or None
    if loss_cost and loss_cost > MOST_LOSS_COST:
        raise words.wrong("loss_cost", f"at most {MOST_LOSS_COST:,}")
    return replace(source, weighted=words.flag("weighted"), loss_cost=loss_cost)


def _read_history(history: Fields) -> HistoryEnd:
    last_puzzle = history.optional("last_puzzle", int)
    if last_puzzle is not None and last_puzzle > LAST_NUMBER:
        raise history.wrong("last_puzzle", f"at most {LAST_NUMBER:,}")
    return HistoryEnd(last_puzzle, history.flag("shipped"))


def _read_spelling(words: Fields) -> Spelling:
    try:
        spelling = Spelling(words.label("language"), words.flag("fold_accents"))
    except WordListError:
        raise words.wrong("language", "a two-letter code") from None
    try:
        return replace(spelling, letters=words.label("letters"))
    except WordListError:
        raise words.wrong("letters", "letters with commas between them") from None


class _NodeReader:
    def __init__(self, parts: Parts, version: int, weighted: bool) -> None:
        self.parts = parts
        self.flaw: str | None = None
        self._may_lose = version > 1
        self._weighted = weighted

    def read(self, value: object, path: tuple[Clue, ...]) -> Node:
        self.parts.count_node(len(path) + 1)
        where = node_after(path)
        fields = Fields(value, where)
        guess = self.parts.word(fields.required("guess", str), where)
        children = {}
        for key, child in fields.required("children", dict).items():
            pattern = self.parts.pattern(key, where)
            if is_win(pattern):
                raise damaged(f'{where} has the key "{pattern}", which "wins" stands for')
            children[pattern] = self.read(child, (*path, Clue(guess, pattern)))
        wins = fields.required("wins", bool)
        weight = _read_weight(fields, "weight") if wins and self._weighted else 1
        lost = Fields(
            (self._may_lose and fields.optional("lost", dict)) or {}, f'"lost" of {where}'
        )
        given_up = {self.parts.word(word, where): _read_weight(lost, word) for word in lost.values}
        node = make_node(guess, wins, children, weight, given_up)
        stated = fields.required("remaining", int)
        if stated != node.remaining and not self.flaw:
            self.flaw = _false(f'"remaining" of {where}', stated, node.remaining)
        return node


def _read_weight(fields: Fields, key: str) -> int:
    if not 1 <= (weight := fields.required(key, int)) <= MOST_WEIGHT:
        raise fields.wrong(key, f"a weight from 1 to {MOST_WEIGHT:,}")
    return weight


def _false_figure(tree: Tree, stats: Fields) -> str | None:
    distribution = stats.required("distribution", dict)
    stated = {
        "total": stats.required("total", int),
        "mean": round(stats.number("mean"), 4),
        "worst": stats.required("worst", int),
        "distribution": {guesses: count for guesses, count in distribution.items() if count != 0},
        "past_cap": stats.optional("past_cap", int) or 0,
    }
    true = {"past_cap": 0} | figures_of(tree)
    stated |= {key: round(stats.number(key), 9) for key in true if key not in stated}
    for key, value in stated.items():
        if value != true[key]:
            return _false(f'"{key}"', value, true[key])
    if tree.lower_bound is not None and tree.lower_bound > tree.cost:
        return f'The file\'s "lower_bound" is above what its own tree reaches, {tree.cost}.'
    return None


def _false(what: str, stated: object, true: object) -> str:
    return (
        f"The file gives {what} as {excerpt(stated)}, but its guesses make it {json.dumps(true)}."
    )
