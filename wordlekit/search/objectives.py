"""Each objective, in terms of the two costs that the kernels know: a total, and the weight lost."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from wordlekit.game.rules import Objective
from wordlekit.search.question import Question
from wordlekit.search.results import RankedGuess, Ranking

Rank = Callable[[Question, Sequence[str], int], Ranking]
"""The best few of some words, by the question's cost."""

STAND_BY_SHARE = 0.4
"""Of a time limit, for the play that is offered if the least worst case is not found in time."""
_NEVER = float("inf")


def by_objective(question: Question, rank: Rank, words: Sequence[str], top: int) -> Ranking:
    objective = question.position.rules.objective
    if objective is Objective.WORST:
        return _by_worst_case(question, rank, words, top)
    if objective is Objective.TOTAL:
        return rank(question, words, top)
    ranking = rank(question.counting_losses(), words, top)
    if ranking.proven and all(guess.win_chance == 1 for guess in ranking.guesses):
        # Where every game can be won, the fewest guesses decide.
        by_total = rank(question, words, top)
        return by_total if by_total.proven else ranking
    return ranking


def merit(guess: RankedGuess, objective: Objective) -> tuple[float, float]:
    """A key that sorts the best first."""
    total = guess.total or _NEVER
    if objective is Objective.WINS:
        return -(guess.win_chance or 0), total
    return (guess.worst or _NEVER if objective is Objective.WORST else 0), total


def under_rising_caps(question: Question) -> Iterator[Question]:
    turns = question.problem.turns
    return map(question.within, count(1) if turns is None else range(1, turns + 1))


def _by_worst_case(question: Question, rank: Rank, words: Sequence[str], top: int) -> Ranking:
    """The first cap under which a word has a tree is its least worst case."""
    stand_by: tuple[RankedGuess, ...] = ()
    if question.clock.seconds:
        with question.clock.share(STAND_BY_SHARE):
            stand_by = rank(question, words, top).guesses
    found: dict[str, RankedGuess] = {}
    for capped in under_rising_caps(question):
        ranking = rank(capped, words, top - len(found))
        found |= {guess.word: guess for guess in ranking.guesses}
        if not ranking.proven:
            others = [replace(it, exact=False) for it in stand_by if it.word not in found]
            return Ranking((*found.values(), *others)[:top])
        ranked = {name.rpartition(",")[2] for name in found}
        words = [word for word in words if word not in ranked]
        if len(found) == top or not words:
            break
    return Ranking(tuple(found.values()), proven=True)
