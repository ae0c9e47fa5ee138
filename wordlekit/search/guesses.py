"""Ranking the next guesses of a position, with the figures of the best."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from wordlekit.game.rules import Mode
from wordlekit.search.branches import ROUGH_ROUNDS, Grower
from wordlekit.search.kernels import INFEASIBLE
from wordlekit.search.problem import Problem
from wordlekit.search.question import Question
from wordlekit.search.ranking import Ranker
from wordlekit.search.results import RankedGuess, Ranking
from wordlekit.search.runtime.memory import MOST_SIEVED_CELLS
from wordlekit.search.runtime.pool import Unit
from wordlekit.search.subtrees import rough_subtree_from, shallowest
from wordlekit.support.clock import StoppedError
from wordlekit.trees.tree import Node

if TYPE_CHECKING:
    from wordlekit.search.engine import Engine

# Shares of a time limit. If a first try finds too few totals, greedy trees stand in for them.
# Some time is kept for the worst cases.
_FIRST_TRY_SHARE, _ROUGH_SHARE, _COSTS_SHARE = 0.15, 0.3, 0.9
_SIEVE_FROM_WORDS = 600
_MANY_TIES = 16
"""Of more guesses than this that tie for the last places, only the winners are measured."""


class NextGuess(NamedTuple):
    """The `Costs` of playing each word now."""

    problem: Problem
    has_sieve: bool = False

    def quick_bounds(self, engine: "Engine") -> dict[str, int]:
        query = engine.loss_bounds if self.problem.counts_losses else engine.total_bounds
        columns, bounds = query(engine.state_of(self.problem))
        return dict(
            zip(map(engine.guesses.__getitem__, columns.tolist()), bounds.tolist(), strict=True)
        )

    def search(self, words: Sequence[str], budget: int, engine: "Engine") -> list[int]:
        columns = [engine.columns[word] for word in words]
        query = engine.losses if self.problem.counts_losses else engine.totals
        return query(engine.state_of(self.problem), columns, budget)

    def sieve(self, words: Sequence[str], budget: int, engine: "Engine") -> list[int]:
        if self.problem.counts_losses:
            return self.search(words, 0, engine)
        columns = [engine.columns[word] for word in words]
        return engine.sieved_totals(engine.state_of(self.problem), columns, budget)


class TotalRanking:
    """The `top` of `words` by total. Ties go as in a tree, or alphabetically with `by_name`."""

    def __init__(
        self,
        question: Question,
        words: Sequence[str],
        top: int,
        by_name: bool = False,
        known: Mapping[str, int] | None = None,
    ) -> None:
        self._question = question
        self._top = top
        self._by_name = by_name
        self._saved = question.saved("openers")
        costs = NextGuess(question.problem, _can_sieve(question))
        self._ranker = Ranker(question, costs, words, top, self._saved, known=known)
        self._rough: dict[str, RankedGuess] = {}

    def run(self) -> Ranking:
        """What the time allows. A further call goes on from there."""
        clock, ranker = self._question.clock, self._ranker
        with self._saved:
            with contextlib.suppress(StoppedError):
                if clock.seconds and not self._rough and not self._has_leaders_soon():
                    self._grow_rough_trees()
                with clock.share(_COSTS_SHARE):
                    ranker.run()
            proven, totals = ranker.proven, ranker.leaders()
            words = self._in_order(totals)
            try:
                self._find_worst_cases(words, totals)
            except StoppedError:
                proven = False
        exact = {word: self._figures(word, totals[word]) for word in words}
        found = exact if ranker.proven else self._rough | exact
        guesses = sorted(found.values(), key=self._place)[: self._top]
        return Ranking(tuple(guesses), proven, ranker.lower_bound)

    def _has_leaders_soon(self) -> bool:
        clock, ranker = self._question.clock, self._ranker
        with clock.whole():  # This builds the engine, which a stop would throw away.
            ranker.promising()
        with contextlib.suppress(StoppedError), clock.share(_FIRST_TRY_SHARE):
            ranker.run_leaders()
        return len(ranker.leaders()) >= self._top or ranker.proven

    def _grow_rough_trees(self) -> None:
        question, words = self._question, self._ranker.promising()[: self._top]
        for some, time in (words[:1], question.clock.whole), (words[1:], self._rough_share):
            with time(), contextlib.suppress(StoppedError):
                for root in question.run(partial(_rough_tree, question.problem, it) for it in some):
                    if root:
                        guess = RankedGuess.of_tree(
                            question.position, root.guess, root, exact=False
                        )
                        self._rough[root.guess] = guess

    def _rough_share(self) -> contextlib.AbstractContextManager[None]:
        return self._question.clock.share(_ROUGH_SHARE)

    def _in_order(self, totals: Mapping[str, int]) -> list[str]:
        if self._by_name:
            return list(totals)[: self._top]
        return sorted(self._question.position.in_tie_order(totals), key=totals.__getitem__)

    def _find_worst_cases(self, words: list[str], totals: Mapping[str, int]) -> None:
        """Of more tied words than there are places, keep in `words` only those that get one."""
        worst = self._ranker.worst
        for found in self._question.run(list(self._worst_case_units(words, totals))):
            worst |= found
            self._ranker.save(found)
        if not self._by_name:
            words.sort(key=lambda word: (totals[word], worst.get(word, INFEASIBLE)))
        del words[self._top :]

    def _worst_case_units(
        self, words: Sequence[str], totals: Mapping[str, int]
    ) -> Iterator[Unit[dict[str, int]]]:
        problem, places = self._question.problem, self._top
        for total, group in groupby(words, totals.__getitem__):
            tied = list(group)
            if unknown := [word for word in tied if word not in self._ranker.worst]:
                if len(tied) > places + _MANY_TIES:
                    yield partial(_shallowest, problem, tied, total, places)
                else:
                    yield from (partial(_shallowest, problem, [it], total, 1) for it in unknown)
            places -= len(tied)

    def _figures(self, word: str, total: int) -> RankedGuess:
        question, worst = self._question, self._ranker.worst.get(word)
        if question.may_lose and worst in (None, question.problem.turns):
            return RankedGuess.of(question.position, word, total, worst)
        return RankedGuess.of(question.position, word, total, worst, lost_weight=0)

    def _place(self, guess: RankedGuess) -> tuple[int, int]:
        """A key for a stable sort of guesses that are otherwise in order."""
        return guess.total or 0, 0 if self._by_name else guess.worst or INFEASIBLE


def rank_guesses(
    question: Question, words: Sequence[str], top: int, by_name: bool = False
) -> Ranking:
    """The `top` of `words` by the question's cost."""
    if question.problem.counts_losses:
        return _rank_by_wins(question, words, top)
    return TotalRanking(question, words, top, by_name).run()


def _rank_by_wins(question: Question, words: Sequence[str], top: int) -> Ranking:
    """The `top` of `words` that lose the least weight. Of equals, the best splitter is first."""
    position, uncapped = (
        question.position,
        question.problem._replace(turns=None, counts_losses=False),
    )
    try:
        promise = question.do(NextGuess(uncapped).quick_bounds)
    except StoppedError:
        return Ranking()
    words = sorted(position.in_tie_order(words), key=lambda word: promise.get(word, 0))
    with question.saved("openers") as saved:
        ranker = Ranker(
            question, NextGuess(question.problem), words, top, saved, ties_in_order=True
        )
        with contextlib.suppress(StoppedError):
            ranker.run()
    leaders = list(ranker.leaders().items())[:top]
    guesses = (RankedGuess.of(position, word, lost_weight=lost) for word, lost in leaders)
    return Ranking(tuple(guesses), ranker.proven)


def with_wins_counted(question: Question, guess: RankedGuess) -> RankedGuess:
    """A cost does not say how many words are lost, so this grows the tree, if time allows."""
    if guess.wins is None and guess.exact:
        question = question if guess.total else question.counting_losses()
        root, _, exact = Grower(question, [guess.word]).grow(rough_first=False)
        if root and exact:
            return RankedGuess.of_tree(question.position, guess.word, root, exact=True)
    return guess


def _can_sieve(question: Question) -> bool:
    """The sieve works in normal mode, without weights, on all the words of the engine."""
    root, words = question.pool.root, question.problem.words
    return (
        root.rules.mode is Mode.NORMAL
        and not (root.rules.candidates_only or root.weighted or question.may_lose)
        and len(root.candidates) == len(words) >= _SIEVE_FROM_WORDS
        and len(words) * len(root.legal_guesses) <= MOST_SIEVED_CELLS
    )


def _shallowest(
    problem: Problem, words: Sequence[str], total: int, wanted: int, engine: "Engine"
) -> dict[str, int]:
    """The first `wanted` of words with the same total by their least worst case, and those."""
    tied = [engine.columns[word] for word in words]
    found = shallowest(engine, engine.state_of(problem), tied, total, wanted)
    return {engine.guesses[column]: worst for column, worst in found.items()}


def _rough_tree(problem: Problem, word: str, engine: "Engine") -> Node | None:
    state = engine.state_of(problem)
    return rough_subtree_from(engine, state, engine.columns[word], ROUGH_ROUNDS[0])
