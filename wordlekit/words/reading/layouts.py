"""From a file's text to its tables, in whichever layout it has."""

import csv
import json
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import regex

from wordlekit.support.errors import WordListError
from wordlekit.words.reading.cells import SAMPLE, is_wordlike, mostly
from wordlekit.words.reading.decoding import Notify, ignore
from wordlekit.words.reading.hunspell import hunspell_words, is_hunspell
from wordlekit.words.reading.nested import Code, decode_json, tables_in
from wordlekit.words.reading.selection import MAX_ENTRIES, too_many
from wordlekit.words.reading.source import LANGUAGES, parse_source
from wordlekit.words.reading.table import FileTable, Row, free_form_table, list_table

MAX_FIELDS = 5_000_000
"""Of all columns together. It bounds the memory that splitting the text takes."""
DELIMITERS = "\t;,|"

_QUOTES = ('""', "“”", "''")
_SAMPLE_WIDTH = 1000
_COMMENT_SIGNS = ("#", "//", "```")
# A # before a digit or a delimiter is part of the data, as in `#995` and in the heading `#,word`.
_COMMENT = regex.compile(r"\s*+(?:#(?![\d\t,;|])|//|```)")
_RESPELLINGS = {
    # A comment at the end of a line, which `#995` and the heading `Puzzle #` are not.
    r"(?mi)[ \t](?:#(?![\d\t,;]| ?\||(?<=(?:\t|[|,;] |wordle |puzzle )#)$)|//).*": "",
    r"(?m)^[-|: ]*+(?<=-.?.?\|.?)$": "",  # The rule below the headings of a Markdown table.
    r"(?m)^([ \t]*+[\p{L}\p{M}'’]{2,}+)[ \t]*+[:=](?=[ \t]*+[-\d.])": r"\1 ",  # crane=12
    r"(?<=\d)[\xa0\u202f\u2009](?=\d{3}\b)": "_",  # Thousands, set apart by a fixed space.
    r"(?<=\d)[ \xa0\u202f]%": "%",
}
_JSON_START = r"""\s*+(?:\[\s*+(?:["'\[\]{]|\d++\s*+,|$)|\{\s*+(?:["'}]|\w++\s*+:|$))"""
_BARE_LIST = r"\s*+\[([\p{L}\p{M},\s]++)\]\s*+"
# An assignment or export of an array, an object or a long string, in any language.
_DECLARATION = r"""(?mx)
    ^[ \t]*+ (?: export\ default | [\p{L}_$][^\n"'=\t]{0,200}+ = ) \s*+
    (?: (?:new\ )?[\w.<>&!]*+ [\[{(][\s\[\]{(*]*+ (?:\w*+\{\s*+)?
        (?: b?["'`] | \w++:[^\n]*?["'\[\d] )
      | ` | "{3} | '{3} | ["'][^\n"']*+["']\.split )
"""


def tables_of(
    text: str,
    suffix: str = "",
    column: str | None = None,
    affixes: str | None = None,
    has_apostrophes: bool = False,
    notify: Notify = ignore,
) -> list[FileTable]:
    """The tables of a file. Text has one, and JSON or code one for each array or object.

    `column` is the user's pick, which helps to find the headings. `affixes` is the text of a
    hunspell `.aff` file. With `has_apostrophes`, the apostrophe is a letter and never a quote.
    """
    _check_size(text)
    numbers, lines = _content_lines(text)
    if not lines:
        return []
    if bare := regex.fullmatch(_BARE_LIST, "\n".join(lines)) if "[" in lines[0] else None:
        return [list_table(bare[1].replace(",", " ").split())]
    try:
        if (value := _nested_value(text, numbers, lines, suffix, notify)) is not None:
            return _nested_tables(value, column)
    except RecursionError:
        raise WordListError("it is nested too deeply. Save the words as one array.") from None
    if len(lines) > MAX_ENTRIES + SAMPLE:
        raise too_many(MAX_ENTRIES, "entries")
    if is_hunspell(lines, suffix):
        return [list_table(hunspell_words(lines, affixes, notify))]

    content = "\n".join(lines)
    if not any(sign in content for sign in DELIMITERS + " \xa0\"':="):
        return [free_form_table(list(zip(lines)), column, None, numbers)]  # The usual case, fast.
    for pattern, replacement in _RESPELLINGS.items():
        content = regex.sub(pattern, replacement, content)
    lines = content.split("\n")
    delimiter = _delimiter_of(lines)
    rows = rows_of(lines, delimiter, _QUOTES[:-1] if has_apostrophes else _QUOTES)
    return [free_form_table(list(rows.values()), column, delimiter, [numbers[at] for at in rows])]


def rows_of(lines: Sequence[str], delimiter: str | None, quotes: Sequence[str]) -> dict[int, Row]:
    """Each row under the index of its first line. A quoted cell may run over several lines.

    Without a `delimiter`, white space splits. `quotes` are further pairs to take off a cell.
    """

    def tidied(rows: Iterable[tuple[int, Iterable[str]]]) -> dict[int, Row]:
        cleaned = ((at, [_unquoted(cell.strip(), quotes) for cell in row]) for at, row in rows)
        return {at: row for at, row in cleaned if any(row)}

    if delimiter is None:
        return tidied(enumerate([cell.rstrip(",;:") for cell in line.split()] for line in lines))
    try:
        return tidied(_csv_rows(lines, delimiter))
    except csv.Error:  # A stray quote must not swallow the lines after it.
        return tidied(enumerate(line.split(delimiter) for line in lines))


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line))


def _content_lines(text: str) -> tuple[Sequence[int], list[str]]:
    """The numbers and the text of the lines that are neither blank nor comments."""
    lines = text.splitlines()
    numbers = [number for number, line in enumerate(lines, 1) if line.strip()]
    if any(sign in text for sign in _COMMENT_SIGNS):
        numbers = [number for number in numbers if not is_comment(lines[number - 1])]
        marked = {number for number in numbers if lines[number - 1].lstrip().startswith("#")}
        if 2 * len(marked) <= len(numbers):  # A few lines such as `#3,house` are commented out.
            headings = {it for it in marked if regex.match(r"\s*+#[\t,;|]\W*+\w", lines[it - 1])}
            marked -= headings.intersection(numbers[:3])
            numbers = [number for number in numbers if number not in marked]
    return array("I", numbers), [lines[number - 1] for number in numbers]


def _nested_value(
    text: str, numbers: Sequence[int], lines: list[str], suffix: str, notify: Notify
) -> Any:
    """What a JSON or source file holds, or None for any other. `lines` are those with content."""
    content = "\n".join(lines)
    in_json = suffix in (".json", ".jsonl") and ("[" in lines[0] or "{" in lines[0])
    is_json = lines[0].lstrip()[0] in "[{" and regex.match(_JSON_START, content)
    if is_json or in_json:
        try:
            return decode_json(content)
        except json.JSONDecodeError as error:
            # JavaScript and Python allow more: other quotes, bare keys, comments, a last comma.
            source = parse_source(text, suffix)
            if source.is_whole and (source.is_data or suffix in LANGUAGES):
                return source.code
            place = f"line {numbers[error.lineno - 1]}, column {error.colno}"
            raise WordListError(
                f"it is not valid JSON: {error.msg.removesuffix(' at')} at {place}. "
                "Mend it there, or save the words one a line."
            ) from None
    if not _is_source(content, lines, suffix):
        return None
    source = parse_source(text, suffix)
    if not source.is_whole:
        notify("a bracket in it is never closed. Check that the file is not cut off.")
    return source.code


def _is_source(content: str, lines: list[str], suffix: str) -> bool:
    if suffix in LANGUAGES:
        return bool(regex.search(r"[=\[{(]", content))
    start = "\n".join(line[:400] for line in lines[:SAMPLE])
    may_declare = suffix not in (".csv", ".tsv", ".dic") and ("=" in start or "export " in start)
    return may_declare and bool(regex.search(_DECLARATION, start))


def _nested_tables(value: Any, column: str | None) -> list[FileTable]:
    tables = list(tables_in(value, column))
    cells = (cell for table in tables for row in table.rows for cell in row)
    if isinstance(value, Code) and not any(len(cell) > 1 for cell in cells):
        raise WordListError(
            "it is source code with no list of quoted words. Use the file that holds the list."
        )
    return tables


def _delimiter_of(lines: Sequence[str]) -> str | None:
    """The sign that splits at least half of the lines, or None for white space."""
    sample = [line[:_SAMPLE_WIDTH] for line in lines[-SAMPLE:]]

    def frees_words(delimiter: str | None) -> bool:
        split = [line for line in sample if delimiter is None or delimiter in line]
        rows = rows_of(split, delimiter, _QUOTES).values()
        return mostly(any(map(is_wordlike, row)) for row in rows)

    lines_with = {sign: sum(sign in line for line in sample) for sign in DELIMITERS}
    signs = [sign for sign in DELIMITERS if 2 * lines_with[sign] >= len(sample)]
    signs.sort(key=lambda sign: -lines_with[sign])
    # The commas of `crane 12,000` and of `May 1, 2024 CRANE` set no word apart.
    choices = [*signs, None]
    return next(filter(frees_words, choices), choices[0])


def _csv_rows(lines: Sequence[str], delimiter: str) -> Iterator[tuple[int, Row]]:
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    start = 0
    for row in reader:
        yield start, row
        start = reader.line_num


def _unquoted(cell: str, quotes: Sequence[str]) -> str:
    return cell[1:-1] if len(cell) > 1 and cell[0] + cell[-1] in quotes else cell


def _check_size(text: str) -> None:
    """Count delimiters and runs of non-space, a slice at a time to keep memory small."""
    if len(text) > MAX_FIELDS:
        slices = (text[start : start + 2**20] for start in range(0, len(text), 2**20))
        if sum(map(text.count, DELIMITERS)) + sum(len(it.split()) for it in slices) > MAX_FIELDS:
            raise too_many(MAX_FIELDS, "fields")
