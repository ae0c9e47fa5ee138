"""Checks a proof that no tree of a Wordle game has a total below some bound. It needs NumPy 2.

usage: python checker.py PROOF [ANSWERS GUESSES]

ANSWERS and GUESSES are the lists that the proof must be about: a word a line, and after an answer
its weight if that is not 1. The status is 0 if the proof holds, 1 if it does not or is about other
words, and 2 if a file is missing or damaged. wordlekit's docs/proofs.md justifies each rule.
"""

import gzip
import hashlib
import json
import re
import sys
import zlib
from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

MOST_BYTES, MOST_CELLS, MOST_CLAIMED_WORDS, MOST_DEPTH = 2**25, 2**30, 2**25, 100
FORBIDDEN = 2**33  # The surcharge where no game may be lost. Times all weights, it fits 63 bits.


class DamagedError(Exception):
    """The file is not a proof that this checker can read."""


class UnprovenError(Exception):
    """The proof is well formed, but does not show what it should."""


class State(NamedTuple):
    words: tuple[int, ...]  # The answers left, the heaviest first.
    turns: float  # The guesses left: infinite without a cap.
    demands: frozenset[tuple[int, bool]]  # Features, and whether a legal guess has or lacks each.
    opening: tuple[str, ...]  # The fixed guesses still to come. The first is the only legal one.


def digest(game: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(game, sort_keys=True).encode()).hexdigest()


def letters(word: str) -> tuple[str, ...]:
    return tuple(word.split(" ") if " " in word else word)


def features(word: str) -> list[tuple[str, str, int]]:
    """Colours tell exactly which of these facts about a guess are true of the answer too."""
    squares = list(enumerate(spelt := letters(word)))
    copies = [(it, "at least", spelt[: place + 1].count(it)) for place, it in squares]
    return copies + [(it, "in place", place) for place, it in squares]


def need(condition: object, fault: str) -> None:
    if not condition:
        raise DamagedError(fault)


def is_whole(value: object, least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


def read(path: str | Path) -> dict[str, Any]:
    try:
        with gzip.open(path) as file:
            text = file.read(MOST_BYTES + 1)
        need(len(text) <= MOST_BYTES, f"it unpacks to over {MOST_BYTES:,} bytes")
        return check_shape(json.loads(text))
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, RecursionError) as error:
        raise DamagedError("it is not gzipped JSON, or is cut short") from error
    except (KeyError, TypeError, AttributeError) as error:
        raise DamagedError("a field is missing or of the wrong kind") from error


def check_shape(proof: dict[str, Any]) -> dict[str, Any]:
    need(proof["wordlekit_proof"] == 1, "it is not of version 1")
    game, opening, claims = proof["game"], proof["opening"], proof["claims"]
    answers, guesses, cap, loss = game["answers"], game["guesses"], game["cap"], game["loss_cost"]
    need(digest(game) == proof["sha256"], "its game does not match its SHA-256")
    need(type(guesses) is type(opening) is type(claims) is list, "a list is missing")
    need(all(type(it) is str for it in guesses + opening), "a word is not text")
    need(0 < len(answers) <= 50_000 and len(guesses) <= 250_000, "a list is empty or too long")
    need(len(answers) * len(guesses) <= MOST_CELLS, "its lists are too long together")
    need(set(guesses) >= {*answers, *opening[:1]}, "an answer or the opener is not allowed")
    need(len(set(map(letters, guesses))) == len(guesses), "a word is listed twice")
    need(len({len(letters(it)) for it in guesses}) == 1, "its words differ in length")
    need(2 <= len(letters(guesses[0])) <= 12, "its words are too short or too long")
    need(all(is_whole(it, 1, 10_000) for it in answers.values()), "a weight is out of range")
    need(game["mode"] in ("normal", "hard", "ultra"), "its mode is unknown")
    need(cap is None or is_whole(cap, 1, sys.maxsize), "its cap is out of range")
    need(loss is None or is_whole(loss, cap + 1, 1000), "its loss cost is out of range")
    need(is_whole(proof["bound"], 1, FORBIDDEN), "its bound is out of range")
    for number, claim in enumerate(claims, 1):
        is_sound = list(map(type, claim)) == [int, str, str, int] and 0 <= claim[0] < number
        need(is_sound and 0 < claim[3] <= FORBIDDEN, f"claim {number} is malformed")
    return proof


class Game:
    """The floors that the rules allow. Words go by number: answers first, the heaviest first."""

    def __init__(self, game: dict[str, Any], opening: list[str]) -> None:
        answers, cap, self.mode = game["answers"], game["cap"], game["mode"]
        self.words = sorted(game["guesses"], key=lambda word: (-answers.get(word, 0), word))
        self.number = {word: number for number, word in enumerate(self.words)}
        self.weights: list[int] = [answers[word] for word in self.words[: len(answers)]]
        self.surcharge: int = game["loss_cost"] - cap if game["loss_cost"] else FORBIDDEN
        self.root = State(tuple(range(len(answers))), cap or np.inf, frozenset(), tuple(opening))
        self.claims: dict[State, int] = {}
        ids: dict[object, int] = {}
        self.features = [[ids.setdefault(f, len(ids)) for f in features(w)] for w in self.words]
        table = np.array(self.features, np.int32).T.copy()
        self.having = lru_cache(2048)(lambda feature: (table == feature).any(0))
        self.legal, self.scan = lru_cache(1024)(self._legal), lru_cache(2**16)(self._scan)
        self.patterns = np.stack([self._score(guess) for guess in range(len(self.words))], axis=1)

    def _score(self, guess: int) -> np.ndarray:
        """Each answer's colours, as numbers that start from 0 with the commonest."""
        shared = np.zeros(len(self.weights), np.uint32)
        for feature in self.features[guess]:
            shared = 2 * shared + self.having(feature)[: len(shared)]
        _, kinds, counts = np.unique(shared, return_inverse=True, return_counts=True)
        ranks = (-counts).argsort(kind="stable").argsort()
        return ranks.astype(np.min_scalar_type(len(counts)))[kinds]

    def _legal(self, demands: frozenset[tuple[int, bool]]) -> np.ndarray:
        met = [self.having(feature) == wanted for feature, wanted in demands]
        return np.flatnonzero(np.all(met, axis=0)) if met else np.arange(len(self.words))

    def weight(self, state: State) -> int:
        return sum(map(self.weights.__getitem__, state.words))

    def parts(self, state: State, guess: int) -> list[State]:
        """The states to which a guess leads unless it wins, the largest first."""
        groups: dict[int, list[int]] = {}
        patterns, parts = self.patterns[:, guess].data, []
        for word in state.words:
            if word != guess:
                groups.setdefault(patterns[word], []).append(word)
        for words in sorted(groups.values(), key=len, reverse=True):
            demands, opening = state.demands, state.opening[1:]
            if self.mode != "normal":
                told = {(it, it in self.features[words[0]]) for it in self.features[guess]}
                demands |= told if self.mode == "ultra" else {fact for fact in told if fact[1]}
            due = opening and len(words) > 1 and self.number.get(opening[0]) in self.legal(demands)
            parts.append(State(tuple(words), state.turns - 1, demands, opening if due else ()))
        return parts

    def size_floor(self, state: State) -> int:
        """Rule 1: the next guess finds one word at most. The others cost more."""
        weight, more = self.weight(state), self.surcharge if state.turns < 2 else 1
        if state.turns == 0:
            return more * weight
        return weight + more * (weight - self.weights[state.words[0]])

    def guess_floors(self, state: State) -> tuple[np.ndarray, np.ndarray]:
        """Rule 2: each legal guess, and its floor from the weight of words that repeat colours."""
        fixed = [self.number[word] for word in state.opening[:1]]
        guesses = np.array(fixed) if fixed else self.legal(state.demands)
        words, weights = np.array(state.words), [self.weights[word] for word in state.words]
        rows = self.patterns[words]
        rows = rows.take(guesses, axis=1) if len(guesses) < len(self.words) else rows
        seen, repeated = np.zeros(len(guesses), np.uint64), np.zeros(len(guesses), np.int64)
        for weight, count in Counter(weights).items():
            level, before = rows[weights.index(weight) :][:count], np.bitwise_count(seen)
            for row in level:
                seen |= np.uint64(1) << row  # Patterns from 64 on set no bit, and are not counted.
            repeats = (level < 64).sum(0, dtype=np.uint16) - (np.bitwise_count(seen) - before)
            repeated += np.int64(weight) * repeats
        unrepeated = np.full(len(self.words), 2 * sum(weights))
        unrepeated[words] -= weights
        more = self.surcharge if state.turns == 2 else int(state.turns > 2)
        floors, counted = unrepeated[guesses] + more * repeated, set()
        while (lowest := floors.argmin()) not in counted:  # Count all patterns where it matters.
            heaviest = dict(zip(rows[::-1, lowest].tolist(), weights[::-1], strict=True))
            floors[lowest] += more * (sum(weights) - sum(heaviest.values()) - repeated[lowest])
            counted.add(lowest)
        return guesses, floors

    def _scan(self, state: State) -> int:
        """Rule 3: some guess has to be played."""
        is_plain = len(state.words) < 3 or state.turns < 2
        return self.size_floor(state) if is_plain else int(self.guess_floors(state)[1].min())

    def floor_after(self, state: State, parts: list[State], enough: int) -> int:
        """Rule 4: a guess costs a turn for each word, plus the floors of the parts it leaves."""
        floors = [self.claims.get(part) or self.size_floor(part) for part in parts]
        total = self.weight(state) + sum(floors)
        for part, floor in zip(parts, floors, strict=True):
            if total < enough and part not in self.claims:
                total += self.scan(part) - floor
        return total


def is_wasted(state: State, parts: list[State]) -> bool:
    """Rule 5: a freely chosen guess that neither wins nor tells words apart is never needed."""
    return not state.opening and any(part.words == state.words for part in parts)


def check(proof: dict[str, Any]) -> int:
    """The bound of a proof from `read`, once every claim in it has been confirmed."""
    game = Game(proof["game"], proof["opening"])
    states, depths, size = [game.root], [0], 0
    game.claims[game.root] = proof["bound"]
    for parent, guess, answer, bound in proof["claims"]:
        parts = game.parts(states[parent], game.number[guess]) if guess in game.number else []
        found = [it for it in parts if it.turns and game.words[it.words[0]] == answer]
        if not found:
            raise UnprovenError(f"claim {len(states)} names a position that does not arise")
        states.append(found[0])
        depths.append(depths[parent] + 1)
        game.claims[found[0]], size = bound, size + len(found[0].words)
        need(depths[-1] <= MOST_DEPTH and size <= MOST_CLAIMED_WORDS, "it is too deep or too large")
    for number, state in enumerate(states):
        (guesses, floors), bound = game.guess_floors(state), game.claims[state]
        for guess in guesses[floors < bound].tolist():
            parts = game.parts(state, guess)
            if not is_wasted(state, parts) and game.floor_after(state, parts, bound) < bound:
                raise UnprovenError(f"claim {number} is not shown for {game.words[guess]!r}")
    return game.claims[game.root]


def main(paths: list[str]) -> int:
    if len(paths) not in (1, 3) or paths[0] in ("-h", "--help"):
        print(__doc__, file=sys.stderr)
        return 2
    try:
        game = (proof := read(paths[0]))["game"]
        if lists := paths[1:]:
            answers, guesses = (Path(it).read_text("utf-8-sig").lower() for it in lists)
            lines = re.findall(r"(?m)^\s*(\S.*?)(?:[ \t]+(\d+))?[ \t]*$", answers)
            weights = {word: int(weight or 1) for word, weight in lines}
            allowed = sorted({*weights, *map(str.strip, guesses.splitlines())} - {""})
            if digest(game | {"answers": weights, "guesses": allowed}) != digest(game):
                raise UnprovenError("it is about other words or weights")
        bound = check(proof)
    except (UnprovenError, DamagedError, OSError, ValueError, MemoryError) as error:
        print(f"{paths[0]} is refused: {error}.", file=sys.stderr)
        return 1 if isinstance(error, UnprovenError) else 2
    opening = f" that opens with {','.join(proof['opening'])!r}" if proof["opening"] else ""
    print(f"Proven: no tree{opening} has a total below {bound:,} in game {digest(game)}:")
    print(json.dumps(game | {key: len(game[key]) for key in ("answers", "guesses")}))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
