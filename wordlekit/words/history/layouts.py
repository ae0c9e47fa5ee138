"""Splits a published list of past puzzles into entries: JSON, a table, or one puzzle a line."""

import csv
import json
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import regex

from wordlekit.support.errors import WordListError

# The usual names of each field, the most telling first.
_WORD_NAMES = ["solution", "answer", "word", "wordle"]
_DATE_NAMES = ["printdate", "date", "day"]
_NUMBER_NAMES = ["dayssincelaunch", "number", "num", "no", "#", "puzzle", "game", "wordle", "day"]
_DELIMITERS = ",\t;|"
_MOST_TITLE_LINES = 10


class Entry(NamedTuple):
    """What a list says about one puzzle. On a plain line, `when` and `word` are the same text."""

    place: str
    when: str
    word: str


def entries_in(text: str) -> list[Entry]:
    # Comments and code fences are blanked, not dropped, so that the lines keep their numbers.
    text = regex.sub(
        r"(?m)^[ \t]*+(#(?![\d,;|\t])|//|```).*+", "", unicodedata.normalize("NFKC", text)
    )
    if not regex.match(r'\s*+(\{|\[\s*+["{\[\]])', text):
        return list(_entries_of_lines(text.split("\n")))
    try:
        return [entry for value in _json_values(text) for entry in _entries_of_json(value)]
    except json.JSONDecodeError as error:
        raise WordListError(f"line {error.lineno} is not valid JSON. Mend the file.") from None
    except (RecursionError, ValueError):
        raise WordListError("its JSON is too deep or has too long a number. Mend it.") from None


def _entries_of_lines(lines: Sequence[str]) -> Iterator[Entry]:
    heading_line, delimiter, names = _heading(lines)
    for number, line in enumerate(lines, 1):
        if number <= heading_line or not any(map(str.isalnum, line)):
            continue
        place = f"line {number}"
        if delimiter and (cells := _cells(line, delimiter)) != names:
            yield _named_entry(place, zip(names, cells, strict=False)) or Entry(place, "", line)
        elif not delimiter:
            yield Entry(place, line, line)


def _heading(lines: Sequence[str]) -> tuple[int, str, list[str]]:
    """The line number, the delimiter and the cells of a table's heading; blank if there is none."""
    for number, line in enumerate(lines[:_MOST_TITLE_LINES], 1):
        for delimiter in _DELIMITERS:
            names = _cells(line, delimiter)
            entry = _named_entry("", zip(names, names, strict=True))
            if entry and entry.when and not any(map(str.isdigit, entry.when + entry.word)):
                return number, delimiter, names
    return 0, "", []


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return []
    return [cell.strip() for cell in cells]


def _named_entry(place: str, fields: Iterable[tuple[str, Any]], key: str = "") -> Entry | None:
    """The entry of a table's row or a JSON object, if one of its fields is named as the word."""
    unused = {
        regex.sub(r"[^a-z#]", "", name.lower()): _as_text(value)
        for name, value in fields
        if not isinstance(value, dict | list)
    }

    def take(names: Sequence[str]) -> str | None:
        for name in names:
            for spelt in (name, f"wordle{name}", f"puzzle{name}", f"game{name}", f"day{name}"):
                if spelt in unused:
                    return unused.pop(spelt)
        return None

    word = take(_WORD_NAMES)
    if word is None:
        return None
    # An id often counts something else, so it stands in only where nothing better is given.
    when = " ".join(filter(None, [key, take(_DATE_NAMES), take(_NUMBER_NAMES)]))
    return Entry(place, when or take(["id", "index"]) or "", word)


def _json_values(text: str) -> Iterator[Any]:
    """The file's one value, or several in a row, as in JSON Lines."""
    decoder, position = json.JSONDecoder(), 0
    while start := regex.compile(r"\S").search(text, position):
        value, position = decoder.raw_decode(text, start.start())
        yield value


def _entries_of_json(value: Any, place: str = "", key: str = "") -> Iterator[Entry]:
    """`key` is the date or the number under which the value stands."""
    if isinstance(value, dict):
        entry = _named_entry(place or "the object", value.items(), key)
        if entry and entry.when:
            yield entry
            return
        is_keyed_by_word = all(
            name.isalpha() and _as_text(item)[:1].isdigit() for name, item in value.items()
        )
        for name, item in value.items():
            is_when = any(map(str.isdigit, name))
            if is_when or isinstance(item, dict | list):
                yield from _entries_of_json(item, f"key {name[:40]!r}", name if is_when else "")
            elif is_keyed_by_word and not place:
                yield Entry(f"key {name[:40]!r}", _as_text(item), name)
    elif isinstance(value, list):
        for number, item in enumerate(value, 1):
            if isinstance(item, list) and not any(isinstance(it, dict | list) for it in item):
                item = " ".join(map(_as_text, item))
            yield from _entries_of_json(item, f"entry {number}")
    else:
        yield Entry(place, key or _as_text(value), _as_text(value))


def _as_text(value: Any) -> str:
    """JSON's false is not the word."""
    return "" if value is None or isinstance(value, bool) else str(value)
