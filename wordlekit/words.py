"""The answers and the allowed guesses of a game."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from wordlekit.errors import IllegalGuessError
from wordlekit.files import data_path
from wordlekit.letters import Spelling, letters_of

BUILT_IN = {
    "original": ("original-answers.txt", "original-guesses.txt"),
    "nyt": ("nyt-answers.txt", "nyt-guesses.txt"),
    "all": ("nyt-guesses.txt", "nyt-guesses.txt"),
}
DEFAULT_LIST = "original"
CUSTOM = "custom"


@dataclass(frozen=True)
class Lexicon:
    """Sorted, normalised words of one length. No two have the same letters.

    Every answer is an allowed guess. `name` is a built-in list's, or `CUSTOM` once a file has
    changed either side.
    """

    answers: tuple[str, ...] = field(repr=False)
    guesses: tuple[str, ...] = field(repr=False)
    name: str = CUSTOM
    no_repeats: bool = False
    spelling: Spelling = field(default_factory=Spelling)
    listed_answers: tuple[str, ...] | None = field(default=None, repr=False)
    """The answers in the order of the user's file; None when they come from a built-in list."""
    notices: tuple[str, ...] = field(default=(), compare=False)
    """What reading the user's files skipped or assumed."""

    @classmethod
    def of(cls, answers: Iterable[str], guesses: Iterable[str] = ()) -> "Lexicon":
        """A lexicon of words that are already normalised and checked."""
        hidden = set(answers)
        return cls(tuple(sorted(hidden)), tuple(sorted(hidden.union(guesses))))

    @property
    def length(self) -> int:
        return len(letters_of(self.answers[0]))

    @cached_property
    def digest(self) -> str:
        lines = "\n".join([*self.answers, "", *self.guesses]) + "\n"
        return "sha256:" + hashlib.sha256(lines.encode()).hexdigest()

    @cached_property
    def allowed(self) -> frozenset[str]:
        return frozenset(self.guesses)

    def allowed_guess(self, text: str) -> str:
        """The allowed guess that `text` spells."""
        word = self.spelling.normalise(text)
        if word not in self.allowed:
            raise IllegalGuessError(f"{text!r} is not in the word list. Try another word.")
        return word


def load_lexicon(
    name: str | None = None,
    *,
    answers: str | Path | None = None,
    guesses: str | Path | None = None,
    exclude: str | Path | None = None,
    no_repeats: bool = False,
) -> Lexicon:
    """A built-in list, with either side replaced by a file."""
    answers_file, guesses_file = BUILT_IN[name or DEFAULT_LIST]
    hidden = _read(answers or data_path(answers_file))
    both_sides = answers and not (name or guesses)
    allowed = {*hidden, *(() if both_sides else _read(guesses or data_path(guesses_file)))}
    hidden = sorted(set(hidden) - set(_read(exclude) if exclude else ()))
    if no_repeats:
        hidden = [word for word in hidden if len(set(word)) == len(word)]
        allowed = {word for word in allowed if len(set(word)) == len(word)}
    label = CUSTOM if answers or guesses or exclude else name or DEFAULT_LIST
    return Lexicon(tuple(hidden), tuple(sorted(allowed)), label, no_repeats)


def _read(path: str | Path) -> list[str]:
    return Path(path).read_text("utf-8").split()
