"""The strategy that plays by the exact search, and says so when it cannot."""

from collections.abc import Sequence
from typing import TypeAlias

from wordlekit.game.feedback import Clue, partition
from wordlekit.game.position import Position
from wordlekit.search.analysis import Analysis
from wordlekit.search.limits import Limits
from wordlekit.search.results import RankedGuess
from wordlekit.search.shipped import best_opener
from wordlekit.strategies.protocol import Choice, RankingStrategy
from wordlekit.support.watcher import Watcher
from wordlekit.trees.tree import Node, Tree

_Key: TypeAlias = tuple[tuple[Clue, ...], int, tuple[str, ...]]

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
        self._planned: dict[_Key, str] = {}
        self.caveats: list[str] = []

    def plan(self, position: Position, opening: Sequence[str] = ()) -> Tree | None:
        """Search for the best tree that begins with `opening`, for `choose` to follow."""
        from wordlekit.search.solver import Solver

        if not opening and (opener := best_opener(position)):
            opening = (opener,)
        self._begin(position)
        result = Solver(_searchable(position), self._limits, self._watcher).best_tree(opening)
        if not (result.tree or opening):
            [choice] = self._without_tree(position, result.proven, top=1)
            self._planned[_key(position)] = choice.word
        elif not result.proven:
            self._note(CUT_SHORT)
        elif not result.tree:
            self._note(NO_GUARANTEE)
        if result.tree:
            self._remember(result.tree.root, *_key(position))
        return result.tree

    def choose(self, position: Position) -> str:
        if len(position.candidates) == 1:
            return position.candidates[0]
        if opener := best_opener(position):
            return opener
        self._begin(position)
        if _key(position) not in self._planned:
            self.plan(position)
        return self._planned[_key(position)]

    def rank(self, position: Position, top: int) -> list[Choice]:
        if len(position.candidates) == 1:
            return [Choice(position.candidates[0], "the only word left")]
        ranking = self._analysis(position).best_guesses(top)
        if not ranking.guesses:
            return self._without_tree(position, ranking.proven, top)
        caveat = None if ranking.proven else self._note(CUT_SHORT)
        return [Choice(guess.word, _reason(guess, position), caveat) for guess in ranking.guesses]

    def _without_tree(self, position: Position, none_exists: bool, top: int) -> list[Choice]:
        if none_exists:
            ranking = self._analysis(position).most_wins(top)
            caveat = self._note(NO_GUARANTEE)
            if ranking.guesses and not ranking.proven:
                caveat += f"; {self._note(CUT_SHORT)}"
            if ranking.guesses:
                return [Choice(it.word, _reason(it, position), caveat) for it in ranking.guesses]
        from wordlekit.strategies.entropy import Entropy

        caveat = self._note(FELL_BACK)
        return [choice._replace(caveat=caveat) for choice in Entropy().rank(position, top)]

    def _analysis(self, position: Position) -> Analysis:
        return Analysis(_searchable(position), self._limits, self._watcher)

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


def _key(position: Position) -> _Key:
    return position.clues, position.turns_used, position.candidates


def _searchable(position: Position) -> Position:
    """A game that is lost goes on only to be counted, and so without the cap."""
    return position.without_cap() if position.turns_left == 0 else position


def _reason(guess: RankedGuess, position: Position) -> str:
    count = len(position.candidates)
    if guess.total is None:
        return f"wins {guess.wins or 0:,} of {count:,} in time"
    return f"{guess.total / count:.3f} guesses on average, {guess.worst} at worst"
