"""From a word file's text to the lists that it holds, in whichever layout it has."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import regex

from wordlekit.support.errors import TooLargeError, WordListError
from wordlekit.words.letters import Spelling
from wordlekit.words.reading.cells import SAMPLE
from wordlekit.words.reading.decoding import Notify
from wordlekit.words.reading.hunspell import hunspell_words, is_hunspell
from wordlekit.words.reading.lists import Standing, WordList, no_such_column
from wordlekit.words.reading.nested import Code, as_text, decode_json, lists_in
from wordlekit.words.reading.rows import (
    DELIMITERS,
    delimiter_of,
    has_content,
    rows_of,
    with_apostrophes_kept,
    without_comments,
)
from wordlekit.words.reading.source import parse_source
from wordlekit.words.reading.tables import picked_columns, table_lists, without_title
from wordlekit.words.reading.tokens import LANGUAGES

MAX_ENTRIES = 1_000_000
MAX_FIELDS = 5_000_000
"""Of all columns together. It bounds the memory that splitting the text takes."""

_JSON_START = r"""\s*+(?:\[\s*+(?:["'\[\]{]|\d++\s*+,|$)|\{\s*+(?:["'}]|\w++\s*+:|$))"""
_BARE_LIST = r"\s*+\[([\p{L}\p{M},\s]++)\]\s*+"
# An assignment or export of an array, an object or a long string, in any language.
_DECLARATION = r"""(?mx)
    ^[ \t]*+ (?: export\ default | [\p{L}_$][^\n"'=\t]{0,200}+ = ) \s*+
    (?: (?:new\ )?[\w.<>&!]*+ [\[{(][\s\[\]{(*]*+ (?:\w*+\{\s*+)?
        (?: b?["'`] | \w++:[^\n]*?["'\[\d] )
      | ` | "{3} | '{3} | ["'][^\n"']*+["']\.split )
"""


def lists_of(
    text: str,
    suffix: str,
    affixes: str | None,
    spelling: Spelling,
    column: str | None,
    only_one: bool,
    notify: Notify,
) -> tuple[list[WordList], str | None]:
    """The file's lists, and `column` if it has still to pick among them."""
    check_size(text)
    lines = list(filter(has_content, text.splitlines()))
    if not lines:
        return [], None
    if bare := regex.fullmatch(_BARE_LIST, "\n".join(lines)) if "[" in lines[0] else None:
        return [WordList(bare[1].replace(",", " ").split())], column
    with shallow_enough():
        if (value := nested_value(text, lines, suffix, notify)) is not None:
            return _lists_of_value(value, column, notify)
    if len(lines) > MAX_ENTRIES + SAMPLE:
        raise _too_many(MAX_ENTRIES, "entries")
    if is_hunspell(lines, suffix):
        if column is not None:
            raise no_such_column(column, [])
        return [WordList(hunspell_words(lines, affixes, notify))], None

    in_csv = suffix in (".csv", ".tsv")
    content = "".join(lines)
    if column is None and not any(sign in content for sign in DELIMITERS + " \xa0\"'"):
        return [WordList(without_title(lines, in_csv, notify))], None
    lines = with_apostrophes_kept(without_comments(lines), spelling)
    delimiter = delimiter_of(lines)
    rows = list(rows_of(lines, delimiter).values())
    if column is not None:
        return picked_columns(rows, column, notify), "*"
    delimited = delimiter is not None
    return table_lists(rows, notify, delimited=delimited, in_csv=in_csv, only_one=only_one), None


def nested_value(text: str, lines: list[str], suffix: str, notify: Notify, **hooks: Any) -> Any:
    """What a JSON or source file holds, or None for any other. `lines` are those with content."""
    content = "\n".join(lines)
    in_json = suffix in (".json", ".jsonl") and ("[" in lines[0] or "{" in lines[0])
    is_json = lines[0].lstrip()[0] in "[{" and regex.match(_JSON_START, content)
    if is_json or in_json:
        try:
            return decode_json(content, **hooks)
        except json.JSONDecodeError as error:
            # JavaScript and Python allow more: other quotes, bare keys, comments, a last comma.
            source = parse_source(text, suffix)
            if source.is_whole and (source.is_data or suffix in LANGUAGES):
                return source.code
            near = error.doc[max(error.pos - 20, 0) : error.pos + 20]
            raise WordListError(
                f"it is not valid JSON: {error.msg.removesuffix(' at')} near {near!r}. "
                "Mend it there, or save the words one a line."
            ) from None
    if not _is_source(content, lines, suffix):
        return None
    source = parse_source(text, suffix)
    if not source.is_whole:
        notify("a bracket in it is never closed. Check that the file is not cut off.")
    return source.code


@contextmanager
def shallow_enough() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise WordListError("it is nested too deeply. Save the words as one array.") from None


def check_size(text: str) -> None:
    """Count delimiters and runs of non-space, a slice at a time to keep memory small."""
    if len(text) > MAX_FIELDS:
        slices = (text[start : start + 2**20] for start in range(0, len(text), 2**20))
        if sum(map(text.count, DELIMITERS)) + sum(len(it.split()) for it in slices) > MAX_FIELDS:
            raise _too_many(MAX_FIELDS, "fields")


def check_entries(count: int) -> None:
    if count > MAX_ENTRIES:
        raise _too_many(MAX_ENTRIES, "entries")


def _is_source(content: str, lines: list[str], suffix: str) -> bool:
    if suffix in LANGUAGES:
        return bool(regex.search(r"[=\[{(]", content))
    start = "\n".join(line[:400] for line in lines[:SAMPLE])
    may_declare = suffix not in (".csv", ".tsv", ".dic") and ("=" in start or "export " in start)
    return may_declare and bool(regex.search(_DECLARATION, start))


def _lists_of_value(
    value: Any, column: str | None, notify: Notify
) -> tuple[list[WordList], str | None]:
    is_table = isinstance(value, list) and value and all(isinstance(row, list) for row in value)
    if is_table and column is not None:
        return picked_columns([list(map(as_text, row)) for row in value], column, notify), "*"
    lists = list(lists_in(value))
    entries = (entry for found in lists for entry in found.entries)
    if isinstance(value, Code) and not any(len(entry) > 1 for entry in entries):
        raise WordListError(
            "it is source code with no list of quoted words. Use the file that holds the list."
        )
    if column is None and lists and all(found.standing is Standing.SPARE for found in lists):
        raise WordListError(
            "it has dates, numbers or labels, but no field of words. "
            "Use another file, or pick a field with `column`."
        )
    return lists, column


def _too_many(limit: int, unit: str) -> TooLargeError:
    return TooLargeError(
        f"it has more than the limit of {limit:,} {unit}. "
        "Keep only the words, and only those of the length that you play."
    )
