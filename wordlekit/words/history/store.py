"""The puzzles that the user has added, kept in their data folder."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from wordlekit.support.errors import WordListError
from wordlekit.support.store import Json, Store
from wordlekit.words.commonness import evidence
from wordlekit.words.history.dates import puzzle_named
from wordlekit.words.history.importing import PuzzlesOrPath, read_puzzles
from wordlekit.words.history.puzzles import History, day_of, described, shipped_history
from wordlekit.words.reading import Notify, ignore


def _from_json(stored: Json) -> dict[int, str]:
    answers = {puzzle_named(day): word for day, word in stored["puzzles"].items()}
    if not all(word in evidence() for word in answers.values()):
        raise ValueError
    return answers


def _to_json(answers: Mapping[int, str]) -> Json:
    """Puzzles that the shipped history has too are left out."""
    own = sorted(answers.items() - shipped_history().answers.items())
    return {"puzzles": {str(day_of(number)): word for number, word in own}}


_STORE = Store("history", 1, dict[int, str], _from_json, _to_json, WordListError)


class Recorded(NamedTuple):
    """How many of some puzzles were new, had another answer, or were known already."""

    new: int
    changed: int
    known: int


def load_history(
    more: PuzzlesOrPath | None = None, encoding: str | None = None, notify: Notify = ignore
) -> History:
    """The shipped puzzles, then the user's own, then `more`. A later one replaces an earlier."""
    history = shipped_history().with_puzzles(stored_puzzles())
    return history if more is None else history.with_puzzles(read_puzzles(more, encoding, notify))


def store_path() -> Path:
    return _STORE.path


def stored_puzzles() -> dict[int, str]:
    return _STORE.read()


def store_puzzles(answers: Mapping[int, str]) -> Recorded:
    """Add to the user's puzzles. Nothing is written if the history has them all."""
    known = load_history().answers
    new = sum(number not in known for number in answers)
    changed = sum(known.get(number, word) != word for number, word in answers.items())
    if new or changed:
        _STORE.update(lambda stored: {**stored, **answers})
    return Recorded(new, changed, len(answers) - new - changed)


def remove_puzzle(number: int) -> None:
    """Forget one of the user's puzzles."""
    if number not in stored_puzzles():
        raise WordListError(f"You recorded no answer for {described(number)}. Check the day.")
    _STORE.update(lambda stored: {it: stored[it] for it in stored.keys() - {number}})


def history_json(history: History) -> Json:
    """How far the history goes. It gives no answer away."""
    return {
        "puzzles": len(history.puzzles),
        "last": {"number": history.last_puzzle, "date": str(history.last_day)},
        "missing": history.missing,
        "added": len(stored_puzzles()),
        "file": str(store_path()),
    }


def puzzles_json(history: History, numbers: Iterable[int]) -> list[Json]:
    return [{"number": it, "date": str(day_of(it)), "word": history.answers[it]} for it in numbers]
