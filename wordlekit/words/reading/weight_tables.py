"""Which columns of a table hold the words and their weights."""

from collections.abc import Sequence
from typing import NamedTuple

from wordlekit.support.errors import WordListError
from wordlekit.support.wording import quoted, some_of
from wordlekit.words.reading.cells import (
    NUMBERINGS,
    SAMPLE,
    are_dates,
    are_even,
    are_varied,
    is_number,
    is_numbering,
    is_wordlike,
    mostly,
    named_column,
    shape,
)
from wordlekit.words.reading.decoding import Notify
from wordlekit.words.reading.lists import no_such_column
from wordlekit.words.reading.numbers import Written
from wordlekit.words.reading.rows import (
    MAX_COLUMNS,
    TOP_ROWS,
    Row,
    column_of,
    filled,
    find_column,
    report_titles,
    without_total,
)

_WEIGHT_HEADINGS = ("weight", "count", "freq", "prob", "chance", "prior", "likelihood")
"""How the heading of the weights may begin."""
_NO_NUMBER = ("nan", "inf", "infinity", "na", "n/a", "null", "none")


class Table(NamedTuple):
    rows: list[Row]
    places: list[str]
    """Where each row stands, such as `line 3`."""
    headings: Row


def with_headings(rows: list[Row], places: list[str], column: str | None, notify: Notify) -> Table:
    """The table below its titles and headings, which are the top rows that have no weight."""
    picked = [name.strip().lower() for name in (column or "").split(",")]
    usual = {shape(cell) for cell in rows[len(rows) // 2] if is_wordlike(cell)}
    top = -1
    for number, row in enumerate(rows[:TOP_ROWS]):
        names = [cell.lower() for cell in filled(row)]
        if set(names) & set(_NO_NUMBER):
            break
        if any(map(is_number, names)):
            if len(names) == len(filled(rows[len(rows) // 2])):
                break
            continue  # A title may have a year in it.
        is_known = named_column(names) is not None or any(map(_names_weights, names))
        if (len(names) > 1 and (is_known or set(names) & set(picked))) or (
            top == number - 1 and usual and usual.isdisjoint(map(shape, names[:1]))
        ):
            top = number
    headings = rows[top] if top >= 0 and len(filled(rows[top])) > 1 else []
    report_titles(rows[: top + 1 - bool(headings)], notify)
    below = [number for number in range(top + 1, len(rows)) if rows[number] != headings]
    return Table([rows[at] for at in below], [places[at] for at in below], headings)


def written_weights(table: Table, column: str | None, notify: Notify) -> list[Written]:
    """`column` may pick the words, the weights, or both with a comma between."""
    if not table.rows:
        return []
    sample = table.rows[-SAMPLE:]
    columns = {at: cells for at in range(MAX_COLUMNS) if (cells := column_of(sample, at))}
    picked = _picked(table, column)
    lettered = [at for at in picked if mostly(map(is_wordlike, columns.get(at, [])))]
    if len(picked) == 2 or lettered or (picked and named_column(table.headings) == picked[0]):
        words = (lettered or picked)[0]
    else:
        words = _word_column(columns, picked, table, notify)
    weights = next((at for at in picked if at != words), None)
    if weights is None:
        weights = _weight_column({at: it for at, it in columns.items() if at != words}, table)
    weights = words + 1 if weights is None else weights
    _check_widths(table, weights)
    rows = without_total(table.rows, words, notify)
    return [
        Written(place, *(row[at] if at < len(row) else "" for at in (words, weights)))
        for place, row in zip(table.places, rows, strict=False)
    ]


def _picked(table: Table, column: str | None) -> list[int]:
    if column is None:
        return []
    is_one = find_column([table.headings], column)
    places = []
    for name in [column] if is_one else map(str.strip, column.split(",", 1)):
        found = find_column([table.headings or [""] * len(table.rows[0])], name)
        if not found or not name:
            numbers = [str(at + 1) for at in range(len(table.rows[0]))]
            raise no_such_column(name, filled(table.headings) or numbers)
        places.append(found[1])
    return places


def _word_column(
    columns: dict[int, list[str]], picked: list[int], table: Table, notify: Notify
) -> int:
    columns = {at: cells for at, cells in columns.items() if at not in picked}
    named = named_column(table.headings)
    if named is not None and named not in picked:
        return named
    texts = [
        at for at, it in columns.items() if not mostly(map(is_number, it)) and not are_dates(it)
    ]
    places = [at for at in texts if mostly(map(is_wordlike, columns[at]))] or texts
    for is_likelier in are_varied, are_even:
        places = [at for at in places if is_likelier(columns[at])] or places
    if len(places) > 1 and len(columns) > len(places):
        notify(f"took the words from column {places[0] + 1}. Pick another with `column`.")
    if not places and any(map(are_dates, columns.values())):
        raise WordListError("it is a table of dates and numbers, with no words. Use another file.")
    return [*places, *columns, 0][0]


def _weight_column(columns: dict[int, list[str]], table: Table) -> int | None:
    """The one column of numbers that is headed as weights, or that does not number the rows."""
    names = {place: name.lower() for place, name in enumerate(table.headings)}
    numeric = [at for at, cells in columns.items() if 2 * sum(map(is_number, cells)) >= len(cells)]
    places = [at for at, name in names.items() if name in ("weight", "weights")]
    places = places or [at for at in numeric if _names_weights(names.get(at, ""))]
    if not places:
        places = [at for at in numeric if names.get(at, "").rstrip(".") not in NUMBERINGS]
        if numeric and not places:
            raise WordListError(
                f"its only numbers are under {quoted(table.headings[numeric[0]])}. "
                "If those are the weights, pick them with `column`."
            )
        if numeric[:1] == [0] and is_numbering(columns[0]):
            places = places[1:] if places[:1] == [0] and places[1:] else places
    if len(places) > 1:
        _check_widths(table, places[0])
        titles = [quoted(names.get(at) or str(at + 1)) for at in places]
        raise WordListError(
            f"it has several columns of numbers: {some_of(titles, 8, ', ')}. "
            "Pick the weights with `column`."
        )
    return places[0] if places else next(iter(columns), None)


def _check_widths(table: Table, weights: int) -> None:
    """An unquoted `12,000` or `12 000` falls into two cells, of which the first looks sound."""
    widths = (len(row) for row in table.rows if len(row) > weights)
    usual = max(len(table.headings), weights + 1) if table.headings else min(widths, default=0)
    for place, row in zip(table.places, table.rows, strict=True):
        if any(row[usual:]) and _is_digits(row[weights + 1 : weights + 2]):
            raise WordListError(
                f"{place} has more cells than others: is {quoted(row[weights])} and "
                f"{quoted(row[weights + 1])} one number? Write it with no comma or space."
            )


def _is_digits(cells: Sequence[str]) -> bool:
    return any(cell[:1].isdecimal() for cell in cells)


def _names_weights(heading: str) -> bool:
    return heading.startswith(_WEIGHT_HEADINGS) and not heading.startswith(("countr", "probl"))
