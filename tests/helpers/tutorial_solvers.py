"""The pseudocode of docs/tutorial.md in Python. It shares no code with wordlekit."""

from collections import Counter
from math import inf


def colours(guess, answer):
    spare = Counter(
        hidden for played, hidden in zip(guess, answer, strict=True) if played != hidden
    )
    marks = ""
    for played, hidden in zip(guess, answer, strict=True):
        if played == hidden:
            marks += "G"
        elif spare[played] > 0:
            spare[played] -= 1
            marks += "Y"
        else:
            marks += "B"
    return marks


class BruteForce:
    def __init__(self, guesses):
        self.guesses = guesses
        self.splits = 0

    def split(self, guess, words):
        self.splits += 1
        parts = {}
        for word in words:
            if word != guess:
                parts.setdefault(colours(guess, word), []).append(word)
        return {pattern: tuple(part) for pattern, part in parts.items()}

    def total(self, words):
        if len(words) == 1:
            return 1
        best = inf
        for guess in self.guesses:
            parts = self.split(guess, words).values()
            if words not in parts:
                best = min(best, len(words) + sum(map(self.total, parts)))
        return best


class Memo(BruteForce):
    def __init__(self, guesses):
        super().__init__(guesses)
        self.exact = {}

    def total(self, words):
        if words not in self.exact:
            self.exact[words] = super().total(words)
        return self.exact[words]


def floor(words):
    return 2 * len(words) - 1


class Bounds(Memo):
    def __init__(self, guesses):
        super().__init__(guesses)
        self.at_least = {}

    def total(self, words, budget=inf):
        if len(words) <= 2:
            return floor(words)
        if words in self.exact:
            return self.exact[words]
        if self.at_least.get(words, 0) >= budget:
            return self.at_least[words]
        options = []
        for guess in self.guesses:
            parts = list(self.split(guess, words).values())
            if words not in parts:
                options.append((len(words) + sum(map(floor, parts)), parts))
        best = budget
        for cost, parts in sorted(options, key=lambda option: option[0]):
            if cost >= best:
                break
            for part in parts:
                others = cost - floor(part)
                cost = others + self.total(part, best - others)
                if cost >= best:
                    break
            best = min(best, cost)
        (self.exact if best < budget else self.at_least)[words] = best
        return best


def is_legal(mode, word, guess, pattern):
    if mode == "ultra":
        return colours(guess, word) == pattern
    shown = Counter(letter for letter, mark in zip(guess, pattern, strict=True) if mark != "B")
    greens_stay = all(word[at] == guess[at] for at, mark in enumerate(pattern) if mark == "G")
    return mode == "normal" or (greens_stay and shown <= Counter(word))


class WithRules(Memo):
    """The memo with a cap and a mode. No cap is `inf` turns."""

    def __init__(self, mode):
        super().__init__(guesses=None)
        self.mode = mode

    def total(self, words, turns, legal):
        if turns == 0:
            return inf
        if len(words) == 1:
            return 1
        state = words, turns, legal
        if state not in self.exact:
            self.exact[state] = min(
                self.total_with(guess, *state)
                for guess in legal
                if words not in self.split(guess, words).values()
            )
        return self.exact[state]

    def total_with(self, guess, words, turns, legal):
        cost = len(words)
        for pattern, part in self.split(guess, words).items():
            still_legal = tuple(word for word in legal if is_legal(self.mode, word, guess, pattern))
            cost += self.total(part, turns - 1, still_legal)
        return cost
