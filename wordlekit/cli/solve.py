"""`wordlekit solve`: advice as a conversation."""

import click

from wordlekit.advice.assistant import Adviser
from wordlekit.advice.worksheet import Worksheet
from wordlekit.cli.conversation import Conversation
from wordlekit.cli.options import limit_options, rule_options
from wordlekit.cli.progress import TerminalWatcher
from wordlekit.cli.screen import Screen, high_contrast_option
from wordlekit.cli.strategy_option import seed_option, strategy_option
from wordlekit.cli.suggest import top_option
from wordlekit.cli.word_options import word_options
from wordlekit.cli.worksheet_view import WorksheetView
from wordlekit.game.clues.parsing import parse_row
from wordlekit.game.clues.played import parse_played
from wordlekit.game.feedback import Clue
from wordlekit.game.position import Position
from wordlekit.game.rules import Rules
from wordlekit.search import Limits
from wordlekit.strategies.playing import opening_words
from wordlekit.support.errors import ImpossibleCluesError
from wordlekit.words.lexicon import Lexicon


@click.command("solve", short_help="Get the best next guess, turn by turn.")
@click.argument("rows", nargs=-1, metavar="[ROW]...")
@click.option(
    "--opener",
    metavar="WORD",
    help="Your first guess, or up to five as in salet,crony.  [default: the best one]",
)
@top_option
@strategy_option
@seed_option
@high_contrast_option
@word_options
@rule_options
@limit_options
def command(
    rows: tuple[str, ...],
    opener: str | None,
    top: int | None,
    strategy: str,
    seed: int,
    high_contrast: bool,
    lexicon: Lexicon,
    rules: Rules,
    limits: Limits,
) -> None:
    """Get the best next guess, turn by turn, for a game that you play elsewhere.

    Type each guess with its colours, as in CRANE BYYGG (G green, Y yellow, B grey), or the colours
    alone for the suggested word. A word alone shows how good it would be. The other things to type
    are undo, fix, words, stats, review, new, help and quit. When no word fits, every row is kept
    and the likeliest mistyped square is named.

    \b
    Examples:
      wordlekit solve --list current
      wordlekit solve --opener crane
      wordlekit solve crane:BYYBB --hard
    """
    opening = opening_words(Position.start(lexicon, rules), opener or ())
    sheet = Worksheet(lexicon, rules, opening=opening)
    for row in parse_played(rows, lexicon):
        sheet = sheet.added(row if isinstance(row, Clue) else parse_row(row, lexicon))
        if sheet.contradiction:
            raise ImpossibleCluesError(sheet.contradiction)
    screen, watcher = Screen(lexicon, high_contrast), TerminalWatcher("Thinking")
    view = WorksheetView(screen, Adviser(strategy, seed, limits, watcher), top, limits, watcher)
    Conversation(sheet, screen, view).run()
