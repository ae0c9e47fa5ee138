"""Makes a `Lexicon` from the built-in lists and the user's files."""

from collections.abc import Sequence

from wordlekit.support.errors import WordListError
from wordlekit.support.files import data_path
from wordlekit.support.wording import quoted
from wordlekit.words.letters import (
    WORD_LENGTHS,
    Spelling,
    letters_of,
    without_final_forms,
)
from wordlekit.words.lexicon import CUSTOM, Lexicon, repeats_a_letter
from wordlekit.words.reading import (
    STANDARD_INPUT,
    Notify,
    WordsOrPath,
    read_some,
    read_word_file,
    source_name,
)
from wordlekit.words.reading.selection import distinct_words, skipped

BUILT_IN = {
    "original": ("original-answers.txt", "original-guesses.txt"),
    "nyt": ("nyt-answers.txt", "nyt-guesses.txt"),
    "all": ("nyt-guesses.txt", "nyt-guesses.txt"),
}
DEFAULT_LIST = "original"
_BUILT_IN_LENGTH = 5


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
        hidden = read_some(answers, spelling, length, encoding, notices.append)
    length = len(letters_of(hidden[0]))

    if guesses is not None:
        others = read_some(guesses, spelling, length, encoding, notices.append)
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
        hidden = [word for word in hidden if not repeats_a_letter(word)]
        allowed = [word for word in allowed if not repeats_a_letter(word)]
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
