"""The kernels, set up for one position and callable from any thread."""

import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from wordlekit.game.feedback import Clue, Pattern, feedback
from wordlekit.game.position import Position
from wordlekit.game.rules import Mode
from wordlekit.search.encoding import (
    Steps,
    aligned_zeros,
    build_matrix,
    column_set,
    features_of,
    random_keys,
)
from wordlekit.search.kernels import INFEASIBLE, UNCAPPED, layout, native
from wordlekit.search.kernels.layout import (
    ANY_GUESS,
    BUCKET_INTEGERS,
    LANES,
    Array,
    Game,
    Legal,
    Splits,
    Workspace,
)
from wordlekit.search.problem import Problem
from wordlekit.search.runtime.memory import plan_memory
from wordlekit.search.runtime.stopping import StopSignal

Result = TypeVar("Result")

_MODES = {Mode.NORMAL: layout.NORMAL, Mode.HARD: layout.HARD, Mode.ULTRA: layout.ULTRA}


class State(NamedTuple):
    """A position as the kernels see it. `rows` index `Engine.answers`, in ascending order."""

    rows: list[int]
    legal: Legal
    turns: int
    counts_losses: bool = False

    def within(self, turns: int) -> "State":
        return self._replace(turns=turns)


class Engine:
    """Guesses go by their columns. A method that is stopped raises `StoppedError`.

    `unlisted` words get columns too, but are never legal.
    """

    def __init__(
        self,
        position: Position,
        stop: StopSignal,
        table_mb: int | None = None,
        threads: int = 1,
        unlisted: Sequence[str] = (),
    ) -> None:
        words = [*position.legal_guesses, *unlisted]
        self.answers = position.candidates
        length = position.lexicon.length
        self._sizes = plan_memory(len(self.answers), len(words), length, table_mb, threads)
        self.stop = stop
        self._rows = {word: row for row, word in enumerate(self.answers)}

        features = features_of(words)
        hidden = np.flatnonzero([word in self._rows for word in words])
        # Ultra mode on a list of just the candidates allows exactly the candidates left.
        mode = layout.ULTRA if position.rules.candidates_only else _MODES[position.rules.mode]
        self._steps = Steps(threads, stop)
        self._matrix = build_matrix(features, hidden, mode != layout.NORMAL, self._steps)
        keys = random_keys(len(self._matrix.has), 1), random_keys(len(words), 2)
        self._game = Game(mode, features, *keys)
        buckets = self._sizes.table // (8 * BUCKET_INTEGERS)
        self._table = aligned_zeros((buckets, BUCKET_INTEGERS), np.int64)
        self._idle: list[Workspace] = []
        self._workspaces: list[Workspace] = []
        self._splits: Splits | None = None
        self._lock, self._splitting = threading.Lock(), threading.Lock()

        order = self._matrix.guesses
        self.guesses = [words[index] for index in order.tolist()]
        """The word of each column."""
        self.columns = {word: column for column, word in enumerate(self.guesses)}
        self._own: list[int] = self._matrix.own.tolist()
        familiar = set(position.lexicon.answers)
        self._tie_order = order + len(words) * np.array([w not in familiar for w in self.guesses])
        listed = np.flatnonzero(order < len(position.legal_guesses))
        legal = Legal(column_set(listed, len(self._matrix.most_parts)), 0, 0)
        turns = UNCAPPED if position.turns_left is None else min(position.turns_left, UNCAPPED)
        self.root = State(list(range(len(self.answers))), legal, turns)

    @property
    def nodes(self) -> int:
        """How many times a guess has been tried on a set of words."""
        return sum(int(work.counters[layout.NODES]) for work in self._workspaces)

    def state(self, clues: Iterable[Clue], candidates: Sequence[str]) -> State:
        """The state to which further clues lead from the root."""
        rows = [self._rows[word] for word in candidates]
        state = self.root._replace(rows=rows)
        for clue in clues:
            state = self._after(state, self.columns[clue.guess], rows)
        return state

    def state_of(self, problem: Problem) -> State:
        turns = UNCAPPED if problem.turns is None else min(problem.turns, UNCAPPED)
        state = self.state(problem.clues, problem.words)
        return state._replace(turns=turns, counts_losses=problem.counts_losses)

    def lower_bounds(self, state: State) -> tuple[Array, Array]:
        """Every legal column and a quick lower bound on its cost, the most promising first."""
        columns, gains = self.gains(state, 0)
        order = np.argsort(-gains, kind="stable")
        return columns[order], (3 * len(state.rows) - gains[order]) * (not state.counts_losses)

    def parts(self, state: State, column: int) -> dict[Pattern, State]:
        """The states to which a guess leads, unless it wins."""
        groups: dict[int, list[int]] = {}
        for row, number in zip(state.rows, self._ids(state, column).tolist(), strict=True):
            if self._own[row] != column:
                groups.setdefault(number, []).append(row)
        guess = self.guesses[column]
        return {
            feedback(guess, self.answers[rows[0]]): self._after(state, column, rows)
            for rows in groups.values()
        }

    def part_sizes(self, state: State, column: int) -> Array:
        sizes = np.bincount(self._ids(state, column))
        return sizes[sizes > 0]

    def winning_columns(self, state: State) -> list[int]:
        """The guesses that can win, in sorted order of their words."""
        return [self._own[row] for row in state.rows]

    def in_tie_order(self, state: State, columns: Array) -> Array:
        """Guesses that can win, then words of the answer list, then the rest; each kind sorted."""
        can_win = np.zeros(len(self.guesses), np.bool_)
        can_win[self.winning_columns(state)] = True
        return columns[np.lexsort((self._tie_order[columns], ~can_win[columns]))]

    def gains(self, state: State, bar: int) -> tuple[Array, Array]:
        """The legal columns that have a gain above `bar`, and their gains."""
        gains = np.zeros((len(state.legal.columns), LANES), self._matrix.ids.dtype)
        words, legal = _words(state), state.legal.columns
        self._call(
            lambda work: native.fill_gains(self._matrix, work, words, legal, max(bar, 0), gains)
        )
        columns = np.flatnonzero(gains > max(bar, 0))
        return columns, gains.ravel()[columns].astype(np.int64)

    def totals(self, state: State, columns: Any, budget: int, wanted: int = -1) -> list[int]:
        """Each guess's least total if that is below `budget`, and else a floor.

        The list ends early once `wanted` totals are below the budget.
        """
        if state.counts_losses:
            return [self.losses(state, column, budget) for column in columns]
        columns = np.asarray(columns, np.int64)
        totals = np.empty_like(columns)
        arguments = _words(state), state.legal, state.turns, columns, budget, wanted, totals
        count = self._call(
            lambda work: native.guess_totals(self._matrix, self._game, work, *arguments)
        )
        return list(totals[:count].tolist())

    def least(self, state: State, budget: int = INFEASIBLE) -> int:
        """The least total of all guesses if that is below `budget`, and else a floor."""
        size = len(state.rows)
        if size <= 2:
            return 2 * size - 1 if size <= state.turns else INFEASIBLE
        return self.totals(state, [ANY_GUESS], budget)[0]

    def sieved(self, columns: Sequence[int], budget: int) -> list[int]:
        """Floors for many guesses at the root, in normal mode. Many will meet the budget."""
        with self._splitting:
            splits = self._splits = self._splits or self._split_all()
        floors = np.empty(len(columns), np.int64)
        arguments = splits, self.root.turns, np.array(columns, np.int64), budget, floors
        self._call(lambda work: native.sieve(self._matrix, work, *arguments))
        return list(floors.tolist())

    def losses(self, state: State, column: int, budget: int) -> int:
        """The fewest words lost after a guess if that is below `budget`, and else a floor."""
        if state.turns == 1:
            return len(state.rows) - (column in self.winning_columns(state))
        arguments = _words(state), state.legal, state.turns, column, budget
        return int(
            self._call(lambda w: native.guess_losses(self._matrix, self._game, w, *arguments))
        )

    def _split_all(self) -> Splits:
        def fill(span: slice) -> None:
            self._call(
                lambda work: native.fill_splits(self._matrix, work, splits, span.start, span.stop)
            )

        columns, rows = len(self.guesses), len(self.answers)
        splits = Splits(
            np.empty((columns, rows + 1), np.uint16),
            np.empty((columns, self._matrix.most_parts[0] + 2), np.uint16),
            np.empty(columns, np.int64),
        )
        self._steps.run(fill, columns, rows)
        return splits

    def _ids(self, state: State, column: int) -> Array:
        return self._matrix.ids[:, column][state.rows]

    def _after(self, state: State, column: int, rows: list[int]) -> State:
        legal = state.legal
        if self._game.mode != layout.NORMAL and len(rows) > 1:
            columns, guess = np.empty_like(legal.columns), int(self._matrix.guesses[column])
            key = native.write_legal_after(self._matrix, self._game, legal, guess, rows[0], columns)
            legal = Legal(columns, *key)
        turns = state.turns if state.turns == UNCAPPED else state.turns - 1
        return State(rows, legal, turns, state.counts_losses)

    def _call(self, kernel: Callable[[Workspace], Result]) -> Result:
        """Run a kernel in a workspace that no other thread is using."""
        with self._lock:
            work = self._idle.pop() if self._idle else self._new_workspace()
        result = kernel(work)
        self._idle.append(work)
        self.stop.check()
        return result

    def _new_workspace(self) -> Workspace:
        work = Workspace(
            self._table,
            self.stop.flag,
            aligned_zeros((self._sizes.arena,), np.uint8),
            aligned_zeros((max(len(self.answers), 256),), np.int32),
            aligned_zeros((layout.COUNTERS,), np.int64),
        )
        self._workspaces.append(work)
        return work


def _words(state: State) -> Array:
    return np.array(state.rows, np.uint16)
