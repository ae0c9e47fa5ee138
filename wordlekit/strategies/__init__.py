"""Ways to choose the next guess, behind one protocol. Importing this loads no NumPy.

strategy = load_strategy("entropy")
strategy.choose(position)   # The word to play.
strategy.rank(position, 5)  # Its five best words, each with its reason.
"""

from wordlekit.strategies.playing import play_game, play_games
from wordlekit.strategies.protocol import RankingStrategy, Strategy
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
    "RankingStrategy",
    "Strategy",
    "StrategySpec",
    "find_strategy",
    "load_strategy",
    "play_game",
    "play_games",
    "strategy_name",
    "strategy_names",
]
