"""Which columns of a file's tables hold words and their weights, and what those weights are."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from numbers import Real
from typing import NamedTuple

import regex

from wordlekit.support.errors import WordListError
from wordlekit.support.wording import counted, quoted
from wordlekit.words.letters import LONGEST_TEXT, Spelling, without_final_forms
from wordlekit.words.reading.cells import (
    SAMPLE,
    Number,
    are_dates,
    is_number,
    is_numbering,
    mostly,
    names_numbering,
    names_weights,
    shape,
)
from wordlekit.words.reading.decoding import Notify
from wordlekit.words.reading.selection import USUAL_LENGTH, select_words
from wordlekit.words.reading.table import (
    FileTable,
    Row,
    are_known_headings,
    cell_of,
    listed,
    no_such_column,
    no_words,
    report_titles,
)


class _WrittenWeight(NamedTuple):
    """One weight as the file has it. `place` is such as `line 3`."""

    place: str
    word: str
    weight: str


def _notation(decimal: str, thousands: str) -> "regex.Pattern[str]":
    group = rf"[{thousands}'’_\s]"
    whole = rf"[1-9]\d{{0,2}}(?:(?:{group}\d\d)*{group}\d{{3}})+|\d*"
    return regex.compile(rf"([-−]|\+?)({whole})(?:[{decimal}](\d*))?([eE][-+]?\d+)?\s*%?")


_POINT, _COMMA = _notation(".", ","), _notation(",", ".")
_LONGEST_NUMBER = 100


def weights_in(
    tables: Sequence[FileTable],
    spelling: Spelling,
    length: int | None,
    column: str | None,
    notify: Notify,
) -> dict[str, float]:
    """The weights of the entries that are words. Those of a repeated word add up.

    `column` may pick a table, or its words, its weights, or both with a comma between.
    """

    def letters(entry: str) -> str:
        return without_final_forms(spelling.normalise(entry[: LONGEST_TEXT + 1]))

    if not (tables := [table for table in tables if table.rows]):
        return {}
    table, column = _choose_table(tables, column)
    table = replace(table, rows=list(map(_parted, table.rows)))
    written = _written_weights(table, length, column, notify)
    if lone := next((cell for cell in written if not cell.word and cell.weight), None):
        notify(f"skipped the weights that have no word, such as that on {lone.place}.")
    entries = [cell.word for cell in written if cell.word]
    words = {without_final_forms(it): it for it in select_words(entries, spelling, length, notify)}
    kept = [(words[key], cell) for cell in written if (key := letters(cell.word)) in words]
    # Spreadsheets put semicolons between cells just where the comma is the decimal sign.
    numbers = _read_numbers([cell for _, cell in kept], table.delimiter == ";", notify)
    weights: dict[str, float] = {}
    repeats: dict[str, _WrittenWeight] = {}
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


def table_of_weights(weights: Mapping[str, float]) -> FileTable:
    rows = [(str(word).strip(), _as_written(weight)) for word, weight in weights.items()]
    return FileTable(rows, ("word", "weight"), word_column=0)


def _written_weights(
    table: FileTable, length: int | None, column: str | None, notify: Notify
) -> list[_WrittenWeight]:
    words, weights = _choose_columns(table, length, column, notify)
    report_titles(table.titles, notify)
    _check_widths(table, weights)
    if table.is_free_form and table.headings and column is None and _is_data(table, words):
        table = replace(table, rows=[table.headings, *table.rows], headings=())
    return [
        _WrittenWeight(table.location(index), cell_of(row, words), cell_of(row, weights))
        for index, row in enumerate(table.rows_above_total(words, notify))
    ]


def _as_written(weight: object) -> str:
    if isinstance(weight, Real | Decimal) and not isinstance(weight, bool):
        try:
            return Number(float(weight))
        except (OverflowError, ValueError):
            return "inf"
    return "" if weight is None else str(weight)


def _choose_table(tables: Sequence[FileTable], column: str | None) -> tuple[FileTable, str | None]:
    """The one table that has numbers, and `column` unless that picked the table."""
    if tables[0].lines or (len(tables) == 1 and "weight" in tables[0].headings):
        return tables[0], column
    named = {
        "".join(table.path[-1:]): table
        for table in tables
        if any(len(row) > 1 and any(map(is_number, row)) for row in table.rows[:SAMPLE])
    }
    if not named:
        raise WordListError('it has no weights. Write them as in {"crane": 12, "slate": 7}.')
    for name, table in named.items():
        if column and name.lower() == column.lower():
            return table, None
    if len(named) == 1:
        return named.popitem()[1], column
    if column is not None:
        raise no_such_column(column, list(named))
    raise WordListError(f"it holds several lists: {listed(named)}. Pick one with `column`.")


def _choose_columns(
    table: FileTable, length: int | None, column: str | None, notify: Notify
) -> tuple[int, int]:
    """The places of the words and of the weights. Words of the game's length are preferred."""
    wanted = True, length or USUAL_LENGTH
    picked = _picked(table, column)
    lettered = [at for at in picked if at in table.lettered or at == table.word_column]
    if lettered or len(picked) == 2:
        words = (lettered or picked)[0]
    else:
        places = [at for at in table.word_places() if at in table.sample and at not in picked]
        places.sort(key=lambda at: not mostly(shape(it) == wanted for it in table.sample[at]))
        if len(places) > 1 and len(table.sample) > len(places) + len(picked):
            notify(f"took the words from column {places[0] + 1}. Pick another with `column`.")
        if not places and any(map(are_dates, table.sample.values())):
            raise no_words()
        words = [*places, *(at for at in table.sample if at not in picked), 0][0]
    others = [at for at in picked if at != words]
    return words, others[0] if others else _weight_column(table, words)


def _picked(table: FileTable, column: str | None) -> list[int]:
    if column is None:
        return []
    places = []
    is_one_name = table.place_of(column) is not None
    for name in [column] if is_one_name else map(str.strip, column.split(",", 1)):
        if (place := table.place_of(name)) is None:
            raise no_such_column(name, list(map(table.name, table.sample)))
        places.append(place)
    return places


def _weight_column(table: FileTable, words: int) -> int:
    """The one column of numbers that is headed as weights, or that does not number the rows."""
    columns = {at: cells for at, cells in table.sample.items() if at != words}
    numeric = [at for at, cells in columns.items() if 2 * sum(map(is_number, cells)) >= len(cells)]
    places = [at for at, name in enumerate(table.headings) if name.lower() in ("weight", "weights")]
    places = places or [at for at in numeric if names_weights(table.heading(at))]
    if not places:
        places = [at for at in numeric if not names_numbering(table.heading(at))]
        if numeric and not places:
            raise WordListError(
                f"its only numbers are under {quoted(table.heading(numeric[0]))}. "
                "If those are the weights, pick them with `column`."
            )
        if len(places) > 1 and places[0] == 0 and is_numbering(columns[0]):
            places = places[1:]
    if len(places) > 1:
        _check_widths(table, places[0])
        raise WordListError(
            f"it has several columns of numbers: {listed(map(table.name, places))}. "
            "Pick the weights with `column`."
        )
    return [*places, *columns, words + 1][0]


def _is_data(table: FileTable, words: int) -> bool:
    """Whether the headings, such as `plant many`, could be a word with a mistyped weight."""
    usual = shape(cell_of(table.rows[len(table.rows) // 2], words))
    return not are_known_headings(table.headings) and shape(table.heading(words)) == usual


def _check_widths(table: FileTable, weights: int) -> None:
    """An unquoted `12,000` or `12 000` falls into two cells, of which the first looks sound."""
    widths = (len(row) for row in table.rows if len(row) > weights)
    usual = max(len(table.headings), weights + 1) if table.headings else min(widths, default=0)
    for index, row in enumerate(table.rows):
        if any(row[usual:]) and cell_of(row, weights + 1)[:1].isdecimal():
            raise WordListError(
                f"{table.location(index)} has more cells than others: is {quoted(row[weights])} "
                f"and {quoted(row[weights + 1])} one number? Write it with no comma or space."
            )


def _parted(row: Row) -> Row:
    """A line that has another separator than the rest, such as `crane 12` among `slate,7`."""
    found = len(row) == 1 and regex.fullmatch(r"(\p{L}++)[\s,;|]++([-\d.]\S*+)", row[0])
    return [found[1], found[2]] if found else row


def _read_numbers(written: Sequence[_WrittenWeight], in_doubt: bool, notify: Notify) -> list[float]:
    """The weights, all read with one decimal sign. Each is finite and not negative.

    `1,250` and `1.250` fit either sign. Where no other weight decides, the sign is the point, with
    a notice, or it is an error if `in_doubt`.
    """
    readings = list(map(_readings, written))
    _check_percentages(written, readings)
    needs_point, needs_comma = (
        next(
            (cell for cell, both in zip(written, readings, strict=True) if both[side] is None), None
        )
        for side in (1, 0)
    )
    if needs_point and needs_comma:
        raise WordListError(
            f"{_shown(needs_point)} has a decimal point, but {_shown(needs_comma)} a decimal "
            "comma. Write all the weights one way."
        )
    weights = [both[bool(needs_comma)] or 0.0 for both in readings]
    ratios = {round(point / comma, 6) for point, comma in readings if point and comma}
    if not needs_point and not needs_comma and len(ratios) > 1:
        at = next(at for at, (point, comma) in enumerate(readings) if point != comma)
        doubt = f"{_shown(written[at])} could be {readings[at][0]:g} or {readings[at][1]:g}"
        if in_doubt:
            raise WordListError(f"{doubt}. Save the weights without thousands separators.")
        notify(f"{doubt}, and was read as the first. If that is wrong, write it plainly.")
    return weights


def _readings(cell: _WrittenWeight) -> tuple[float | None, float | None]:
    """The value with a decimal point, and with a decimal comma. At least one is a weight."""
    text = cell.weight
    if text.isdecimal() and len(text) < _LONGEST_NUMBER:
        return float(text), float(text)
    point = _value(_POINT, text)
    comma = None if isinstance(text, Number) else _value(_COMMA, text)
    value = comma if point is None else point
    if not text:
        fault = "has no weight"
    elif value is None or not math.isfinite(value):
        fault = f"has the weight {quoted(text)}, which is not a finite number"
    elif value < 0:
        fault = f"has the negative weight {quoted(text)}"
    else:
        return point, comma
    raise WordListError(
        f"{quoted(cell.word)} ({cell.place}) {fault}. Give it a number of 0 or more; 0 drops it."
    )


def _value(notation: "regex.Pattern[str]", text: str) -> float | None:
    found = notation.fullmatch(text) if len(text) < _LONGEST_NUMBER else None
    if not found or not (found[2] or found[3]):
        return None
    sign, whole, fraction, exponent = found.groups("")
    size = float(f"0{''.join(filter(str.isdecimal, whole))}.{fraction}{exponent}")
    return -size if sign in ("-", "−") else size


def _check_percentages(
    written: Sequence[_WrittenWeight], readings: Sequence[tuple[float | None, float | None]]
) -> None:
    """Only the weights' ratios matter, so `12%` is 12. That fails if some lack the sign."""
    kinds = {
        cell.weight.endswith("%"): cell
        for cell, both in zip(reversed(written), reversed(readings), strict=True)
        if any(both)
    }
    if len(kinds) > 1:
        raise WordListError(
            f"{_shown(kinds[True])} is a percentage, but {_shown(kinds[False])} is not. "
            "Write all the weights one way."
        )


def _shown(cell: _WrittenWeight) -> str:
    return f"{quoted(cell.weight)} ({cell.place})"
