"""What the tree readers share: their result, their limits, and their checks of words and lines."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import regex

from wordlekit.errors import OutputError, TreeFileError
from wordlekit.feedback import GREEN, Clue, Pattern, is_win, pattern_number
from wordlekit.letters import LONGEST_TEXT, WORD_LENGTHS, Spelling, is_visible, letters_of
from wordlekit.replay import Verdict, words_in
from wordlekit.rules import Rules
from wordlekit.tree import Node, Tree, WordSource

MAX_DEPTH = 200
"""The most guesses in one game of a tree file."""
MAX_NODES = 250_000
"""The most guesses in a whole tree file."""

_COLOURS = regex.compile(r"[BYG]+")


@dataclass(frozen=True)
class StoredTree:
    """What a file holds, before any replay."""

    tree: Tree
    states_game: bool
    """Whether the file names its rules and words. If not, `tree` has no cap and its own words."""
    flaw: str | None = None
    """The first place where the file contradicts itself, such as a false figure."""
    notices: tuple[str, ...] = ()

    def first_problem(self, replayed: Verdict) -> str | None:
        """The cause before its effects.

        In JSON a wrong path makes figures false. In the other formats a line that does not fit
        is left out of the tree, and so makes a path wrong.
        """
        if self.states_game:
            return replayed.problem or self.flaw
        return self.flaw or replayed.problem


def excerpt(value: object) -> str:
    """A piece of a file, made short and safe to print."""
    shown = repr(value)
    return shown if len(shown) <= 40 else shown[:37] + "..."


def check_depth_to_write(tree: Tree) -> None:
    """Refuse to write a file that could not be read back."""
    if any(len(tree.after) + len(path) >= MAX_DEPTH for path, _ in tree.root.walk()):
        raise OutputError(
            f"The tree is more than {MAX_DEPTH} guesses deep, which is too deep to store. "
            "Choose a stronger strategy."
        )


def games(tree: Tree) -> Iterator[tuple[Clue, ...]]:
    """Each answer's game, from the first row of `tree.after` to the win."""
    for path, node in tree.root.walk():
        if node.wins:
            yield (*tree.after, *path, Clue(node.guess, GREEN * len(letters_of(node.guess))))


class Parts:
    """Checks the words, patterns and nodes of one file. Its first word sets the length."""

    def __init__(self, spelling: Spelling) -> None:
        self._spelling = spelling
        self._words: dict[str, str] = {}
        self._length = 0
        self._nodes = 0

    def word(self, text: str, where: str) -> str:
        if text not in self._words:
            self._words[text] = self._new_word(text, where)
        return self._words[text]

    def _new_word(self, text: str, where: str) -> str:
        word = self._spelling.normalise(text) if len(text) <= LONGEST_TEXT else ""
        length = len(letters_of(word))
        if not is_visible(word) or length not in WORD_LENGTHS:
            raise damaged(f"{where} has {excerpt(text)}, which is not a word")
        self._length = self._length or length
        if length != self._length:
            raise damaged(f"{where} has {excerpt(text)} among words of {self._length} letters")
        return word

    def pattern(self, text: str, where: str) -> Pattern:
        if len(text) != self._length or not _COLOURS.fullmatch(text):
            raise damaged(f"{where} has {excerpt(text)}, not {self._length} marks of G, Y and B")
        return text

    def count_node(self, depth: int) -> None:
        self._nodes += 1
        if depth > MAX_DEPTH:
            raise too_deep()
        if self._nodes > MAX_NODES:
            raise TreeFileError(
                f"it has more than {MAX_NODES:,} guesses, the limit for a tree file. "
                "Store its branches as separate files."
            )


def damaged(reason: str) -> TreeFileError:
    return TreeFileError(
        f"{reason}. The file may be cut off or damaged: mend it, or copy or export it again."
    )


def too_deep() -> TreeFileError:
    return TreeFileError(
        f"it is more than {MAX_DEPTH} guesses deep, the limit for a tree file. "
        "Check that it is a tree."
    )


def make_node(guess: str, wins: bool, children: Mapping[Pattern, Node]) -> Node:
    """A node with its children in pattern order, whatever order the file had."""
    return Node(guess, wins, {key: children[key] for key in sorted(children, key=pattern_number)})


@dataclass
class _Draft:
    guess: str
    line: int
    won_on_line: int | None = None
    children: dict[Pattern, "_Draft"] = field(default_factory=dict)

    def finish(self) -> Node:
        children = {pattern: child.finish() for pattern, child in self.children.items()}
        return make_node(self.guess, self.won_on_line is not None, children)


class Assembler:
    """Joins games, one a line, into a tree, and notes the first line that does not fit."""

    def __init__(self, spelling: Spelling) -> None:
        self.parts = Parts(spelling)
        self._spelling = spelling
        self._top: dict[Pattern, _Draft] = {}
        self._flaw: str | None = None

    def note_flaw(self, message: str) -> None:
        self._flaw = self._flaw or message

    def add(self, game: Iterable[Clue], line: int) -> None:
        """Add a game whose last row is the win."""
        siblings, key = self._top, ""
        path: list[str] = []
        for row in game:
            if key not in siblings:
                self.parts.count_node(len(path) + 1)
                siblings[key] = _Draft(row.guess, line)
            draft = siblings[key]
            if draft.guess != row.guess:
                where = f"After {' '.join(path)}" if path else "At the first guess"
                self.note_flaw(
                    f"{where}, line {line} plays '{row.guess}' "
                    f"but line {draft.line} plays '{draft.guess}'."
                )
                return
            if is_win(row.pattern):
                if draft.won_on_line:
                    self.note_flaw(
                        f"The answer '{row.guess}' is repeated: it is found on line "
                        f"{draft.won_on_line} and again on line {line}."
                    )
                draft.won_on_line = line
            siblings, key = draft.children, row.pattern
            path.append(str(row))

    def finish(self, skipped_lines: Sequence[int]) -> StoredTree:
        if not self._top:
            raise damaged("it holds no game")
        root = self._top[""].finish()
        words = replace(WordSource.of(words_in(root)), spelling=self._spelling)
        tree = Tree(root, Rules(max_guesses=None), words)
        notices = []
        if skipped_lines:
            more = f" and {len(skipped_lines) - 1:,} more" if skipped_lines[1:] else ""
            notices.append(f"Skipped as a heading or a comment: line {skipped_lines[0]}{more}.")
        return StoredTree(tree, states_game=False, flaw=self._flaw, notices=tuple(notices))
