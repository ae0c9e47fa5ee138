"""Brute force for capped games of up to 63 words. It tries every legal guess on every set.

It has no bounds and shares no code with the search. A set of words is an integer with a bit for
each, and the answers have the lowest bits, the heaviest first.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from wordlekit.game.feedback import Clue, partition
from wordlekit.game.rules import Mode, broken_rule

MOST_WORDS = 63
NO_TREE = 1 << 32
"""The price of a loss where none is allowed. It is more than any tree's total."""


class State(NamedTuple):
    words: int
    legal: int
    turns: int


@njit
def _new_memo():
    return {(0, 0, 0): (0, 0)}


@njit
def _best(alike, allows, weights, guess_price, loss_price, memo, words, legal, turns, guesses):
    """The least cost that starts with one of `guesses`, and the least worst case at that cost."""
    if guesses == legal and (words, legal, turns) in memo:
        return memo[words, legal, turns]
    members = [word for word in range(len(weights)) if words >> word & 1]
    weight = 0
    for word in members:
        weight += weights[word]
    least, its_worst = 1 << 62, 0
    for guess in range(len(alike)):
        if not guesses >> guess & 1:
            continue
        cost, worst, left = guess_price * weight, 1, words & ~(1 << guess)
        for word in members:
            if not left >> word & 1:
                continue
            if turns == 1:
                cost += loss_price * weights[word]
                continue
            part, still = left & alike[guess, word], legal & allows[guess, word]
            # On the last turn, or for a lone word, the heaviest word is played.
            tried = 1 << word if turns == 2 or part == 1 << word else still
            more, depth = _best(
                alike, allows, weights, guess_price, loss_price, memo, part, still, turns - 1, tried
            )
            cost, worst, left = cost + more, max(worst, depth + 1), left & ~part
        if cost < least or (cost == least and worst < its_worst):
            least, its_worst = cost, worst
    if guesses == legal:
        memo[words, legal, turns] = least, its_worst
    return least, its_worst


class CompiledBruteForce:
    """The costs of a starting position, and of all that follow from it."""

    def __init__(self, position):
        self.rules = position.rules
        others = [word for word in position.legal_guesses if word not in position.weights]
        self.words = [*position.weights, *others]
        self.numbers = {word: number for number, word in enumerate(self.words)}
        assert len(self.words) <= MOST_WORDS
        self._weights = np.array(list(position.weights.values()), np.int64)
        self._alike = np.zeros((len(self.words), len(self._weights)), np.int64)
        self._allows = np.zeros_like(self._alike)
        for guess in self.words:
            for pattern, fitting in partition(guess, self.words).items():
                if answers := [self.numbers[it] for it in fitting if it in position.weights]:
                    cells = self.numbers[guess], answers
                    self._alike[cells] = self.set_of(fitting)
                    self._allows[cells] = self.set_of(self._legal(Clue(guess, pattern), fitting))
        self._totals, self._losses = _new_memo(), _new_memo()
        self.root = State(
            self.set_of(position.candidates), self.set_of(self.words), position.turns_left
        )

    def _legal(self, clue, fitting):
        if self.rules.candidates_only or self.rules.mode is Mode.ULTRA:
            return fitting
        return [word for word in self.words if not broken_rule(self.rules.mode, word, [clue])]

    def set_of(self, words):
        return sum(1 << self.numbers[word] for word in words)

    def words_of(self, bits):
        return [word for number, word in enumerate(self.words) if bits >> number & 1]

    def after(self, state, guess, answer):
        cell = self.numbers[guess], self.numbers[answer]
        words, legal = int(self._alike[cell]), int(self._allows[cell])
        return State(state.words & words, state.legal & legal, state.turns - 1)

    def total(self, state, guess=None):
        """The least total and its least worst case, or None where there is no tree."""
        found = self._least(1, self.rules.surcharge or NO_TREE, self._totals, state, guess)
        return found if found[0] < NO_TREE else None

    def lost(self, state, guess=None):
        """The least weight that is not found in time."""
        return self._least(0, 1, self._losses, state, guess)[0]

    def _least(self, guess_price, loss_price, memo, state, guess):
        guesses = self.set_of([guess]) if guess else state.legal
        game = self._alike, self._allows, self._weights
        return _best(*game, guess_price, loss_price, memo, *state, guesses)
