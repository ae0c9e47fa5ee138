"""Puzzle numbers, and the answers that they had."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cache, cached_property

from wordlekit.support.files import data_path

FIRST_DAY = date(2021, 6, 19)
"""The day of puzzle 0."""
LAST_NUMBER = 19_999
_MOST_NAMED = 5


def number_of(day: date) -> int:
    return day.toordinal() - FIRST_DAY.toordinal()


def day_of(number: int) -> date:
    return FIRST_DAY + timedelta(days=number)


def todays_puzzle() -> int:
    """By the local calendar, as in the game."""
    return number_of(date.fromtimestamp(time.time()))


def described(number: int) -> str:
    """Such as `puzzle 1,889 (2026-08-21)`."""
    return f"puzzle {number:,} ({day_of(number)})"


def described_range(numbers: Sequence[int]) -> str:
    """Each of a few sorted puzzles, or the first and the last of many."""
    if len(numbers) <= _MOST_NAMED:
        return ", ".join(map(described, numbers))
    return f"{described(numbers[0])}, ..., {described(numbers[-1])}"


@dataclass(frozen=True)
class History:
    """The known puzzles, in order, each as its number and its answer. There may be gaps."""

    puzzles: tuple[tuple[int, str], ...] = field(default=(), repr=False)

    @cached_property
    def answers(self) -> Mapping[int, str]:
        return dict(self.puzzles)

    @property
    def last_puzzle(self) -> int:
        """The number of the latest puzzle, or -1 if there is none."""
        return self.puzzles[-1][0] if self.puzzles else -1

    @property
    def last_day(self) -> date:
        return day_of(self.last_puzzle)

    @property
    def missing(self) -> int:
        """How many puzzles before the latest are not known."""
        return self.last_puzzle + 1 - len(self.puzzles)

    @property
    def days_behind(self) -> int:
        """The days from the latest puzzle to yesterday, or 0 if it is no older than that."""
        return max(todays_puzzle() - 1 - self.last_puzzle, 0)

    def lacking_before(self, number: int) -> list[int]:
        """The unknown puzzles before this one, both in gaps and after the latest."""
        return [earlier for earlier in range(number) if earlier not in self.answers]

    @property
    def shipped(self) -> bool:
        """Whether these are exactly the puzzles that wordlekit comes with."""
        return self == shipped_history()

    def numbers_of(self, word: str) -> list[int]:
        """The puzzles that had this answer."""
        return [number for number, answer in self.puzzles if answer == word]

    def before(self, number: int) -> "History":
        return History(tuple(puzzle for puzzle in self.puzzles if puzzle[0] < number))

    def with_puzzles(self, answers: Mapping[int, str]) -> "History":
        """This history with more puzzles, which replace those of the same number."""
        return History(tuple(sorted({**self.answers, **answers}.items())))


@cache
def shipped_history() -> History:
    rows = map(str.split, data_path("history.tsv").read_text("ascii").splitlines()[1:])
    return History(tuple((int(number), word) for _, number, word in rows))
