"""Numbered puzzles, one for each day."""

import hashlib
import time
from datetime import date

from wordlekit.words.history.puzzles import number_of
from wordlekit.words.lexicon import Lexicon


def puzzle_number(day: date | None = None) -> int:
    """The puzzle of `day`, or of today by the local calendar."""
    return number_of(day or date.fromtimestamp(time.time()))


def puzzle_answer(lexicon: Lexicon, number: int) -> str:
    """The answer of a puzzle. Numbers count from 0 and wrap round.

    A user's answers keep the order of their file. A built-in list has a fixed shuffle of its own,
    which is not the newspaper's.
    """
    order = lexicon.listed_answers or sorted(lexicon.answers, key=_place_in_shuffle)
    return order[number % len(order)]


def _place_in_shuffle(word: str) -> bytes:
    # Unlike random.shuffle, a hash gives the same order in every version of Python.
    return hashlib.sha256(f"wordlekit:{word}".encode()).digest()
