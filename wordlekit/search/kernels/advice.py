"""A whole question in one call, from letters to the best guess, for the web page.

A page has no NumPy to prepare a search and no `Ranker` to break its ties, so `advise` does both.
Python never calls it. `benchmarks/shipped_search.py` compiles it to WebAssembly.

The words come in tie order, so the candidates are first, from the heaviest down.
"""

from typing import Any, NamedTuple

import numpy as np
from numba.extending import intrinsic

from wordlekit.search.kernels import INFEASIBLE
from wordlekit.search.kernels.layout import (
    ANY_GUESS,
    ARENA_TOP,
    EVERY_BEST_GUESS,
    LANES,
    Array,
    Legal,
    Matrix,
    Search,
)
from wordlekit.search.kernels.losses import guess_losses
from wordlekit.search.kernels.machine.compiling import inlined, kernel
from wordlekit.search.kernels.machine.memory import take
from wordlekit.search.kernels.matrices import fill_ids, reorder_columns
from wordlekit.search.kernels.sets import heads_of, last_turn_cost, weight_of
from wordlekit.search.kernels.totals import guess_totals

_MOST_PARTS = 254
"""The module has only the search whose pattern ids take one byte."""


class Asked(NamedTuple):
    """The numbers of a question."""

    answers: int
    legal: int
    """So many of the words may be played. One more may follow, to be asked about."""
    words: int
    length: int
    mode: int
    turns: int
    surcharge: int
    guess: int
    """The word whose cost is wanted, or `ANY_GUESS` for the best."""


@kernel
def advise(blank: Search, letters: Array, weights: Array, asked: Asked, reply: Array) -> int:
    """Write the guess, its total and its loss into `reply`. Returns 0 if the game is too large.

    The loss is sought only where the total is `INFEASIBLE`, and then it decides the best guess.
    `blank` is a search that has only its zeroed memory. `letters[word, place]` are small numbers.
    """
    search = _prepared(blank, letters[: asked.words, : asked.length], weights[: asked.answers])
    if search.matrix.most_parts[0] > _MOST_PARTS:
        return 0
    free_to_lose = _replaced(_replaced(search, "mode", asked.mode), "surcharge", 0)
    search = _replaced(free_to_lose, "surcharge", asked.surcharge)

    words = take(search, asked.answers, np.uint16)
    for word in range(len(words)):
        words[word] = word
    column_of = take(search, asked.words, np.int64)
    legal = Legal(_zeros(search, len(search.matrix.most_parts), np.int64), (0, 0))
    for column in range(asked.words):
        word = search.matrix.guesses[column]
        column_of[word] = column
        legal.columns[column // LANES] |= (word < asked.legal) << column % LANES

    guess, turns, lost = asked.guess, asked.turns, 0
    if guess == ANY_GUESS and (turns == 1 or len(words) == 1):
        guess = 0
    if turns == 1:
        weight, won = weight_of(search, words), _won_weight(search, guess)
        total, lost = last_turn_cost(weight, won, search.surcharge), weight - won
    elif guess == ANY_GUESS:
        column, total = _best_column(search, words, legal, turns, column_of)
        if total < INFEASIBLE:
            guess = search.matrix.guesses[column]
        else:
            guess, lost = _least_losing(free_to_lose, words, legal, turns, column_of[: asked.legal])
    else:
        total = _total(search, words, legal, turns, column_of[guess])
        if total >= INFEASIBLE:
            lost = guess_losses(free_to_lose, words, legal, turns, column_of[guess], INFEASIBLE)
    reply[0], reply[1], reply[2] = guess, total, lost if total >= INFEASIBLE else 0
    return 1


# Choosing, as `Ranker` does for the next guess of a game.


@kernel
def _won_weight(search: Search, guess: int) -> int:
    return int(search.matrix.weights[guess]) if guess < len(search.matrix.weights) else 0


@kernel
def _total(search: Search, words: Array, legal: Legal, turns: int, column: int) -> int:
    columns, totals = take(search, 1, np.int64), take(search, 1, np.int64)
    columns[0] = column
    guess_totals(search, words, legal, turns, columns, INFEASIBLE, -1, totals)
    return int(totals[0])


@kernel
def _best_column(
    search: Search, words: Array, legal: Legal, turns: int, column_of: Array
) -> tuple[int, int]:
    """Of the columns with the least total, the first with the least worst case; and that total."""
    columns = take(search, len(column_of), np.int64)
    totals = _zeros(search, len(column_of) + 1, np.int64)
    columns[0] = EVERY_BEST_GUESS
    guess_totals(search, words, legal, turns, columns[:1], INFEASIBLE, -1, totals)
    total, tied = totals[0], 0
    if total >= INFEASIBLE:
        return ANY_GUESS, total
    for guess in range(len(column_of)):
        if totals[1 + guess] == total:
            columns[tied] = column_of[guess]
            tied += 1

    best, without_losses = columns[0], _replaced(search, "surcharge", 0)
    mean = -(-total // weight_of(search, words))
    for cap in range(mean, turns if tied > 1 else 0):
        tried = guess_totals(
            without_losses, words, legal, cap, columns[:tied], total + 1, 1, totals
        )
        if totals[tried - 1] == total:
            best = columns[tried - 1]
            break
    return best, total


@kernel
def _least_losing(
    search: Search, words: Array, legal: Legal, turns: int, column_of: Array
) -> tuple[int, int]:
    """Of the guesses that lose least, the first with the highest gain; and that loss."""
    lost = guess_losses(search, words, legal, turns, ANY_GUESS, INFEASIBLE)
    best, best_gain = ANY_GUESS, 0
    for guess, column in enumerate(column_of):
        gain = heads_of(search, words, column)[0] + _won_weight(search, guess)
        if gain > best_gain and guess_losses(search, words, legal, turns, column, lost + 1) == lost:
            best, best_gain = guess, gain
    return best, lost


# Preparing, as `encoding` does with NumPy.


@kernel
def _prepared(blank: Search, letters: Array, weights: Array) -> Search:
    """`blank` with the words' features, keys and matrix, all on its arena."""
    features = take(blank, (len(letters), 2 * letters.shape[1]), np.uint32)
    count = _fill_features(blank, letters, features)
    search = _replaced(blank, "matrix", _matrix(blank, features, count, weights))
    search = _replaced(search, "features", features)
    search = _replaced(search, "feature_keys", _random_keys(blank, count, 1))
    prepared: Search = _replaced(search, "guess_keys", _random_keys(blank, len(letters), 2))
    return prepared


@kernel
def _fill_features(search: Search, letters: Array, features: Array) -> int:
    """Number the words' features as `encoding.features_of` does, and return how many there are."""
    length, count = letters.shape[1], 0
    for index, word in enumerate(letters):
        for place, letter in enumerate(word):
            earlier_copies = 0
            for other in word[:place]:
                earlier_copies += other == letter
            features[index, place] = 2 * length * letter + place
            features[index, length + place] = 2 * length * letter + length + earlier_copies
            count = max(count, 2 * length * (letter + 1))
    dense, count = _zeros(search, count, np.uint32), 0
    for feature in features.flat:
        dense[feature] = 1
    for feature, occurs in enumerate(dense):
        dense[feature], count = count, count + occurs
    for index, feature in enumerate(features.flat):
        features.flat[index] = dense[feature]
    return count


@kernel
def _matrix(search: Search, features: Array, count: int, weights: Array) -> Matrix:
    """The guesses that make the most parts come first. `count` is the number of features."""
    answers, blocks = len(weights), (len(features) + LANES - 1) // LANES
    ids = take(search, (answers, (blocks | 1) * LANES), np.uint8)
    parts, guesses = _zeros(search, ids.shape[1], np.int64), take(search, len(features), np.uint32)

    mark, patterns = search.counters[ARENA_TOP], 3 ** (features.shape[1] // 2)
    scratch = (
        _zeros(search, (count, LANES), np.uint16),
        _zeros(search, (answers, LANES), np.uint16),
        _zeros(search, patterns * LANES, np.uint16),
        _zeros(search, (LANES, min(patterns, answers)), np.uint16),
        _zeros(search, LANES, np.int64),
    )
    fill_ids(features, features[:answers], ids, 0, parts, *scratch)
    _sort_by_parts(search, parts[: len(features)], answers, guesses)
    reorder_columns(ids, guesses, ids, take(search, ids.shape[1], np.uint8))
    search.counters[ARENA_TOP] = mark

    matrix = Matrix(
        ids=ids,
        most_parts=take(search, blocks, np.int64),
        own=take(search, answers, np.uint32),
        keys=_random_keys(search, answers, 0),
        guesses=guesses,
        has=_zeros(search, (count, blocks), np.int64),
        weighted=int(weights[0] > 1),
        weights=weights,
        column_weights=_zeros(search, (blocks, LANES), np.uint16),
        narrowed=0,
    )
    for column, word in enumerate(guesses):
        block, lane = column // LANES, column % LANES
        for feature in features[word]:
            matrix.has[feature, block] |= 1 << lane
        if not lane:
            matrix.most_parts[block] = parts[word]
        if word < answers:
            matrix.own[word], matrix.column_weights[block, lane] = column, weights[word]
    return matrix


@kernel
def _sort_by_parts(search: Search, parts: Array, most: int, order: Array) -> None:
    """Fill `order` with the words by falling `parts`, none of which is above `most`."""
    starts = _zeros(search, most + 2, np.int64)
    for count in parts:
        starts[most - count + 1] += 1
    for place in range(1, len(starts)):
        starts[place] += starts[place - 1]
    for word, count in enumerate(parts):
        order[starts[most - count]] = word
        starts[most - count] += 1


@inlined
def _random_keys(search: Search, count: int, purpose: int) -> Array:
    keys: Array = take(search, (count, 2), np.int64)
    for index in range(2 * count):
        keys[index // 2, index % 2] = _mixed((purpose << 32) + index + 1)
    return keys


@kernel
def _mixed(number: int) -> Any:
    """The output of the SplitMix64 generator at this step."""
    bits = np.uint64(number) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64(bits ^ bits >> np.uint64(31))


@inlined
def _zeros(search: Search, shape: Any, dtype: Any) -> Array:
    array: Array = take(search, shape, dtype)
    array.fill(0)
    return array


@intrinsic(prefer_literal=True)
def _replaced(_typing: Any, record: Any, name: Any, value: Any) -> Any:
    """A named tuple's `_replace`, which Numba lacks."""
    place = record.fields.index(name.literal_value)
    return record(record, name, record[place]), lambda _c, builder, _s, given: builder.insert_value(
        given[0], given[2], place
    )
