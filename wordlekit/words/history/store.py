"""The puzzles that the user has added, kept in their data folder."""

import contextlib
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from wordlekit.support.errors import OutputError, WordListError
from wordlekit.support.files import write_atomically
from wordlekit.words.commonness import evidence
from wordlekit.words.history.dates import puzzle_named
from wordlekit.words.history.importing import PuzzlesOrPath, read_puzzles
from wordlekit.words.history.puzzles import History, day_of, shipped_history
from wordlekit.words.reading import Notify, ignore

FOLDER_VARIABLE = "WORDLEKIT_DATA"
_FORMAT = "wordlekit-history"
_VERSION = 1
_LONGEST_WAIT_SECONDS = 10


def load_history(
    more: PuzzlesOrPath | None = None, encoding: str | None = None, notify: Notify = ignore
) -> History:
    """The shipped puzzles, then the user's own, then `more`. A later one replaces an earlier."""
    history = shipped_history().with_puzzles(stored_puzzles())
    return history if more is None else history.with_puzzles(read_puzzles(more, encoding, notify))


def store_path() -> Path:
    if chosen := os.environ.get(FOLDER_VARIABLE):
        return Path(chosen).expanduser() / "history.json"
    import platformdirs

    return platformdirs.user_data_path("wordlekit", appauthor=False) / "history.json"


def stored_puzzles() -> dict[int, str]:
    path = store_path()
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] != _FORMAT:
            raise ValueError
        if stored["version"] == _VERSION:
            answers = {puzzle_named(day): word for day, word in stored["puzzles"].items()}
            if not all(word in evidence() for word in answers.values()):
                raise ValueError
            return answers
        version = int(stored["version"])
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise WordListError(
            f"Cannot read your history, {path}: {error.strerror}. Check its permissions."
        ) from error
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
        raise WordListError(
            f"Your history, {path}, is damaged. Mend it, or move it away to start afresh."
        ) from None
    raise WordListError(
        f"Your history, {path}, has version {version}, and this wordlekit reads version "
        f"{_VERSION}. Upgrade wordlekit."
    )


def store_puzzles(added: Mapping[int, str], removed: Iterable[int] = ()) -> None:
    """Change the user's puzzles. Those that the shipped history has too are not kept."""
    shipped, dropped = shipped_history().answers, set(removed)
    with _turn_to_write():
        puzzles = {
            str(day_of(number)): word
            for number, word in sorted({**stored_puzzles(), **added}.items())
            if number not in dropped and shipped.get(number) != word
        }
        content = {"format": _FORMAT, "version": _VERSION, "puzzles": puzzles}
        write_atomically(store_path(), (json.dumps(content, indent=1) + "\n").encode())


@contextlib.contextmanager
def _turn_to_write() -> Iterator[None]:
    """Keep two commands from undoing each other's additions. The lock ends with its process."""
    import filelock

    path = store_path()
    # Not history.lock, which earlier versions delete whoever holds it.
    lock = filelock.FileLock(path.with_name(f"{path.name}.lock"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        held = lock.acquire(timeout=_LONGEST_WAIT_SECONDS)
    except filelock.Timeout:
        raise OutputError(
            f"Another command is writing your history, {path}, so nothing was changed. "
            "Try again when it has ended."
        ) from None
    except OSError as error:
        raise OutputError(
            f"Cannot write {path}: {error.strerror or error}. "
            f"Check its folder's permissions, or name another folder in {FOLDER_VARIABLE}."
        ) from error
    with held:
        yield
