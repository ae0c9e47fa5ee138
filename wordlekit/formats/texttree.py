"""The indented text in which solvers swap trees, after Alex Selby's.

One line an answer. Each guess is followed by its colours and its turn, and whatever repeats the
line above is left blank:

    salet BBBBB1 courd BBBBB2 nymph BBBBY3 whiff GGGGG4
                                    BGYYB3 pygmy GGGGG4
"""

import regex

from wordlekit.formats.game_lines import Assembler, games, numbered_lines
from wordlekit.formats.stored import StoredTree, damaged, excerpt
from wordlekit.game.feedback import Clue, is_win
from wordlekit.trees.tree import Tree
from wordlekit.words.letters import Spelling, letters_of

_COLOURS_AND_TURN = regex.compile(r"([BYGbyg]{2,})([1-9][0-9]{0,5})")
_GAME_START = regex.compile(r"^[^\S\n]*+\S++[^\S\n]++[BYGbyg]{2,}+1(?!\S)", regex.MULTILINE)


def to_text(tree: Tree) -> str:
    lines = []
    above: list[str] = []
    # Other solvers sort by the letters B, G and Y, and the same order lets files be diffed.
    for game in sorted(games(tree)):
        cells = [cell for turn, row in enumerate(game, 1) for cell in _cells(row, turn)]
        same = 0
        while same < len(above) and cells[same] == above[same]:
            same += 1
        indent = sum(len(letters_of(str(cell))) + 1 for cell in cells[:same])
        lines.append(" " * indent + " ".join(cells[same:]) + "\n")
        above = cells
    return "".join(lines)


def _cells(row: Clue, turn: int) -> tuple[str, str]:
    return row.guess, f"{row.pattern}{turn}"


def looks_like_text(text: str) -> bool:
    return bool(_GAME_START.search(text))


def from_text(text: str, spelling: Spelling) -> StoredTree:
    """Read a tree. The turn numbers give its shape, so lost or changed indentation is harmless."""
    assembler = Assembler(spelling)
    above: list[Clue] = []
    for number, line in numbered_lines(text).items():
        cells = line.split()
        has_colours = any(map(_COLOURS_AND_TURN.fullmatch, cells))
        is_remark = not has_colours and (not above or cells[0].startswith("#"))
        if is_remark or cells[0] == "#":
            assembler.skip(number)
        elif game := _read_game(cells, above, number, assembler):
            assembler.add(game, number)
            above = game
    return assembler.finish(ends_in_mid_line=text.rpartition("\n")[2].isspace())


def _read_game(
    cells: list[str], above: list[Clue], number: int, assembler: Assembler
) -> list[Clue] | None:
    """The whole game of one line, or None if the lines above do not lead to it."""
    where, parts = f"line {number}", assembler.parts
    # A line ends in colours, so an odd count of cells starts with colours and borrows its guess.
    guesses: list[str | None] = [None, *cells[1::2]] if len(cells) % 2 else [*cells[::2]]
    marks = [_COLOURS_AND_TURN.fullmatch(cell) for cell in cells[1 - len(cells) % 2 :: 2]]
    if not marks[-1] or not is_win(marks[-1][1].upper()):
        raise damaged(f"{where} ends in {excerpt(cells[-1])}, not in all greens and a turn")
    game: list[Clue] = []
    for guess, mark in zip(guesses, marks, strict=True):
        if not mark:
            raise damaged(f"{where} does not alternate guesses and colours such as BBYGB2")
        turn = int(mark[2])
        if not game:
            game = above[: turn - 1]
        if turn != len(game) + 1 or (guess is None and turn > len(above)):
            assembler.note_flaw(
                f"Line {number} has guess {turn} of a game, but not the guesses that lead to it."
            )
            return None
        word = above[turn - 1].guess if guess is None else parts.word(guess, where)
        game.append(Clue(word, parts.pattern(mark[1].upper(), where)))
    return game
