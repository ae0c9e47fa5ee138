"""Ways to choose the next guess, behind one protocol. Importing this loads no NumPy or Numba.

strategy = load_strategy("entropy")
strategy.choose(position)              # The word to play.
best_choices(strategy, position, 5)    # Its five best words, each with its reason.
"""

from wordlekit.strategies.playing import play_game, play_games, strategy_tree
from wordlekit.strategies.protocol import Choice, Strategy, best_choices
from wordlekit.strategies.registry import (
    STRATEGIES,
    StrategySpec,
    find_strategy,
    load_strategy,
    strategy_name,
    strategy_names,
)

__all__ = [
    "STRATEGIES",
    "Choice",
    "Strategy",
    "StrategySpec",
    "best_choices",
    "find_strategy",
    "load_strategy",
    "play_game",
    "play_games",
    "strategy_name",
    "strategy_names",
    "strategy_tree",
]
