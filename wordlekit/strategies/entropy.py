"""The guess whose colours tell the most, on average, about the answer."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wordlekit.game.position import Position
from wordlekit.strategies.splits import SplitStrategy, fold_parts

_DECIMALS = 10


def entropies(position: Position, guesses: Sequence[str]) -> list[float]:
    """The information in each guess's colours, in bits, with all candidates equally likely."""
    count = len(position.candidates)
    bits = fold_parts(
        position.candidates, guesses, lambda size: size / count * np.log2(count / size), np.add
    )
    # The same parts summed in another order must tie.
    rounded: list[float] = bits.round(_DECIMALS).tolist()
    return rounded


class Entropy(SplitStrategy):
    """The guess with the most information."""

    def costs(self, position: Position, guesses: Sequence[str]) -> NDArray[np.float64]:
        return -np.array(entropies(position, guesses))

    def reason(self, cost: float) -> str:
        return f"{abs(cost):.3f} bits"
