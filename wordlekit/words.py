"""The answers and the allowed guesses of a game."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from wordlekit.errors import IllegalGuessError, WordListError
from wordlekit.files import data_path
from wordlekit.letters import (
    LONGEST_TEXT,
    WORD_LENGTHS,
    Spelling,
    is_letters,
    letters_of,
    without_final_forms,
)
from wordlekit.wordfile import (
    STANDARD_INPUT,
    Notify,
    WordsOrPath,
    ignore,
    read_word_file,
    source_name,
)
from wordlekit.wordfile.selection import distinct_words, skipped
from wordlekit.wording import counted, quoted

BUILT_IN = {
    "original": ("original-answers.txt", "original-guesses.txt"),
    "nyt": ("nyt-answers.txt", "nyt-guesses.txt"),
    "all": ("nyt-guesses.txt", "nyt-guesses.txt"),
}
DEFAULT_LIST = "original"
CUSTOM = "custom"
_BUILT_IN_LENGTH = 5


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
    encoding: str | None = field(default=None, compare=False)
    """The encoding that the user named for their files."""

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

    @cached_property
    def has_signs(self) -> bool:
        """Whether digits or signs fill squares too, as in a game of equations."""
        return not is_letters("".join(self.guesses))

    def spell(self, text: str) -> str:
        """`text` as a normalised word, with the list's own final forms if it is listed."""
        word = self.spelling.normalise(text.strip()[:LONGEST_TEXT])
        return word if word.isascii() else self._by_letters.get(without_final_forms(word), word)

    def allowed_guess(self, text: str) -> str:
        """The allowed guess that `text` spells."""
        word = self.spell(text)
        if word in self.allowed:
            return word
        cause = "is not in the word list"
        if (length := len(letters_of(word))) != self.length:
            cause += f": it has {counted(length, 'letter')}, not {self.length}"
        elif self.no_repeats and _repeats_a_letter(word):
            cause += ": --no-repeats drops words with a repeated letter"
        likely = " or ".join(map(repr, self._lookalikes(word)))
        remedy = f"Did you mean {likely}?" if likely else "Try another word."
        raise IllegalGuessError(f"{quoted(text)} {cause}. {remedy}")

    def read_words(self, path: str | Path, notify: Notify = ignore) -> list[str]:
        """A further word file, in this spelling and length. Its words need not be allowed."""
        words = _read_some(path, self.spelling, self.length, self.encoding, notify)
        return list(map(self.spell, words))

    @cached_property
    def _by_letters(self) -> dict[str, str]:
        return {without_final_forms(word): word for word in self.guesses}

    def _lookalikes(self, word: str) -> list[str]:
        """The likeliest meant words: swapped letters first, then the familiar answers."""
        import difflib

        close = difflib.get_close_matches(word, self.guesses, n=50, cutoff=0.75)
        familiar = set(close).intersection(self.answers)
        return sorted(close, key=lambda w: (sorted(w) != sorted(word), w not in familiar, w))[:3]


def load_lexicon(
    name: str | None = None,
    *,
    answers: WordsOrPath | None = None,
    guesses: WordsOrPath | None = None,
    exclude: WordsOrPath | None = None,
    no_repeats: bool = False,
    spelling: Spelling | None = None,
    length: int | None = None,
    encoding: str | None = None,
) -> Lexicon:
    """A built-in list, with either side replaced by a file.

    `answers` without `name` or `guesses` is both sides. The words of `exclude` stop being
    answers and stay allowed guesses. `length` picks words from files that have several lengths.
    """
    _check_choices(name, length, files=[answers, guesses, exclude])
    spelling = spelling or Spelling()
    notices: list[str] = []
    answers_file, guesses_file = BUILT_IN[name or DEFAULT_LIST]

    if answers is None:
        hidden = _built_in(answers_file, length)
    else:
        hidden = _read_some(answers, spelling, length, encoding, notices.append)
    length = len(letters_of(hidden[0]))

    if guesses is not None:
        others = _read_some(guesses, spelling, length, encoding, notices.append)
    else:
        others = _built_in(guesses_file, length) if name or answers is None else []
    # The answers come first, so they are the first of the merged words, whichever spelling wins.
    allowed = distinct_words([*hidden, *others])
    hidden = allowed[: len(hidden)]

    if exclude is not None:
        past = read_word_file(
            exclude, spelling, length=length, encoding=encoding, notify=notices.append
        )
        hidden = _without(hidden, past, source_name(exclude), notices.append)
    if no_repeats:
        hidden = [word for word in hidden if not _repeats_a_letter(word)]
        allowed = [word for word in allowed if not _repeats_a_letter(word)]
        if not hidden:
            raise WordListError("Every answer repeats a letter. Leave out --no-repeats.")

    is_custom = any(path is not None for path in (answers, guesses, exclude))
    return Lexicon(
        answers=tuple(sorted(hidden)),
        guesses=tuple(sorted(allowed)),
        name=CUSTOM if is_custom else name or DEFAULT_LIST,
        no_repeats=no_repeats,
        spelling=spelling,
        listed_answers=None if answers is None else tuple(hidden),
        notices=tuple(dict.fromkeys(notices)),
        encoding=encoding,
    )


def _check_choices(name: str | None, length: int | None, files: list[WordsOrPath | None]) -> None:
    if name is not None and name not in BUILT_IN:
        raise WordListError(f"{name!r} is not a built-in list. Choose {', '.join(BUILT_IN)}.")
    if length is not None and length not in WORD_LENGTHS:
        raise WordListError(
            f"Words cannot have {length} letters. "
            f"Choose a length from {WORD_LENGTHS[0]} to {WORD_LENGTHS[-1]}."
        )
    if files.count(STANDARD_INPUT) > 1:
        raise WordListError("Standard input can be read only once. Put the other list in a file.")


def _built_in(file_name: str, length: int | None) -> list[str]:
    if length not in (None, _BUILT_IN_LENGTH):
        raise WordListError(
            f"The built-in lists have words of {_BUILT_IN_LENGTH} letters, not {length}. "
            f"Give your own words with --answers and no --list, or use --length {_BUILT_IN_LENGTH}."
        )
    return data_path(file_name).read_text("ascii").split()


def _read_some(
    source: WordsOrPath,
    spelling: Spelling,
    length: int | None,
    encoding: str | None,
    notify: Notify,
) -> list[str]:
    words = read_word_file(source, spelling, length=length, encoding=encoding, notify=notify)
    if not words:
        raise WordListError(f"{source_name(source)} holds no words. Put one word on each line.")
    return words


def _without(answers: Sequence[str], past: Sequence[str], source: str, notify: Notify) -> list[str]:
    known = set(map(without_final_forms, answers))
    if strangers := [word for word in past if without_final_forms(word) not in known]:
        notify(
            f"{source}: {skipped(len(strangers), 'not among the answers', quoted(strangers[0]))}"
        )
    dropped = set(map(without_final_forms, past))
    kept = [word for word in answers if without_final_forms(word) not in dropped]
    if not kept:
        raise WordListError(f"{source} excludes every answer. Leave at least one.")
    return kept


def _repeats_a_letter(word: str) -> bool:
    letters = letters_of(word)
    return len(set(letters)) < len(letters)
