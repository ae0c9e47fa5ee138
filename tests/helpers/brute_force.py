"""A solver with no bounds and no table, against which the search is checked on small lists."""

import itertools
import random
from dataclasses import replace
from functools import cache

from wordlekit.game.feedback import Clue, is_win, partition
from wordlekit.game.position import Position
from wordlekit.game.rules import Mode, Rules, broken_rule
from wordlekit.trees.tree import make_node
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


def with_random_weights(position, seed):
    """The same start, with weights that are close together, far apart, or in a few levels."""
    chance = random.Random(seed)
    levels = chance.choice([(1, 2, 3), (1, 1, 30, 1000), (9_999, 10_000), range(1, 10_001)])
    weights = tuple(chance.choices(levels, k=len(position.lexicon.answers)))
    return Position.start(replace(position.lexicon, weights=weights), position.rules)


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
        self.weights = position.weights
        self.position = position
        self.root = position.candidates, self.guesses, position.turns_left
        for name in "allowed_by", "splits", "tie_places", "best", "wins":
            setattr(self, name, cache(getattr(self, name)))

    def allowed_by(self, clue):
        return frozenset(w for w in self.guesses if not broken_rule(self.rules.mode, w, [clue]))

    def splits(self, guess, words):
        return {key: tuple(part) for key, part in partition(guess, words).items()}

    def tie_places(self, words):
        ordered = replace(self.position, candidates=words).in_tie_order(self.guesses)
        return {word: place for place, word in enumerate(ordered)}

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
        wins, weight = guess in words, self.weights.get(guess, 1)
        if turns == 1 and self.rules.surcharge:
            lost = {word: self.weights[word] for word in words if word != guess}
            return make_node(guess, wins, {}, weight, lost)
        children = {key: self.best(*state) for key, state in self.parts(guess, words, legal, turns)}
        if not all(children.values()):
            return None
        return make_node(guess, wins, children, weight)

    def ranked(self, words, legal, turns, guesses=None):
        trees = (self.after(guess, words, legal, turns) for guess in guesses or legal)
        places = self.tie_places(words)
        return sorted(
            filter(None, trees),
            key=lambda tree: (tree.total_under(self.rules), tree.worst, places[tree.guess]),
        )

    def best(self, words, legal, turns):
        useful = [word for word in legal if word in words or len(self.splits(word, words)) > 1]
        return next(iter(self.ranked(words, legal, turns, useful)), None)

    def wins_after(self, guess, words, legal, turns):
        """The most weight that is found in time."""
        later = (self.wins(*state) for _, state in self.parts(guess, words, legal, turns))
        return (self.weights[guess] if guess in words else 0) + sum(later)

    def wins(self, words, legal, turns):
        return turns and max(self.wins_after(guess, words, legal, turns) for guess in legal)


_solved = cache(BruteForce)


def least_total(position):
    """None if a candidate may be missed."""
    brute = _solved(position)
    tree = brute.best(*brute.root)
    return tree and tree.total_under(position.rules)


def total_after(position, guess):
    brute = _solved(position)
    tree = brute.after(guess, *brute.root)
    return tree and tree.total_under(position.rules)


def wins_after(position, guess):
    brute = _solved(position)
    return brute.wins_after(guess, *brute.root)
