"""The best tree for a fixed opening. The branches that follow it are independent work."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from wordlekit.game.feedback import Clue, as_typed, is_win, partition
from wordlekit.game.position import Position
from wordlekit.game.rules import Mode
from wordlekit.search.kernels import INFEASIBLE
from wordlekit.search.results import Branch, Trap
from wordlekit.search.runtime.pool import Crew
from wordlekit.search.runtime.saved import SavedResults
from wordlekit.search.runtime.stopping import StoppedError
from wordlekit.search.subtrees import exact_subtree, rough_subtree
from wordlekit.search.traps import find_trap
from wordlekit.support.errors import IllegalGuessError
from wordlekit.trees.tree import Node, make_node

if TYPE_CHECKING:
    from wordlekit.search.engine import Engine

ROUGH_ROUNDS = 8, 48
"""Under a time limit, greedy trees that are exact up to these sizes come first."""


class Growth(NamedTuple):
    """What is known of a branch. With `exact` and no node, it has no tree."""

    node: Node | None
    floor: int
    exact: bool


class Fork(NamedTuple):
    """A fixed guess, and what follows each of its patterns."""

    guess: str
    words: tuple[str, ...]
    children: dict[str, "Fork | Branch"]


def grow_opening(crew: Crew, opening: Sequence[str]) -> tuple[Growth, Trap | None]:
    """The best tree that the time allows, or the trap that shows that there is none."""
    fork = _fork(crew.position, opening, ())
    branches = sorted(_branches(fork), key=lambda branch: len(branch.words))
    known = {branch: Growth(None, 2 * len(branch.words) - 1, False) for branch in branches}
    with SavedResults("branches", crew.position, crew.limits.cache, crew.watcher) as store:
        saved = dict(store.load())
        for branch in branches:
            if as_typed(branch.clues) in saved:
                known[branch] = _exactly(_unpacked(saved[as_typed(branch.clues)]))
        with contextlib.suppress(StoppedError):
            for exact_up_to in ROUGH_ROUNDS if crew.limits.seconds else ():
                _grow_round(crew, known, exact_up_to, store)
            _grow_round(crew, known, INFEASIBLE, store)
    if any(map(_is_dead_end, known.values())):
        return _exactly(None), find_trap(crew, [it for it in branches if not known[it].node])
    return _joined(fork, known), None


def _fork(position: Position, opening: Sequence[str], clues: tuple[Clue, ...]) -> Fork:
    guess, *later = opening
    children: dict[str, Fork | Branch] = {}
    for pattern, words in partition(guess, position.candidates).items():
        if is_win(pattern):
            continue
        clue = Clue(guess, pattern)
        children[pattern] = Branch((*clues, clue), tuple(words))
        if later and len(words) > 1 and position.turns_left != 1:
            onward = replace(position, candidates=tuple(words)).after(clue)
            with contextlib.suppress(IllegalGuessError):  # Then the choice is free.
                onward.legal_guess(later[0])
                children[pattern] = _fork(onward, later, (*clues, clue))
    return Fork(guess, position.candidates, children)


def _branches(fork: Fork) -> Iterator[Branch]:
    for child in fork.children.values():
        yield from _branches(child) if isinstance(child, Fork) else [child]


def _grow_round(
    crew: Crew, known: dict[Branch, Growth], exact_up_to: int, store: SavedResults
) -> None:
    """Improve each open branch, until one proves to have no tree."""
    if any(map(_is_dead_end, known.values())):
        return
    todo = [branch for branch, growth in known.items() if not growth.exact]
    # Threads end together when the small branches come last. But those are the quickest to give
    # results before a time limit, and to show the dead ends that the stricter modes often have.
    if not crew.limits.seconds and crew.position.rules.mode is Mode.NORMAL:
        todo.reverse()
    units = (partial(_grow, branch, known[branch], exact_up_to) for branch in todo)
    done, work = 0, sum(len(branch.words) ** 2 for branch in todo)
    for branch, growth in crew.run(units):
        known[branch] = growth
        if growth.exact:
            store.add({as_typed(branch.clues): growth.node and _packed(growth.node)})
        if _is_dead_end(growth):
            return
        done += len(branch.words) ** 2
        crew.watcher.progress(done, work)


def _grow(
    branch: Branch, so_far: Growth, exact_up_to: int, engine: "Engine"
) -> tuple[Branch, Growth]:
    state = engine.state(*branch)
    if len(branch.words) <= exact_up_to:
        budget = so_far.node.total + 1 if so_far.node else INFEASIBLE
        return branch, _exactly(exact_subtree(engine, state, budget))
    floor = engine.least(state, budget=0)
    if floor >= INFEASIBLE:
        return branch, _exactly(None)
    found = [node for node in (so_far.node, rough_subtree(engine, state, exact_up_to)) if node]
    return branch, Growth(min(found, key=lambda node: node.total, default=None), floor, False)


def _exactly(node: Node | None) -> Growth:
    return Growth(node, node.total if node else INFEASIBLE, exact=True)


def _is_dead_end(growth: Growth) -> bool:
    return growth.exact and growth.node is None


def _joined(fork: Fork, known: dict[Branch, Growth]) -> Growth:
    parts = {
        pattern: _joined(child, known) if isinstance(child, Fork) else known[child]
        for pattern, child in fork.children.items()
    }
    children = {pattern: part.node for pattern, part in parts.items() if part.node}
    whole = len(children) == len(parts)
    return Growth(
        make_node(fork.guess, fork.guess in fork.words, children) if whole else None,
        floor=len(fork.words) + sum(part.floor for part in parts.values()),
        exact=all(part.exact for part in parts.values()),
    )


def _packed(node: Node) -> list[Any]:
    return [node.guess, node.wins, {key: _packed(child) for key, child in node.children.items()}]


def _unpacked(packed: list[Any] | None) -> Node | None:
    return _node_of(packed) if packed else None


def _node_of(packed: list[Any]) -> Node:
    guess, wins, children = packed
    return Node(guess, wins, {key: _node_of(child) for key, child in children.items()})
