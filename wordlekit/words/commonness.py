"""How common English words are, for breaking ties in favour of the familiar."""

from collections.abc import Mapping
from functools import cache

from wordlekit.support.files import data_path


@cache
def commonness() -> Mapping[str, int]:
    """A higher number for a commoner word. A word that is left out counts as 0."""
    rows = (line.split("\t") for line in data_path("evidence.tsv").read_text().splitlines()[1:])
    return {word: int(books) for word, books, *_ in rows if books}
