"""Reads a tree file of any format. The formats are told apart by content."""

from dataclasses import replace
from pathlib import Path

import regex

from wordlekit.formats.csvtree import from_csv
from wordlekit.formats.json_reader import from_json
from wordlekit.formats.jsontree import FORMAT
from wordlekit.formats.nested_json import from_nested_json, looks_nested
from wordlekit.formats.stored import StoredTree
from wordlekit.formats.texttree import from_text, looks_like_text
from wordlekit.game.rules import Rules
from wordlekit.support.errors import TreeFileError, WordListError
from wordlekit.trees.replay import check_alone, own_lexicon, position_of
from wordlekit.trees.reshaping import fitted
from wordlekit.trees.tree import Tree, WordSource
from wordlekit.words.letters import Spelling
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.reading import Notify, ignore, name_of, read_text

_FENCE = regex.compile(r"^```\w*$", regex.MULTILINE)
"""What comes along with a tree that was copied from Markdown."""


def read_tree(
    path: str | Path,
    lexicon: Lexicon | None = None,
    rules: Rules | None = None,
    encoding: str | None = None,
    notify: Notify = ignore,
) -> Tree:
    """The tree in a file. It agrees with itself; `replay.check_tree` holds it against word lists.

    JSON names its own words and rules. For the other formats, give `lexicon` and `rules`, or the
    tree is taken to be for the words in it, in normal mode and with no cap.
    """
    stored = read_stored(path, lexicon.spelling if lexicon else None, encoding)
    for message in stored.notices:
        notify(message)
    tree = stored.tree
    if not stored.states_game:
        tree = in_game(tree, lexicon or own_lexicon(tree), rules or tree.rules)
    elif lexicon:
        tree = with_allowed(tree, lexicon)
    if problem := stored.first_problem(check_alone(tree)):
        stored.refuse_if_cut_off()
        raise TreeFileError(f"The tree in {name_of(path)} is invalid. {problem}")
    return tree


def read_stored(
    path: str | Path, spelling: Spelling | None = None, encoding: str | None = None
) -> StoredTree:
    """What a file holds, valid or not. `-` is standard input."""
    notices: list[str] = []
    try:
        stored = parse_tree(read_text(path, encoding, notices.append), spelling or Spelling())
    except WordListError as error:
        raise TreeFileError(str(error)) from None
    except TreeFileError as error:
        raise TreeFileError(f"Cannot read {name_of(path)}: {error}") from None
    return replace(stored, notices=(*notices, *stored.notices))


def parse_tree(text: str, spelling: Spelling) -> StoredTree:
    text = _FENCE.sub("", text)
    start = text.lstrip()[:200].partition("\n")[0]
    if not start:
        raise TreeFileError("it is empty. Copy or export it again.")
    if f'"{FORMAT}"' not in text and looks_nested(text):
        return from_nested_json(text, spelling)
    if f'"{FORMAT}"' in text or (start.startswith(("{", "[")) and not looks_like_text(start)):
        return from_json(text)
    return from_text(text, spelling) if looks_like_text(text) else from_csv(text, spelling)


def in_game(tree: Tree, lexicon: Lexicon, rules: Rules) -> Tree:
    """A tree whose file states no game, under these rules.

    It takes the name and weights of `lexicon` if it has just those answers and no other guesses.
    """
    tree, own = replace(tree, rules=rules), own_lexicon(tree)
    is_allowed = lexicon.allowed.issuperset(own.guesses)
    if is_allowed and own.answers == position_of(tree, lexicon).candidates:
        own = lexicon
    position = position_of(tree, own)
    root = fitted(tree.root, position)
    return replace(tree, root=root, rules=position.rules, words=WordSource.of(own))


def with_allowed(tree: Tree, lexicon: Lexicon) -> Tree:
    """The tree with its allowed guesses at hand, if `lexicon` is the one that it was made for."""
    if lexicon.digest != tree.words.digest:
        return tree
    return replace(tree, words=replace(tree.words, allowed=lexicon.guesses))
