"""A solver with no bounds and no table, against which the search is checked on small lists."""

import itertools
import random
from functools import cache

from wordlekit.game.feedback import Clue, is_win, partition
from wordlekit.game.position import Position
from wordlekit.game.rules import Mode, Rules, broken_rule
from wordlekit.trees.tree import Node
from wordlekit.words.lexicon import Lexicon

RULES = [
    Rules(mode, cap, only)
    for mode, only in [*((mode, False) for mode in Mode), (Mode.NORMAL, True)]
    for cap in (None, 3, 4)
]


def random_position(seed, rules, answers=14, others=10):
    """Few letters, so that repeats and families of like words are common."""
    chance = random.Random(seed)
    letters, length = chance.choice([("abc", 4), ("abcd", 3), ("abcdef", 3), ("abcdefgh", 2)])
    every = ["".join(word) for word in itertools.product(letters, repeat=length)]
    words = chance.sample(every, answers + others)
    return Position.start(Lexicon.of(words[:answers], words), rules)


def small_game(seed):
    """The start of a game whose words are alike enough for a win to be often in doubt."""
    chance = random.Random(seed)
    words = chance.sample(["".join(word) for word in itertools.product("abcdefg", "ah", "ai")], 11)
    rules = Rules(chance.choice(list(Mode)), chance.choice([2, 3, 4, None]), chance.random() < 0.15)
    return Position.start(Lexicon.of(words[: chance.randint(3, 8)], words), rules)


class BruteForce:
    """A state is the words left, the legal guesses and the turns left, or None for no cap."""

    def __init__(self, position):
        self.rules = position.rules
        self.guesses = frozenset(position.legal_guesses)
        self.familiar = set(position.lexicon.answers)
        self.root = position.candidates, self.guesses, position.turns_left
        for name in "allowed_by", "splits", "best", "wins":
            setattr(self, name, cache(getattr(self, name)))

    def allowed_by(self, clue):
        return frozenset(w for w in self.guesses if not broken_rule(self.rules.mode, w, [clue]))

    def splits(self, guess, words):
        return {key: tuple(part) for key, part in partition(guess, words).items()}

    def parts(self, guess, words, legal, turns):
        for pattern, part in self.splits(guess, words).items():
            if not is_win(pattern):
                only = self.rules.candidates_only
                still = frozenset(part) if only else legal & self.allowed_by(Clue(guess, pattern))
                yield pattern, (part, still, turns and turns - 1)

    def after(self, guess, words, legal, turns):
        """The best tree that begins with `guess`, and of those the shallowest."""
        if turns == 0:
            return None
        children = {key: self.best(*state) for key, state in self.parts(guess, words, legal, turns)}
        if not all(children.values()):
            return None
        return Node(guess, guess in words, children)

    def ranked(self, words, legal, turns, guesses=None):
        trees = (self.after(guess, words, legal, turns) for guess in guesses or legal)
        return sorted(
            filter(None, trees),
            key=lambda t: (t.total, t.worst, not t.wins, t.guess not in self.familiar, t.guess),
        )

    def best(self, words, legal, turns):
        useful = [word for word in legal if word in words or len(self.splits(word, words)) > 1]
        return next(iter(self.ranked(words, legal, turns, useful)), None)

    def wins_after(self, guess, words, legal, turns):
        later = (self.wins(*state) for _, state in self.parts(guess, words, legal, turns))
        return (guess in words) + sum(later)

    def wins(self, words, legal, turns):
        return turns and max(self.wins_after(guess, words, legal, turns) for guess in legal)


_solved = cache(BruteForce)


def least_total(position):
    """None if a candidate may be missed."""
    brute = _solved(position)
    tree = brute.best(*brute.root)
    return tree and tree.total


def total_after(position, guess):
    brute = _solved(position)
    tree = brute.after(guess, *brute.root)
    return tree and tree.total


def wins_after(position, guess):
    brute = _solved(position)
    return brute.wins_after(guess, *brute.root)
