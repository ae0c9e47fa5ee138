"""The one ranking: the best few of some openings, by any objective, with their figures.

Advice, `rank`, a review and a tree without an opener all ask it. A next guess is an opening of one
word.
"""

import contextlib
import math
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from wordlekit.search.branches import Grower, rough_tree
from wordlekit.search.kernels import INFEASIBLE
from wordlekit.search.leaderboard import Leaderboard
from wordlekit.search.problem import ANY_WORD, Problem
from wordlekit.search.question import Question
from wordlekit.search.results import RankedGuess, Ranking
from wordlekit.search.runtime.pool import Unit
from wordlekit.search.subtrees import shallowest
from wordlekit.support.clock import StoppedError, TimeShare
from wordlekit.trees.tree import Node

if TYPE_CHECKING:
    from wordlekit.search.engine import Engine

_MANY_TIES = 16
"""If so many more guesses tie than there are places, only those that get one are measured."""
_SPARE_FALLBACKS = 50
"""Under a tight cap most words have no tree, so this many more are tried for a fallback."""


class Ranker:
    """Finds the best `top` of some openings. One that has no tree is left out.

    Equal totals go alphabetically, or with `for_play` as they do in a tree. `bounds` holds a lower
    bound on each word's total, if the caller can vouch for some.
    """

    def __init__(
        self,
        question: Question,
        openings: Sequence[Sequence[str]],
        top: int,
        for_play: bool = False,
        bounds: Mapping[str, int] | None = None,
    ) -> None:
        self._question = question
        self._objective = question.position.rules.objective
        self._top = top
        self._for_play = for_play
        self._bounds = bounds or {}
        self._last_words: dict[tuple[str, ...], list[str]] = {}
        for *prefix, last in openings:
            self._last_words.setdefault(tuple(prefix), []).append(last)
        self._boards: dict[object, Leaderboard] = {}

    def run(self) -> Ranking:
        """The best ranking that the time allows. A further call resumes the work."""
        legal = self._question.position.legal_guesses
        rankings = [
            self._by_objective(prefix, legal if ANY_WORD in words else words)
            for prefix, words in self._last_words.items()
        ]
        return self._merged(rankings, self._top)

    def _by_objective(self, prefix: tuple[str, ...], words: Sequence[str]) -> Ranking:
        """Rank by the objective, using the two costs that the kernels know: total and loss."""
        question, top = self._question, self._top
        if question.problem.counts_losses:  # The caller has found that no play is sure to win.
            return self._by_cost(question, prefix, words, top)
        if self._objective.worst_case_first:
            return self._by_worst_case(prefix, words)
        ranking = self._by_cost(question.for_objective(), prefix, words, top)
        always_wins = ranking.proven and all(guess.win_chance == 1 for guess in ranking.guesses)
        if self._objective.counts_losses and always_wins:  # Then the fewest guesses decide.
            by_total = self._by_cost(question, prefix, words, top)
            return by_total if by_total.proven else ranking
        return ranking

    def _by_worst_case(self, prefix: tuple[str, ...], words: Sequence[str]) -> Ranking:
        """The first cap under which a word has a tree is its least worst case."""
        question, top = self._question, self._top
        fallback: tuple[RankedGuess, ...] = ()
        if question.clock.seconds:
            with question.clock.share(TimeShare.FALLBACK):
                fallback = self._by_cost(question, prefix, words, top).guesses
        found: dict[str, RankedGuess] = {}
        for capped in question.under_rising_caps():
            ranking = self._by_cost(capped, prefix, words, top - len(found))
            found |= {guess.word: guess for guess in ranking.guesses}
            if not ranking.proven:
                others = [replace(it, exact=False) for it in fallback if it.word not in found]
                return Ranking((*found.values(), *others)[:top])
            words = [word for word in words if ",".join((*prefix, word)) not in found]
            if len(found) == top or not words:
                break
        return Ranking(tuple(found.values()), proven=True)

    def _by_cost(
        self, question: Question, prefix: tuple[str, ...], words: Sequence[str], top: int
    ) -> Ranking:
        """The `top` of `words` to follow `prefix`: first their costs, and then their figures."""
        if prefix and ANY_WORD not in self._last_words[prefix]:
            return self._by_trees(question, prefix, words, top)  # Named openings are few.
        key = question.problem, prefix, tuple(words), top
        if key not in self._boards:
            try:
                self._boards[key] = Leaderboard(question, prefix, words, top, self._bounds)
            except StoppedError:
                return Ranking()
        board, counts_losses = self._boards[key], question.problem.counts_losses
        with board.saved:
            with contextlib.suppress(StoppedError):
                if question.clock.seconds and not (prefix or counts_losses):
                    _find_fallbacks(board)
                with question.clock.share(TimeShare.MAIN):
                    board.settle_all()
            if prefix:
                best = self._by_trees(question, prefix, list(board.leaders())[:top], top)
            elif counts_losses:
                best = _with_losses(board)
            else:
                best = self._with_worst_cases(board)
        bound = None if counts_losses else board.lower_bound
        return Ranking(best.guesses[:top], board.proven and best.proven, bound)

    def _by_trees(
        self, question: Question, prefix: tuple[str, ...], words: Sequence[str], top: int
    ) -> Ranking:
        rankings = []
        for opening in ((*prefix, word) for word in words):
            root, bound, exact = Grower(question, opening).grow()
            name = ",".join(opening)
            guesses = (RankedGuess.of_tree(question.position, name, root, exact),) if root else ()
            is_total = not question.problem.counts_losses and bound < INFEASIBLE
            rankings.append(Ranking(guesses, exact, bound if is_total else None))
        return self._merged(rankings, top)

    def _with_worst_cases(self, board: Leaderboard) -> Ranking:
        """The leaders by total. The result is not proven if the time for worst cases runs out."""
        question, totals, worst = board.question, board.leaders(), board.worst
        words = list(totals)[: board.top]
        if self._for_play:
            words = sorted(question.position.in_tie_order(totals), key=totals.__getitem__)
        finished = False
        with contextlib.suppress(StoppedError):
            for found in question.run(list(_worst_case_units(board, words))):
                worst |= found
                board.save(found)
            finished = True
        guesses = {} if board.proven else dict(board.fallbacks)
        for word in words:
            may_lose = question.may_lose and worst.get(word) in (None, question.problem.turns)
            lost = None if may_lose else 0
            guesses[word] = RankedGuess.of(
                question.position, word, totals[word], worst.get(word), lost_weight=lost
            )

        def place(guess: RankedGuess) -> tuple[int, int]:
            return guess.total or 0, (guess.worst or INFEASIBLE) if self._for_play else 0

        return Ranking(tuple(sorted(guesses.values(), key=place)), proven=finished)

    def _merged(self, rankings: Sequence[Ranking], top: int) -> Ranking:
        guesses = [guess for ranking in rankings for guess in ranking.guesses]
        if len(rankings) > 1:
            guesses.sort(key=self._sort_key)
        # An unfinished ranking that has no bound yet may hold any total.
        is_bounded = all(it.proven or it.lower_bound for it in rankings)
        bounds = [it.lower_bound for it in rankings if it.lower_bound and is_bounded]
        proven = all(ranking.proven for ranking in rankings)
        return Ranking(tuple(guesses[:top]), proven, min(bounds, default=None))

    def _sort_key(self, guess: RankedGuess) -> tuple[tuple[float, float], float, str]:
        total = guess.total or math.inf
        cost = 1 - (guess.win_chance or 0) if self._objective.counts_losses else total
        return self._objective.sort_key(guess.worst or math.inf, cost), total, guess.word


def with_wins_counted(question: Question, ranking: Ranking) -> Ranking:
    """Fill in each guess's `wins` by growing its tree, as a cost does not give that number."""
    guesses = list(ranking.guesses)
    for place, guess in enumerate(guesses):
        if guess.wins is None and guess.exact:
            grower = Grower(question if guess.total else question.counting_losses(), [guess.word])
            root, _, exact = grower.grow(rough_first=False)
            if root and exact:
                guesses[place] = RankedGuess.of_tree(question.position, guess.word, root, exact)
    return replace(ranking, guesses=tuple(guesses))


def _find_fallbacks(board: Leaderboard) -> None:
    """Secure some words to offer if the time runs out: exact ones, or else with greedy trees."""
    if board.fallbacks:
        return
    question, clock = board.question, board.question.clock
    with clock.whole():  # This builds the engine, which a stop would throw away.
        board.promising()
    with contextlib.suppress(StoppedError), clock.share(TimeShare.FALLBACK):
        board.settle_first()
    if len(board.leaders()) >= board.top or board.proven:
        return

    untried = deque(board.promising()[: board.top + _SPARE_FALLBACKS])

    def units(wanted: int) -> Iterator[Unit[Node | None]]:
        while untried and len(board.leaders().keys() | board.fallbacks) < wanted:
            yield partial(rough_tree, question.problem, untried.popleft())

    def grow(wanted: int) -> None:
        for root in question.run(units(wanted)):
            if root:
                guess = RankedGuess.of_tree(question.position, root.guess, root, exact=False)
                board.fallbacks[root.guess] = guess

    with contextlib.suppress(StoppedError), clock.whole():
        grow(wanted=1)
    with contextlib.suppress(StoppedError), clock.share(TimeShare.FALLBACK):
        grow(wanted=board.top)


def _with_losses(board: Leaderboard) -> Ranking:
    position, leaders = board.question.position, board.leaders().items()
    guesses = (RankedGuess.of(position, word, lost_weight=lost) for word, lost in leaders)
    return Ranking(tuple(guesses), proven=True)


def _worst_case_units(board: Leaderboard, words: Sequence[str]) -> Iterator[Unit[dict[str, int]]]:
    problem, places = board.question.problem, board.top
    for total, group in groupby(words, board.leaders().__getitem__):
        tied = list(group)
        if unknown := [word for word in tied if word not in board.worst]:
            if len(tied) > places + _MANY_TIES:
                yield partial(_worst_cases, problem, tied, total, places)
            else:
                yield from (partial(_worst_cases, problem, [word], total, 1) for word in unknown)
        places -= len(tied)


def _worst_cases(
    problem: Problem, words: Sequence[str], total: int, wanted: int, engine: "Engine"
) -> dict[str, int]:
    """Of words that have the same total, map the `wanted` shallowest to their worst cases."""
    tied = [engine.columns[word] for word in words]
    found = shallowest(engine, engine.state_of(problem), tied, total, wanted)
    return {engine.guesses[column]: worst for column, worst in found.items()}
