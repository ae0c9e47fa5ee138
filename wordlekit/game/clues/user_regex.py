"""Runs a regular expression that the user wrote, which may be wrong or take for ever."""

import math
import time
from collections.abc import Iterable

import regex

from wordlekit.support.errors import InvalidClueError, TooLargeError
from wordlekit.support.wording import quoted
from wordlekit.words.letters import LONGEST_TEXT

TIME_LIMIT = 3
"""Seconds, for one expression and one list of words."""
_MOST_COPIES = 100_000
_LEAST_REPEATS = regex.compile(r"\{\s*(\d+)")


def words_matching(expression: str, words: Iterable[str]) -> list[str]:
    """The words in which `expression` is found, in capitals or not."""
    search = _compiled(expression).search
    deadline = time.process_time() + TIME_LIMIT
    try:
        return [w for w in words if search(w, timeout=max(deadline - time.process_time(), 0))]
    except (TimeoutError, MemoryError):
        raise TooLargeError(
            f"`regex` {quoted(expression)} needs over {TIME_LIMIT} seconds or too much memory. "
            "Simplify it, and avoid a repeat inside a repeat."
        ) from None


def _compiled(expression: str) -> "regex.Pattern[str]":
    # Compiling has no time limit, and it writes out each counted repeat, nested ones included.
    repeats = (max(int(count), 1) for count in _LEAST_REPEATS.findall(expression))
    if len(expression) > LONGEST_TEXT or math.prod(repeats) > _MOST_COPIES:
        raise TooLargeError(
            f"`regex` {quoted(expression)} is too long or repeats too much. Shorten it."
        )
    try:
        return regex.compile(expression, regex.IGNORECASE)
    except Exception as error:  # Some malformed expressions raise other errors than regex.error.
        raise InvalidClueError(
            f"`regex` {quoted(expression)} is not a regular expression: {error}. "
            "Write one such as '^s.a.e$', where a dot is any letter."
        ) from None
