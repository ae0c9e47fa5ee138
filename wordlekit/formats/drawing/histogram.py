"""A tree's distribution as bars, for the booklet's cover and the web page."""

from collections import Counter
from typing import NamedTuple

from wordlekit.trees.tree import Tree

LOST = "lost"


class Bar(NamedTuple):
    label: str
    count: int
    share: float
    """Of the weight, so it is a chance where the answers have weights."""

    @property
    def percent(self) -> str:
        return percent(self.share)


def percent(share: float) -> str:
    """Rounding never makes a share look like nothing or like everything."""
    return "<0.1%" if 0 < share < 0.001 else ">99.9%" if 0.999 < share < 1 else f"{share:.1%}"


def bars_of(tree: Tree, most: int | None = None) -> list[Bar]:
    """A bar for each number of guesses, with those from `most` on in one, and one for losses."""
    last = min(tree.worst, most or tree.worst)
    counts: Counter[int] = Counter()
    weights: Counter[int] = Counter()
    for path, node in tree.root.walk():
        guesses = min(len(path) + 1, last)
        counts[guesses] += node.wins
        weights[guesses] += node.wins * node.win_weight
    root = tree.root
    bars = [
        Bar(f"{n}+" if n == last < tree.worst else str(n), counts[n], weights[n] / root.weight)
        for n in range(1, last + 1)
    ]
    lost = Bar(LOST, root.remaining - root.found, root.lost_weight / root.weight)
    return [*bars, lost] if lost.count else bars
