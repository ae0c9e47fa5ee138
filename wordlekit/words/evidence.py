"""What dictionaries and books say about each word of the built-in lists."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from wordlekit.support.files import data_path

UNLISTED = 100
"""The SCOWL size of a word that SCOWL lacks. Its own sizes run from 10, the commonest, to 95."""


class Evidence(NamedTuple):
    books: int
    """How often a year of books has these letters, even as a name or in another language."""
    size: int
    """The smallest SCOWL size that has it as a word."""
    name_size: int
    """The smallest SCOWL size that has it as a name."""
    inflection: str
    """The ending that makes it from another word: s, ed, er, ing, ly or none."""

    @property
    def is_mostly_a_name(self) -> bool:
        """Whether it is a well-known name, and not one of the commonest words."""
        return self.name_size <= 50 and self.size > 20


@cache
def evidence() -> Mapping[str, Evidence]:
    lines = data_path("evidence.tsv").read_text("ascii").splitlines()[1:]
    return {
        word: Evidence(int(books or 0), int(size or UNLISTED), int(name or UNLISTED), inflection)
        for word, books, size, name, inflection in (line.split("\t") for line in lines)
    }
