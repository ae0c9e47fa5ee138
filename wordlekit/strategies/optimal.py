"""The strategy that plays by the exact search, and says so when it cannot."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from wordlekit.feedback import Clue, partition
from wordlekit.openers import best_opener, shipped_openers
from wordlekit.position import Position
from wordlekit.search.limits import Limits
from wordlekit.search.results import RankedGuess, SearchResult
from wordlekit.strategies.protocol import Choice, RankingStrategy
from wordlekit.tree import Node
from wordlekit.watcher import Watcher

if TYPE_CHECKING:
    from wordlekit.search.solver import Solver

CUT_SHORT = "the time limit cut the search short, so this is the best found and is not proven"
FELL_BACK = "the time limit came before the search found a guess, so entropy chose"
NO_GUARANTEE = "no play is sure to win within the cap, so it plays to win the most answers"


class Optimal(RankingStrategy):
    """The guess with the least total over the candidates, within the turns left.

    `choose` follows a searched tree for as long as the game does, and searches again once the
    game has left it. `caveats` gathers whatever has kept a choice from being proven optimal.
    """

    def __init__(self, limits: Limits, watcher: Watcher) -> None:
        self._limits = limits
        self._watcher = watcher
        self._game: object = None
        self._planned: dict[tuple[tuple[Clue, ...], int, tuple[str, ...]], str] = {}
        self.caveats: list[str] = []

    def plan(self, position: Position, opening: Sequence[str] = ()) -> SearchResult:
        """Search for the best tree that begins with `opening`, for `choose` to follow."""
        if not opening and (opener := best_opener(position)):
            opening = (opener,)
        result = self._solver(position).best_tree(opening)
        if result.tree:
            self._begin(position)
            self._remember(
                result.tree.root, position.clues, position.turns_used, position.candidates
            )
        if result.tree and not result.proven:
            self._note(CUT_SHORT)
        elif result.proven and not result.tree:
            self._note(NO_GUARANTEE)
        return result

    def choose(self, position: Position) -> str:
        if len(position.candidates) == 1:
            return position.candidates[0]
        self._begin(position)
        key = position.clues, position.turns_used, position.candidates
        if key not in self._planned:
            if opener := best_opener(position):
                return opener
            result = self.plan(position)
            if not result.tree:
                self._planned[key] = self._without_tree(position, result.proven, 1)[0].word
        return self._planned[key]

    def rank(self, position: Position, top: int) -> list[Choice]:
        if len(position.candidates) == 1:
            return [Choice(position.candidates[0], "the only word left")]
        if shipped := shipped_openers(position):
            return [Choice(guess.word, _reason(guess, position)) for guess in shipped[:top]]
        ranking = self._solver(position).best_guesses(top)
        if not ranking.guesses:
            return self._without_tree(position, ranking.proven, top)
        caveat = None if ranking.proven else self._note(CUT_SHORT)
        return [Choice(guess.word, _reason(guess, position), caveat) for guess in ranking.guesses]

    def _without_tree(self, position: Position, none_exists: bool, top: int) -> list[Choice]:
        if none_exists:
            ranking = self._solver(position).most_wins(top)
            caveat = self._note(NO_GUARANTEE)
            if ranking.guesses and not ranking.proven:
                caveat += f"; {self._note(CUT_SHORT)}"
            if ranking.guesses:
                return [Choice(it.word, _reason(it, position), caveat) for it in ranking.guesses]
        from wordlekit.strategies.entropy import Entropy

        caveat = self._note(FELL_BACK)
        return [choice._replace(caveat=caveat) for choice in Entropy().rank(position, top)]

    def _solver(self, position: Position) -> "Solver":
        from wordlekit.search.solver import Solver

        if position.turns_left == 0:  # The game is lost, and goes on only to be counted.
            position = replace(position, rules=replace(position.rules, max_guesses=None))
        return Solver(position, self._limits, self._watcher)

    def _begin(self, position: Position) -> None:
        """Forget the plans that were made for other words or rules."""
        game = position.lexicon.digest, position.rules
        if game != self._game:
            self._game, self._planned = game, {}

    def _remember(
        self, node: Node, clues: tuple[Clue, ...], turns_used: int, candidates: Sequence[str]
    ) -> None:
        self._planned[clues, turns_used, tuple(candidates)] = node.guess
        parts = partition(node.guess, candidates)
        for pattern, child in node.children.items():
            later = (*clues, Clue(node.guess, pattern))
            self._remember(child, later, turns_used + 1, parts[pattern])

    def _note(self, caveat: str) -> str:
        if caveat not in self.caveats:
            self.caveats.append(caveat)
        return caveat


def _reason(guess: RankedGuess, position: Position) -> str:
    count = len(position.candidates)
    if guess.total is None:
        return f"wins {guess.wins or 0:,} of {count:,} in time"
    return f"{guess.total / count:.3f} guesses on average, {guess.worst} at worst"
