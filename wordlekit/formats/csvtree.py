"""One comma-separated line of guesses for each answer, such as `salet,brond,aback`."""

import csv
import io
from collections import Counter

from wordlekit.errors import TreeFileError
from wordlekit.feedback import Clue, feedback
from wordlekit.formats.stored import Assembler, StoredTree, check_depth_to_write, damaged, games
from wordlekit.letters import Spelling, letters_of
from wordlekit.tree import Tree

_DELIMITERS = ",;\t| "
_SAMPLE_LINES = 50


def to_csv(tree: Tree) -> str:
    check_depth_to_write(tree)
    lines = io.StringIO()
    by_answer = sorted(games(tree), key=lambda game: game[-1].guess)
    csv.writer(lines, lineterminator="\n").writerows(
        [_as_text(row.guess) for row in game] for game in by_answer
    )
    return lines.getvalue()


def _as_text(word: str) -> str:
    """An apostrophe stops a spreadsheet from taking `=1+2` for a formula, or `007` for a number."""
    return word if word[0].isalpha() else "'" + word


def _unquoted(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and not cell[1:2].isalpha() else cell


def from_csv(text: str, spelling: Spelling) -> StoredTree:
    """Read a tree. The colours follow from each line's last word, which is its answer."""
    rows = _rows(text)
    openers = Counter(spelling.normalise(cells[0]) for cells in rows.values())
    opener, count = openers.most_common(1)[0] if openers else ("", 0)
    if 2 * count < len(rows) and count < 2 + len(rows) // 10:
        raise TreeFileError(
            "it is not a tree. Give wordlekit's JSON, indented text, or a line of "
            "comma-separated guesses for each answer, all starting with the same opener."
        )
    assembler = Assembler(spelling)
    skipped: list[int] = []
    for place, (number, cells) in enumerate(rows.items()):
        is_stray = spelling.normalise(cells[0]) != opener
        is_heading = place == len(skipped) and not _all_as_long(cells, opener)
        if is_stray and (is_heading or cells[0].startswith("#")):
            skipped.append(number)
            continue
        guesses = [assembler.parts.word(cell, f"line {number}") for cell in cells]
        if guesses[-1] in guesses[:-1]:
            assembler.note_flaw(f"Line {number} plays on after '{guesses[-1]}' has won.")
            guesses = guesses[: guesses.index(guesses[-1]) + 1]
        assembler.add((Clue(guess, feedback(guess, guesses[-1])) for guess in guesses), number)
    return assembler.finish(skipped)


def _all_as_long(cells: list[str], word: str) -> bool:
    return all(len(letters_of(cell)) == len(letters_of(word)) for cell in cells)


def _rows(text: str) -> dict[int, list[str]]:
    """The cells of each line that has any, by line number."""
    lines = text.splitlines()
    sample = [line for line in lines if line.strip()][:_SAMPLE_LINES]
    # Words may hold signs, so the delimiter is the one that cuts most lines into equal words.
    delimiter = max(_DELIMITERS, key=lambda sign: sum(_is_game(line, sign) for line in sample))
    rows = {number: _cells(line, delimiter) for number, line in enumerate(lines, 1)}
    return {number: cells for number, cells in rows.items() if cells}


def _is_game(line: str, delimiter: str) -> bool:
    cells = _cells(line, delimiter)
    return len(cells) > 1 and _all_as_long(cells, cells[0])


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=delimiter != " "), [])
    except csv.Error:
        raise damaged("one of its lines cannot be split into words") from None
    return [word for cell in cells if (word := _unquoted(cell.strip()))]
