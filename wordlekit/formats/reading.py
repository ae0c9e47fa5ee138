"""Reads a tree from JSON, indented text or comma-separated lines, told apart by content."""

from dataclasses import replace
from pathlib import Path

from wordlekit.errors import TreeFileError
from wordlekit.formats.csvtree import from_csv
from wordlekit.formats.jsontree import from_json
from wordlekit.formats.stored import StoredTree
from wordlekit.formats.texttree import from_text, looks_like_text
from wordlekit.letters import Spelling
from wordlekit.position import Position
from wordlekit.replay import check_alone, words_in
from wordlekit.rules import Rules
from wordlekit.tree import Tree, WordSource
from wordlekit.words import Lexicon


def read_tree(
    path: str | Path,
    lexicon: Lexicon | None = None,
    rules: Rules | None = None,
    encoding: str | None = None,
) -> Tree:
    """The tree in a file. It agrees with itself; `replay.check_tree` holds it against word lists.

    JSON names its own words and rules. For the other formats, give `lexicon` and `rules`, or the
    tree is taken to be for the words in it, in normal mode and with no cap.
    """
    stored = read_stored(path, lexicon.spelling if lexicon else None, encoding)
    tree = stored.tree if stored.states_game else adopt(stored.tree, lexicon, rules)
    if problem := stored.flaw or check_alone(tree).problem:
        raise TreeFileError(f"{path} is not a valid tree. {problem}")
    return tree


def read_stored(
    path: str | Path, spelling: Spelling | None = None, encoding: str | None = None
) -> StoredTree:
    """What a file holds, valid or not. `-` is standard input."""
    from wordlekit.wordfile import read_text

    text = read_text(path, encoding)
    try:
        return parse_tree(text, spelling or Spelling())
    except TreeFileError as error:
        name = "standard input" if path == "-" else path
        raise TreeFileError(f"Cannot read {name}: {error}") from None


def parse_tree(text: str, spelling: Spelling) -> StoredTree:
    start = text.lstrip()[:200]
    if not start:
        raise TreeFileError("it is empty. Copy or export it again.")
    if start.startswith(("{", "[")) and not looks_like_text(start.splitlines()[0]):
        return from_json(text)
    return from_text(text, spelling) if looks_like_text(text) else from_csv(text, spelling)


def adopt(tree: Tree, lexicon: Lexicon | None, rules: Rules | None) -> Tree:
    """Give words and rules to a tree whose file names none.

    The tree keeps its own words as its list unless it is wholly a tree for `lexicon`.
    """
    tree = replace(tree, rules=rules or tree.rules)
    if lexicon is None:
        return tree
    own = words_in(tree.root)
    position = Position.start(lexicon, tree.rules)
    for row in tree.after:
        position = position.after(row)
    fits = own.answers == position.candidates and lexicon.allowed.issuperset(own.guesses)
    return replace(tree, words=WordSource.of(lexicon)) if fits else tree
