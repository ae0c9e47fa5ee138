"""What `solve` offers when a game of the newspaper's puzzle ends: to keep it, and its answer."""

import sys

from wordlekit.advice.journal.entries import MOST_GUESSES, stored_entries
from wordlekit.cli.journal import record
from wordlekit.cli.output import is_terminal, notice
from wordlekit.cli.screen import Screen
from wordlekit.game.daily import puzzle_number, puzzle_played
from wordlekit.game.play import Game
from wordlekit.game.rules import Mode
from wordlekit.search import Limits
from wordlekit.support.errors import WordlekitError
from wordlekit.words.history.puzzles import day_of, described
from wordlekit.words.history.store import load_history, store_puzzles
from wordlekit.words.loading import load_lexicon


def offer_to_record(game: Game, screen: Screen, limits: Limits) -> None:
    """Offer whatever the journal and the history lack of a game that is over, or has one word left.

    Only a person at a terminal is asked. A pipe gets the commands that would do it.
    """
    history = game.start.lexicon.history
    if history is None or not (game.over or game.known_answer):
        return
    answer, played = game.known_answer, puzzle_played(game.known_answer, game.start.lexicon)
    number = puzzle_number() if played is None else played
    try:
        known = load_history().answers.get(number) or history.answers.get(number)
        if known and known not in (answer, *game.position.candidates):
            return  # The game was some other puzzle.
        rows = _rows_for_journal(game, number)
        _offer(game, rows, None if known else answer, number, screen, limits)
    except WordlekitError as error:
        screen.warn(str(error))  # The game itself ended well.


def _rows_for_journal(game: Game, number: int) -> tuple[str, ...]:
    """The game as `journal add` takes it. There is none if the journal has it, or cannot."""
    kept = stored_entries().get(number)
    if game.start.rules.max_guesses != MOST_GUESSES or (kept and kept.words):
        return ()
    if game.over and not game.won:
        return tuple(map(str, game.rows))
    words = tuple(row.guess for row in game.rows)
    return words if game.won else (*words, game.known_answer or "")


def _offer(
    game: Game,
    rows: tuple[str, ...],
    new_answer: str | None,
    number: int,
    screen: Screen,
    limits: Limits,
) -> None:
    hard = game.start.rules.mode is not Mode.NORMAL
    commands = {}
    if rows:
        outcome = "loss" if game.over and not game.won else f"win in {len(rows)}"
        commands[f"your {outcome}"] = f"journal add {' '.join(rows)}" + " --hard" * hard
    if new_answer:
        commands[f"the answer {new_answer}"] = f"history add {new_answer}"
    if not commands:
        return
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        for what, command in commands.items():
            notice(f"To record {what}: wordlekit {command} --date {day_of(number)}")
        return
    reply = screen.read_line(f"Record {' and '.join(commands)} for {described(number)}? [y/N] ")
    if (reply or "").lower() not in ("y", "yes"):
        return
    if new_answer:
        store_puzzles({number: load_lexicon("nyt").allowed_guess(new_answer)})
        screen.say(f"Added {new_answer} to your history of answers.")
    if rows:
        screen.say(record(rows, game.known_answer, number, hard, limits))
