"""Reads a published list of past puzzles."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, TypeAlias

import regex

from wordlekit.support.errors import WordListError
from wordlekit.support.wording import counted
from wordlekit.words.commonness import evidence
from wordlekit.words.history.dates import (
    NUMBER,
    Order,
    WrittenDate,
    ambiguity,
    checked_number,
    find_date,
)
from wordlekit.words.history.layouts import Entry, entries_in
from wordlekit.words.history.puzzles import described
from wordlekit.words.reading import Notify, ignore, name_of, read_text

PuzzlesOrPath: TypeAlias = str | Path | Mapping[int, str] | Mapping[date, str] | Mapping[str, str]
"""A file of past puzzles, or their answers by number or by date."""

_EXAMPLE = "Give each puzzle a line such as '2026-08-22 crane'."


class _Puzzle(NamedTuple):
    place: str
    word: str
    written: WrittenDate | None
    numbers: list[str]


def read_puzzles(
    source: PuzzlesOrPath, encoding: str | None = None, notify: Notify = ignore
) -> dict[int, str]:
    """The answers by puzzle number. Messages name places and never words, which would spoil."""
    is_file = isinstance(source, str | Path)
    name = name_of(source) if isinstance(source, str | Path) else "the given history"
    text = read_text(source, encoding, notify) if isinstance(source, str | Path) else ""
    try:
        if isinstance(source, Mapping):
            entries = [Entry(f"key {key}", str(key), str(word)) for key, word in source.items()]
        else:
            entries = entries_in(text)
        answers = puzzles_of(entries, lambda message: notify(f"{name}: {message}"))
    except WordListError as error:
        raise WordListError(f"{name}: {error}") from None
    if not answers and (is_file or entries):
        raise WordListError(f"{name} holds no allowed guess with a date or a number. {_EXAMPLE}")
    return answers


def puzzles_of(entries: Sequence[Entry], notify: Notify) -> dict[int, str]:
    found = [(entry.place, _parse(entry)) for entry in entries]
    puzzles = [puzzle for _, puzzle in found if puzzle]
    if 2 * sum(puzzle.written is not None for puzzle in puzzles) > len(puzzles):
        # Among dated lines, one without a date is a title or a total, such as "Words of 2026".
        puzzles = [puzzle for puzzle in puzzles if puzzle.written]
    if puzzles and (skipped := len(entries) - len(puzzles)):
        kept = {puzzle.place for puzzle in puzzles}
        first = next((place for place, _ in found if place not in kept), found[0][0])
        notify(
            f"skipped {counted(skipped, 'entry', 'entries')} with no date, number "
            f"or allowed guess, starting at {first}."
        )

    orders = _possible_orders(puzzles)
    answers: dict[int, _Puzzle] = {}
    for puzzle in puzzles:
        try:
            number = _number_of(puzzle, orders)
        except WordListError as error:
            raise WordListError(f"{puzzle.place}: {error}") from None
        if (earlier := answers.setdefault(number, puzzle)).word != puzzle.word:
            raise WordListError(
                f"{earlier.place} and {puzzle.place} give two answers for {described(number)}. "
                "Remove one."
            )
    return {number: answers[number].word for number in sorted(answers)}


def _parse(entry: Entry) -> _Puzzle | None:
    try:
        written = find_date(entry.when)
    except WordListError as error:
        raise WordListError(f"{entry.place}: {error}") from None

    def undated(text: str) -> str:
        return text.replace(written.text, " ") if written else text

    tokens = regex.findall(r"\p{L}++", undated(entry.word))
    words = [token for token in tokens if token.lower() in evidence()]
    # In a sentence, such as "Today's word is CRANE", the answer is the one in capitals.
    words = [word for word in words if word.isupper()] or words
    numbers = regex.findall(NUMBER, regex.sub(r"(?<=\d)\.0++\b", "", undated(entry.when)))
    if not words or not (written or numbers):
        return None
    if len(set(words)) > 1:
        raise WordListError(
            f"{entry.place} has several words that could be the answer. Keep only the answer, "
            "or name the columns in a heading such as 'date,word'."
        )
    return _Puzzle(entry.place, words[0].lower(), written, numbers)


def _possible_orders(puzzles: Sequence[_Puzzle]) -> list[Order]:
    """The orders of day and month in which all the file's dates can be read."""
    dates = [puzzle.written for puzzle in puzzles if puzzle.written]
    return [order for order in Order if all(order in it.puzzles for it in dates)] or list(Order)


def _number_of(puzzle: _Puzzle, orders: Sequence[Order]) -> int:
    written = puzzle.written
    if written is None:
        if len(puzzle.numbers) > 1:
            raise WordListError(f"it has several numbers, and no full date. {_EXAMPLE}")
        return checked_number(puzzle.numbers[0])

    meant = {written.puzzles[order] for order in orders if order in written.puzzles}
    if puzzle.numbers:
        # What parts two groups of digits may be a cell's edge, or a mark between thousands.
        groups = regex.findall(r"\d++", " ".join(puzzle.numbers))
        given = {digits.lstrip("0") for digits in [*groups, *map("".join, pairwise(groups))]}
        agreed = {number for number in meant if str(number).lstrip("0") in given}
        if not agreed:
            raise WordListError(
                f"its date is that of {described(min(meant))}, but its number is "
                f"{puzzle.numbers[0][:12]}. Mend one of them, or leave the numbers out."
            )
        meant = agreed
    if len(meant) > 1:
        raise ambiguity(written)
    return meant.pop()
