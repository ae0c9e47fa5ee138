"""Showing why there is no tree: the few words that cannot be told apart in time."""

import time
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from wordlekit.search.kernels import INFEASIBLE
from wordlekit.search.problem import Problem
from wordlekit.search.question import Question
from wordlekit.search.results import Trap
from wordlekit.support.clock import StoppedError

if TYPE_CHECKING:
    from wordlekit.search.engine import Engine

# Each word that is left out takes a new proof, which can be as hard as the first.
_SHRINK_UP_TO_WORDS = 160
_SHRINK_CPU_SECONDS = 1.0


def find_trap(question: Question, branches: Sequence[Problem]) -> Trap | None:
    """The first of `branches` that has no tree, as one must, or None if the time runs out."""
    try:
        trap = question.do(partial(_first_trap, branches))
    except StoppedError:
        return None
    later_clues = trap.clues[len(question.problem.clues) :]
    return Trap(question.position.clues + later_clues, trap.words, trap.turns or 0)


def _first_trap(branches: Sequence[Problem], engine: "Engine") -> Problem:
    trap = next((branch for branch in branches[:-1] if _is_trap(branch, engine)), branches[-1])
    return _shrunk(trap, engine) if len(trap.words) <= _SHRINK_UP_TO_WORDS else trap


def _is_trap(branch: Problem, engine: "Engine") -> bool:
    return branch.turns == 0 or engine.least_total(engine.state_of(branch)) >= INFEASIBLE


def _shrunk(trap: Problem, engine: "Engine") -> Problem:
    deadline = time.thread_time() + _SHRINK_CPU_SECONDS
    for at_once in 32, 8, 1:  # Most words are not to blame, and can be left out in groups.
        suspects = trap.words
        for start in range(0, len(suspects), at_once):
            gone = suspects[start : start + at_once]
            fewer = trap._replace(words=tuple(word for word in trap.words if word not in gone))
            if fewer.words and time.thread_time() < deadline and _is_trap(fewer, engine):
                trap = fewer
    return trap
