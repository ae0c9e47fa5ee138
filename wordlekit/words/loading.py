"""Makes a `Lexicon` from the built-in lists and the user's files."""

from collections.abc import Sequence

from wordlekit.support.errors import WordListError
from wordlekit.support.wording import quoted
from wordlekit.words.built_in import BUILT_IN, BUILT_IN_LENGTH, DEFAULT_LIST, shipped_words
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
    WeightsOrPath,
    WordsOrPath,
    read_some,
    read_weights,
    read_word_file,
    source_name,
)
from wordlekit.words.reading.selection import distinct_words, skipped
from wordlekit.words.weights import weights_for, whole_weights

__all__ = ["BUILT_IN", "DEFAULT_LIST", "load_lexicon"]


def load_lexicon(
    name: str | None = None,
    *,
    answers: WordsOrPath | None = None,
    guesses: WordsOrPath | None = None,
    exclude: WordsOrPath | None = None,
    weights: WeightsOrPath | None = None,
    no_repeats: bool = False,
    spelling: Spelling | None = None,
    length: int | None = None,
    encoding: str | None = None,
    column: str | None = None,
) -> Lexicon:
    """A built-in list, with either side replaced by a file.

    `answers` without `name` or `guesses` is both sides. The words of `exclude` stop being
    answers and stay allowed guesses. `length` picks words from files that have several lengths.
    `weights` gives the answers as `answers` does, or beside `answers` only weighs those words.
    `column` applies to the first given of `answers`, `weights`, `guesses` and `exclude`.
    """
    files = [file for file in (answers, weights, guesses, exclude) if file is not None]
    _check_choices(name, length, column, files)
    spelling = spelling or Spelling()
    notices: list[str] = []
    answers_file, guesses_file = BUILT_IN[name or DEFAULT_LIST]

    own_answers = answers is not None or weights is not None
    weight_of: dict[str, int] = {}

    hidden = [] if own_answers else _built_in(answers_file, length)
    if answers is not None:
        hidden = read_some(
            answers, spelling, length, encoding, notices.append, column=column, as_answers=True
        )
        length = len(letters_of(hidden[0]))
    if weights is not None:
        source = source_name(weights)
        given = read_weights(
            weights,
            spelling,
            length=length,
            encoding=encoding,
            column=column if weights == files[0] else None,
            notify=notices.append,
        )
        given = weights_for(hidden, given, source) if hidden else given
        weight_of = whole_weights(given, source, notices.append)
        hidden = list(weight_of)
    length = len(letters_of(hidden[0]))

    if guesses is not None:
        others = read_some(
            guesses,
            spelling,
            length,
            encoding,
            notices.append,
            column=None if own_answers else column,
        )
    else:
        others = _built_in(guesses_file, length) if name or not own_answers else []
    # The answers come first, so they are the first of the merged words, whichever spelling wins.
    allowed = distinct_words([*hidden, *others])
    hidden = allowed[: len(hidden)]
    weight_of = dict(zip(hidden, weight_of.values(), strict=False))

    if exclude is not None:
        past = read_word_file(
            exclude,
            spelling,
            length=length,
            encoding=encoding,
            column=column if len(files) == 1 else None,
            notify=notices.append,
        )
        hidden = _without(hidden, past, source_name(exclude), notices.append)
    if no_repeats:
        hidden = [word for word in hidden if not repeats_a_letter(word)]
        allowed = [word for word in allowed if not repeats_a_letter(word)]
        if not hidden:
            raise WordListError("Every answer repeats a letter. Leave out `no_repeats`.")

    return Lexicon(
        answers=tuple(sorted(hidden)),
        guesses=tuple(sorted(allowed)),
        name=CUSTOM if files else name or DEFAULT_LIST,
        no_repeats=no_repeats,
        spelling=spelling,
        listed_answers=tuple(hidden) if own_answers else None,
        notices=tuple(dict.fromkeys(notices)),
        encoding=encoding,
        weights=tuple(map(weight_of.__getitem__, sorted(hidden))) if weight_of else None,
    )


def _check_choices(
    name: str | None, length: int | None, column: str | None, files: list[WordsOrPath]
) -> None:
    if column is not None and not files:
        raise WordListError("`column` picks from a file. Give one with `answers`, or leave it out.")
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
    if length not in (None, BUILT_IN_LENGTH):
        raise WordListError(
            f"The built-in lists have words of {BUILT_IN_LENGTH} letters, not {length}. "
            f"Give your own words with `answers` and no `name`, or use `length` {BUILT_IN_LENGTH}."
        )
    return list(shipped_words(file_name))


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
