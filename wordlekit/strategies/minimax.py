"""The guess whose worst colours leave the fewest words."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wordlekit.game.position import Position
from wordlekit.strategies.splits import SplitStrategy, fold_parts


class Minimax(SplitStrategy):
    """The guess whose largest part is smallest."""

    def costs(self, position: Position, guesses: Sequence[str]) -> NDArray[np.float64]:
        return fold_parts(position.candidates, guesses, lambda size: size, np.maximum)

    def reason(self, cost: float) -> str:
        return f"leaves at most {cost:,.0f}"
