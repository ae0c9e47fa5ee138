"""Showing why there is no tree: the few words that cannot be told apart in time."""

import time
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from wordlekit.search.kernels import INFEASIBLE
from wordlekit.search.results import Branch, Trap
from wordlekit.search.runtime.pool import Crew
from wordlekit.search.runtime.stopping import StoppedError

if TYPE_CHECKING:
    from wordlekit.search.engine import Engine

# Each word that is let off takes a new proof, which can be as hard as the first.
_SHRINK_UP_TO_WORDS = 160
_SHRINK_CPU_SECONDS = 1.0


def find_trap(crew: Crew, branches: Sequence[Branch]) -> Trap | None:
    """The first of `branches` that has no tree, as one must, or None if the time runs out."""
    try:
        branch = crew.do(partial(_first_trap, branches))
    except StoppedError:
        return None
    turns_left = (crew.position.turns_left or 0) - len(branch.clues)
    return Trap(crew.position.clues + branch.clues, branch.words, turns_left)


def _first_trap(branches: Sequence[Branch], engine: "Engine") -> Branch:
    trap = next((branch for branch in branches[:-1] if _is_trap(branch, engine)), branches[-1])
    return _shrunk(trap, engine) if len(trap.words) <= _SHRINK_UP_TO_WORDS else trap


def _is_trap(branch: Branch, engine: "Engine") -> bool:
    return engine.least(engine.state(*branch)) >= INFEASIBLE


def _shrunk(trap: Branch, engine: "Engine") -> Branch:
    deadline = time.thread_time() + _SHRINK_CPU_SECONDS
    for at_once in 32, 8, 1:  # Most words are innocent, and can go in groups.
        suspects = trap.words
        for start in range(0, len(suspects), at_once):
            gone = suspects[start : start + at_once]
            fewer = Branch(trap.clues, tuple(word for word in trap.words if word not in gone))
            if fewer.words and time.thread_time() < deadline and _is_trap(fewer, engine):
                trap = fewer
    return trap
