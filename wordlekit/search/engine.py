"""The kernels, set up for one position and callable from any thread."""

import threading
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np

from wordlekit.game.feedback import Pattern, feedback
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
from wordlekit.search.kernels.bounds import guess_bound, last_turn_cost, set_bound
from wordlekit.search.kernels.layout import (
    ANY_GUESS,
    BUCKET_INTEGERS,
    EVERY_BEST_GUESS,
    LANES,
    MOST_WEIGHT,
    Array,
    Legal,
    Queue,
    Rulebook,
    Splits,
    Workspace,
)
from wordlekit.search.problem import Problem
from wordlekit.search.runtime.memory import plan_memory
from wordlekit.search.runtime.stopping import StopSignal
from wordlekit.support.errors import TooLargeError

Result = TypeVar("Result")

NARROWING_PRICE = 100
"""See `Rulebook.narrowing_price`."""
_MODES = {Mode.NORMAL: layout.NORMAL, Mode.HARD: layout.HARD, Mode.ULTRA: layout.ULTRA}


class State(NamedTuple):
    """A position as the kernels see it. Its *cost* is the total, unless it counts losses."""

    words: list[int]
    """Rising indices into `Engine.answers`, so the heaviest word is first."""
    legal: Legal
    turns: int
    surcharge: int = 0
    """What a lost game costs on top of its guesses, or 0 if none may be lost."""
    counts_losses: bool = False
    """The cost is the weight of the words that are not found in time."""

    def within(self, turns: int) -> "State":
        """The same words, to be found in fewer turns. None may be lost before the real cap."""
        return self if turns >= self.turns else self._replace(turns=turns, surcharge=0)


class Engine:
    """Guesses go by their columns. A method that is stopped raises `StoppedError`.

    A method that takes a `budget` returns the exact cost if that is below the budget, and else a
    lower bound that is not. `unlisted` words get columns too, but are never legal.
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
        self.answers, self.weights = tuple(position.weights), list(position.weights.values())
        if self.weights[0] > MOST_WEIGHT:
            raise TooLargeError(
                f"The exact search takes weights up to {MOST_WEIGHT:,}, not {self.weights[0]:,}. "
                "Scale them down."
            )
        length = position.lexicon.length
        self._sizes = plan_memory(len(self.answers), len(words), length, table_mb, threads)
        self.stop = stop
        self._position = position
        self._numbers = {word: number for number, word in enumerate(self.answers)}

        features = features_of(words)
        places = {word: place for place, word in enumerate(words)}
        hidden = np.array([places[word] for word in self.answers])
        # Ultra mode on a list of just the candidates allows exactly the candidates left.
        mode = layout.ULTRA if position.rules.candidates_only else _MODES[position.rules.mode]
        self._steps = Steps(threads, stop)
        weights = np.array(self.weights, np.int32)
        self._matrix = build_matrix(features, hidden, weights, mode != layout.NORMAL, self._steps)
        keys = random_keys(len(self._matrix.has), 1), random_keys(len(words), 2)
        self._rules = Rulebook(mode, 0, NARROWING_PRICE, features, *keys)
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
        listed = np.flatnonzero(order < len(position.legal_guesses))
        self._legal = Legal(column_set(listed, len(self._matrix.most_parts)), 0, 0)
        self.root = self.state_of(Problem((), self.answers, position.turns_left))

    @property
    def nodes(self) -> int:
        """How many times a guess has been tried on a set of words."""
        return self.count(layout.NODES)

    @property
    def narrowings(self) -> int:
        """How many times a set has been given a matrix of its own."""
        return self.count(layout.NARROWINGS)

    def count(self, counter: int) -> int:
        """One of the counters that `layout` names, summed over the threads."""
        return sum(int(work.counters[counter]) for work in self._workspaces)

    def state_of(self, problem: Problem) -> State:
        words = sorted(self._numbers[word] for word in problem.words)
        legal = self._legal
        for clue in problem.clues:
            legal = self._legal_after(legal, self.columns[clue.guess], words)
        turns = UNCAPPED if problem.turns is None else min(problem.turns, UNCAPPED)
        may_lose = problem.turns is not None and not problem.counts_losses
        surcharge = self._position.rules.surcharge if may_lose else 0
        return State(words, legal, turns, surcharge, problem.counts_losses)

    def weight(self, state: State) -> int:
        return sum(map(self.weights.__getitem__, state.words))

    def parts(self, state: State, column: int) -> dict[Pattern, State]:
        """The states to which a guess leads, unless it wins."""
        groups: dict[int, list[int]] = {}
        for word, pattern_id in zip(state.words, self._ids(state, column).tolist(), strict=True):
            if self._own[word] != column:
                groups.setdefault(pattern_id, []).append(word)
        guess = self.guesses[column]
        turns = state.turns if state.turns == UNCAPPED else state.turns - 1
        return {
            feedback(guess, self.answers[words[0]]): State(
                words,
                # One word is simply played, so its legal guesses are not worked out.
                self._legal_after(state.legal, column, words) if words[1:] else state.legal,
                turns,
                state.surcharge,
                state.counts_losses,
            )
            for words in groups.values()
        }

    def part_weights(self, state: State, column: int) -> Array:
        """The weight of each part that a guess makes, the winning one included."""
        weights = np.bincount(self._ids(state, column), self._matrix.weights[state.words])
        return weights[weights > 0]

    def winning_columns(self, state: State) -> list[int]:
        """The guesses that can win, in tie order."""
        return [self._own[word] for word in state.words]

    def won_weight(self, state: State, column: int) -> int:
        """The weight of the word that a guess finds, or 0 if it cannot win."""
        word = self._numbers.get(self.guesses[column])
        return self.weights[word] if word is not None and word in state.words else 0

    def in_tie_order(self, state: State, columns: Array) -> Array:
        """The columns as `Position.in_tie_order` would order their words."""
        places = self._familiarity.copy()
        places[self.winning_columns(state)] = np.arange(-len(state.words), 0)
        return columns[np.argsort(places[columns])]

    def gains(self, state: State, bar: int) -> tuple[Array, Array]:
        """The legal columns that have a gain above `bar`, and their gains."""
        words, legal, bar = _words(state), state.legal.columns, max(bar, 0)
        gains = np.zeros((len(legal), LANES), np.uint32)
        tops = np.zeros((len(legal) // LANES + 1, LANES), np.uint32)
        queue = Queue(gains, tops, np.zeros(3, np.int64))
        self._call(lambda work: native.fill_gains(self._matrix, work, words, legal, bar, queue))
        columns = np.flatnonzero(gains > bar)
        return columns, gains.ravel()[columns].astype(np.int64)

    def lower_bounds(self, state: State) -> tuple[Array, Array]:
        """Every legal column and a quick lower bound on its cost, the most promising first."""
        columns, gains = self.gains(state, 0)
        order, weight = np.argsort(-gains, kind="stable"), self.weight(state)
        columns, gains = columns[order], gains[order]
        if state.turns < 2:
            costs = np.array(self.totals(state, columns, INFEASIBLE), np.int64)
            order = np.argsort(costs, kind="stable")
            return columns[order], costs[order]
        bounds = np.array([guess_bound(weight, gain) for gain in gains.tolist()], np.int64)
        return columns, bounds * (not state.counts_losses)

    def least(self, state: State, budget: int = INFEASIBLE) -> int:
        """The least cost with any guess first."""
        size = len(state.words)
        if state.turns < 2:
            return self._cost_at_the_end(state, self._own[state.words[0]])
        if state.counts_losses and size <= state.turns:
            return 0
        if size <= 2:
            return set_bound(self.weight(state), self.weights[state.words[0]])
        return self.totals(state, [ANY_GUESS], budget)[0]

    def totals(self, state: State, columns: Any, budget: int, wanted: int = -1) -> list[int]:
        """Each guess's least cost. The list ends early once `wanted` are below the budget."""
        budget = min(budget, INFEASIBLE)
        if state.turns < 2 or state.counts_losses:
            costs = []
            for column in columns:
                costs.append(self._cost_of_one(state, int(column), budget))
                if not (wanted := wanted - (costs[-1] < budget)):
                    break
            return costs
        columns = np.ascontiguousarray(columns, np.int64)
        totals = np.empty_like(columns)
        count = self._search(native.guess_totals, state, columns, budget, wanted, totals)
        return list(totals[:count].tolist())

    def best_guesses(self, state: State, budget: int) -> tuple[int, list[int]]:
        """The least total, and if that is below the budget, all its guesses in tie order.

        It needs two or more words, and as many turns.
        """
        question, totals = np.array([EVERY_BEST_GUESS]), np.zeros(len(self.guesses) + 1, np.int64)
        self._search(native.guess_totals, state, question, min(budget, INFEASIBLE), -1, totals)
        tied = np.flatnonzero(totals[1:][self._matrix.guesses] == totals[0])
        return int(totals[0]), list(self.in_tie_order(state, tied).tolist())

    def sieved(self, columns: Sequence[int], budget: int, state: State | None = None) -> list[int]:
        """Lower bounds for many guesses on `state`, or else the root. Many may meet the budget."""
        state = state or self.root
        if (
            self._matrix.weighted
            or self._rules.mode != layout.NORMAL
            or len(state.words) < len(self.answers)
            or state.turns < 3
            or state.counts_losses
            # The sieve scans every column, and would take an unlisted word for a legal guess.
            or len(self.guesses) > len(self._position.legal_guesses)
        ):
            return self.totals(state, columns, budget=0)
        with self._splitting:
            splits = self._splits = self._splits or self._split_all()
        bounds, listed = np.empty(len(columns), np.int64), np.array(columns, np.int64)
        arguments = splits, state.turns, state.surcharge, listed, budget, bounds
        self._call(lambda work: native.sieve(self._matrix, work, *arguments))
        return list(bounds.tolist())

    @cached_property
    def _familiarity(self) -> Array:
        """[column]: its place among guesses that cannot win."""
        return np.argsort([self.columns[w] for w in self._position.by_familiarity(self.guesses)])

    def _cost_of_one(self, state: State, column: int, budget: int) -> int:
        if state.turns < 2:
            return self._cost_at_the_end(state, column)
        return self._search(native.guess_losses, state, column, budget)

    def _cost_at_the_end(self, state: State, column: int) -> int:
        """With one turn left, or none."""
        weight = self.weight(state)
        won = self.won_weight(state, column) if state.turns == 1 else 0
        if state.counts_losses:
            return weight - won
        if state.turns == 1:
            return last_turn_cost(weight, won, state.surcharge)
        return state.surcharge * weight or INFEASIBLE

    def _split_all(self) -> Splits:
        def fill(span: slice) -> None:
            self._call(
                lambda work: native.fill_splits(self._matrix, work, splits, span.start, span.stop)
            )

        columns, answers = len(self.guesses), len(self.answers)
        splits = Splits(
            np.empty((columns, answers + 1), np.uint16),
            np.empty((columns, self._matrix.most_parts[0] + 2), np.uint16),
            np.empty(columns, np.int64),
        )
        self._steps.run(fill, columns, answers)
        return splits

    def _ids(self, state: State, column: int) -> Array:
        return self._matrix.ids[:, column][state.words]

    def _legal_after(self, legal: Legal, column: int, words: list[int]) -> Legal:
        """What is legal once a guess has left these words."""
        if self._rules.mode == layout.NORMAL:
            return legal
        columns, guess = np.empty_like(legal.columns), int(self._matrix.guesses[column])
        key = native.write_legal_after(self._matrix, self._rules, legal, guess, words[0], columns)
        return Legal(columns, *key)

    def _search(self, kernel: Callable[..., int], state: State, *arguments: Any) -> int:
        rules = self._rules._replace(surcharge=state.surcharge)
        arguments = _words(state), state.legal, state.turns, *arguments
        return int(self._call(lambda work: kernel(self._matrix, rules, work, *arguments)))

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
    return np.array(state.words, np.uint16)
