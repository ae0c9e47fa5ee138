"""The one reader of word files: bytes become text, text entries, and entries words."""

from collections.abc import Collection
from pathlib import Path
from typing import TypeAlias

from wordlekit.support.errors import TooLargeError, WordListError
from wordlekit.words.letters import Spelling
from wordlekit.words.reading.decoding import STANDARD_INPUT, Notify, ignore, name_of, read_text
from wordlekit.words.reading.layouts import entries_in
from wordlekit.words.reading.selection import select_words

__all__ = [
    "STANDARD_INPUT",
    "Notify",
    "WordsOrPath",
    "ignore",
    "name_of",
    "read_some",
    "read_text",
    "read_word_file",
    "source_name",
]

WordsOrPath: TypeAlias = str | Path | Collection[str]
"""A word file, or the entries themselves."""


def source_name(source: WordsOrPath) -> str:
    return name_of(source) if isinstance(source, str | Path) else "the given list"


def read_word_file(
    source: WordsOrPath,
    spelling: Spelling,
    *,
    length: int | None = None,
    encoding: str | None = None,
    notify: Notify = ignore,
) -> list[str]:
    """The file's words, normalised, each once and in the file's order.

    Without `length`, it is that of most entries. `notify` hears what was skipped or assumed.
    The list is empty only if the file has no entries at all.
    """
    name = source_name(source)

    def tell(message: str) -> None:
        notify(f"{name}: {message}")

    text = read_text(source, encoding, notify) if isinstance(source, str | Path) else ""
    try:
        if isinstance(source, str | Path):
            entries = entries_in(text, Path(source).suffix.lower(), tell)
        else:
            entries = [entry.strip() for entry in source]
        return select_words(entries, spelling, length, tell)
    except (WordListError, TooLargeError) as error:
        raise type(error)(f"{name}: {error}") from None


def read_some(
    source: WordsOrPath,
    spelling: Spelling,
    length: int | None,
    encoding: str | None,
    notify: Notify,
) -> list[str]:
    """As `read_word_file`, where a file without words is an error."""
    words = read_word_file(source, spelling, length=length, encoding=encoding, notify=notify)
    if not words:
        raise WordListError(f"{source_name(source)} holds no words. Put one word on each line.")
    return words
