"""Parts of a tree: one branch as a tree of its own, and the branches that lose to another tree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from wordlekit.game.clues.parsing import parse_row
from wordlekit.game.feedback import Clue, as_typed, is_win
from wordlekit.support.errors import InvalidClueError
from wordlekit.trees.replay import words_in
from wordlekit.trees.tree import Node, Standing, Tree


def branch_after(tree: Tree, typed_rows: Sequence[str]) -> Tree:
    lexicon = replace(words_in(tree.root), spelling=tree.words.spelling)
    return branch_of(tree, [parse_row(row, lexicon) for row in typed_rows])


def branch_of(tree: Tree, rows: Sequence[Clue]) -> Tree:
    """The tree that is left after `rows`, which may start by repeating `tree.after`.

    A branch of an optimal tree is optimal: a better one would make the whole tree better.
    """
    if tuple(rows[: len(tree.after)]) == tree.after:
        rows = rows[len(tree.after) :]
    node, path = tree.root, tree.after
    for row in rows:
        if row.guess != node.guess:
            when = f"after {as_typed(path)}" if path else "first"
            raise InvalidClueError(
                f"This tree plays '{node.guess}' {when}, not '{row.guess}'. Give its own "
                "guesses, or build a tree for your rows with 'wordlekit tree --after'."
            )
        if is_win(row.pattern):
            raise InvalidClueError(f"{row} ends the game, so no branch follows. Leave it out.")
        if row.pattern not in node.children:
            raise InvalidClueError(f"No answer of this tree gives {row} there. Check the colours.")
        node, path = node.children[row.pattern], (*path, row)
    if not rows:
        return tree
    branch = replace(tree, root=node, after=path, fixed_guesses=())
    if tree.standing is Standing.CUT_SHORT:  # Its bound holds for the whole tree only.
        return replace(branch, standing=Standing.UNKNOWN, strategy=None, lower_bound=None)
    return branch


@dataclass(frozen=True)
class Loss:
    """After the rows in `path`, the branch `played` takes more guesses than `best`."""

    path: tuple[Clue, ...]
    played: Node
    best: Node

    @property
    def guesses(self) -> int:
        return self.played.total - self.best.total

    def to_json(self) -> dict[str, object]:
        return {
            "path": [str(row) for row in self.path],
            "remaining": self.played.remaining,
            "guess": self.played.guess,
            "total": self.played.total,
            "best": self.best.guess,
            "best_total": self.best.total,
            "loss": self.guesses,
        }


def losses(tree: Tree, best: Tree) -> list[Loss]:
    """Where `tree` parts from an optimal tree for the same game and loses by it, worst first.

    The branches do not overlap, so their losses add up to the difference of the totals.
    """
    found = _losses(tree.root, best.root, tree.after)
    return sorted(found, key=lambda loss: -loss.guesses)


def _losses(played: Node, best: Node, path: tuple[Clue, ...]) -> Iterator[Loss]:
    if played.guess == best.guess:
        for pattern, child in played.children.items():
            yield from _losses(child, best.children[pattern], (*path, Clue(played.guess, pattern)))
    elif played.total > best.total:
        yield Loss(path, played, best)
