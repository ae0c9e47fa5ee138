"""A tree's distribution as bars, for the booklet's cover and the web page."""

from typing import NamedTuple

from wordlekit.trees.tree import Tree


class Bar(NamedTuple):
    label: str
    answers: int
    share: float
    """Of the weight, so it is a chance where the answers have weights."""
    is_found: bool = True


def bars_of(tree: Tree, most: int | None = None) -> list[Bar]:
    """A bar for each number of guesses, with those from `most` on in one, and one for losses."""
    counts, chances, root = tree.distribution, tree.chances, tree.root
    last = min(tree.worst, most or tree.worst)
    bars = []
    for guesses in range(1, last + 1):
        lengths = [n for n in counts if min(n, last) == guesses]
        label = f"{guesses}+" if guesses == last < tree.worst else str(guesses)
        bars.append(Bar(label, sum(counts[n] for n in lengths), sum(chances[n] for n in lengths)))
    if tree.given_up:
        bars.append(Bar("lost", tree.given_up, root.lost_weight / root.weight, is_found=False))
    return bars
