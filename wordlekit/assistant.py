"""Turns a player's position into the best next guesses."""

# Strategies lie below this module, so they import `best_opener` from `wordlekit.openers`.
from wordlekit.openers import best_opener

__all__ = ["best_opener"]
