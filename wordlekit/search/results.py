"""What a search reports. Totals count the next guess and all later ones, over the candidates."""

from dataclasses import dataclass
from typing import NamedTuple

from wordlekit.game.feedback import Clue, as_typed
from wordlekit.support.wording import counted, some_of
from wordlekit.trees.tree import Tree

_TRAP_WORDS_NAMED = 30


class Branch(NamedTuple):
    """The rows that lead on from the solver's position, and the words that they leave."""

    clues: tuple[Clue, ...]
    words: tuple[str, ...]


@dataclass(frozen=True)
class Trap:
    """After `clues`, no play is sure to find each of `words` in `turns_left` guesses."""

    clues: tuple[Clue, ...]
    words: tuple[str, ...]
    turns_left: int

    def describe(self) -> str:
        where = f"After {as_typed(self.clues)}" if self.clues else "From the start"
        words = some_of(self.words, _TRAP_WORDS_NAMED)
        if not self.turns_left:
            return f"{where}, no guess is left for: {words}."
        turns = counted(self.turns_left, "guess")
        return f"{where}, with {turns} left, no play is sure to find the answer among: {words}."


@dataclass(frozen=True)
class SearchResult:
    """The best tree found.

    With `proven`, the tree is optimal, or none exists and `trap` shows why. Without it the time
    ran out: the tree, if there is one, is valid, and no tree costs less than `lower_bound`.
    """

    tree: Tree | None
    proven: bool
    lower_bound: int | None
    nodes: int
    trap: Trap | None = None


@dataclass(frozen=True)
class RankedGuess:
    """A guess, with the total and the worst case of the best tree found for it.

    `wins` counts the candidates that are found in time. Where that is not all of them, `total`
    and `worst` are None. `exact` says that no tree with this guess does better.
    """

    word: str
    total: int | None
    worst: int | None
    wins: int | None
    exact: bool = True


@dataclass(frozen=True)
class Ranking:
    """Guesses, best first. With `proven`, each is exact and no better one was left out."""

    guesses: tuple[RankedGuess, ...]
    proven: bool
    lower_bound: int | None
    """No guess that took part has a smaller total."""
    nodes: int
