"""Builds a tree by search or by a strategy, and lets none out that replay has not confirmed."""

from collections.abc import Sequence

from wordlekit.game.feedback import is_win
from wordlekit.game.position import Position
from wordlekit.search.limits import Limits
from wordlekit.search.results import SearchResult
from wordlekit.strategies import StrategySpec, strategy_tree
from wordlekit.strategies.playing import opening_words
from wordlekit.strategies.registry import OPTIMAL
from wordlekit.support.errors import InvalidClueError
from wordlekit.support.watcher import SILENT, Watcher
from wordlekit.trees.replay import check_tree


def build_checked(
    position: Position,
    opener: str | Sequence[str],
    strategy: StrategySpec,
    seed: int,
    limits: Limits,
    watcher: Watcher = SILENT,
) -> SearchResult:
    """The result for a position. One without candidates has no tree, and no trap either."""
    if position.templates:
        raise InvalidClueError(
            "A tree starts after rows, not templates. Give one like salet:BBBGY."
        )
    if won := next((clue for clue in position.clues if is_win(clue.pattern)), None):
        raise InvalidClueError(f"{won} ends the game, so no tree follows it. Leave that row out.")
    if not position.candidates:
        return SearchResult(None, proven=True, lower_bound=None, nodes=0)
    opening = opening_words(position, opener)
    if strategy == OPTIMAL:
        from wordlekit.search.solver import Solver

        result = Solver(position, limits, watcher).best_tree(opening)
    else:
        tree = strategy_tree(position, strategy, opening, seed, watcher, limits)
        result = SearchResult(tree, proven=False, lower_bound=None, nodes=0)
    if result.tree:
        verdict = check_tree(result.tree, position)
        if verdict.total != result.tree.total:
            raise AssertionError(f"A fault in wordlekit made a wrong tree. {verdict.problem}")
    return result
