"""The lists that one file holds, and which of them to take."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from fnmatch import fnmatchcase

from wordlekit.support.errors import WordListError
from wordlekit.support.wording import counted, quoted, some_of
from wordlekit.words.letters import LONGEST_TEXT, WORD_LENGTHS, Spelling, is_letters, letters_of
from wordlekit.words.reading.cells import is_date
from wordlekit.words.reading.decoding import Notify

USUAL_LENGTH = 5
MANY = 20
"""So many words together are a word list, wherever they stand."""
_MOST_NAMED = 8


class Standing(IntEnum):
    """How surely a list is meant as words. Unless one is picked, only the surest are taken."""

    SPARE = 0
    """Beside a better one, as a column of hints is beside that of the words."""
    DOUBTFUL = 1
    """Just as likely code, such as the keys of a small object or the arguments of a call."""
    SURE = 2


@dataclass
class WordList:
    """An array of a JSON or source file, a column of a table, or a whole plain file."""

    entries: list[str]
    path: tuple[str, ...] = ()
    """The names that lead to it, the outermost first."""
    standing: Standing = Standing.SURE
    has_counts: bool = False
    notices: tuple[str, ...] = ()
    """What to tell the user if this list is taken."""


def choose_lists(
    lists: Sequence[WordList],
    spelling: Spelling,
    length: int | None,
    column: str | None,
    only_one: bool,
    notify: Notify,
) -> list[WordList]:
    """The lists that `column` picks, or else those whose words have the length.

    With `only_one`, several such lists are an error, unless `column` asks for several.
    """
    named = _by_name([found for found in lists if found.entries])
    choice = named if column is None else _picked(named, column)
    asks_for_several = column is not None and column not in named and bool({"*", ","} & set(column))
    if len(choice) > 1 and not asks_for_several:
        sizes = _sizes_at_length(choice, spelling, length, notify)
        if len(sizes) > 1 and only_one:
            names = [f"{quoted(name)} ({counted(size, 'word')})" for name, size in sizes.items()]
            raise WordListError(
                f"it holds several lists: {some_of(names, _MOST_NAMED, ', ')}. "
                "Pick one with `column`, or all with `column` '*'."
            )
        choice = {name: found for name, found in choice.items() if name in sizes}
    if column is None and sum(found.standing > Standing.SPARE for found in named.values()) > 1:
        remedy = " Pick others with `column`." if only_one else ""
        notify(f"took the words under {_listed(list(choice))}.{remedy}")
    for message in dict.fromkeys(text for found in choice.values() for text in found.notices):
        notify(message)
    return list(choice.values())


def no_such_column(column: str, names: Sequence[str]) -> WordListError:
    remedy = f"Pick from {_listed(names)}" if names else "Leave out `column`"
    return WordListError(f"it has no column or list {quoted(column)}. {remedy}.")


def _listed(names: Sequence[str]) -> str:
    return some_of(list(map(quoted, names)), _MOST_NAMED, ", ")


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
    for pattern in map(str.strip, column.lower().split(",")):
        for name, found in named.items():
            is_named = pattern in (name.lower(), ".".join(found.path).lower())
            names = name, ".".join(found.path), *found.path
            is_within = any(fnmatchcase(part.lower(), pattern) for part in names)
            if is_named or (is_within and found.standing is not Standing.SPARE):
                picked[name] = found
        if not picked:
            offered = [name for name, found in named.items() if found.path or len(named) > 1]
            offered.sort(key=lambda name: (-named[name].standing, -len(named[name].entries)))
            raise no_such_column(pattern, offered)
    return picked


def _sizes_at_length(
    named: dict[str, WordList], spelling: Spelling, length: int | None, notify: Notify
) -> dict[str, int]:
    """How many words of the chosen length each list that counts has, the largest first."""
    tallies = {name: _shapes(found, spelling) for name, found in named.items()}
    for standing in sorted(Standing, reverse=True):
        names = [name for name, found in named.items() if found.standing is standing]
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
