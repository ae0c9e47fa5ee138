"""From a word file's text to its entries, in whichever layout it has."""

import csv
import json
from collections.abc import Sequence
from typing import Any

import regex

from wordlekit.support.errors import TooLargeError, WordListError
from wordlekit.words.reading.decoding import Notify
from wordlekit.words.reading.tables import (
    HEADINGS,
    is_wordlike,
    mostly,
    named_column,
    table_entries,
    without_title,
)

MAX_ENTRIES = 1_000_000
MAX_FIELDS = 5_000_000
"""Of all columns together. It bounds the memory that splitting the text takes."""

_DELIMITERS = "\t;,|"
_COMMENTS = ("#", "//", "```")
_SAMPLE_LINES = 200
_SAMPLE_WIDTH = 1000
_FEW_KEYS = 8

_JSON_START = r"""\[\s*+(?:["'\[\]{]|\d++\s*+,|$)|\{\s*+(?:["'}]|$)"""
# A list as Python and JavaScript write it, which JSON would refuse.
_SOURCE_LIST = r"""(?:[\w ]++=\s*+)?\[\s*+(?:(?:"([^"\\\n]*+)"|'([^'\\\n]*+)')\s*+,?\s*+)*+\];?"""
_BARE_LIST = r"\[([\p{L}\p{M},\s]++)\]"
_TRAILING_COMMENT = r"[ \t](?:#(?![\d\t,;])|//).*"  # But #995 is a puzzle's number.
_HUNSPELL_ENTRY = r"[\p{L}\p{M}]++/\S"


def entries_in(text: str, suffix: str, notify: Notify) -> list[str]:
    """The pieces of `text` that are meant as words, as written and in order."""
    if len(text) > MAX_FIELDS and _count_fields(text) > MAX_FIELDS:
        raise _too_many(MAX_FIELDS, "fields")
    lines = [line for line in text.splitlines() if _has_content(line.lstrip())]
    entries = _entries_of_lines(lines, suffix, notify) if lines else []
    if len(entries) > MAX_ENTRIES:
        raise _too_many(MAX_ENTRIES, "entries")
    return entries


def _count_fields(text: str) -> int:
    """Delimiters and runs of non-space, counted a slice at a time to keep memory small."""
    slices = (text[start : start + 2**20] for start in range(0, len(text), 2**20))
    return sum(map(text.count, _DELIMITERS)) + sum(len(part.split()) for part in slices)


def _too_many(limit: int, unit: str) -> TooLargeError:
    return TooLargeError(
        f"it has more than the limit of {limit:,} {unit}. "
        "Keep only the words, and only those of the length that you play."
    )


def _has_content(line: str) -> bool:
    return line != "" and not line.startswith(_COMMENTS)


def _entries_of_lines(lines: list[str], suffix: str, notify: Notify) -> list[str]:
    text = "\n".join(lines).strip()
    if "[" in lines[0] or "{" in lines[0]:
        if regex.match(_JSON_START, text) or suffix in (".json", ".jsonl"):
            return _structured_entries(text, notify)
        if (listed := _source_list(text)) is not None:
            return listed
    if len(lines) > MAX_ENTRIES + _SAMPLE_LINES:
        raise _too_many(MAX_ENTRIES, "entries")
    if _is_hunspell(lines, suffix):
        notify("read as a hunspell dictionary: its stems, without their other forms.")
        stems = lines[lines[0].strip().isdigit() :]
        return [line.split()[0].partition("/")[0] for line in stems if not line[0].isspace()]

    in_csv = suffix in (".csv", ".tsv")
    if not any(sign in text for sign in _DELIMITERS + " \xa0\"'"):
        return without_title(lines, in_csv, notify)
    if "#" in text or "//" in text:
        lines = regex.sub(_TRAILING_COMMENT, "", "\n".join(lines)).split("\n")
    delimiter = _delimiter_of([line[:_SAMPLE_WIDTH] for line in lines[-_SAMPLE_LINES:]])
    rows = _rows(lines, delimiter)
    return table_entries(rows, notify, delimited=delimiter is not None, in_csv=in_csv)


def _is_hunspell(lines: Sequence[str], suffix: str) -> bool:
    flagged = [bool(regex.match(_HUNSPELL_ENTRY, line)) for line in lines[:_SAMPLE_LINES]]
    return mostly(flagged) or (lines[0].strip().isdigit() and (suffix == ".dic" or any(flagged)))


def _delimiter_of(sample: Sequence[str]) -> str | None:
    """The sign that splits at least half of the lines, or None for white space."""
    lines_with = {sign: sum(sign in line for line in sample) for sign in _DELIMITERS}
    delimiter = max(lines_with, key=lines_with.__getitem__)
    if 2 * lines_with[delimiter] < len(sample):
        return None
    # The commas of `crane 12,000` and of `May 1, 2024 CRANE` set no word apart.
    return None if _frees_words(sample, None) and not _frees_words(sample, delimiter) else delimiter


def _frees_words(lines: Sequence[str], delimiter: str | None) -> bool:
    return mostly(any(map(is_wordlike, row)) for row in _rows(lines, delimiter))


def _rows(lines: Sequence[str], delimiter: str | None) -> list[list[str]]:
    return [[_unquoted(cell.strip()) for cell in row] for row in _split(lines, delimiter)]


def _split(lines: Sequence[str], delimiter: str | None) -> list[list[str]]:
    if delimiter is None:
        return [[cell.rstrip(",;:") for cell in line.split()] for line in lines]
    try:
        ended = (line + "\n" for line in lines)
        return list(csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:  # A stray quote must not swallow the lines after it.
        return [line.split(delimiter) for line in lines]


def _unquoted(cell: str) -> str:
    return cell[1:-1] if len(cell) > 1 and cell[0] + cell[-1] in ('""', "''", "“”") else cell


def _source_list(text: str) -> list[str] | None:
    if bare := regex.fullmatch(_BARE_LIST, text):
        return bare[1].replace(",", " ").split()
    if not (found := regex.fullmatch(_SOURCE_LIST, text)):
        return None
    return [text[start:end] for start, end in sorted(found.spans(1) + found.spans(2))]


def _structured_entries(text: str, notify: Notify) -> list[str]:
    # Numbers stay as they are written, for games played on digits.
    decode = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str).decode
    try:
        try:
            value = decode(text)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            value = [decode(line) for line in text.splitlines()]  # JSON Lines
        return _json_entries(value, notify)
    except json.JSONDecodeError as error:
        if (listed := _source_list(text)) is not None:
            return listed
        near = error.doc[max(error.pos - 20, 0) : error.pos + 20]
        raise WordListError(
            f"it is not valid JSON: {error.msg.removesuffix(' at')} near {near!r}. "
            "Mend it there, or save the words one a line."
        ) from None
    except RecursionError:
        raise WordListError("its JSON is nested too deeply. Save the words as one array.") from None


def _json_entries(value: Any, notify: Notify) -> list[str]:
    if isinstance(value, dict):
        return _object_entries(value, notify)
    if not isinstance(value, list):
        raise WordListError("its JSON is neither an array nor an object. Save an array of words.")
    if value and all(isinstance(item, dict) for item in value):
        keys = list(value[0])
        if (column := named_column(keys)) is not None:
            return [_as_text(item.get(keys[column])) for item in value]
        value = [list(item.values()) for item in value]
    if value and all(isinstance(item, list) for item in value):
        return table_entries([list(map(_as_text, row)) for row in value], notify)
    return list(map(_as_text, value))


def _object_entries(value: dict[str, Any], notify: Notify) -> list[str]:
    """The keys, unless the object only wraps the words, as `{"words": [...]}` does."""
    nested = [key for key, item in value.items() if isinstance(item, list | dict)]
    named = [key for key in nested if key.lower() in HEADINGS]
    keys_differ = len(set(map(len, value))) > 1
    if nested and len(value) <= _FEW_KEYS and (named or keys_differ or len(value) == 1):
        lists = [key for key in nested if key in named or isinstance(value[key], list)] or nested
        if len(lists) > 1:
            raise WordListError(
                f"it holds several lists: {', '.join(map(repr, lists))}. "
                "Save each in a file of its own."
            )
        notify(f"took the words under {lists[0]!r}.")
        return _json_entries(value[lists[0]], notify)
    if mostly(isinstance(item, str) and is_wordlike(item) for item in value.values()):
        keyed_by_day = not mostly(map(is_wordlike, value))
        return list(map(_as_text, value.values())) if keyed_by_day else list(value)
    return list(value)


def _as_text(item: Any) -> str:
    """The brackets keep `false` from passing for a word."""
    return item.strip() if isinstance(item, str) else f"({json.dumps(item)[:40]})"
