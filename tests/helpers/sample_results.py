"""Results with chosen figures, made without a search."""

from wordlekit import Comparison, OpenerRanking, Position, Rules, load_lexicon
from wordlekit.game.summary import Ending
from wordlekit.search import Ranking
from wordlekit.strategies.scorecard import Scorecard

ODD = "_<b>&'"
"""HTML would read it as markup, and a plot's legend would hide it for its underscore."""


def ranking(guesses, objective="total", lexicon=None):
    start = Position.start(lexicon or load_lexicon(answers=["salet"]), Rules(objective=objective))
    return OpenerRanking(start, Ranking(tuple(guesses)), "The ranking is not proven.")


def comparison(lengths=(2, 3, 3, 4)):
    """A strategy whose games had these lengths, and a better search that was cut short."""
    mine = Scorecard(tuple(map(Ending, lengths)), Rules(), strategy=ODD, opener=None)
    search = Scorecard(
        (Ending(2),) * 4, Rules(), strategy="optimal", opener="ab", caveats=("it ran out of time",)
    )
    return Comparison((mine, search))
