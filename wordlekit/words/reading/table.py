"""The table that every file is read into, and how its titles and headings are told from data."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from wordlekit.support.errors import WordListError
from wordlekit.support.wording import quoted, some_of
from wordlekit.words.reading.cells import (
    HEADINGS,
    SAMPLE,
    are_dates,
    are_even,
    are_varied,
    has_digit,
    is_number,
    is_numbering,
    is_wordlike,
    mostly,
    named_column,
    names_weights,
    shape,
    stands_out,
)
from wordlekit.words.reading.decoding import Notify

Row: TypeAlias = Sequence[str]

TOP_ROWS = 10
"""Titles and headings are looked for among this many rows."""
MAX_COLUMNS = 60
KEY = "key"
"""The heading of the column that holds the keys of a JSON object."""

MOST_NAMED = 8
"""How many columns or lists a message names."""
_MISSING_NUMBERS = ("nan", "inf", "infinity", "na", "n/a", "null", "none")


@dataclass
class FileTable:
    """Rows of cells under their headings: a text file, or one array or object of JSON or code."""

    rows: Sequence[Row]
    headings: Row = ()
    """Empty if the file has none. A column without a name has a blank one."""
    word_column: int | None = None
    """The place of the words, where a heading or the layout tells it."""
    path: tuple[str, ...] = ()
    """The keys or variables that lead to the table, the outermost first."""
    may_be_code: bool = False
    """Whether it is as likely code as data, such as a small object or the arguments of a call."""
    is_free_form: bool = False
    """Whether a person laid out the rows, so that they may hold a total or running text."""
    titles: Sequence[Row] = ()
    """The rows above the headings."""
    lines: Sequence[int] = field(default=(), repr=False)
    """The line of each title, of the headings and of each row. JSON and code have none."""
    delimiter: str | None = None

    @cached_property
    def sample(self) -> dict[int, list[str]]:
        """The last filled cells of each column that has any, by its place."""
        rows = self.rows[-SAMPLE:]
        width = min(max(map(len, rows), default=0), MAX_COLUMNS)
        return {place: cells for place in range(width) if (cells := column_of(rows, place))}

    @cached_property
    def lettered(self) -> list[int]:
        """The places of the columns whose cells are mostly letters alone."""
        return [place for place, cells in self.sample.items() if mostly(map(is_wordlike, cells))]

    @cached_property
    def is_narrow(self) -> bool:
        """Whether most rows have one cell."""
        return mostly(len(filled(row)) == 1 for row in self.rows[-SAMPLE:])

    def heading(self, place: int) -> str:
        return self.headings[place] if place < len(self.headings) else ""

    def name(self, place: int) -> str:
        """The heading of a column, or else its number."""
        return self.heading(place) or str(place + 1)

    def location(self, index: int) -> str:
        """Where a row stands, for a message."""
        return f"line {self.lines[index - len(self.rows)]}" if self.lines else f"entry {index + 1}"

    def place_of(self, name: str) -> int | None:
        """The place of the column that `name` gives by its number or its heading."""
        if name.isdecimal() and len(name) < 4 and int(name) - 1 in self.sample:
            return int(name) - 1
        names = [heading.lower() for heading in self.headings]
        return names.index(name.lower()) if name and name.lower() in names else None

    def word_places(self) -> list[int]:
        """The columns that could hold the words. Dates, counts and repeated labels cannot."""
        if self.word_column is not None:
            return [self.word_column]
        columns = {at: cells for at, cells in self.sample.items() if not are_dates(cells)}
        # Numbers are words only in a game of digits, where all are equally long.
        may_be_digits = len(columns) == len(self.sample) and not (any(self.headings) or self.titles)
        places = [at for at in self.lettered if at in columns] or [
            at
            for at, cells in columns.items()
            if not mostly(map(is_number, cells)) or (may_be_digits and _are_digit_words(cells))
        ]
        places = [at for at in places if are_varied(columns[at])] or places
        if not self.is_free_form or are_even([cell for at in places for cell in columns[at]]):
            return places
        height = max((len(columns[at]) for at in places), default=0)
        full = [at for at in places if 2 * len(columns[at]) > height]
        return [at for at in full if are_even(columns[at])] or places

    def rows_above_total(self, place: int, notify: Notify) -> Sequence[Row]:
        """The rows without a spreadsheet's last one. Capitals tell its `Total` from the word."""
        rows = self.rows
        if self.is_free_form and rows and cell_of(rows[-1], place).lower() == "total":
            if stands_out([rows[-1][place]], column_of(rows[-SAMPLE:-1], place)):
                notify(f"skipped 1 row of totals: {quoted(' '.join(filled(rows[-1])))}.")
                return rows[:-1]
            notify("took the last row's 'total' for a word. If it is a sum, delete that row.")
        return rows


def free_form_table(
    rows: Sequence[Row], column: str | None, delimiter: str | None = ",", lines: Sequence[int] = ()
) -> FileTable:
    """The table of rows that may begin with titles and headings. `column` is the user's pick."""
    # The first two rows may be a title and headings, so the rest show what the data is like.
    has_data_below = len(rows) > 3 or (len(rows) == 3 and not _has_values(rows[1]))
    body = FileTable(rows[2 if has_data_below else 1 :][-SAMPLE:])
    is_delimited = delimiter is not None
    top = _top_by_name(rows, column) or max(
        _top_by_numbers(rows, body, is_delimited),
        _top_by_shape(rows, body) if is_delimited and rows else 0,
    )
    headings = rows[top - 1] if top else ()
    named = named_column(headings)
    # Between spaces, `Top five words` is a title unless it lines up with the columns.
    is_named = named is not None and bool(body.lettered)
    lines_up = named in body.lettered if is_named else len(headings) == len(body.sample)
    if len(filled(headings)) < 2 or not (is_delimited or lines_up):
        headings, named = (headings if _top_by_name([headings], column) else ()), None
    titles = rows[: top - bool(headings)]
    if headings in rows[top:]:  # Files that were joined end to end repeat their headings.
        kept = [at for at, row in enumerate(rows) if at < top or row != headings]
        rows, lines = [rows[at] for at in kept], [lines[at] for at in kept if lines]
    return FileTable(
        rows[top:],
        headings,
        named,
        is_free_form=True,
        titles=titles,
        lines=lines,
        delimiter=delimiter,
    )


def list_table(words: Iterable[str], path: tuple[str, ...] = (), is_sure: bool = True) -> FileTable:
    return FileTable(list(zip(words)), word_column=0, path=path, may_be_code=not is_sure)


def are_known_headings(row: Row) -> bool:
    """Whether one of several cells is a usual name for a column of words or of weights."""
    return len(filled(row)) > 1 and (named_column(row) is not None or any(map(names_weights, row)))


def filled(row: Row) -> list[str]:
    return [cell for cell in row if cell]


def cell_of(row: Row, place: int) -> str:
    return row[place] if place < len(row) else ""


def column_of(rows: Iterable[Row], place: int) -> list[str]:
    """The filled cells at one place."""
    return [row[place] for row in rows if place < len(row) and row[place]]


def cells_below_first(rows: Sequence[Row]) -> list[str]:
    return [cell for row in rows[1:SAMPLE] for cell in filled(row)[:MAX_COLUMNS]]


def report_titles(rows: Sequence[Row], notify: Notify) -> None:
    if rows:
        lines = "1 title line:" if len(rows) == 1 else f"{len(rows)} title lines, such as"
        notify(f"skipped {lines} {quoted(' '.join(filled(rows[0])))}.")


def listed(names: Iterable[str]) -> str:
    return some_of(list(map(quoted, names)), MOST_NAMED, ", ")


def no_such_column(column: str, names: Sequence[str]) -> WordListError:
    remedy = f"Pick from {listed(names)}" if names else "Leave out `column`"
    return WordListError(f"it has no column or list {quoted(column)}. {remedy}.")


def no_words() -> WordListError:
    return WordListError(
        "it is a table of dates and numbers, with no column of words. Use another file, "
        "or pick a column with `column` if the game is played on digits."
    )


def _top_by_name(rows: Sequence[Row], column: str | None) -> int:
    """How many rows stand above the data, if one has a heading that the user picked."""
    picked = [] if column is None else [column, *map(str.strip, column.split(","))]
    names = {name.lower() for name in picked if name and not (name.isdecimal() and len(name) < 4)}
    tops = (top for top, row in enumerate(rows[:TOP_ROWS], 1) if names & set(map(str.lower, row)))
    return next(tops, 0)


def _top_by_numbers(rows: Sequence[Row], body: FileTable, is_delimited: bool) -> int:
    """How many rows stand above the data, told by their text above a column of numbers."""
    numeric = [at for at, cells in body.sample.items() if mostly(map(has_digit, cells))]
    if not numeric or (body.is_narrow and not (is_delimited and are_known_headings(rows[0]))):
        return 0
    top, may_be_title = 0, True
    for count, row in enumerate(rows[: min(TOP_ROWS, len(rows) - 1)], 1):
        cells = [cell_of(row, at) for at in numeric]
        has_label = any(map(_is_label, cells))
        is_odd = any(_is_odd(cell_of(row, at), body.sample[at]) for at in body.lettered[:1])
        if has_label and are_known_headings(row) and (count == 1 or not _has_values(row)):
            top, may_be_title = count, False
        elif top and are_known_headings(rows[top - 1]):
            break
        elif has_label and may_be_title and (count == 1 or is_odd or is_delimited):
            top = count
        elif is_odd and may_be_title:
            top += top == count - 1 and _is_title(row)
        elif all(map(has_digit, cells)) and not is_odd:
            break  # The data has begun, so a later `guess many` is a mistyped row.
        else:
            may_be_title = False
    return top


def _is_label(cell: str) -> bool:
    """Whether a cell above numbers is a heading, rather than a date or a missing number."""
    is_text = cell[:2].isalpha() or cell == "#"
    return is_text and cell.lower() not in _MISSING_NUMBERS and not are_dates([cell])


def _is_title(row: Row) -> bool:
    """Whether it has no value. `crane 12` in one cell has one, and `Best words 2026` has not."""
    parts = " ".join(row).split()
    return not _has_values(row) and not (len(parts) <= 2 and any(map(has_digit, parts)))


def _is_odd(cell: str, words: Sequence[str]) -> bool:
    return stands_out([cell], words) or shape(cell) not in map(shape, words)


def _top_by_shape(rows: Sequence[Row], body: FileTable) -> int:
    """How many rows stand above the data, told by headings that are unlike the cells below."""
    first = int(_has_values(rows[0]))  # A title may hold a date.
    wide = (at for at, row in enumerate(rows[:TOP_ROWS]) if at >= first and len(filled(row)) > 1)
    if (top := next(wide, None)) is None or _has_values(rows[top]):
        return 0
    row, named = rows[top], named_column(rows[top])
    is_uneven = len(set(map(shape, filled(row)))) > 1
    if len(rows) == 1:  # Headings with nothing below them, such as `word,count`.
        is_known = named is not None and any(map(names_weights, row))
        return int(is_known and is_uneven and len(row) < TOP_ROWS)
    if named is not None and (top == 0 or not body.is_narrow):
        below = column_of(rows[top + 1 : SAMPLE], named)
        if is_uneven or stands_out([row[named]], below):
            return top + 1
    is_full = len(filled(row)) == max(map(len, rows[:SAMPLE])) < TOP_ROWS
    is_known = all(cell.lower() in HEADINGS for cell in row)
    has_only_words = len(body.lettered) == len(body.sample) and not body.is_narrow
    is_unlike = is_known or stands_out(row, cells_below_first(rows[top:]))
    if top == 1 and len(rows[0]) < len(row):
        # A title such as `My list` or `Exported,2026-09-01` may stand above rows without headings.
        is_phrase = _is_title(rows[0]) and len(set(map(shape, " ".join(rows[0]).split()))) > 1
        return int(is_phrase or are_dates(filled(rows[0])[-1:]))
    return int(top == 0 and is_full and has_only_words and is_unlike)


def _has_values(row: Row) -> bool:
    cells = filter(has_digit, row[:MAX_COLUMNS])
    return any(is_number(cell) or are_dates([cell]) for cell in cells)


def _are_digit_words(cells: list[str]) -> bool:
    is_even = all(map(str.isdecimal, cells)) and len(set(map(len, cells))) == 1
    return is_even and not is_numbering(cells)
