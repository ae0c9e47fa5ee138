"""The guesses that win most often, for positions where no play is sure to win."""

import contextlib
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from wordlekit.search.results import RankedGuess, Ranking
from wordlekit.search.runtime.pool import Crew
from wordlekit.search.runtime.stopping import StoppedError

if TYPE_CHECKING:
    from wordlekit.search.engine import Engine


def rank_by_wins(crew: Crew, top: int, words: Sequence[str] | None = None) -> Ranking:
    """The best `top` of `words`, or of all legal guesses. Of equals, the higher gain is first.

    A legal guess that can neither win nor tell anything takes no part.
    """
    leaders: list[RankedGuess] = []
    proven = False
    with contextlib.suppress(StoppedError):
        crew.do(partial(_fill, leaders, top, words))
        proven = True
    return Ranking(tuple(leaders), proven, lower_bound=None, nodes=crew.nodes)


def _fill(
    leaders: list[RankedGuess], top: int, words: Sequence[str] | None, engine: "Engine"
) -> None:
    """Keep `leaders` up to date, so that they are of use if the time runs out."""
    root, size = engine.root, len(engine.answers)
    for column in [engine.columns[word] for word in words] if words else _by_gain(engine):
        budget = size - (leaders[-1].wins or 0) if len(leaders) == top else size + 1
        if budget == 0:
            return
        if (lost := engine.losses(root, column, budget)) < budget:
            leaders.append(RankedGuess(engine.guesses[column], None, None, size - lost))
            leaders.sort(key=lambda guess: -(guess.wins or 0))
            del leaders[top:]


def _by_gain(engine: "Engine") -> list[int]:
    columns, gains = engine.gains(engine.root, 1)
    gain_of = np.zeros(len(engine.guesses), np.int64)
    gain_of[columns] = gains
    columns = engine.in_tie_order(engine.root, columns)
    return list(columns[np.argsort(-gain_of[columns], kind="stable")].tolist())
