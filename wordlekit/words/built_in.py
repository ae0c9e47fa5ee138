"""The word lists that ship with wordlekit."""

from functools import cache
from typing import NamedTuple

from wordlekit.support.files import data_path


class ListFiles(NamedTuple):
    answers: str
    guesses: str


CURRENT = "current"
"""The list whose answers are forecast from the history, starting from those of its file."""
BUILT_IN = {
    "original": ListFiles("original-answers.txt", "original-guesses.txt"),
    "nyt": ListFiles("nyt-answers.txt", "nyt-guesses.txt"),
    "all": ListFiles("nyt-guesses.txt", "nyt-guesses.txt"),
    CURRENT: ListFiles("nyt-answers.txt", "nyt-guesses.txt"),
}
DEFAULT_LIST = "original"
BUILT_IN_LENGTH = 5


@cache
def shipped_words(file_name: str) -> tuple[str, ...]:
    return tuple(data_path(file_name).read_text("ascii").split())


def list_that_allows(word: str) -> str | None:
    """The first built-in list that has `word` as an allowed guess."""
    holders = (name for name, files in BUILT_IN.items() if word in shipped_words(files.guesses))
    return next(holders, None)
