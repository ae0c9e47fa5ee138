"""The one reader of files: bytes become text, text tables, and columns words or weights.

The layouts are imported only when a file is read, so that the built-in lists load quickly.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from wordlekit.support.errors import TooLargeError, WordListError
from wordlekit.words.letters import Spelling
from wordlekit.words.reading.decoding import (
    STANDARD_INPUT,
    Notify,
    ignore,
    name_of,
    read_affixes,
    read_text,
)
from wordlekit.words.reading.selection import select_words
from wordlekit.words.reading.table import FileTable, no_such_column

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
    weighed: bool = False,
    notify: Notify = ignore,
) -> list[str]:
    """The file's words, normalised, each once and in the file's order.

    Without `length`, it is that of most entries. Without `column`, a file with several lists of
    that length gives them all, or is an error `as_answers`. `notify` hears what was skipped or
    assumed, such as the counts beside answers that are not `weighed`.
    The list is empty only if the file has no entries at all.
    """
    from wordlekit.words.reading.layouts import check_entries, table_of_words
    from wordlekit.words.reading.lists import choose_lists

    text = read_text(source, encoding, notify) if isinstance(source, str | Path) else ""
    with _about(source, notify) as tell:
        if isinstance(source, str | Path):
            tables = _tables(source, text, spelling, encoding, column, tell)
        else:
            tables = [table_of_words(entry.strip() for entry in source)]
        in_csv = isinstance(source, str | Path) and Path(source).suffix.lower() in (".csv", ".tsv")
        lists = choose_lists(
            tables, spelling, length, column, tell, only_one=as_answers, in_csv=in_csv
        )
        entries = [entry for found in lists for entry in found.entries]
        check_entries(len(entries))
        words = select_words(entries, spelling, length, tell)
        if as_answers and not weighed and any(found.has_counts for found in lists):
            tell("its counts are not used. To weigh the answers by them, give it as `weights`.")
        return words


def read_some(source: WordsOrPath, spelling: Spelling, **options: Any) -> list[str]:
    """As `read_word_file`, where a file without words is an error."""
    if not (words := read_word_file(source, spelling, **options)):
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
    from wordlekit.words.reading.weights import weights_in_mapping, weights_in_tables

    text = read_text(source, encoding, notify) if isinstance(source, str | Path) else ""
    with _about(source, notify) as tell:
        if isinstance(source, str | Path):
            tables = _tables(source, text, spelling, encoding, column, tell)
            weights = weights_in_tables(tables, text, spelling, length, column, tell)
        elif column is not None:
            raise no_such_column(column, [])
        else:
            weights = weights_in_mapping(source, spelling, length, tell)
    if not weights:
        raise WordListError(
            f"{source_name(source)} holds no words. Put a word and its weight on each line."
        )
    return weights


def _tables(
    path: str | Path,
    text: str,
    spelling: Spelling,
    encoding: str | None,
    column: str | None,
    notify: Notify,
) -> list[FileTable]:
    from wordlekit.words.reading.layouts import tables_of

    return tables_of(
        text,
        Path(path).suffix.lower(),
        column=column,
        affixes=read_affixes(path, encoding),
        has_apostrophes=spelling.has_apostrophe,
        notify=notify,
    )


@contextmanager
def _about(source: WordsOrPath, notify: Notify) -> Iterator[Notify]:
    """Put the file's name before each notice and error."""
    name = source_name(source)
    try:
        yield lambda message: notify(f"{name}: {message}")
    except (WordListError, TooLargeError) as error:
        raise type(error)(f"{name}: {error}") from None
