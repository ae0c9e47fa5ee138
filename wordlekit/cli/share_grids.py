"""`wordlekit review --share`: what share grids give away."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from wordlekit.advice.deduction import answers_behind, words_behind
from wordlekit.advice.share import Grid, read_grids
from wordlekit.cli.output import Status, is_terminal, notice, print_json
from wordlekit.cli.progress import TerminalWatcher
from wordlekit.cli.screen import Screen
from wordlekit.game.clues.played import played_word
from wordlekit.game.rules import Mode, Rules
from wordlekit.support.errors import InvalidClueError
from wordlekit.support.wording import counted, some_of
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.reading import STANDARD_INPUT, name_of, read_text

_WORDS_SHOWN = 7
_ANSWERS_SHOWN = 60


def review_grids(
    paths: Sequence[str], answer: str | None, lexicon: Lexicon, rules: Rules, screen: Screen | None
) -> Status:
    """Print what the grids give away, as JSON where there is no screen."""
    answer = None if answer is None else played_word(answer, lexicon)
    grids = [grid for path in paths for grid in _read(path, lexicon.length)]
    puzzle = next((grid.number for grid in grids if grid.number is not None), None)
    # Each of this puzzle's grids, under the rules that it was played by.
    played = {
        grid: replace(grid, hard=grid.hard or rules.mode is not Mode.NORMAL)
        for grid in grids
        if grid.number in (puzzle, None)
    }
    if others := sum(grid not in played for grid in grids):
        notice(f"Using puzzle {puzzle:,}, and leaving out {counted(others, 'grid')} of others.")

    words: dict[Grid, list[list[str]]] = {}
    answers = None
    if answer is None:
        answers = _answers(list(played.values()), lexicon)
    else:
        words = {grid: words_behind(played[grid], answer, lexicon.guesses) for grid in played}

    if screen is None:
        values = [_as_value(grid, words.get(grid)) for grid in grids]
        print_json(values[0] | {"answers": answers, "grids": values})
    else:
        _show(screen, [grid for grid in grids if grid in played], words, answers, lexicon)
    if answers == [] or not all(row for rows in words.values() for row in rows):
        cause = f"With the answer '{answer}', no listed word" if answer else "No listed answer"
        rule = " by the hard-mode rule" * any(grid.hard for grid in played.values())
        notice(f"{cause} gives some of these rows{rule}. Check them, or try a larger word list.")
        return Status.NOTHING_FOUND
    return Status.DONE


def _read(path: str, length: int) -> tuple[Grid, ...]:
    if path == STANDARD_INPUT and is_terminal(sys.stdin):
        notice("Paste the grids, then press Enter and Ctrl-D.")
    try:
        paste = read_grids(read_text(path), length)
    except InvalidClueError as error:
        raise InvalidClueError(f"{name_of(path)}: {error}") from None
    for message in paste.notices:
        notice(f"{name_of(path)}: {message}")
    return paste.grids


def _answers(grids: Sequence[Grid], lexicon: Lexicon) -> list[str]:
    with TerminalWatcher("Trying each answer") as watcher:
        if answers := answers_behind(grids, lexicon.answers, lexicon.guesses, watcher):
            return answers
        others = sorted(lexicon.allowed.difference(lexicon.answers))
        stand_ins = answers_behind(grids, others, lexicon.guesses, watcher)
    if stand_ins:
        notice("No listed answer fits these grids. These are the allowed guesses that would.")
    return stand_ins


def _as_value(grid: Grid, words: list[list[str]] | None) -> dict[str, Any]:
    facts = {"number": grid.number, "hard": grid.hard, "won": grid.won}
    return {**facts, "patterns": grid.patterns, "words": words}


def _show(
    screen: Screen,
    grids: Sequence[Grid],
    words: dict[Grid, list[list[str]]],
    answers: Sequence[str] | None,
    lexicon: Lexicon,
) -> None:
    familiar = set(lexicon.answers)
    for index, grid in enumerate(grids):
        screen.say("\n" * (index > 0) + _title(grid), style="bold")
        for turn, pattern in enumerate(grid.patterns):
            line = screen.squares(pattern)
            if grid in words:
                row = sorted(words[grid][turn], key=lambda word: word not in familiar)
                line += f"  {some_of(row, _WORDS_SHOWN) or 'no word'}"
            screen.say(line)
    if answers:
        fit = "fits" if len(answers) == 1 else "fit"
        screen.say(f"\n{counted(len(answers), 'answer')} {fit}: {some_of(answers, _ANSWERS_SHOWN)}")
    longest_row = max((len(row) for rows in words.values() for row in rows), default=0)
    if longest_row > _WORDS_SHOWN or len(answers or ()) > _ANSWERS_SHOWN:
        notice("--json lists them all.")


def _title(grid: Grid) -> str:
    name = "A game" if grid.number is None else f"Puzzle {grid.number:,}"
    outcome = "won" if grid.won else "not won"
    return f"{name}, {outcome} in {len(grid.patterns)}" + ", hard mode" * grid.hard
