"""A toolkit for Wordle: filter words, prove the best decision tree, and export it.

The names in `__all__` are the stable API. They load on first use, so that commands start quickly.
"""

# ruff: noqa: F403, F405

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Clue",
    "GameRecord",
    "Lexicon",
    "Limits",
    "Mode",
    "NoTreeError",
    "Node",
    "Position",
    "Rules",
    "Strategy",
    "Tree",
    "WordlekitError",
    "WordlekitWarning",
    "build_tree",
    "filter_words",
    "load_lexicon",
    "load_tree",
    "play_game",
    "play_games",
    "save_tree",
    "score",
    "to_digraph",
]

if TYPE_CHECKING:
    from wordlekit.api import *
else:  # Hidden from type checkers, which would otherwise accept any misspelt name.

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module("wordlekit.api"), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
