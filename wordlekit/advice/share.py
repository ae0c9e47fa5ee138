"""Reads the grids of coloured squares that players share, with any text around them."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

import regex

from wordlekit.game.clues.parsing import parse_pattern
from wordlekit.game.feedback import GREEN, YELLOW, Pattern, is_win
from wordlekit.support.errors import InvalidClueError

_WORDLE_SQUARES = "⬛⬜🟨🟩🟦🟧"
_SQUARES = _WORDLE_SQUARES + "🟥🟪🟫"  # The last three belong to other games.
_CHAT_NAMES = {
    "black": "⬛", "white": "⬜", "yellow": "🟨", "green": "🟩", "blue": "🟦", "orange": "🟧",
    "red": "🟥", "purple": "🟪", "brown": "🟫",
}  # fmt: skip
_CHAT_NAME = regex.compile(
    rf":(?:large[_-])?({'|'.join(_CHAT_NAMES)})(?:[_-]large)?[_-]square:", regex.IGNORECASE
)
_INVISIBLE = regex.compile(r"[\p{Mark}\p{Format}]")  # Variation selectors are marks too.
_RUN = regex.compile(f"[{_SQUARES}]+")
_TYPED_ROW = regex.compile("[BYG]{2,}")
_AS_SQUARES = str.maketrans("BYG", "⬛🟨🟩")
_LOST_SQUARES = regex.compile(r"\?{5}|ðŸŸ")  # What a code page of 256 signs makes of them.
_LETTER = regex.compile(r"\p{L}")
_SCORE = regex.compile(
    r"(?<![\w/])(?P<score>[0-9]{1,3}|[Xx]) ?/ ?(?:[0-9]{1,3}(?![0-9/])|∞|-)(?P<star> ?\\?\*)?"
)
_PUZZLE_NUMBER = regex.compile(
    r"\p{L}\W{1,4}(?P<number>[0-9]{1,3}(?:[,.'’ ][0-9]{3}){1,2}|[0-9]{1,9})\W+$"
)
_TITLE_REACH = 60  # How far before the score the game's name and number may stand.
MAX_ROWS = 100


@dataclass(frozen=True)
class Grid:
    """The colours of one game. `number` is the puzzle's, and `hard` is the title's star."""

    patterns: tuple[Pattern, ...]
    number: int | None = None
    hard: bool = False

    @property
    def won(self) -> bool:
        return is_win(self.patterns[-1])


@dataclass(frozen=True)
class Paste:
    """The grids of a text, in order, and what was skipped in reading it."""

    grids: tuple[Grid, ...]
    notices: tuple[str, ...]


@dataclass(frozen=True)
class _Title:
    """A line such as `Wordle 1,234 4/6*`. `score` is None for a lost game."""

    line: int
    number: int | None
    score: int | None
    hard: bool


@dataclass(frozen=True)
class _Row:
    line: int
    squares: str
    among_words: bool
    shares_line: bool

    @property
    def wins(self) -> bool:
        return set(self.squares) in ({"🟩"}, {"🟧"})


@dataclass
class _Block:
    """Rows that stand together, under their title if they have one."""

    title: _Title | None = None
    rows: list[_Row] = field(default_factory=list)


def read_grids(text: str, length: int = 5) -> Paste:
    """The grids in `text` whose rows have `length` squares. There must be at least one."""
    grids, notices = [], []
    for block in _blocks(text, length):
        if not block.rows:
            if block.title:
                notices.append(f"Skipped the score on line {block.title.line}: no squares follow.")
        elif reason := _why_no_grid(block, length):
            notices.append(f"Skipped the squares on line {block.rows[0].line}: {reason}.")
        else:
            grids.append(_grid(block, length))
    if not grids:
        advice = "Paste the rows of coloured squares that the game's Share button copies."
        if _LOST_SQUARES.search(text):
            advice = "The squares were lost in saving. Paste them again, and save as UTF-8."
        raise InvalidClueError(" ".join(["Found no share grid.", *notices[:1], advice]))
    return Paste(tuple(grids), tuple(notices))


def _blocks(text: str, length: int) -> Iterator[_Block]:
    block = _Block()
    for piece in _pieces(text, length):
        if isinstance(piece, _Title):
            yield block
            block = _Block(piece)
        elif _continues(block, piece, length):
            block.rows.append(piece)
        else:
            yield block
            block = _Block(rows=[piece])
    yield block


def _continues(block: _Block, row: _Row, length: int) -> bool:
    if not block.rows:
        return True
    last = block.rows[-1]
    if len(last.squares) == length and last.wins:
        return False
    if block.title and len(block.rows) < (block.title.score or 0):
        return True
    # Some apps put an empty line after each row, so the first two rows set the spacing.
    spacing = block.rows[1].line - block.rows[0].line if len(block.rows) > 1 else 2
    return row.line - last.line <= max(spacing, 1)


def _pieces(text: str, length: int) -> Iterator[_Title | _Row]:
    """The titles and the rows, in order. One line may hold a whole grid."""
    for number, raw in enumerate(text.splitlines(), 1):
        line = _plain(raw)
        if len(line) == length and _TYPED_ROW.fullmatch(line):
            line = line.translate(_AS_SQUARES)
        runs = list(_RUN.finditer(line))
        words_begin = letter.start() if (letter := _LETTER.search(line)) else len(line)
        pieces: list[tuple[int, _Title | _Row]] = list(_titles(line, number))
        if len(runs) > 1 and all(len(run[0]) == 1 for run in runs):
            rows = [(runs[0].start(), "".join(run[0] for run in runs))]  # Spaced squares.
        else:
            rows = [(run.start(), run[0]) for run in runs]
        rows = [
            (start, squares)
            for start, squares in rows
            # One or two squares, or a few in a sentence, are decoration.
            if len(squares) == length or (len(squares) > 2 and start < words_begin)
        ]
        among_words = words_begin < len(line)
        pieces += [(at, _Row(number, squares, among_words, len(rows) > 1)) for at, squares in rows]
        yield from (piece for _, piece in sorted(pieces, key=lambda placed: placed[0]))


def _plain(line: str) -> str:
    """`line` with one kind of space, digit and square."""
    line = unicodedata.normalize("NFKC", _INVISIBLE.sub("", line))
    line = _CHAT_NAME.sub(lambda name: _CHAT_NAMES.get(name[1].lower(), name[0]), line)
    return " ".join(line.replace("◼", "⬛").replace("◻", "⬜").split())


def _titles(line: str, number: int) -> Iterator[tuple[int, _Title]]:
    for match in _SCORE.finditer(line):
        before = line[max(match.start() - _TITLE_REACH, 0) : match.start()]
        puzzle = _PUZZLE_NUMBER.search(before)
        if puzzle or "wordle" in before.lower():  # Or else it is a date or a mark out of ten.
            puzzle_number = int(regex.sub(r"\D", "", puzzle["number"])) if puzzle else None
            score = int(match["score"]) if match["score"].isdigit() else None
            yield match.start(), _Title(number, puzzle_number, score, bool(match["star"]))


def _why_no_grid(block: _Block, length: int) -> str | None:
    rows = block.rows
    if not any(len(row.squares) == length for row in rows):
        return f"the row has {len(rows[0].squares)} squares, and the words have {length} letters"
    if any(square not in _WORDLE_SQUARES for row in rows for square in row.squares):
        return "they have colours that Wordle does not use"
    if block.title:
        return None
    if len(rows) == 1 and rows[0].among_words:
        return "they are a single row inside a sentence"
    is_game_on_one_line = len(rows) > 1 and rows[0].line == rows[-1].line and rows[-1].wins
    if any(row.shares_line for row in rows) and not is_game_on_one_line:
        return "they seem to be several boards, side by side"
    return None


def _grid(block: _Block, length: int) -> Grid:
    if len(block.rows) > MAX_ROWS:
        raise _damaged(block.rows[0].line, f"the grid has more than {MAX_ROWS} rows")
    for row in block.rows:
        if len(row.squares) != length:
            raise _damaged(row.line, f"the row has {len(row.squares)} squares, not {length}")
    used = {square for row in block.rows for square in row.squares}
    if used & set("🟨🟩") and used & set("🟦🟧"):
        raise _damaged(block.rows[0].line, "the grid mixes usual and high-contrast colours")
    patterns = tuple(parse_pattern(row.squares, length) for row in block.rows)
    for row, pattern in zip(block.rows, patterns, strict=True):
        if pattern.replace(GREEN, "") == YELLOW:
            raise _damaged(row.line, "no word gives one yellow square with all the others green")
    title = block.title
    if title is None:
        return Grid(patterns)
    grid = Grid(patterns, title.number, title.hard)
    if title.score != (len(patterns) if grid.won else None):
        stated = "a lost game" if title.score is None else f"a win on row {title.score}"
        shown = f"{'a win on' if grid.won else 'no win by'} row {len(patterns)}"
        raise _damaged(title.line, f"the score says {stated}, but the squares show {shown}")
    return grid


def _damaged(line: int, fault: str) -> InvalidClueError:
    return InvalidClueError(f"Line {line}: {fault}. Copy the whole grid again.")
