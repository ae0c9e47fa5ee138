"""The questions that the exact search answers about a position."""

from collections.abc import Sequence
from dataclasses import replace

from wordlekit.game.position import Position
from wordlekit.search.branches import grow_opening
from wordlekit.search.limits import Limits
from wordlekit.search.ranking import Contest
from wordlekit.search.results import Branch, RankedGuess, Ranking, SearchResult
from wordlekit.search.runtime.pool import Crew
from wordlekit.search.runtime.saved import SavedResults
from wordlekit.search.traps import find_trap
from wordlekit.search.wins import rank_by_wins
from wordlekit.support.watcher import SILENT, Watcher
from wordlekit.trees.tree import Standing, Tree, WordSource

TIME_LIMITED = "time-limited search"
"""The strategy named by a tree that the search had no time to prove."""
_NO_LIMITS = Limits()
_OPENER_SHARE = 0.6
"""The part of a time limit that goes to choosing an opener, before its tree is grown."""


class Solver:
    """For a position with a candidate. What one call learns speeds up the next."""

    def __init__(
        self, position: Position, limits: Limits = _NO_LIMITS, watcher: Watcher = SILENT
    ) -> None:
        self.position = position
        self._crew = Crew(position, limits, watcher)

    def best_tree(self, opening: Sequence[str] = ()) -> SearchResult:
        """The best tree that begins with one or two legal guesses, or with the best guess.

        A second guess is skipped where the answer is certain or the rules forbid it.
        """
        crew = self._crew
        crew.start_clock()
        if opening and self.position.turns_left != 0:
            return self._tree_from(opening)
        with crew.hurried(_OPENER_SHARE):
            ranking = self._rank(top=1)
        if not ranking.guesses:
            whole = [Branch((), self.position.candidates)]
            trap = find_trap(crew, whole) if ranking.proven else None
            return SearchResult(None, ranking.proven, ranking.lower_bound, crew.nodes, trap)
        result = self._tree_from([ranking.guesses[0].word])
        if ranking.proven:
            return result
        return replace(result, proven=False, lower_bound=ranking.lower_bound)

    def best_guesses(self, top: int) -> Ranking:
        """The best of all legal guesses, with ties broken as in a tree."""
        self._crew.start_clock()
        return self._rank(top)

    def evaluate(self, guess: str) -> RankedGuess:
        """The best that can follow any word, listed or not."""
        crew = self._crew
        if guess not in self.position.legal_guesses:
            crew = Crew(self.position, crew.limits, crew.watcher, unlisted=[guess])
        crew.start_clock()
        with SavedResults("openers", self.position, False, crew.watcher) as store:
            ranking = Contest(crew, store, [guess], top=1, alphabetical=False).run()
        if ranking.proven and not ranking.guesses and self.position.turns_left:
            ranking = rank_by_wins(crew, 1, [guess])
        unknown = RankedGuess(guess, None, None, None, exact=False)
        return ranking.guesses[0] if ranking.guesses else unknown

    def most_wins(self, top: int) -> Ranking:
        """The guesses that find the most candidates within the turns left. It needs a cap."""
        self._crew.start_clock()
        if not self.position.turns_left:
            return Ranking((), proven=True, lower_bound=None, nodes=0)
        return rank_by_wins(self._crew, top)

    def _rank(self, top: int) -> Ranking:
        crew = self._crew
        if self.position.turns_left == 0:
            return Ranking((), proven=True, lower_bound=None, nodes=0)
        # Positions in the middle of a game are too many and too quick to be worth saving.
        saved = crew.limits.cache and not self.position.turns_used
        with SavedResults("openers", self.position, saved, crew.watcher) as store:
            return Contest(crew, store, self.position.legal_guesses, top, alphabetical=False).run()

    def _tree_from(self, opening: Sequence[str]) -> SearchResult:
        position = self.position
        (root, floor, exact), trap = grow_opening(self._crew, opening)
        if root is None:
            return SearchResult(None, exact, None if exact else floor, self._crew.nodes, trap)
        tree = Tree(
            root,
            position.rules,
            WordSource.of(position.lexicon),
            after=position.clues,
            fixed_guesses=tuple(opening[1:]),
            standing=Standing.OPTIMAL if exact else Standing.CUT_SHORT,
            strategy=None if exact else TIME_LIMITED,
            lower_bound=None if exact else floor,
        )
        return SearchResult(tree, exact, floor, self._crew.nodes)
