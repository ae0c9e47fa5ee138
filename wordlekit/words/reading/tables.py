"""Which cells of a table are words, and which are titles, headings, counts and notes."""

from itertools import chain

from wordlekit.support.errors import WordListError
from wordlekit.support.wording import quoted
from wordlekit.words.reading.cells import (
    HEADINGS,
    NUMBERINGS,
    SAMPLE,
    are_counts,
    are_dates,
    are_even,
    are_varied,
    is_number,
    is_numbering,
    is_wordlike,
    mostly,
    named_column,
    shape,
    stands_out,
)
from wordlekit.words.reading.decoding import Notify
from wordlekit.words.reading.lists import WordList, no_such_column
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


def table_lists(
    rows: list[Row],
    notify: Notify,
    *,
    delimited: bool = True,
    in_csv: bool = False,
    only_one: bool = True,
) -> list[WordList]:
    """Each column that could hold the words, or one list where the lines hold nothing else."""
    if len(rows) <= 1:
        return [WordList(_lone_row(filled(rows[0]), in_csv))] if rows else []
    sample = rows[1:][-SAMPLE:]
    may_be_headed = delimited and len(rows[0]) > 1 and named_column(rows[0]) is not None
    if mostly(len(filled(row)) == 1 for row in sample) and not may_be_headed:
        return [WordList(_running_words(rows, in_csv, notify, one_a_line=True))]

    columns = {at: cells for at in range(MAX_COLUMNS) if (cells := column_of(sample, at))}
    lettered = [place for place, cells in columns.items() if mostly(map(is_wordlike, cells))]
    numeric = [place for place, cells in columns.items() if mostly(map(_has_digit, cells))]

    if (top := _heading_row(rows, lettered, numeric if lettered else [], delimited)) is not None:
        report_titles(rows[:top], notify)
        headings, place = rows[top], named_column(rows[top]) or 0
        places = [place]
        if not only_one and headings[place].lower().endswith("s"):  # Such as `answers,guesses`.
            places += [at for at in lettered if at != place and are_varied(columns[at])]
        elif len(lettered) > 1 or (lettered and not numeric):
            notify(f"took the words from the column {quoted(headings[place])}.")
        return _columns(rows[top + 1 :], places, headings, notify)

    below = _below_titles(rows, numeric)
    columns = {place: column_of(below[-SAMPLE:], place) for place in columns}
    places = _word_columns(columns, lettered, is_headed=len(below) < len(rows))
    # Lines of words alone are a table only where the first word heads each, as in a glossary.
    is_prose = not delimited and lettered == list(columns) and not are_even(columns.get(0, []))
    if is_prose or places == list(columns):
        if delimited and len(places) > 1 and _heads_columns(rows):
            return _columns(rows[1:], places, rows[0], notify)
        report_titles(rows[: len(rows) - len(below)], notify)
        return [WordList(_running_words(below, in_csv, notify, one_a_line=False))]

    titles = rows[: len(rows) - len(below)]
    report_titles(titles, notify)
    lists = _columns(below, places, titles[-1] if titles and delimited else [], notify)
    if len(lists) == 1:
        if len(lettered or columns) > 1:
            notify(f"took the words from column {places[0] + 1}. Pick another with `column`.")
        lists[0].entries = without_title(lists[0].entries, in_csv, notify)
    return lists


def picked_columns(rows: list[Row], column: str, notify: Notify) -> list[WordList]:
    """The columns that `column` gives by heading or by number, with commas between. `*` is all."""
    if column == "*":
        return table_lists(rows, notify, only_one=False)
    lists = []
    for name in [column] if find_column(rows, column) else map(str.strip, column.split(",")):
        if not (found := find_column(rows, name)):
            headings = next((row for row in rows[:TOP_ROWS] if len(filled(row)) > 1), [])
            raise no_such_column(name, filled(headings))
        top, place = found
        if top is None:
            sample = rows[1:][-SAMPLE:]
            numeric = [
                at for at in range(MAX_COLUMNS) if mostly(map(_has_digit, column_of(sample, at)))
            ]
            top = len(rows) - len(_below_titles(rows, numeric)) - 1
            top = 0 if top < 0 and _heads_columns(rows) else top
            report_titles(rows[: top + 1], notify)
        else:
            report_titles(rows[:top], notify)
        lists += _columns(rows[top + 1 :], [place], rows[top] if top >= 0 else [], notify)
    return lists


def without_title(entries: list[str], in_csv: bool, notify: Notify) -> list[str]:
    """Drop a first entry that names the list. Some, such as `guess`, could also be words."""
    if len(entries) < (1 if in_csv else 2):
        return entries
    first, rest = entries[0], entries[1:SAMPLE]
    is_heading = first.lower().rstrip(":") in HEADINGS
    out_of_order = len(rest) >= TOP_ROWS and rest == sorted(rest) and first > rest[0]
    is_odd = out_of_order or stands_out([first], rest)
    if is_heading and (in_csv or is_odd):
        report_titles([[first]], notify)
        return entries[1:]
    if (is_heading or is_odd) and mostly(shape(cell) == shape(first) for cell in rest):
        notify(f"took {quoted(first)} for a word. If it is a title, put # before it.")
    return entries


def _columns(rows: list[Row], places: list[int], headings: Row, notify: Notify) -> list[WordList]:
    rows = without_total(rows, places[0], notify)
    names = dict(enumerate(headings))
    has_counts = any(
        are_counts(column_of(rows[-SAMPLE:], place))
        for place in range(MAX_COLUMNS)
        if place not in places and names.get(place, "").lower() not in NUMBERINGS
    )
    return [
        WordList(column_of(rows, at), (names.get(at) or str(at + 1),), has_counts=has_counts)
        for at in places
    ]


def _word_columns(columns: dict[int, list[str]], lettered: list[int], is_headed: bool) -> list[int]:
    """The columns whose cells have one length, or all where none has. Dates and labels are out."""
    dates = [place for place, cells in columns.items() if are_dates(cells)]
    places = [place for place in lettered if place not in dates]
    if not places:
        # Numbers are words only in a game of digits, where all are equally long.
        may_be_digits = not dates and not is_headed
        places = [
            place
            for place, cells in columns.items()
            if place not in dates
            and (not mostly(map(is_number, cells)) or (may_be_digits and _are_digit_words(cells)))
        ]
    if columns and not places:
        raise WordListError(
            "it is a table of dates and numbers, with no column of words. Use another file, "
            "or pick a column with `column` if the game is played on digits."
        )
    places = [place for place in places if are_varied(columns[place])] or places
    height = max((len(columns[place]) for place in places), default=0)
    if are_even([cell for place in places for cell in columns[place]]):
        return places
    return [
        at for at in places if 2 * len(columns[at]) > height and are_even(columns[at])
    ] or places


def _are_digit_words(cells: list[str]) -> bool:
    is_even = all(map(str.isdecimal, cells)) and len(set(map(len, cells))) == 1
    return is_even and not is_numbering(cells)


def _heads_columns(rows: list[Row]) -> bool:
    """Whether the first row has a heading for each column, unlike the cells below."""
    below = [cell for row in rows[1:SAMPLE] for cell in filled(row)[:MAX_COLUMNS]]
    is_full = len(filled(rows[0])) == max(map(len, rows[:SAMPLE])) < TOP_ROWS
    is_known = all(cell.lower() in HEADINGS for cell in rows[0])
    return is_full and (is_known or stands_out(rows[0], below))


def _lone_row(cells: Row, in_csv: bool) -> list[str]:
    is_uneven = len(cells) < TOP_ROWS and len(set(map(shape, cells))) > 1
    if in_csv and named_column(cells) is not None and is_uneven:
        return []  # Headings, and nothing below them.
    return list(chain.from_iterable(map(_words_of_cell, cells)))


def _running_words(rows: list[Row], in_csv: bool, notify: Notify, *, one_a_line: bool) -> list[str]:
    """Every cell, below any title. Among single words, a line of unlike cells is a phrase."""
    title = filled(rows[0])
    below = [cell for row in rows[1:SAMPLE] for cell in filled(row)[:MAX_COLUMNS]]
    is_title = stands_out(title, below) or all(cell.lower() in HEADINGS for cell in title)
    if 1 < len(title) < 2 * TOP_ROWS and is_title:
        report_titles([title], notify)
        rows = rows[1:]
    cells = (" ".join(filled(row)) for row in rows) if one_a_line else chain(*map(filled, rows))
    words = [word for cell in cells for word in _words_of_cell(cell)]
    return without_title(words, in_csv, notify) if one_a_line else words


def _words_of_cell(cell: str) -> list[str]:
    """Words side by side, or a word and its count. Anything else stays whole, to be skipped."""
    parts = cell.replace(",", " ").split()
    if len(parts) == 2 and is_wordlike(parts[0]) and parts[1].isdigit():
        return parts[:1]
    return parts if len(parts) > 1 and len(set(map(shape, parts))) == 1 else [cell]


def _heading_row(
    rows: list[Row], lettered: list[int], numeric: list[int], delimited: bool
) -> int | None:
    """The last of the top rows that names the words and is not a row of data itself."""
    for number, row in reversed(list(enumerate(rows[:TOP_ROWS]))):
        if (place := named_column(row)) is None or len(filled(row)) < 2:
            continue
        if numeric:
            if _labels_numbers(row, numeric) and (delimited or place in lettered):
                return number
        elif delimited and all(len(filled(title)) == 1 for title in rows[:number]):
            below = column_of(rows[number + 1 : SAMPLE], place)
            if len(set(map(shape, filled(row)))) > 1 or stands_out([row[place]], below):
                return number
    return None


def _below_titles(rows: list[Row], numeric: list[int]) -> list[Row]:
    """Headings in other languages are known by the text above a column of numbers."""
    top = 0
    while top < min(TOP_ROWS, len(rows) - 1) and _labels_numbers(rows[top], numeric):
        top += 1
    return rows[top:]


def _labels_numbers(row: Row, numeric: list[int]) -> bool:
    labels = [row[place] for place in numeric if place < len(row)]
    return any(label[:2].isalpha() or label.isalpha() for label in labels if not are_dates([label]))


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))
