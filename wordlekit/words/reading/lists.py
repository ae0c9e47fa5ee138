"""Which columns of a file's tables are lists of words, and which of those lists to take."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import chain

from wordlekit.support.errors import WordListError
from wordlekit.support.wording import counted, quoted, some_of
from wordlekit.words.letters import LONGEST_TEXT, WORD_LENGTHS, Spelling, is_letters, letters_of
from wordlekit.words.reading.cells import (
    HEADINGS,
    MANY,
    SAMPLE,
    are_counts,
    are_even,
    are_varied,
    is_date,
    is_wordlike,
    mostly,
    named_column,
    names_numbering,
    shape,
    stands_out,
)
from wordlekit.words.reading.decoding import Notify
from wordlekit.words.reading.selection import USUAL_LENGTH
from wordlekit.words.reading.table import (
    KEY,
    MOST_NAMED,
    TOP_ROWS,
    FileTable,
    cells_below_first,
    column_of,
    filled,
    listed,
    no_such_column,
    no_words,
    report_titles,
)


@dataclass
class WordList:
    """One column of a table, or all the cells of running text."""

    entries: list[str]
    path: tuple[str, ...]
    """The names that lead to it, the outermost first."""
    table: FileTable
    notices: list[str]
    """What to tell the user if this list is taken."""
    place: int | None = None
    is_spare: bool = False
    """Whether it is taken only when `column` names it, as a column of hints or counts is."""

    @property
    def has_counts(self) -> bool:
        return self.place is not None and any(
            place != self.place
            and not names_numbering(self.table.heading(place))
            and are_counts(cells)
            for place, cells in self.table.sample.items()
            if self.table.heading(place) != KEY
        )


def choose_lists(
    tables: Sequence[FileTable],
    spelling: Spelling,
    length: int | None,
    column: str | None,
    notify: Notify,
    only_one: bool,
    in_csv: bool,
) -> list[WordList]:
    """The lists that `column` picks, or else those whose words have the length.

    With `only_one`, several such lists are an error, unless `column` asks for several.
    """
    tables = [table for table in tables if table.rows]
    lists = [it for table in tables for it in _lists_of(table, column, only_one, in_csv)]
    if tables and not lists:
        raise no_words()
    named = _by_name([found for found in lists if found.entries])
    choice = named if column is None or not tables else _picked(named, column)
    asks_for_several = column is not None and column not in named and bool({"*", ","} & set(column))
    if len(choice) > 1 and not asks_for_several:
        sizes = _sizes_at_length(choice, spelling, length, notify)
        if len(sizes) > 1 and only_one:
            names = [f"{quoted(name)} ({counted(size, 'word')})" for name, size in sizes.items()]
            raise WordListError(
                f"it holds several lists: {some_of(names, MOST_NAMED, ', ')}. "
                "Pick one with `column`, or all with `column` '*'."
            )
        choice = {name: found for name, found in choice.items() if name in sizes}
    if column is None and len(named) > 1:
        remedy = " Pick others with `column`." if only_one else ""
        notify(f"took the words under {listed(choice)}.{remedy}")
    for message in dict.fromkeys(text for found in choice.values() for text in found.notices):
        notify(message)
    return list(choice.values())


def _lists_of(
    table: FileTable, column: str | None, only_one: bool, in_csv: bool
) -> Iterator[WordList]:
    """The columns that could hold the words, and the spare ones too if `column` may pick them."""
    notices: list[str] = []
    is_picked = column not in (None, "*")
    has_unknown_headings = table.is_free_form and table.word_column is None and not is_picked
    has_numbers = len(table.lettered) < len(table.sample)
    shown = [table.headings] if table.headings and has_unknown_headings and has_numbers else []
    report_titles([*table.titles, *shown], notices.append)
    picks_cells = is_picked and not table.path and not (column == "1" and table.is_narrow)
    may_run_on = table.is_free_form and not table.headings and not picks_cells
    words = _running_words(table, in_csv or is_picked, notices.append) if may_run_on else None
    if words is not None:
        yield WordList(words, table.path, table, notices, 0 if column == "1" else None)
        return

    places = table.word_places()
    heading = table.heading(places[0]) if places else ""
    if (column == "*" or not only_one) and table.is_free_form and heading.lower().endswith("s"):
        # Beside `answers`, a column such as `guesses` is wanted too.
        others = (at for at in table.lettered if are_varied(table.sample[at]))
        places = list(dict.fromkeys([*places, *others]))
    elif table.is_free_form and len(places) == 1 and not is_picked:
        if table.word_column is None and len(table.lettered or table.sample) > 1:
            notices.append(
                f"took the words from column {places[0] + 1}. Pick another with `column`."
            )
        elif len(table.lettered) > 1:
            notices.append(f"took the words from the column {quoted(heading)}.")
    rows = table.rows_above_total(places[0] if places else 0, notices.append)
    spare = [at for at in table.sample if column and (table.is_free_form or table.heading(at))]
    for place in dict.fromkeys([*places, *spare]):
        entries = column_of(rows, place)
        if table.is_free_form and not table.headings and places == [place]:
            entries = _without_title(entries, in_csv and not table.titles, notices.append)
        is_whole_table = places == [place] and table.heading(place) in ("", KEY)
        path = table.path if is_whole_table else (*table.path, table.name(place))
        yield WordList(entries, path, table, notices, place, is_spare=place not in places)


def _running_words(table: FileTable, in_csv: bool, notify: Notify) -> list[str] | None:
    """Every cell of a table that holds nothing but words, or None for any other table."""
    rows = table.rows
    if len(rows) == 1 and not table.titles:
        cells = filled(rows[0])
        is_uneven = len(cells) < TOP_ROWS and len(set(map(shape, cells))) > 1
        is_only_headings = in_csv and named_column(cells) is not None and is_uneven
        return [] if is_only_headings else [it for cell in cells for it in _words_of_cell(cell)]
    body = FileTable(rows[1:][-SAMPLE:] or rows)
    is_rectangle = len(body.sample) > 1 and len(set(map(len, body.rows))) == 1
    if is_rectangle or not body.is_narrow:
        # Lines of words alone are a table only where the first word heads each, as in a glossary.
        is_prose = table.delimiter is None and body.lettered == list(body.sample)
        is_prose = is_prose and not are_even(table.sample.get(0, []))
        if not is_prose and not set(body.sample) <= set(table.word_places()):
            return None
    title = filled(rows[0])
    if 1 < len(title) < 2 * TOP_ROWS and (
        stands_out(title, cells_below_first(rows)) or all(it.lower() in HEADINGS for it in title)
    ):
        report_titles([title], notify)
        rows = rows[1:]
    if not body.is_narrow:
        return [it for cell in chain(*map(filled, rows)) for it in _words_of_cell(cell)]
    # Among single words, a line of unlike cells is a phrase.
    lines = (row[0] if len(row) == 1 else " ".join(filled(row)) for row in rows)
    return _without_title([it for line in lines for it in _words_of_cell(line)], in_csv, notify)


def _words_of_cell(cell: str) -> list[str]:
    """Words side by side, or a word and its count. Anything else stays whole, to be skipped."""
    if cell.isalpha():
        return [cell]
    parts = cell.replace(",", " ").split()
    if len(parts) == 2 and is_wordlike(parts[0]) and parts[1].isdigit():
        return parts[:1]
    return parts if len(parts) > 1 and len(set(map(shape, parts))) == 1 else [cell]


def _without_title(entries: list[str], in_csv: bool, notify: Notify) -> list[str]:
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


def _by_name(lists: Sequence[WordList]) -> dict[str, WordList]:
    """Each list under its own name, or its whole path where that is shared, or else a number."""
    own_names = Counter(found.path[-1:] for found in lists)
    uses: Counter[str] = Counter()
    named = {}
    for found in lists:
        name = ".".join(found.path[-1:] if own_names[found.path[-1:]] == 1 else found.path)
        uses[name] += 1
        named[name if name and uses[name] == 1 else f"{name or 'list'}#{uses[name]}"] = found
    return named


def _picked(named: dict[str, WordList], column: str) -> dict[str, WordList]:
    if column in named:
        return {column: named[column]}
    picked: dict[str, WordList] = {}
    is_one_name = column.lower() in map(str.lower, named)
    for pattern in [column.lower()] if is_one_name else map(str.strip, column.lower().split(",")):
        if not (matches := {name: it for name, it in named.items() if _matches(pattern, name, it)}):
            offered = [name for name, found in named.items() if found.path or len(named) > 1]
            offered.sort(key=lambda name: (_doubt(named[name]), -len(named[name].entries)))
            raise no_such_column(pattern, offered)
        picked |= matches
    return picked


def _matches(pattern: str, name: str, found: WordList) -> bool:
    """A list is picked by its name, its column's number, or a pattern for any part of its path."""
    path = ".".join(found.path)
    is_at_place = found.place is not None and found.table.place_of(pattern) == found.place
    is_whole_file = found.table.is_free_form and not found.table.path
    if pattern in (name.lower(), path.lower()) or (is_at_place and is_whole_file):
        return True
    parts = name, path, *found.path
    return not found.is_spare and any(fnmatchcase(part.lower(), pattern) for part in parts)


def _doubt(found: WordList) -> tuple[bool, bool]:
    """Smaller for a list that is more surely meant as words."""
    return found.is_spare, found.table.may_be_code


def _sizes_at_length(
    named: dict[str, WordList], spelling: Spelling, length: int | None, notify: Notify
) -> dict[str, int]:
    """The surest lists with words of the chosen length, and how many each has, largest first."""
    tallies = {name: _shapes(found, spelling) for name, found in named.items()}
    for doubt in sorted(set(map(_doubt, named.values()))):
        names = [name for name, found in named.items() if _doubt(found) == doubt]
        overall: Counter[tuple[bool, int]] = Counter()
        for name in names:
            overall.update(tallies[name])
        if shapes := [shape for shape in overall if shape[1] == length or not length]:
            break
    else:  # No list has such words. The longest one will give the reason.
        return {max(named, key=lambda name: len(named[name].entries)): 0}
    shape = max(shapes, key=lambda shape: (overall[shape], shape[0], shape[1] == USUAL_LENGTH))
    names.sort(key=lambda name: -tallies[name][shape])
    sizes = {name: tallies[name][shape] for name in names if tallies[name][shape]}
    # A word or two of that length, as among a game's colours or keys, make no rival list.
    rivals = {
        name: size
        for name, size in sizes.items()
        if size >= MANY or 2 * size > len(set(named[name].entries))
    }
    if not length and 2 * overall[shape] <= overall.total():
        notify(f"took the words of {shape[1]} letters. Choose another length with `length`.")
    return rivals or sizes


def _shapes(found: WordList, spelling: Spelling) -> Counter[tuple[bool, int]]:
    entries = {entry for entry in found.entries if len(entry) <= LONGEST_TEXT and " " not in entry}
    words = (spelling.normalise(entry) for entry in entries if not is_date(entry))
    shapes = ((is_letters(word), len(letters_of(word))) for word in words)
    return Counter(shape for shape in shapes if shape[1] in WORD_LENGTHS)
