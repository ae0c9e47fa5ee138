"""Ranking openings: single words, fixed ones such as `salet,crony`, and `salet,*`."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from wordlekit.game.rules import Objective, Rules
from wordlekit.search.branches import Fork, Grower, fork_of, own_cost
from wordlekit.search.guesses import rank_guesses, with_wins_counted
from wordlekit.search.kernels import INFEASIBLE
from wordlekit.search.objectives import Rank, by_objective, merit
from wordlekit.search.problem import ANY_WORD, Problem
from wordlekit.search.question import Question
from wordlekit.search.ranking import Ranker
from wordlekit.search.results import RankedGuess, Ranking
from wordlekit.support.clock import StoppedError

if TYPE_CHECKING:
    from wordlekit.search.engine import Engine

_COSTS_SHARE = 0.8
"""The rest of a time limit is kept for the trees of the best."""


class LastWord(NamedTuple):
    """The `Costs` of playing each word in all of the branches where it is due."""

    fixed_cost: int
    """That of the opening's other words."""
    due: tuple[Problem, ...]
    free: tuple[Problem, ...]
    """The branches in which the opening has ended already."""
    rules: Rules
    words: tuple[str, ...]
    has_sieve: bool = False

    def quick_bounds(self, engine: "Engine") -> dict[str, int]:
        bounds = self.search(self.words, 0, engine)
        return dict(sorted(zip(self.words, bounds, strict=True), key=lambda pair: pair[1]))

    def search(self, words: Sequence[str], budget: int, engine: "Engine") -> list[int]:
        columns = [engine.columns[word] for word in words]
        base = self.fixed_cost + sum(_least(branch, engine) for branch in self.free)
        costs, parts = [base] * len(words), []
        # 1. A fixed word does no better than the best one, nor than the sizes of its parts allow.
        for branch in self.due:
            state, least = engine.state_of(branch), _least(branch, engine)
            query, bounds = engine.losses if branch.counts_losses else engine.totals, {}
            for place, bound in enumerate(query(state, columns, 0)):
                if self.rules.objection(words[place], branch.clues, branch.words):
                    costs[place] += least
                else:
                    bounds[place] = max(bound, least)
                    costs[place] += bounds[place]
            parts += [(query, state, bounds)] if budget else []
        # 2. Search the branches, the smallest first, for the words that are still in the running.
        for query, state, bounds in parts:
            for place, bound in bounds.items():
                if costs[place] < budget:
                    aim = budget if budget >= INFEASIBLE else budget - costs[place] + bound
                    costs[place] += max(query(state, [columns[place]], aim)[0] - bound, 0)
        return [min(cost, INFEASIBLE) for cost in costs]

    def sieve(self, words: Sequence[str], budget: int, engine: "Engine") -> list[int]:
        return [0] * len(words)


def rank_openings(question: Question, openings: Sequence[Sequence[str]], top: int) -> Ranking:
    position = question.position
    last_words: dict[tuple[str, ...], list[str]] = {}
    for *prefix, last in openings:
        last_words.setdefault(tuple(prefix), []).append(last)
    rankings = []
    for start, words in last_words.items():
        rank: Rank = partial(_rank_each, start)
        if not start or ANY_WORD in words:
            rank = (
                partial(_rank_last_words, start) if start else partial(rank_guesses, by_name=True)
            )
        field = position.legal_guesses if ANY_WORD in words else words
        rankings.append(by_objective(question, rank, field, top))
    ranking = _merged(rankings, top, position.rules.objective)
    return replace(
        ranking, guesses=tuple(with_wins_counted(question, it) for it in ranking.guesses)
    )


def _merged(rankings: Sequence[Ranking], top: int, objective: Objective) -> Ranking:
    guesses = [guess for ranking in rankings for guess in ranking.guesses]
    if len(rankings) > 1:
        guesses.sort(key=lambda guess: (merit(guess, objective), guess.word))
    # An unfinished ranking that has no bound yet may hold any total.
    is_bounded = all(it.proven or it.lower_bound for it in rankings)
    bounds = [it.lower_bound for it in rankings if it.lower_bound and is_bounded]
    return Ranking(
        tuple(guesses[:top]),
        proven=all(ranking.proven for ranking in rankings),
        lower_bound=min(bounds, default=None),
    )


def _rank_each(
    prefix: Sequence[str], question: Question, words: Sequence[str], top: int
) -> Ranking:
    """Grow the tree of each word after `prefix`. One that has none is left out."""
    counts_losses, rankings = question.problem.counts_losses, []
    for opening in ([*prefix, word] for word in words):
        root, bound, exact = Grower(question, opening).grow()
        name = ",".join(opening)
        guesses = (RankedGuess.of_tree(question.position, name, root, exact),) if root else ()
        rankings.append(
            Ranking(guesses, exact, None if counts_losses or bound >= INFEASIBLE else bound)
        )
    return _merged(rankings, top, Objective.WINS if counts_losses else Objective.TOTAL)


def _rank_last_words(
    prefix: Sequence[str], question: Question, words: Sequence[str], top: int
) -> Ranking:
    """The best `top` of `words` to follow `prefix`. Equal costs go alphabetically."""
    fork = fork_of(question, prefix)
    depth = len(question.problem.clues) + len(prefix)
    due, free = list[Problem](), list[Problem]()
    for branch in sorted(fork.branches(), key=lambda branch: len(branch.words)):
        is_due = len(branch.clues) == depth and len(branch.words) > 1 and branch.turns != 0
        (due if is_due else free).append(branch)
    rules = question.position.rules
    costs = LastWord(_fixed_cost(question, fork), tuple(due), tuple(free), rules, tuple(words))
    with question.saved(f"after {','.join(prefix)}") as saved:
        ranker = Ranker(question, costs, words, top, saved)
        with contextlib.suppress(StoppedError), question.clock.share(_COSTS_SHARE):
            ranker.run()
    best = _rank_each(prefix, question, list(ranker.leaders())[:top], top)
    bound = None if question.problem.counts_losses else ranker.lower_bound
    return Ranking(best.guesses, ranker.proven and best.proven, bound)


def _fixed_cost(question: Question, fork: Fork) -> int:
    later = (child for child in fork.children.values() if isinstance(child, Fork))
    return own_cost(question, fork) + sum(_fixed_cost(question, child) for child in later)


def _least(branch: Problem, engine: "Engine") -> int:
    least = engine.least_loss if branch.counts_losses else engine.least_total
    return INFEASIBLE if branch.turns == 0 else least(engine.state_of(branch))
