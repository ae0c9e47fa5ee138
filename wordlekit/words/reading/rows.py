"""Splits lines of text into rows of cells, at whichever sign sets them apart."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

import regex

from wordlekit.support.wording import quoted
from wordlekit.words.letters import Spelling
from wordlekit.words.reading.cells import SAMPLE, is_wordlike, mostly, stands_out
from wordlekit.words.reading.decoding import Notify

Row: TypeAlias = list[str]

DELIMITERS = "\t;,|"
TOP_ROWS = 10
"""Titles and headings are looked for among this many rows."""
MAX_COLUMNS = 60

_COMMENTS = ("#", "//", "```")
_TRAILING_COMMENT = r"[ \t](?:#(?![\d\t,;])|//).*"  # But #995 is a puzzle's number.
_SAMPLE_WIDTH = 1000


def has_content(line: str) -> bool:
    line = line.lstrip()
    return line != "" and not line.startswith(_COMMENTS)


def without_comments(lines: list[str]) -> list[str]:
    text = "\n".join(lines)
    return (
        regex.sub(_TRAILING_COMMENT, "", text).split("\n") if "#" in text or "//" in text else lines
    )


def with_apostrophes_kept(lines: list[str], spelling: Spelling) -> list[str]:
    """Where the apostrophe is a letter, curl it, so that it cannot pass for a quote."""
    return [line.replace("'", "’") for line in lines] if spelling.has_apostrophe else lines


def delimiter_of(lines: Sequence[str]) -> str | None:
    """The sign that splits at least half of the lines, or None for white space."""
    sample = [line[:_SAMPLE_WIDTH] for line in lines[-SAMPLE:]]
    lines_with = {sign: sum(sign in line for line in sample) for sign in DELIMITERS}
    delimiter = max(lines_with, key=lines_with.__getitem__)
    if 2 * lines_with[delimiter] < len(sample):
        return None
    # The commas of `crane 12,000` and of `May 1, 2024 CRANE` set no word apart.
    return None if _frees_words(sample, None) and not _frees_words(sample, delimiter) else delimiter


def rows_of(lines: Sequence[str], delimiter: str | None) -> dict[int, Row]:
    """Each row under the index of its first line. A quoted cell may run over several lines."""
    if delimiter is None:
        return _tidied(enumerate([cell.rstrip(",;:") for cell in line.split()] for line in lines))
    try:
        return _tidied(_csv_rows(lines, delimiter))
    except csv.Error:  # A stray quote must not swallow the lines after it.
        return _tidied(enumerate(line.split(delimiter) for line in lines))


def filled(row: Row) -> Row:
    return [cell for cell in row if cell]


def column_of(rows: Iterable[Row], place: int) -> list[str]:
    """The filled cells at one place."""
    return [row[place] for row in rows if place < len(row) and row[place]]


def find_column(rows: Sequence[Row], name: str) -> tuple[int | None, int] | None:
    """The row of headings and the place of the column that `name` gives by heading or number."""
    if name.isdecimal() and len(name) < 4 and 0 < int(name) <= max(map(len, rows), default=0):
        return None, int(name) - 1
    for top, row in enumerate(rows[:TOP_ROWS]):
        if name.lower() in (headings := [cell.lower() for cell in row]):
            return top, headings.index(name.lower())
    return None


def report_titles(rows: Sequence[Row], notify: Notify) -> None:
    if rows:
        lines = "1 title line:" if len(rows) == 1 else f"{len(rows)} title lines, such as"
        notify(f"skipped {lines} {quoted(' '.join(filled(rows[0])))}.")


def without_total(rows: list[Row], place: int, notify: Notify) -> list[Row]:
    """Drop a spreadsheet's last row, known from the word `total` by its capitals."""
    if rows and "total" in map(str.lower, rows[-1][place : place + 1]):
        if stands_out([rows[-1][place]], column_of(rows[:-1][-SAMPLE:], place)):
            notify(f"skipped 1 row of totals: {quoted(' '.join(filled(rows[-1])))}.")
            return rows[:-1]
        notify("took the last row's 'total' for a word. If it is a sum, delete that row.")
    return rows


def _frees_words(lines: Sequence[str], delimiter: str | None) -> bool:
    return mostly(any(map(is_wordlike, row)) for row in rows_of(lines, delimiter).values())


def _csv_rows(lines: Sequence[str], delimiter: str) -> Iterator[tuple[int, Row]]:
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    start = 0
    for row in reader:
        yield start, row
        start = reader.line_num


def _tidied(rows: Iterable[tuple[int, Row]]) -> dict[int, Row]:
    tidied = ((index, [_unquoted(cell.strip()) for cell in row]) for index, row in rows)
    return {index: row for index, row in tidied if any(row)}


def _unquoted(cell: str) -> str:
    return cell[1:-1] if len(cell) > 1 and cell[0] + cell[-1] in ('""', "''", "“”") else cell
