"""The branches of a tree as lists of steps, and how many rows they fill."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from wordlekit.feedback import Clue
from wordlekit.tree import Node


@dataclass(frozen=True, eq=False)
class Step:
    """A row of colours and the guess that follows it.

    Level 0 heads a branch and is listed in the index. The steps under it start at level 1.
    """

    clue: Clue
    node: Node
    level: int
    parent: "Step | None"

    @property
    def lineage(self) -> list["Step"]:
        """The steps between the branch's heading and this one, outermost first."""
        between = []
        step = self.parent
        while step and step.level:
            between.append(step)
            step = step.parent
        return between[::-1]


@dataclass(frozen=True, eq=False)
class Branch:
    """All that follows one pattern of the opener. `steps` has parents first."""

    head: Step
    steps: Sequence[Step]


def branches_of(root: Node, depth: int | None) -> list[Branch]:
    """A branch for each of the root's patterns, as far as guess number `depth`."""
    last_level = (depth or root.worst) - 2

    def steps_under(parent: Step) -> Iterator[Step]:
        pending = [parent]
        while pending:
            step = pending.pop()
            if step is not parent:
                yield step
            if step.level < last_level:
                pending += reversed(_following(step.node, step))

    heads = _following(root, None) if last_level >= 0 else []
    return [Branch(head, list(steps_under(head))) for head in heads]


def _following(node: Node, parent: Step | None) -> list[Step]:
    level = parent.level + 1 if parent else 0
    return [
        Step(Clue(node.guess, pattern), child, level, parent)
        for pattern, child in node.children.items()
    ]


def row_numbers(steps: Sequence[Step], ranks: int) -> list[int]:
    """The row of each step, from 0. Down to level `ranks`, a first child is beside its parent."""
    rows = [0] if steps else []
    for above, step in pairwise(steps):
        beside = step.parent is above and step.level <= ranks
        rows.append(rows[-1] + (not beside))
    return rows


def count_rows(steps: Sequence[Step], ranks: int) -> int:
    return row_numbers(steps, ranks)[-1] + 1 if steps else 0
