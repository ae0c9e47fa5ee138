"""A decision tree: the guess to play after every possible row of colours."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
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
    win_weight: int = field(default=1, repr=False)
    """The weight of the answer that this guess finds, if it wins."""
    lost: Mapping[str, int] = field(default_factory=dict, repr=False)
    """The answers that are given up after this guess, the last of a game, with their weights."""

    @cached_property
    def remaining(self) -> int:
        """The number of answers that reach this guess."""
        return self.wins + len(self.lost) + sum(it.remaining for it in self.children.values())

    @cached_property
    def found(self) -> int:
        """How many of those the tree finds."""
        return self.wins + sum(child.found for child in self.children.values())

    @cached_property
    def weight(self) -> int:
        """The weight of the answers that reach this guess."""
        here = self.wins * self.win_weight + sum(self.lost.values())
        return here + sum(child.weight for child in self.children.values())

    @cached_property
    def lost_weight(self) -> int:
        """The weight of those that the tree gives up."""
        return sum(self.lost.values()) + sum(it.lost_weight for it in self.children.values())

    @cached_property
    def total(self) -> int:
        """This guess and all later ones, summed over the remaining answers by their weights."""
        return self.weight + sum(child.total for child in self.children.values())

    def total_under(self, rules: Rules) -> int:
        """The total, with each lost game at the rules' loss cost."""
        return self.total + rules.surcharge * self.lost_weight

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


def make_node(
    guess: str,
    wins: bool,
    children: Mapping[Pattern, Node],
    win_weight: int = 1,
    lost: Mapping[str, int] | None = None,
) -> Node:
    """A node with its children and lost answers in order, whatever order they come in."""
    ordered = {key: children[key] for key in sorted(children, key=pattern_number)}
    return Node(guess, wins, ordered, win_weight if wins else 1, dict(sorted((lost or {}).items())))


class Standing(Enum):
    """What is known of how good a tree is."""

    OPTIMAL = auto()
    """No tree with this opening, these words and these rules does better at the objective."""
    CUT_SHORT = auto()
    """It is the best that a search had found when its time ran out."""
    HEURISTIC = auto()
    """A strategy played it. Only such a tree may play on past the cap."""
    UNKNOWN = auto()
    """It comes from a file that does not say."""


@dataclass(frozen=True)
class WordSource:
    """Which words a tree was made for."""

    name: str
    answers: int
    guesses: int
    digest: str
    no_repeats: bool = False
    spelling: Spelling = field(default_factory=Spelling)
    weighted: bool = False

    @classmethod
    def of(cls, lexicon: Lexicon) -> "WordSource":
        sizes = len(lexicon.answers), len(lexicon.guesses)
        weighted = lexicon.weights is not None
        return cls(
            lexicon.name, *sizes, lexicon.digest, lexicon.no_repeats, lexicon.spelling, weighted
        )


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
    fixed_guesses: tuple[str, ...] = ()
    """The guesses that were fixed to follow the opener."""
    standing: Standing = Standing.UNKNOWN
    strategy: str | None = None
    """The name of what made a tree that is not optimal."""
    lower_bound: int | None = None
    """No tree has a smaller total. Only a search that was cut short gives one."""

    @property
    def optimal(self) -> bool:
        return self.standing is Standing.OPTIMAL

    @property
    def second_guess(self) -> str | None:
        return next(iter(self.fixed_guesses), None)

    @property
    def opener(self) -> str:
        return self.root.guess

    @property
    def opening(self) -> tuple[str, ...]:
        return self.opener, *self.fixed_guesses

    @property
    def total(self) -> int:
        return self.root.total_under(self.rules)

    @property
    def mean(self) -> float:
        return self.total / self.root.weight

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
