"""The one reader of word files: bytes become text, text entries, and entries words."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TypeAlias

from wordlekit.support.errors import TooLargeError, WordListError
from wordlekit.words.letters import Spelling
from wordlekit.words.reading.decoding import STANDARD_INPUT, Notify, ignore, name_of, read_text
from wordlekit.words.reading.layouts import entries_in
from wordlekit.words.reading.selection import select_words
from wordlekit.words.reading.weights import weight_rows, weights_of

__all__ = [
    "STANDARD_INPUT",
    "Notify",
    "WeightsOrPath",
    "WordsOrPath",
    "ignore",
    "name_of",
    "read_some",
    "read_text",
    "read_weights",
    "read_word_file",
    "source_name",
]

WordsOrPath: TypeAlias = str | Path | Collection[str]
"""A word file, or the entries themselves."""
WeightsOrPath: TypeAlias = str | Path | Mapping[str, float]
"""A file of words and their weights, or the weights themselves."""


def source_name(source: WordsOrPath) -> str:
    return name_of(source) if isinstance(source, str | Path) else "the given list"


def read_word_file(
    source: WordsOrPath,
    spelling: Spelling,
    *,
    length: int | None = None,
    encoding: str | None = None,
    column: str | None = None,
    as_answers: bool = False,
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
    *,
    column: str | None = None,
    as_answers: bool = False,
) -> list[str]:
    """As `read_word_file`, where a file without words is an error."""
    words = read_word_file(
        source,
        spelling,
        length=length,
        encoding=encoding,
        column=column,
        as_answers=as_answers,
        notify=notify,
    )
    if not words:
        raise WordListError(f"{source_name(source)} holds no words. Put one word on each line.")
    return words


def read_weights(
    source: WeightsOrPath,
    spelling: Spelling,
    *,
    length: int | None = None,
    encoding: str | None = None,
    column: str | None = None,
    notify: Notify = ignore,
) -> dict[str, float]:
    """Each word's weight, in the file's order. Weights are finite, not negative and not scaled.

    The words are normalised and chosen as in `read_word_file`, and there is at least one.
    """
    name = source_name(source)
    if isinstance(source, str | Path):
        rows = weight_rows(read_text(source, encoding, notify))
    else:
        rows = ((f"key {word!r}", word, weight) for word, weight in source.items())
    try:
        weights = weights_of(rows, spelling, length, lambda message: notify(f"{name}: {message}"))
    except WordListError as error:
        raise WordListError(f"{name}: {error}") from None
    if not weights:
        raise WordListError(f"{name} holds no words. Put a word and its weight on each line.")
    return weights
