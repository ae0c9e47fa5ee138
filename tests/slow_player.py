"""The best play by trying everything, to judge advice and reviews on small lists."""

from functools import cache
from itertools import product
from random import Random

from wordlekit.feedback import Clue, is_win, partition
from wordlekit.position import Position
from wordlekit.rules import Mode, Rules
from wordlekit.words import Lexicon


def small_game(seed):
    """The start of a game whose words are alike enough for a win to be often in doubt."""
    rng = Random(seed)
    words = rng.sample([a + b + c for a, b, c in product("abcdefg", "ah", "ai")], 11)
    rules = Rules(rng.choice(list(Mode)), rng.choice([2, 3, 4, None]), rng.random() < 0.15)
    return Position.start(Lexicon.of(words[: rng.randint(3, 8)], words), rules)


def total_after(position, guess):
    """The least total that begins with `guess`, or None if a candidate may be missed."""
    totals = [least_total(later) for later in _next_positions(position, guess)]
    return None if None in totals else len(position.candidates) + sum(totals)


@cache
def least_total(position):
    if position.turns_left == 0:
        return None
    totals = [total_after(position, guess) for guess in _useful_guesses(position)]
    return min((total for total in totals if total is not None), default=None)


def wins_after(position, guess):
    return (guess in position.candidates) + sum(map(most_wins, _next_positions(position, guess)))


@cache
def most_wins(position):
    if position.turns_left == 0:
        return 0
    return max(wins_after(position, guess) for guess in _useful_guesses(position))


def _useful_guesses(position):
    words = position.candidates
    return [it for it in position.legal_guesses if it in words or len(partition(it, words)) > 1]


def _next_positions(position, guess):
    patterns = partition(guess, position.candidates)
    return [position.after(Clue(guess, pattern)) for pattern in patterns if not is_win(pattern)]
