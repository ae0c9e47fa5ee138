"""The best tree of a position, with a fixed opening or with the best opener."""

from collections.abc import Sequence
from dataclasses import replace

from wordlekit.game.rules import Objective
from wordlekit.search.branches import Grower, Growth
from wordlekit.search.guesses import TotalRanking, rank_guesses
from wordlekit.search.objectives import STAND_BY_SHARE, by_objective, under_rising_caps
from wordlekit.search.question import Question
from wordlekit.search.results import SearchResult
from wordlekit.search.traps import find_trap
from wordlekit.trees.tree import Standing, Tree, WordSource

TIME_LIMITED = "time-limited search"
"""The strategy named by a tree that the search had no time to prove."""
_OPENER_SHARE = 0.6
"""The part of the time left that goes to choosing an opener, before its tree is grown."""


def tree_from(question: Question, opening: Sequence[str]) -> SearchResult:
    position, objective = question.position, question.position.rules.objective
    grower = Grower(
        question.counting_losses() if objective is Objective.WINS else question, opening
    )
    if objective is Objective.WORST:
        root, bound, exact = _shallowest(question, opening, grower)
    else:
        root, bound, exact = grower.grow()
    if root is None:
        trap = find_trap(question, grower.open_branches()) if exact else None
        return SearchResult(None, exact, None if exact else bound, trap=trap)
    tree = Tree(
        root,
        position.rules,
        WordSource.of(position.lexicon),
        after=position.clues,
        fixed_guesses=tuple(opening[1:]),
        standing=Standing.OPTIMAL if exact else Standing.CUT_SHORT,
        strategy=None if exact else TIME_LIMITED,
        lower_bound=None if exact else bound,
    )
    return SearchResult(tree, exact, None if objective is Objective.WINS else bound)


def tree_of_best_opener(question: Question) -> SearchResult:
    """Choosing an opener and growing its tree take turns, until both are done or the time is up."""
    words, clock = question.position.legal_guesses, question.clock
    by_total = question.position.rules.objective is Objective.TOTAL
    resumable = TotalRanking(question, words, top=1) if by_total else None
    best = SearchResult(None, proven=False)
    while True:
        with clock.share(_OPENER_SHARE):
            ranking = (
                resumable.run() if resumable else by_objective(question, rank_guesses, words, 1)
            )
        if ranking.proven and not ranking.guesses:
            return SearchResult(None, proven=True, trap=find_trap(question, [question.problem]))
        if ranking.guesses:
            result = tree_from(question, [ranking.guesses[0].word])
            # An opener only gives way to a better one, but that one's tree may be unfinished.
            best = result if result.proven or not best.tree else best
            if ranking.proven and result.proven:
                return result
        if clock.expired:
            return replace(best, proven=False, lower_bound=ranking.lower_bound)


def _shallowest(question: Question, opening: Sequence[str], under_own_cap: Grower) -> Growth:
    """The best tree under the lowest cap that has one."""
    stand_by = Growth(None, 0, exact=False)
    if question.clock.seconds:
        with question.clock.share(STAND_BY_SHARE):
            stand_by = under_own_cap.grow()._replace(exact=False)
    for capped in under_rising_caps(question):
        is_own_cap = capped.problem == question.problem
        growth = (under_own_cap if is_own_cap else Grower(capped, opening)).grow()
        if not growth.is_dead_end:
            return growth if growth.node else stand_by
    return growth
