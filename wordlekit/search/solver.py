"""The one way into the exact search."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from wordlekit.game.feedback import partition
from wordlekit.game.position import Position
from wordlekit.game.rules import Mode, Objective
from wordlekit.search.limits import Limits
from wordlekit.search.problem import Problem
from wordlekit.search.results import RankedGuess, Ranking, SearchResult
from wordlekit.search.shipped import shipped_ranking
from wordlekit.search.shortcuts import by_sampled_entropy, obvious_ranking
from wordlekit.support.clock import Clock, StoppedError
from wordlekit.support.watcher import SILENT, StepWatcher, Watcher

if TYPE_CHECKING:
    from wordlekit.search.question import Question
    from wordlekit.search.runtime.pool import WorkerPool


class Solver:
    """Answers questions about positions that have a candidate.

    Each call has the whole time limit to itself, unless it is inside `one_clock`. The matrix and
    the table that one position needed are kept for the later positions of its game. With a Dask
    `scheduler`, call `close` when done.
    """

    def __init__(
        self, limits: Limits | None = None, watcher: Watcher = SILENT, scheduler: str | None = None
    ) -> None:
        self.limits = limits or Limits()
        self.watcher = watcher
        self._scheduler = scheduler
        self._pool: WorkerPool | None = None
        self._clock: Clock | None = None

    @contextlib.contextmanager
    def one_clock(self) -> Iterator[Clock]:
        """Let all the calls in the block share one time limit."""
        outer = self._clock
        self._clock = outer or Clock(self.limits.seconds)
        try:
            yield self._clock
        finally:
            self._clock = outer

    def close(self) -> None:
        if self._pool:
            self._pool.close()
        self._pool = None

    def best_tree(self, position: Position, opening: Sequence[str] = ()) -> SearchResult:
        """The best tree that begins with some legal guesses, or with the best guess."""
        from wordlekit.search.best_tree import tree_from, tree_of_best_opener
        from wordlekit.search.traps import find_trap

        question = self._question(position, saving=True)
        earlier_nodes = question.pool.nodes
        if position.turns_left == 0:
            result = SearchResult(None, proven=True, trap=find_trap(question, [question.problem]))
        else:
            result = tree_from(question, opening) if opening else tree_of_best_opener(question)
        return replace(result, nodes=question.pool.nodes - earlier_nodes)

    def best_guesses(self, position: Position, top: int) -> Ranking:
        """Up to `top` guesses to play next, and always one. A turn must be left.

        They are the best by the rules' objective. Where no play is sure to win, they are those
        that win the most. Where the time runs out before there is any, entropy chooses.
        """
        ranking = shipped_ranking(position) or obvious_ranking(position, top)
        ranking = ranking or self._searched(position, position.legal_guesses, top)
        if not ranking.guesses:
            return replace(by_sampled_entropy(position, top), guaranteed=ranking.guaranteed)
        guaranteed = ranking.guaranteed
        if guaranteed is None:
            is_sure = any(guess.win_chance == 1 for guess in ranking.guesses)
            is_hopeless = position.turns_left == 1 or position.rules.objective is Objective.WINS
            guaranteed = is_sure or (False if is_hopeless and ranking.proven else None)
        return replace(ranking, guesses=ranking.guesses[:top], guaranteed=guaranteed)

    def evaluate(self, position: Position, guess: str) -> RankedGuess:
        """The figures of any word, listed or not, as `best_guesses` would give them."""
        found = _known(position, guess) or next(
            iter(self._searched(position, [guess], 1).guesses), None
        )
        return found or RankedGuess.of(position, guess, exact=False)

    def least_total(
        self, position: Position, guess: str | None = None, subset: Position | None = None
    ) -> Ranking:
        """The best guess by total, or just `guess`, with no fallback: empty if there is no tree.

        `subset` is the same position with fewer candidates. Its totals are lower bounds here.
        """
        from wordlekit.search.guesses import TotalRanking, with_wins_counted

        if guess and (known := _known(position, guess)):
            return Ranking((known,) if known.total else (), proven=True)
        bounds = _shipped_bounds(subset, position) if subset else None
        ready = (
            None if guess or bounds else shipped_ranking(position) or obvious_ranking(position, 1)
        )
        if ready and ready.proven_for:  # Its totals are for other weights.
            fresh = self.least_total(position, ready.guesses[0].word)
            return replace(fresh, proven=False, proven_for=ready.proven_for)
        if ready:
            return replace(ready, guesses=tuple(it for it in ready.guesses[:1] if it.total))
        words = [guess] if guess else position.legal_guesses
        question = self._question(position, words)
        ranking = TotalRanking(question, words, 1, known=None if guess else bounds).run()
        return replace(
            ranking, guesses=tuple(with_wins_counted(question, it) for it in ranking.guesses)
        )

    def rank_openings(
        self, position: Position, openings: Sequence[Sequence[str]], top: int
    ) -> Ranking:
        """The best `top` of some openings by the rules' objective. Equals go alphabetically.

        An opening that has no tree is left out.
        """
        from wordlekit.search.openings import rank_openings

        return rank_openings(self._question(position, saving=True), openings, top)

    def prove(self, position: Position, opening: Sequence[str], total: int) -> bytes | None:
        """A proof file that no tree with this opening, or with any, totals less than `total`.

        `total` must be one that a search has proven. The result is None if the time runs out.
        """
        from wordlekit.search.proving import write_proof
        from wordlekit.search.runtime.stopping import StopSignal

        steps = StepWatcher(self.watcher, clock=self._clock or Clock(self.limits.seconds))
        with contextlib.suppress(StoppedError):
            return write_proof(position, opening, total, StopSignal(), steps.progress)
        return None

    def _searched(self, position: Position, words: Sequence[str], top: int) -> Ranking:
        from wordlekit.search.guesses import rank_guesses, with_wins_counted
        from wordlekit.search.objectives import by_objective

        question = self._question(position, words)
        ranking = by_objective(question, rank_guesses, words, top)
        if ranking.proven and not ranking.guesses:
            ranking = replace(
                rank_guesses(question.counting_losses(), words, top), guaranteed=False
            )
        guesses = [
            it for it in ranking.guesses if it.total or len(words) == 1 or _tells(it, position)
        ]
        return replace(ranking, guesses=tuple(map(partial(with_wins_counted, question), guesses)))

    def _question(
        self, position: Position, words: Sequence[str] = (), saving: bool = False
    ) -> "Question":
        """`words` will be tried as the next guess, whether they are listed or not."""
        from wordlekit.search.question import Question

        unlisted = [] if len(words) != 1 or words[0] in position.legal_guesses else list(words)
        if not self._pool or unlisted or not _leads_to(self._pool.root, position):
            self.close()
            self._pool = self._new_pool(position, unlisted)
        root = self._pool.root
        clues = position.clues[len(root.clues) :] if position.rules.limits_guesses else ()
        problem = Problem(clues, position.candidates, position.turns_left)
        # Advice in the middle of a game is too varied and too quick to be worth saving.
        saving = self.limits.cache and (saving or not (position.turns_used or len(words) == 1))
        clock = self._clock or Clock(self.limits.seconds)
        return Question(position, problem, self._pool, clock, self.watcher, saving)

    def _new_pool(self, root: Position, unlisted: Sequence[str]) -> "WorkerPool":
        if self._scheduler:
            from wordlekit.search.runtime.cluster import ClusterPool

            return ClusterPool(root, self.limits, self.watcher, self._scheduler)
        from wordlekit.search.runtime.pool import ThreadPool

        return ThreadPool(root, self.limits, unlisted)


def _leads_to(root: Position, position: Position) -> bool:
    """Whether legal play leads from `root` to `position`, so that one engine serves both."""
    rules, played = root.rules, len(root.clues)
    if not (
        (root.lexicon, root.templates, root.stand_ins, root.clues)
        == (position.lexicon, position.templates, position.stand_ins, position.clues[:played])
        and (rules.mode, rules.candidates_only)
        == (position.rules.mode, position.rules.candidates_only)
        and (position.turns_left is None or rules.surcharge == position.rules.surcharge)
        and root.weights.keys() >= set(position.candidates)
    ):
        return False
    if not rules.limits_guesses:
        return True
    reached = root
    for clue in position.clues[played:]:
        if clue.guess not in root.lexicon.allowed or reached.objection(clue.guess):
            return False
        reached = reached.after(clue)
    is_hard = rules.mode is Mode.HARD and not rules.candidates_only
    return is_hard or reached.legal_guesses == position.legal_guesses


def _known(position: Position, guess: str) -> RankedGuess | None:
    """The figures of a guess that a ranking without a search has proven."""
    ranking = shipped_ranking(position) or obvious_ranking(position, len(position.candidates))
    guesses = ranking.guesses if ranking and ranking.proven else ()
    return next((it for it in guesses if it.word == guess), None)


def _shipped_bounds(subset: Position, position: Position) -> dict[str, int] | None:
    """A tree for some answers serves any subset, and a guess that is not shipped is no better."""
    ranking = shipped_ranking(subset)
    if not (ranking and ranking.proven) or subset.legal_guesses != position.legal_guesses:
        return None
    totals = {guess.word: guess.total or 0 for guess in ranking.guesses}
    return dict.fromkeys(position.legal_guesses, max(totals.values())) | totals


def _tells(guess: RankedGuess, position: Position) -> bool:
    return guess.can_win or len(partition(guess.word, position.candidates)) > 1
