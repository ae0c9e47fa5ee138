"""From a file of words and numbers, or a mapping, to each word's weight."""

import math
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import regex

from wordlekit.support.errors import WordListError
from wordlekit.support.wording import counted, quoted, some_of
from wordlekit.words.letters import LONGEST_TEXT, Spelling, without_final_forms
from wordlekit.words.reading.cells import SAMPLE, are_even, is_number, mostly
from wordlekit.words.reading.decoding import Notify
from wordlekit.words.reading.layouts import check_entries, check_size, nested_value, shallow_enough
from wordlekit.words.reading.lists import MANY, no_such_column
from wordlekit.words.reading.nested import Code, Number, as_text
from wordlekit.words.reading.numbers import Written, read_numbers
from wordlekit.words.reading.rows import (
    MAX_COLUMNS,
    Row,
    delimiter_of,
    has_content,
    rows_of,
    with_apostrophes_kept,
    without_comments,
)
from wordlekit.words.reading.selection import select_words
from wordlekit.words.reading.weight_tables import Table, with_headings, written_weights

_RESPELLINGS = {
    r"(?m)^([ \t]*+[\p{L}\p{M}'’]++)[ \t]*+[:=](?=[ \t]*+[-\d.])": r"\1 ",  # crane=12
    r"(?<=\d)[\xa0\u202f\u2009](?=\d{3}\b)": "_",  # Thousands, set apart by a fixed space.
    r"(?<=\d)[ \xa0\u202f]%": "%",
}


class _Pairs(dict[str, Any]):
    """A JSON object that remembers a key that came twice."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def weights_in_text(
    text: str,
    suffix: str,
    spelling: Spelling,
    length: int | None,
    column: str | None,
    notify: Notify,
) -> dict[str, float]:
    check_size(text)
    numbered = {n: line for n, line in enumerate(text.split("\n"), 1) if has_content(line)}
    if not (lines := list(numbered.values())):
        return {}
    with shallow_enough():
        value = nested_value(text, lines, suffix, notify, object_pairs_hook=_Pairs)
        if value is not None:
            written = _nested_weights(value, text, column, notify)
            return _by_word(written, spelling, length, False, notify)
    content = "\n".join(with_apostrophes_kept(without_comments(lines), spelling))
    for pattern, replacement in _RESPELLINGS.items():
        content = regex.sub(pattern, replacement, content)
    lines, numbers = content.split("\n"), list(numbered)
    delimiter = delimiter_of(lines)
    if not (rows := rows_of(lines, delimiter)):
        return {}
    places = [f"line {numbers[index]}" for index in rows]
    table = with_headings([_parted(row) for row in rows.values()], places, column, notify)
    # Spreadsheets put semicolons between cells just where the comma is the decimal sign.
    return _by_word(
        written_weights(table, column, notify), spelling, length, delimiter == ";", notify
    )


def weights_in_mapping(
    weights: Mapping[str, float], spelling: Spelling, length: int | None, notify: Notify
) -> dict[str, float]:
    written = [
        Written(f"item {number}", str(word).strip(), _as_written(weight))
        for number, (word, weight) in enumerate(weights.items(), 1)
    ]
    return _by_word(written, spelling, length, False, notify)


def _as_written(weight: object) -> str:
    if isinstance(weight, Real | Decimal) and not isinstance(weight, bool):
        try:
            return Number(float(weight))
        except (OverflowError, ValueError):
            return "inf"
    return "" if weight is None else str(weight)


def _parted(row: Row) -> Row:
    """A line that has another separator than the rest, such as `crane 12` among `slate,7`."""
    found = len(row) == 1 and regex.fullmatch(r"(\p{L}++)[\s,;|]++([-\d.]\S*+)", row[0])
    return [found[1], found[2]] if found else row


def _by_word(
    written: Sequence[Written],
    spelling: Spelling,
    length: int | None,
    in_doubt: bool,
    notify: Notify,
) -> dict[str, float]:
    """The weights of the entries that are words. Those of a repeated word add up."""

    def letters(entry: str) -> str:
        return without_final_forms(spelling.normalise(entry[: LONGEST_TEXT + 1]))

    check_entries(len(written))
    if lone := next((cell for cell in written if not cell.word and cell.weight), None):
        notify(f"skipped the weights that have no word, such as that on {lone.place}.")
    entries = [cell.word for cell in written if cell.word]
    words = {without_final_forms(it): it for it in select_words(entries, spelling, length, notify)}
    kept = [(words[key], cell) for cell in written if (key := letters(cell.word)) in words]
    numbers = read_numbers([cell for _, cell in kept], in_doubt, notify)
    weights: dict[str, float] = {}
    repeats: dict[str, Written] = {}
    for (word, cell), number in zip(kept, numbers, strict=True):
        if word in weights:
            repeats.setdefault(word, cell)
        weights[word] = weights.get(word, 0.0) + number
        if math.isinf(weights[word]):
            raise WordListError(f"the weights of {quoted(word)} are too large. Scale them down.")
    for word, cell in list(repeats.items())[:1]:
        notify(
            f"added up the weights of {counted(len(repeats), 'repeated word')}, "
            f"such as {quoted(word)} ({cell.place})."
        )
    return weights


def _nested_weights(value: Any, text: str, column: str | None, notify: Notify) -> list[Written]:
    tables = dict(_tables_in(value, ""))
    if not tables:
        if value:
            raise WordListError('it has no weights. Write them as in {"crane": 12, "slate": 7}.')
        return []
    picked = [name for name in tables if name and name.lower() == (column or "").lower()]
    if picked or len(tables) == 1:
        table, column = tables[[*picked, *tables][0]], None if picked else column
    elif column is not None:
        raise no_such_column(column, list(tables))
    else:
        names = some_of(list(map(quoted, tables)), 8, ", ")
        raise WordListError(f"it holds several lists: {names}. Pick one with `column`.")
    if not table.headings:
        table = with_headings(table.rows, table.places, column, notify)
    return list(_with_lines(written_weights(table, column, notify), text))


def _tables_in(value: Any, name: str) -> Iterator[tuple[str, Table]]:
    """Each array of rows or records, and each object that is keyed by word, as a table."""
    if isinstance(value, Code):
        for label, item in value.items:
            yield from _tables_in(item, label or name)
    elif isinstance(value, list):
        yield from _table_of(value, name)
    elif isinstance(value, dict):
        pairs = value.pairs if isinstance(value, _Pairs) else list(value.items())
        if _is_glossary(pairs[:SAMPLE]):
            records = [{"key": key} | (it if isinstance(it, dict) else {}) for key, it in pairs]
            yield from _table_of(records, name)
        else:
            inner = [table for key, item in pairs[:SAMPLE] for table in _tables_in(item, key)]
            yield from inner or _table_of(list(map(list, pairs)), name)


def _is_glossary(pairs: list[tuple[str, Any]]) -> bool:
    """Whether each key has a record of the same few fields, rather than words of its own."""
    fields = [tuple(item) if isinstance(item, dict) else () for _, item in pairs]
    if len(fields) < 2 or not fields[0] or not mostly(it == fields[0] for it in fields):
        return False
    return len(fields[0]) < len(pairs) or (len(fields[0]) < MANY and not are_even(fields[0]))


def _table_of(items: list[Any], name: str) -> Iterator[tuple[str, Table]]:
    records = [item for item in items[:SAMPLE] if isinstance(item, dict)]
    headings = list(dict.fromkeys(key for record in records for key in record))[:MAX_COLUMNS]
    items = [list(map(it.get, headings)) if isinstance(it, dict) else it for it in items]
    rows = [list(map(_cell, item if isinstance(item, list) else [item])) for item in items]
    if any(len(row) > 1 and any(map(is_number, row)) for row in rows[:SAMPLE]):
        yield name, Table(rows, [""] * len(rows), headings)


def _cell(item: Any) -> str:
    return item if isinstance(item, Number) else "" if item is None else as_text(item)


def _with_lines(written: Sequence[Written], text: str) -> Iterator[Written]:
    """JSON's parser keeps no positions, so each word is sought a little way on from the last."""
    position, line = 0, 1
    for number, cell in enumerate(written, 1):
        window = text[position : position + 10 * LONGEST_TEXT] if position else text
        starts = (window.find(f"{sign}{cell.word}{sign}") for sign in "\"'")
        start = next((start for start in starts if start >= 0), None)
        if start is not None:
            line, position = line + window.count("\n", 0, start), position + start + 1
        position = position or 1
        yield cell._replace(place=f"entry {number}" if start is None else f"line {line}")
