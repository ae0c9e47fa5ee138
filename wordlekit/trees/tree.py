"""A decision tree: the guess to play after every possible row of colours."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from wordlekit.game.feedback import Clue, Pattern, pattern_number
from wordlekit.game.rules import Rules
from wordlekit.words.letters import Spelling
from wordlekit.words.lexicon import Lexicon


@dataclass(frozen=True)
class Node:
    """A guess, and what follows each pattern that does not win, in pattern order.

    `wins` says that the guess is itself one of the remaining answers.
    """

    guess: str
    wins: bool
    children: Mapping[Pattern, "Node"] = field(default_factory=dict, repr=False)

    @cached_property
    def remaining(self) -> int:
        """The number of answers that reach this guess."""
        return self.wins + sum(child.remaining for child in self.children.values())

    @cached_property
    def total(self) -> int:
        """This guess and all later ones, summed over the remaining answers."""
        return self.remaining + sum(child.total for child in self.children.values())

    @cached_property
    def worst(self) -> int:
        """The most guesses that any answer takes from here."""
        return 1 + max((child.worst for child in self.children.values()), default=0)

    def walk(self) -> Iterator[tuple[tuple[Clue, ...], "Node"]]:
        """Every node, parents first, with the rows that lead to it from here."""
        pending: list[tuple[tuple[Clue, ...], Node]] = [((), self)]
        while pending:
            path, node = pending.pop()
            yield path, node
            for pattern, child in reversed(list(node.children.items())):
                pending.append(((*path, Clue(node.guess, pattern)), child))


def make_node(guess: str, wins: bool, children: Mapping[Pattern, Node]) -> Node:
    """A node with its children in pattern order, whatever order they come in."""
    return Node(guess, wins, {key: children[key] for key in sorted(children, key=pattern_number)})


@dataclass(frozen=True)
class WordSource:
    """Which words a tree was made for."""

    name: str
    answers: int
    guesses: int
    digest: str
    no_repeats: bool = False
    spelling: Spelling = field(default_factory=Spelling)

    @classmethod
    def of(cls, lexicon: Lexicon) -> "WordSource":
        sizes = len(lexicon.answers), len(lexicon.guesses)
        return cls(lexicon.name, *sizes, lexicon.digest, lexicon.no_repeats, lexicon.spelling)


@dataclass(frozen=True)
class Tree:
    """A whole strategy, with the game that it was made for.

    Its figures count from the root, so they leave out the rows in `after`.
    """

    root: Node
    rules: Rules
    words: WordSource
    after: tuple[Clue, ...] = ()
    """The rows played before the root."""
    second_guess: str | None = None
    """The guess that was fixed to follow the opener."""
    optimal: bool = False
    """Proven: no tree with this opening, these words and these rules has a smaller total."""
    strategy: str | None = None
    """What made a tree that is not proven."""
    lower_bound: int | None = None
    """A proven floor under the least total, for a tree that is not proven."""

    @property
    def is_heuristic(self) -> bool:
        """Whether a strategy made the tree, and not a search, finished or cut short."""
        return self.strategy is not None and self.lower_bound is None and not self.optimal

    @property
    def opener(self) -> str:
        return self.root.guess

    @property
    def opening(self) -> tuple[str, ...]:
        """The opener, and the second guess if that was fixed."""
        return (self.opener, self.second_guess) if self.second_guess else (self.opener,)

    @property
    def total(self) -> int:
        return self.root.total

    @property
    def mean(self) -> float:
        return self.root.total / self.root.remaining

    @property
    def worst(self) -> int:
        return self.root.worst

    @property
    def distribution(self) -> dict[int, int]:
        """How many answers take each number of guesses."""
        lengths = Counter(len(path) + 1 for path, node in self.root.walk() if node.wins)
        return dict(sorted(lengths.items()))

    @property
    def past_cap(self) -> int:
        """How many answers are found only after the last turn, as in some heuristics' trees."""
        if self.rules.max_guesses is None:
            return 0
        turns = self.rules.max_guesses - len(self.after)
        return sum(count for guesses, count in self.distribution.items() if guesses > turns)
