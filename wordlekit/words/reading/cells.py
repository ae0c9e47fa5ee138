"""What a cell of a file looks like: a word, a date, a number or a heading."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import regex

from wordlekit.words.letters import LONGEST_TEXT, composed, is_letters, letters_of

HEADINGS = ("word", "words", "answer", "answers", "solution", "solutions", "guess", "guesses",
            "lemma", "equation", "wort", "mot", "palabra", "palavra", "parola", "woord",
            "слово")  # fmt: skip
"""Names for a column of words, the likeliest first."""
_NUMBERINGS = ("#", "day", "id", "index", "length", "no", "number", "puzzle", "rank", "year")
"""Names for a column of numbers that are not counts."""
_WEIGHT_HEADINGS = ("weight", "count", "freq", "prob", "chance", "prior", "likelihood")
"""How the name of a column of weights may begin."""
MANY = 20
"""So many words together are a word list, wherever they stand."""
SAMPLE = 200
"""How many cells or lines are enough to judge the rest by."""

_NUMBER = r"[-+−]?(?:\d[\d.,'’_\s]*+|[.,]\d++)(?:[eE][-+]?\d++)?\s*+%?"
_DATE = (
    r"(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4}|\d\d([-/.])\d\d\3\d\d)(?:[T ].*)?"
    r"|\d\d?:\d\d(?::\d\d)?"
)
_MONTHS_AND_DAYS = """january february march april may june july august september october november
    december monday tuesday wednesday thursday friday saturday sunday""".split()  # noqa: SIM905


class Number(str):
    """A number of JSON or source code, kept as it is written, since some games use digits."""


def mostly(tests: Iterable[object]) -> bool:
    results = list(map(bool, tests))
    return 2 * sum(results) > len(results)


def is_wordlike(cell: str) -> bool:
    return is_letters(cell[:LONGEST_TEXT])


def is_number(cell: str) -> bool:
    return bool(regex.fullmatch(_NUMBER, cell)) and not is_date(cell)


def has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def is_date(cell: str) -> bool:
    """Whether the cell is a date or a time in figures."""
    return cell[:1].isdigit() and bool(regex.fullmatch(_DATE, cell))


def are_dates(cells: Sequence[str]) -> bool:
    """Whether a column holds dates, or nothing but the names of months or days."""
    names = {name[:size] for name in _MONTHS_AND_DAYS for size in (3, None)}
    named = [bool(names.intersection(regex.split(r"[\W\d]+", cell.lower()))) for cell in cells]
    is_one_word = len(cells) < 2 and all(map(str.isalpha, cells))  # Such as MARCH.
    is_named = all(named) and not is_one_word and not any(map(str.islower, cells))
    return is_named or mostly(map(is_date, cells))


def are_counts(cells: Sequence[str]) -> bool:
    """Whether a column holds numbers that do not merely number the rows."""
    cells = cells[-SAMPLE:]
    return mostly(map(is_number, cells)) and len(set(cells)) > 1 and not is_numbering(cells)


def is_numbering(cells: Sequence[str]) -> bool:
    """Whether nine cells in ten are one more, or one less, than the cell above."""
    plain = (cell.rstrip(".") for cell in cells[-SAMPLE:])
    numbers = [int(cell) if cell.isdecimal() and len(cell) < 10 else -9 for cell in plain]
    steps = Counter(below - above for above, below in pairwise(numbers))
    return 10 * max(steps[1], steps[-1]) >= 9 * steps.total() > 0


def are_varied(cells: Sequence[str]) -> bool:
    """False for a column that repeats a few labels, such as true and false."""
    return 2 * len(set(cells)) > len(cells)


def are_even(cells: Sequence[str]) -> bool:
    """Whether over two thirds of the cells have one shape, of two letters or more."""
    shapes = Counter(map(shape, cells))
    return any(3 * count > 2 * len(cells) for (_, size), count in shapes.items() if size > 1)


def shape(cell: str) -> tuple[bool, int]:
    """Whether the cell is letters alone, and how many squares it would fill."""
    word = composed(cell[:LONGEST_TEXT])
    return is_letters(word), len(letters_of(word))


def stands_out(cells: Sequence[str], others: Sequence[str]) -> bool:
    """Whether the cells break a length or a letter case that nearly all the others keep."""
    for trait in shape, _letter_case:
        for usual, count in Counter(map(trait, others)).most_common(1):
            if 10 * count >= 9 * len(others) and any(trait(cell) != usual for cell in cells):
                return True
    return False


def named_column(row: Sequence[str]) -> int | None:
    """The place of the cell that names a column of words."""
    names = [cell.lower() for cell in row]
    return next((names.index(heading) for heading in HEADINGS if heading in names), None)


def names_weights(heading: str) -> bool:
    name = heading.lower()
    return name.startswith(_WEIGHT_HEADINGS) and not name.startswith(("countr", "probl"))


def names_numbering(heading: str) -> bool:
    return heading.lower().rstrip(".") in _NUMBERINGS


def _letter_case(cell: str) -> tuple[bool, bool]:
    return cell.islower(), cell.isupper()
