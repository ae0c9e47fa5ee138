"""What the two formats with one game a line share: from a tree to its games, and back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from wordlekit.formats.stored import (
    MAX_NODES,
    Parts,
    StoredTree,
    check_depth_to_write,
    damaged,
    too_large,
    without_game,
)
from wordlekit.game.feedback import GREEN, Clue, Pattern, is_win
from wordlekit.support.wording import some_of
from wordlekit.trees.replay import place_after
from wordlekit.trees.reshaping import played_on
from wordlekit.trees.tree import Node, Tree, make_node
from wordlekit.words.letters import Spelling, letters_of

_LONGEST_LINE = 100_000


def games(tree: Tree) -> Iterator[tuple[Clue, ...]]:
    """Each answer's game, from the first row of `tree.after` to the win.

    A line names its answer by ending in it, so a game that is given up plays on past the cap.
    """
    tree = replace(tree, root=played_on(tree.root))
    check_depth_to_write(tree)
    win = GREEN * len(letters_of(tree.opener))
    for path, node in tree.root.walk():
        if node.wins:
            yield (*tree.after, *path, Clue(node.guess, win))


def numbered_lines(text: str) -> dict[int, str]:
    """The lines that are not blank, by their numbers."""
    if text.count("\n") > 2 * MAX_NODES:  # A blank line may follow each game.
        raise too_large()
    lines = {number: line for number, line in enumerate(text.split("\n"), 1) if line.strip()}
    for number, line in lines.items():
        if len(line) > _LONGEST_LINE:
            raise damaged(f"line {number} is longer than any game")
    return lines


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
        self._skipped: list[int] = []

    @property
    def has_games(self) -> bool:
        return bool(self._top)

    def note_flaw(self, message: str) -> None:
        self._flaw = self._flaw or message

    def skip(self, line: int) -> None:
        self._skipped.append(line)

    def add(self, game: Iterable[Clue], line: int) -> None:
        """Add a game whose last row is the win."""
        siblings, key = self._top, ""
        path: list[Clue] = []
        for row in game:
            if path and is_win(key):
                self.note_flaw(f"Line {line} plays on after '{path[-1].guess}' has won.")
                return
            if key not in siblings:
                self.parts.count_node(len(path) + 1)
                siblings[key] = _Draft(row.guess, line)
            draft = siblings[key]
            if draft.guess != row.guess:
                self.note_flaw(
                    f"{place_after(path)}, line {line} plays '{row.guess}' "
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
            path.append(row)

    def finish(self, ends_in_mid_line: bool) -> StoredTree:
        if not self.has_games:
            raise damaged("it holds no whole game")
        notices = []
        if skipped := self._skipped:
            lines = some_of(list(map(str, skipped)), 1)
            notices.append(f"Skipped as a heading or a comment: line {lines}.")
        return replace(
            without_game(self._top[""].finish(), self._spelling),
            flaw=self._flaw,
            ends_in_mid_line=ends_in_mid_line,
            notices=tuple(notices),
        )
