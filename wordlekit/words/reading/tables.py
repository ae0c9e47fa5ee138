"""Which cells of a table are words, and which are titles, headings, counts and notes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TypeAlias

from wordlekit.support.wording import quoted
from wordlekit.words.letters import LONGEST_TEXT, composed, is_letters, letters_of
from wordlekit.words.reading.decoding import Notify

Row: TypeAlias = list[str]

HEADINGS = ("word", "words", "answer", "answers", "solution", "solutions", "guess", "guesses",
            "lemma", "equation", "wort", "mot", "palabra", "palavra", "parola", "woord",
            "слово")  # fmt: skip
"""Names for a column of words, the likeliest first."""

_TOP_ROWS = 10
_SAMPLE_ROWS = 200
_MAX_COLUMNS = 60


def mostly(tests: Iterable[bool]) -> bool:
    results = list(tests)
    return 2 * sum(results) > len(results)


def is_wordlike(cell: str) -> bool:
    return is_letters(cell[:LONGEST_TEXT])


def named_column(row: Sequence[str]) -> int | None:
    """The place of the cell that names a column of words."""
    names = [cell.lower() for cell in row]
    return next((names.index(heading) for heading in HEADINGS if heading in names), None)


def table_entries(
    rows: list[Row], notify: Notify, *, delimited: bool = True, in_csv: bool = False
) -> list[str]:
    """The words of a table that has a column of them, or of lines that hold nothing else."""
    rows = [row for row in rows if any(row)]
    if len(rows) <= 1:
        return _lone_row(_filled(rows[0]), in_csv) if rows else []
    sample = rows[1:][-_SAMPLE_ROWS:]
    may_be_headed = delimited and len(rows[0]) > 1 and named_column(rows[0]) is not None
    if mostly(len(_filled(row)) == 1 for row in sample) and not may_be_headed:
        return _running_words(rows, in_csv, notify, one_a_line=True)

    columns = {place: _column(sample, place) for place in range(_MAX_COLUMNS)}
    lettered = [place for place, cells in columns.items() if mostly(map(is_wordlike, cells))]
    numeric = [place for place, cells in columns.items() if mostly(map(_has_digit, cells))]

    if (top := _heading_row(rows, lettered, numeric if lettered else [], delimited)) is not None:
        place = named_column(rows[top]) or 0
        _report_titles(rows[:top], notify)
        if len(lettered) > 1 or (lettered and not numeric):
            notify(f"took the words from the column {quoted(rows[top][place])}.")
        return _column(_without_total(rows[top + 1 :], place, notify), place)

    if lettered:
        rows = _below_titles(rows, numeric, notify)
    filled = [place for place, cells in columns.items() if cells]
    options = {place: _column(rows[-_SAMPLE_ROWS:], place) for place in lettered or filled}
    chosen = _word_columns(options)
    # Lines of words alone are a table only where the first word heads each, as in a glossary.
    is_prose = not delimited and lettered == filled and not _is_even(options.get(0, []))
    if is_prose or not set(filled) - set(chosen):
        return _running_words(rows, in_csv, notify, one_a_line=False)
    if len(lettered or filled) > 1:
        taken = " and ".join(f"column {place + 1}" for place in chosen)
        notify(f"took the words from {taken}. Head a column 'word' to choose it.")
    rows = _without_total(rows, chosen[0], notify)
    cells = [row[place] for row in rows for place in chosen if place < len(row) and row[place]]
    return without_title(cells, in_csv, notify)


def without_title(entries: list[str], in_csv: bool, notify: Notify) -> list[str]:
    """Drop a first entry that names the list. Some, such as `guess`, could also be words."""
    if len(entries) < (1 if in_csv else 2):
        return entries
    first, rest = entries[0], entries[1:_SAMPLE_ROWS]
    is_heading = first.lower().rstrip(":") in HEADINGS
    out_of_order = len(rest) >= _TOP_ROWS and rest == sorted(rest) and first > rest[0]
    is_odd = out_of_order or _stands_out([first], rest)
    if is_heading and (in_csv or is_odd):
        _report_titles([[first]], notify)
        return entries[1:]
    if (is_heading or is_odd) and mostly(_shape(cell) == _shape(first) for cell in rest):
        notify(f"took {quoted(first)} for a word. If it is a title, put # before it.")
    return entries


def _lone_row(cells: Row, in_csv: bool) -> list[str]:
    is_uneven = len(cells) < _TOP_ROWS and len(set(map(_shape, cells))) > 1
    if in_csv and named_column(cells) is not None and is_uneven:
        return []  # Headings, and nothing below them.
    return list(chain.from_iterable(map(_words_of_cell, cells)))


def _running_words(rows: list[Row], in_csv: bool, notify: Notify, *, one_a_line: bool) -> list[str]:
    """Every cell, below any title. Among single words, a line of unlike cells is a phrase."""
    title = _filled(rows[0])
    below = [cell for row in rows[1:_SAMPLE_ROWS] for cell in _filled(row)[:_MAX_COLUMNS]]
    is_title = _stands_out(title, below) or all(cell.lower() in HEADINGS for cell in title)
    if 1 < len(title) < 2 * _TOP_ROWS and is_title:
        _report_titles([title], notify)
        rows = rows[1:]
    cells = (" ".join(_filled(row)) for row in rows) if one_a_line else chain(*map(_filled, rows))
    words = [word for cell in cells for word in _words_of_cell(cell)]
    return without_title(words, in_csv, notify) if one_a_line else words


def _words_of_cell(cell: str) -> list[str]:
    """Words side by side, or a word and its count. Anything else stays whole, to be skipped."""
    parts = cell.replace(",", " ").split()
    if len(parts) == 2 and is_wordlike(parts[0]) and parts[1].isdigit():
        return parts[:1]
    return parts if len(parts) > 1 and len(set(map(_shape, parts))) == 1 else [cell]


def _heading_row(
    rows: list[Row], lettered: list[int], numeric: list[int], delimited: bool
) -> int | None:
    """The last of the top rows that names the words and is not a row of data itself."""
    for number, row in reversed(list(enumerate(rows[:_TOP_ROWS]))):
        if (place := named_column(row)) is None or len(_filled(row)) < 2:
            continue
        if numeric:
            if _labels_numbers(row, numeric) and (delimited or place in lettered):
                return number
        elif delimited and all(len(_filled(title)) == 1 for title in rows[:number]):
            below = _column(rows[number + 1 : _SAMPLE_ROWS], place)
            if len(set(map(_shape, _filled(row)))) > 1 or _stands_out([row[place]], below):
                return number
    return None


def _below_titles(rows: list[Row], numeric: list[int], notify: Notify) -> list[Row]:
    """Headings in other languages are known by the text above a column of numbers."""
    top = 0
    while top < min(_TOP_ROWS, len(rows) - 1) and _labels_numbers(rows[top], numeric):
        top += 1
    _report_titles(rows[:top], notify)
    return rows[top:]


def _labels_numbers(row: Row, numeric: list[int]) -> bool:
    labels = [row[place] for place in numeric if place < len(row)]
    return any(label[:2].isalpha() or label.isalpha() for label in labels)


def _word_columns(columns: dict[int, list[str]]) -> list[int]:
    """All columns if the cells are alike or no column is, or else the one most like a list."""
    # A column that repeats a few values, such as true and false, holds labels.
    varied = {p: cells for p, cells in columns.items() if 2 * len(set(cells)) > len(cells)}
    columns = varied or columns
    everything = list(chain(*columns.values()))
    height = max(map(len, columns.values()), default=0)
    has_even_column = any(_is_even(cells) for cells in columns.values() if 2 * len(cells) > height)
    if _is_even(everything) or not has_even_column:
        return list(columns)
    return [max(columns, key=lambda place: _commonest_shape_count(set(columns[place])))]


def _is_even(cells: Sequence[str]) -> bool:
    return 3 * _commonest_shape_count(cells) > 2 * len(cells)


def _commonest_shape_count(cells: Iterable[str]) -> int:
    shapes = Counter(map(_shape, cells))
    return max((count for (_, length), count in shapes.items() if length > 1), default=0)


def _without_total(rows: list[Row], place: int, notify: Notify) -> list[Row]:
    """Drop a spreadsheet's last row, known from the word `total` by its capitals."""
    if rows and "total" in map(str.lower, rows[-1][place : place + 1]):
        above = _column(rows[:-1][-_SAMPLE_ROWS:], place)
        if _stands_out([rows[-1][place]], above):
            notify(f"skipped 1 row of totals: {quoted(' '.join(_filled(rows[-1])))}.")
            return rows[:-1]
        notify("took the last row's 'total' for a word. If it is a sum, delete that row.")
    return rows


def _stands_out(cells: Sequence[str], others: Sequence[str]) -> bool:
    """Whether the cells break a length or a letter case that nearly all the others keep."""
    for trait in _shape, _letter_case:
        for usual, count in Counter(map(trait, others)).most_common(1):
            if 10 * count >= 9 * len(others) and any(trait(cell) != usual for cell in cells):
                return True
    return False


def _report_titles(rows: list[Row], notify: Notify) -> None:
    if rows:
        lines = "1 title line:" if len(rows) == 1 else f"{len(rows)} title lines, such as"
        notify(f"skipped {lines} {quoted(' '.join(_filled(rows[0])))}.")


def _shape(cell: str) -> tuple[bool, int]:
    word = composed(cell[:LONGEST_TEXT])
    return is_letters(word), len(letters_of(word))


def _letter_case(cell: str) -> tuple[bool, bool]:
    return cell.islower(), cell.isupper()


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _filled(row: Row) -> Row:
    return [cell for cell in row if cell]


def _column(rows: Iterable[Row], place: int) -> list[str]:
    return [row[place] for row in rows if place < len(row) and row[place]]
