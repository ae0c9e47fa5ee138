"""The tables within nested data: the arrays and objects of JSON, or of source code."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import regex

from wordlekit.words.reading.cells import (
    MANY,
    SAMPLE,
    Number,
    are_even,
    has_digit,
    is_date,
    is_number,
    is_wordlike,
    mostly,
    named_column,
    names_weights,
)
from wordlekit.words.reading.table import KEY, MAX_COLUMNS, FileTable, free_form_table, list_table

Keys: TypeAlias = tuple[str, ...]
Pairs: TypeAlias = list[tuple[str, Any]]

_FEW = 8
"""The most keys of an object that only wraps lists, and the most words in a row."""
_MOST_SETTINGS = 100
_NOT_SPACE = regex.compile(r"\S")


class Arguments(list[Any]):
    """Values in round brackets: a tuple, or the arguments of a call."""


@dataclass
class Code:
    """The values of a block of code, each with any name that it is given. Names are not words."""

    items: list[tuple[str | None, Any]]


class _Repeats(dict[str, Any]):
    """A JSON object in which a key comes twice. `pairs` keeps both values."""

    def __init__(self, pairs: Pairs) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def decode_json(text: str) -> Any:
    """A JSON value, or an array of several that follow each other, as in JSON Lines."""
    decoder = json.JSONDecoder(
        parse_int=Number, parse_float=Number, parse_constant=Number, object_pairs_hook=_object
    )
    values, position = [], 0
    while start := _NOT_SPACE.search(text, position):
        value, position = decoder.raw_decode(text, start.start())
        values.append(value)
    return values[0] if len(values) == 1 else values


def tables_in(value: Any, column: str | None, path: Keys = ()) -> Iterator[FileTable]:
    """A table for each array, object or string of words. `column` helps to find headings."""
    if isinstance(value, Code):
        for name, item in value.items:
            item = list(item) if name is not None and isinstance(item, Arguments) else item
            yield from tables_in(item, column, (*path, name) if name else path)
    elif isinstance(value, dict):
        yield from _tables_of_object(value, column, path)
    elif isinstance(value, list):
        yield from _tables_of_array(value, column, path)
    elif isinstance(value, str) and len(parts := _parts(value)) > 1:
        is_list = _are_packed_words(parts)
        if is_list or are_even(parts):
            yield list_table(parts, path, is_list)


def _object(pairs: Pairs) -> dict[str, Any]:
    value = dict(pairs)
    return value if len(value) == len(pairs) else _Repeats(pairs)


def _cell(item: Any) -> str:
    """The brackets keep `false` from passing for a word."""
    if isinstance(item, str):
        return item if isinstance(item, Number) else item.strip()
    return "" if item is None else "(...)" if is_nested(item) else f"({json.dumps(item)})"


def _tables_of_object(value: dict[str, Any], column: str | None, path: Keys) -> Iterator[FileTable]:
    """An object is one record, wraps other values, or is keyed by puzzle, date or word."""
    if is_record := _is_record(value):
        yield replace(_table_of_records([value], path), may_be_code=True)
    if _wraps_lists(value):
        yield from tables_in(Code(list(value.items())), column, path)
    elif value and not is_record:
        pairs = value.pairs if isinstance(value, _Repeats) else list(value.items())
        yield from _tables_of_pairs(pairs, column, path)


def _tables_of_pairs(pairs: Pairs, column: str | None, path: Keys) -> Iterator[FileTable]:
    """A table with a row for each key."""
    is_by_day = _is_by_day(dict(pairs[:SAMPLE]))
    items = [item for _, item in pairs]
    if is_by_day and mostly(isinstance(item, list) for item in items[:SAMPLE]):
        yield from _tables_of_array(items, column, path)
        return
    headings, named = _fields([item for item in items if isinstance(item, dict)])
    # A plain value among records, as in {"1": "crane", "2": {"word": "slate"}}, is their word.
    plain = "" if named is None else headings[named]
    if plain not in headings and not all(isinstance(item, dict) for item in items):
        headings.append(plain)
    rows = [
        (key, _cell(item))
        if headings == [""]
        else (key, *_row(item if isinstance(item, dict) else {plain: item}, headings))
        for key, item in pairs
    ]
    if not is_by_day:
        yield FileTable(rows, [KEY, *headings], 0, path, may_be_code=len(pairs) < MANY)
    else:
        yield (
            table := FileTable(rows, [KEY, *headings], None if named is None else named + 1, path)
        )
        yield from _tables_of_fields([it for it in items if isinstance(it, dict)], table, column)


def _tables_of_array(items: list[Any], column: str | None, path: Keys) -> Iterator[FileTable]:
    records = [item for item in items if isinstance(item, dict)]
    rows = list(filter(_is_row, items))
    if 2 * len(records) > len(items):
        keys = {key for record in records for key in record}
        has_one_key_each = len(keys) == len(records) > 1 and all(len(it) == 1 for it in records)
        if has_one_key_each or all(map(_is_by_day, records[:SAMPLE])):
            merged = [pair for record in records for pair in record.items()]
            yield from _tables_of_object(_object(merged), column, path)
        else:
            yield (table := _table_of_records(records, path))
            yield from _tables_of_fields(records, table, column)
        rest = [item for item in items if not isinstance(item, dict)]
    elif 2 * len(rows) > len(items):
        yield from _tables_of_rows(rows, column, path)
        rest = [item for item in items if not _is_row(item)]
    else:
        plain = [item for item in items if not is_nested(item)]
        entries = [entry for item in plain for entry in _entries_of(_cell(item))]
        least = MANY if isinstance(items, Arguments) else 2
        is_list = len(entries) >= least and mostly(type(item) is str for item in plain)
        yield list_table(entries, path, is_list)
        rest = items
    for item in filter(is_nested, rest):
        yield from tables_in(item, column, path)


def _tables_of_rows(rows: list[list[Any]], column: str | None, path: Keys) -> Iterator[FileTable]:
    """Arrays within an array are the rows of a table, or else the parts of one list."""
    items = [item for row in rows for item in row]
    is_text = mostly(type(item) is str for item in items[:SAMPLE])
    is_one_list = len(rows) == 1 and not any(has_digit(_cell(item)) for item in items)
    if is_one_list or (is_text and max(map(len, rows)) > _FEW):
        yield from _tables_of_array(items, column, path)
    else:
        table = free_form_table(
            [cells for row in rows if any(cells := list(map(_cell, row)))], column
        )
        yield replace(table, path=path, may_be_code=not _has_text(items))


def _table_of_records(records: list[dict[str, Any]], path: Keys) -> FileTable:
    headings, named = _fields(records)
    return FileTable([_row(record, headings) for record in records], headings, named, path)


def _fields(records: list[dict[str, Any]]) -> tuple[list[str], int | None]:
    """The names of the records' fields, and the place of the one that is named as the word."""
    names = list(dict.fromkeys(key for record in records for key in record))[:MAX_COLUMNS]
    named = named_column(names)
    if named is not None and mostly(is_nested(it.get(names[named])) for it in records[:SAMPLE]):
        return names, None
    return names, named


def _row(record: dict[str, Any], names: list[str]) -> list[str]:
    return [_cell(record.get(name)) for name in names]


def _tables_of_fields(
    records: list[dict[str, Any]], table: FileTable, column: str | None
) -> Iterator[FileTable]:
    """The tables nested in each field of the records. Beside a named word they are only tags."""
    if table.word_column is not None and column is None:
        return
    for name in table.headings:
        if items := [it[name] for it in records if is_nested(it.get(name))]:
            if mostly(isinstance(item, list) for item in items[:SAMPLE]):
                items = [entry for item in items if isinstance(item, list) for entry in item]
            yield from _tables_of_array(items, column, (*table.path, name))


def _is_record(value: dict[str, Any]) -> bool:
    """Whether it is one puzzle, as `{"id": 7, "solution": "crane"}` is, and not a glossary."""
    if len(value) > _MOST_SETTINGS or (place := named_column(list(value))) is None:
        return False
    items = list(value.values())
    word = items[place]
    if type(word) is not str or len(word.split()) != 1 or is_number(word) or is_date(word):
        return False
    is_small = len(value) == 1 or (len(value) <= _FEW and not are_even(list(value)))
    return is_small or any(has_digit(_cell(item)) for item in items)


def _is_by_day(value: dict[str, Any]) -> bool:
    """Whether it holds words under puzzles' numbers or dates."""
    return _are_days(list(value)) and mostly(map(_has_text, value.values()))


def _wraps_lists(value: dict[str, Any]) -> bool:
    """Whether the keys are names, as in {"easy": [...]}, rather than words or days."""
    items = list(value.values())
    if _is_glossary(items[:SAMPLE]):
        return False
    size = max(len(value), 2)
    if any(_holds(item, size) for item in items):
        return True
    nested = [key for key, item in value.items() if item and is_nested(item)]
    few = _FEW if 2 * len(nested) > len(value) else _MOST_SETTINGS
    if not nested or len(value) > few or _are_days(list(value)):
        return False
    are_keys_words = len(value) > 1 and len(set(map(len, value))) == 1
    has_count = any(isinstance(item, Number) for item in items)
    return not are_keys_words or has_count or named_column(nested) is not None


def _is_glossary(items: list[Any]) -> bool:
    """Whether the values of an object are records of the same few fields, with a number."""
    first = items[0] if len(items) > 1 else None
    if not isinstance(first, dict) or any(map(is_nested, first.values())):
        return False
    are_alike = all(isinstance(item, dict) and item.keys() == first.keys() for item in items)
    has_number = any(isinstance(item, Number) for item in first.values())
    return are_alike and has_number and not _holds(first, len(items))


def _holds(value: Any, size: int) -> bool:
    """Whether a list of `size` words or more lies anywhere within the value."""
    if isinstance(value, str):
        return len(value) > 2 * size and len(it := _parts(value)) >= size and _are_packed_words(it)
    if isinstance(value, dict):
        if _is_record(value):
            return False
        is_long = len(value) >= size and (len(value) >= MANY or _are_weighed_words(value))
        return is_long or _is_by_day(value) or any(_holds(it, size) for it in value.values())
    if isinstance(value, list):
        is_long = len(value) >= size and mostly(map(_has_text, value[:SAMPLE]))
        if is_long and (len(value) >= MANY or are_even(list(map(_cell, value)))):
            return True
        return any(_holds(item, size) for item in value)
    return isinstance(value, Code)


def _are_weighed_words(value: dict[str, Any]) -> bool:
    has_numbers = all(isinstance(item, Number) for item in value.values())
    has_fields = any(names_weights(key) or has_digit(key) for key in value)
    return has_numbers and are_even(list(value)) and not has_fields


def _is_row(value: Any) -> bool:
    """Whether it is an array of plain values, with at most a few tags or notes nested in it."""
    if not isinstance(value, list):
        return False
    nested = list(filter(is_nested, value))
    has_word = any(type(item) is str for item in value)
    return not nested or (has_word and not any(_holds(item, MANY) for item in nested))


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
