"""The lists within nested data: the arrays and objects of JSON, or of source code."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import regex

from wordlekit.support.errors import WordListError
from wordlekit.words.reading.cells import (
    HEADINGS,
    NUMBERINGS,
    SAMPLE,
    are_counts,
    are_dates,
    are_even,
    are_varied,
    is_wordlike,
    mostly,
    named_column,
)
from wordlekit.words.reading.lists import MANY, Standing, WordList
from wordlekit.words.reading.tables import table_lists

Path: TypeAlias = tuple[str, ...]

_FEW = 8
"""The most keys of an object that only wraps lists, and the most cells of a row."""
_MOST_SETTINGS = 100


class Number(str):
    """A number as it is written, since some games are played on digits."""


class Arguments(list[Any]):
    """Values in round brackets: a tuple, or the arguments of a call."""


@dataclass
class Code:
    """The values of a block of code, each with any name that it is given. Names are not words."""

    items: list[tuple[str | None, Any]]


def decode_json(text: str, **hooks: Any) -> Any:
    """A JSON value, or an array of the values of JSON Lines."""
    hooks |= dict.fromkeys(("parse_int", "parse_float", "parse_constant"), Number)
    decode = json.JSONDecoder(**hooks).decode
    try:
        return decode(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        return [decode(line) for line in text.splitlines() if line.strip()]


def lists_in(value: Any, path: Path = ()) -> Iterator[WordList]:
    if isinstance(value, Code):
        for name, item in value.items:
            is_tuple = name is not None and isinstance(item, Arguments)
            yield from lists_in(list(item) if is_tuple else item, (*path, name) if name else path)
    elif isinstance(value, dict):
        yield from _lists_of_object(value, path)
    elif isinstance(value, list):
        yield from _lists_of_array(value, path)
    elif isinstance(value, str) and len(parts := _parts(value)) > 1:
        if _are_packed_words(parts):
            yield WordList(parts, path)
        elif are_even(parts):
            yield WordList(parts, path, Standing.DOUBTFUL)


def as_text(item: Any) -> str:
    """The brackets keep `false` from passing for a word."""
    if isinstance(item, str):
        return item.strip()
    return "(...)" if is_nested(item) else f"({json.dumps(item)})"


def _lists_of_object(value: dict[str, Any], path: Path) -> Iterator[WordList]:
    """An object wraps lists, or is keyed by puzzle or date, or else has the words as its keys."""
    keys, items = list(value), list(value.values())
    if _wraps_lists(value):
        yield from lists_in(Code(list(value.items())), path)
    elif _are_days(keys[:SAMPLE]) and mostly(map(_has_text, items[:SAMPLE])):
        yield from _lists_of_array(items, path)
    elif keys:
        has_counts = are_counts(list(map(as_text, items[-SAMPLE:])))
        standing = Standing.SURE if len(keys) >= MANY else Standing.DOUBTFUL
        yield WordList(keys, path, standing, has_counts)


def _wraps_lists(value: dict[str, Any]) -> bool:
    """Whether the keys are names. A glossary has more keys than any of its values has entries."""
    if any(_holds(item, max(len(value), 2)) for item in value.values()):
        return True
    nested = [key for key, item in value.items() if is_nested(item)]
    few = _FEW if 2 * len(nested) > len(value) else _MOST_SETTINGS
    if not nested or len(value) > few or _are_days(list(value)):
        return False
    keys_differ = len(set(map(len, value))) > 1
    return keys_differ or len(value) == 1 or any(key.lower() in HEADINGS for key in nested)


def _holds(value: Any, size: int) -> bool:
    """Whether a list of `size` texts or more lies anywhere within the value."""
    if isinstance(value, str):
        return (
            len(value) > 2 * size
            and len(parts := _parts(value)) >= size
            and _are_packed_words(parts)
        )
    if isinstance(value, dict):
        is_one_puzzle = any(type(value[key]) is str for key in value if key.lower() in HEADINGS)
        if is_one_puzzle and len(value) <= _MOST_SETTINGS:
            return False
        return len(value) >= max(size, MANY) or any(_holds(it, size) for it in value.values())
    if isinstance(value, list):
        is_long = len(value) >= size and mostly(map(_has_text, value[:SAMPLE]))
        if is_long and (len(value) >= MANY or are_even(list(map(as_text, value)))):
            return True
        return any(_holds(item, size) for item in value)
    return isinstance(value, Code)


def _lists_of_array(items: list[Any], path: Path) -> Iterator[WordList]:
    records = [item for item in items if isinstance(item, dict)]
    rows = list(filter(_is_row, items))
    if 2 * len(records) > len(items):
        yield from _lists_of_records(records, path)
        rest = [item for item in items if not isinstance(item, dict)]
    elif 2 * len(rows) > len(items):
        yield from _lists_of_rows(rows, path)
        rest = [item for item in items if not _is_row(item)]
    else:
        plain = [item for item in items if not is_nested(item)]
        entries = [entry for item in plain for entry in _entries_of(as_text(item))]
        texts = sum(type(item) is str for item in plain)
        least = MANY if isinstance(items, Arguments) else 2
        is_sure = len(entries) >= least and 2 * texts > len(plain)
        yield WordList(entries, path, Standing.SURE if is_sure else Standing.DOUBTFUL)
        rest = items
    for item in filter(is_nested, rest):
        yield from lists_in(item, path)


def _is_row(value: Any) -> bool:
    """Whether it is an array of plain values, with at most a few tags or notes nested in it."""
    if not isinstance(value, list):
        return False
    nested = list(filter(is_nested, value))
    has_word = any(type(item) is str for item in value)
    return not nested or (has_word and not any(_holds(item, MANY) for item in nested))


def _lists_of_rows(rows: list[list[Any]], path: Path) -> Iterator[WordList]:
    """Short arrays are the rows of a table. Long ones are the parts of one list."""
    notices: list[str] = []
    if max(map(len, rows)) > _FEW or len(rows) == 1:
        yield from _lists_of_array([item for row in rows for item in row], path)
        return
    cells = [texts for row in rows if any(texts := list(map(as_text, row)))]
    try:
        lists = table_lists(cells, notices.append)
    except WordListError:
        if not path:
            raise
        return  # A table of numbers, such as any program has.
    for found in lists:
        name = path if len(lists) == 1 else (*path, *found.path)
        yield replace(found, path=name, notices=tuple(notices))


def _lists_of_records(records: list[dict[str, Any]], path: Path) -> Iterator[WordList]:
    """Each field is a list. One named as words are, such as `answer`, outranks the others."""
    fields: dict[str, list[Any]] = {}
    for record in records:
        for key, item in record.items():
            fields.setdefault(key, []).append(item)
    if len(fields) == len(records) > 1 and all(len(record) == 1 for record in records):
        yield from _lists_of_object({key: item for key, (item,) in fields.items()}, path)
        return
    names = list(fields)
    best = None if (place := named_column(names)) is None else names[place]
    texts = {name: list(map(as_text, fields[name][-SAMPLE:])) for name in names}
    has_counts = any(are_counts(texts[it]) for it in names if it.lower() not in NUMBERINGS)
    for name, items in fields.items():
        holds_lists = mostly(map(is_nested, items[:SAMPLE]))
        if best is not None and not mostly(map(is_nested, fields[best][:SAMPLE])):
            is_spare = name != best
        else:
            is_spare = not holds_lists and not _could_be_words(items[-SAMPLE:], texts[name])
        if mostly(isinstance(item, list) for item in items[:SAMPLE]):
            items = [entry for item in items if isinstance(item, list) for entry in item]
        for found in _lists_of_array(items, (*path, name)):
            standing = Standing.SPARE if is_spare else found.standing
            yield replace(found, standing=standing, has_counts=found.has_counts or has_counts)


def _could_be_words(items: Sequence[Any], texts: Sequence[str]) -> bool:
    return mostly(map(_has_text, items)) and are_varied(texts) and not are_dates(texts)


def _are_days(keys: Sequence[str]) -> bool:
    """Whether the keys are puzzles' numbers or dates, rather than words or equations."""
    return mostly(regex.search(r"\d", key) and "=" not in key for key in keys)


def _has_text(value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(map(_has_text, value.values() if isinstance(value, dict) else value))
    return type(value) is str


def is_nested(value: Any) -> bool:
    return isinstance(value, list | dict | Code)


def _entries_of(text: str) -> list[str]:
    parts = [text] if text.isalpha() else _parts(text)
    return parts if len(parts) > 2 and _are_packed_words(parts) else [text]


def _parts(text: str) -> list[str]:
    return regex.findall(r"[^\s,;|]+", text)


def _are_packed_words(parts: Sequence[str]) -> bool:
    """Whether the parts of a string are a list of words, rather than a sentence."""
    sample = parts[:SAMPLE]
    if len({(part.islower(), part.isupper()) for part in sample}) > 1 and len(parts) < MANY:
        return False
    is_long = len(parts) >= MANY and 20 * sum(map(is_wordlike, sample)) > 19 * len(sample)
    return (is_long and 10 * len(set(sample)) > 9 * len(sample)) or (
        len(parts) > 2 and are_even(sample)
    )
