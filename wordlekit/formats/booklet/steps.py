"""The branches of a tree as lists of steps, and how many rows they fill."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import networkx as nx

from wordlekit.formats.graph import ROOT, last_rows
from wordlekit.game.feedback import Clue


@dataclass(frozen=True, eq=False)
class Step:
    """A row of colours and the guess that follows it.

    Level 0 heads a branch and is listed in the index. The steps under it start at level 1.
    """

    clue: Clue
    guess: str
    wins: bool
    remaining: int
    level: int
    parent: Step | None

    @property
    def others(self) -> int:
        """How many answers are left if this guess does not win."""
        return self.remaining - self.wins

    @property
    def lineage(self) -> list[Step]:
        """The steps between the branch's heading and this one, outermost first."""
        between = []
        step = self.parent
        while step and step.level:
            between.append(step)
            step = step.parent
        return between[::-1]


class Branch(NamedTuple):
    """All that follows one pattern of the opener. `steps` has parents first."""

    head: Step
    steps: Sequence[Step]


def branches_of(graph: nx.DiGraph[str]) -> list[Branch]:
    """A branch for each of the root's patterns."""
    rows = last_rows(graph)

    def steps_from(name: str, parent: Step | None) -> Iterator[Step]:
        node, level = graph.nodes[name], parent.level + 1 if parent else 0
        step = Step(rows[name], node["guess"], node["wins"], node["remaining"], level, parent)
        yield step
        for child in graph.successors(name):
            yield from steps_from(child, step)

    branches = (steps_from(name, None) for name in graph.successors(ROOT))
    return [Branch(head, steps) for head, *steps in branches]


def row_numbers(steps: Sequence[Step], ranks: int) -> list[int]:
    """The row of each step, from 0. Down to level `ranks`, a first child is beside its parent."""
    rows = [0] if steps else []
    for above, step in pairwise(steps):
        beside = step.parent is above and step.level <= ranks
        rows.append(rows[-1] + (not beside))
    return rows


def count_rows(steps: Sequence[Step], ranks: int) -> int:
    return row_numbers(steps, ranks)[-1] + 1 if steps else 0
