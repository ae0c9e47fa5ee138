"""`wordlekit solve`: advice as a conversation."""

import difflib
import math
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache

import click

from wordlekit.advice.assistant import Advice, advise
from wordlekit.advice.worksheet import Worksheet
from wordlekit.cli.advice import caveats, show_guesses, top_option, words_left
from wordlekit.cli.options import limit_options, rule_options
from wordlekit.cli.output import notice, notice_stand_ins
from wordlekit.cli.progress import TerminalWatcher
from wordlekit.cli.screen import Screen, high_contrast_option
from wordlekit.cli.strategy_option import seed_option, strategy_option
from wordlekit.cli.word_options import word_options
from wordlekit.game.clues.parsing import parse_pattern, parse_row
from wordlekit.game.clues.played import colours_in, parse_played
from wordlekit.game.feedback import Clue
from wordlekit.game.position import Position
from wordlekit.game.rules import Rules
from wordlekit.search.limits import Limits
from wordlekit.support.errors import ImpossibleCluesError, InvalidClueError, WordlekitError
from wordlekit.support.wording import counted, quoted
from wordlekit.words.letters import letters_of
from wordlekit.words.lexicon import Lexicon

_HOW_TO_BEGIN = "Type each guess and its colours: G green, Y yellow, B grey. 'help' says more."
_HELP = """\
  WORD COLOURS   add a row, such as CRANE BYYGG: G green, Y yellow, B grey
  COLOURS        add a row for the word in the prompt
  WORD           put that word in the prompt
  undo           take back the last row
  fix            accept the likeliest slip, once one is named
  fix N ROW      change row N and keep the others; its colours alone will do
  words          list the words left
  stats          show the commonest letters in the words left
  help           show this list
  quit           leave, as Ctrl-D does"""
_LEAVING = ("quit", "q", "exit")
_MOST_LETTERS = 65
_COMMONEST = 8


@click.command("solve", short_help="Get the best next guess, turn by turn.")
@click.argument("rows", nargs=-1, metavar="[ROW]...")
@top_option
@strategy_option
@seed_option
@high_contrast_option
@word_options
@rule_options
@limit_options
def command(
    rows: tuple[str, ...],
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
    alone for the suggested word. The other things to type are undo, fix, words, stats, help and
    quit. When no word fits, every row is kept and the likeliest mistyped square is named.

    \b
    Examples:
      wordlekit solve
      wordlekit solve crane:BYYBB --hard
    """

    @cache  # Going back a turn then takes no new search.
    def adviser(position: Position) -> Advice:
        with TerminalWatcher("Thinking") as watcher:
            return advise(position, top, strategy, seed, limits, watcher)

    sheet = Worksheet(lexicon, rules)
    for row in parse_played(rows, lexicon):
        sheet = sheet.added(row if isinstance(row, Clue) else parse_row(row, lexicon))
        if sheet.contradiction:
            raise ImpossibleCluesError(sheet.contradiction)
    _Conversation(sheet, adviser, Screen(lexicon, high_contrast)).run()


class _Conversation:
    def __init__(
        self, sheet: Worksheet, adviser: Callable[[Position], Advice], screen: Screen
    ) -> None:
        self._sheet = sheet
        self._adviser = adviser
        self._screen = screen
        self._lexicon = sheet.lexicon
        self._word: str | None = None
        """The word that colours alone belong to."""
        self._commands = {
            "undo": self._undo,
            "fix": self._accept_slip,
            "words": self._list_words,
            "stats": self._show_stats,
            "help": self._show_help,
            "?": self._show_help,
        }

    def run(self) -> None:
        self._screen.say(_HOW_TO_BEGIN, style="dim")
        self._go_to(self._sheet)
        while not self._sheet.over:
            line = self._screen.read_line(self._prompt())
            if line is None or line.lower() in _LEAVING:
                return
            try:
                self._respond(line)
            except WordlekitError as error:
                notice(str(error))

    def _prompt(self) -> str:
        turn = len(self._sheet.rows) + (not self._sheet.stuck)
        cap = f"/{self._sheet.rules.max_guesses}" if self._sheet.rules.max_guesses else ""
        again = " again" if self._sheet.stuck else ""
        return f"Row {turn}{cap}{again}" + (f" [{self._word}]: " if self._word else ": ")

    def _respond(self, line: str) -> None:
        first, *rest = line.split(maxsplit=2) or [""]
        if not line:
            notice(_HOW_TO_BEGIN)
        elif line.lower() in self._commands:
            self._commands[line.lower()]()
        elif first.lower() == "fix" and self._is_fix(line):
            self._change(rest[0], " ".join(rest[1:]))
        elif self._lexicon.spell(line) in self._lexicon.allowed and not self._colours(line):
            self._choose(self._lexicon.spell(line))
        else:
            self._enter(self._row(line, self._word))

    def _is_fix(self, line: str) -> bool:
        """In a game of three letters, `fix 012` is a row."""
        return self._lexicon.length != len("fix") or not self._colours(line[len("fix") :])

    def _colours(self, text: str) -> str | None:
        return colours_in(text, self._lexicon)

    def _row(self, text: str, word: str | None) -> Clue:
        """The row in `text`, where colours alone belong to `word`."""
        colours = self._colours(text)
        if not colours and (":" in text or len(text.split()) > 1):
            return parse_row(text, self._lexicon)
        if not colours and 2 * sum(mark in "BYG012" for mark in text.upper()) <= len(text):
            close = difflib.get_close_matches(text.lower()[:20], [*self._commands, "quit"], 1, 0.7)
            remedy = f"Did you mean {close[0]!r}?" if close else "Type a word and its colours."
            raise InvalidClueError(f"{quoted(text)} is not a row or a listed word. {remedy}")
        if word is None:
            raise InvalidClueError("No word is suggested. Type your word before its colours.")
        return Clue(word, parse_pattern(text, self._lexicon.length))

    def _choose(self, word: str) -> None:
        sheet = self._sheet
        (sheet.with_rows(sheet.rows[:-1]) if sheet.stuck else sheet).check(word)
        self._word = word
        self._screen.say(f"Now type the colours of {word}.")

    def _enter(self, row: Clue) -> None:
        sheet = self._sheet
        later = sheet.changed(len(sheet.rows) - 1, row) if sheet.stuck else sheet.added(row)
        if sheet.stuck:
            self._screen.say(f"Replaced {sheet.rows[-1]}.")
        if row.guess not in self._lexicon.allowed:
            notice(f"'{row.guess}' is not in the word list. If it is mistyped, undo takes it back.")
        self._go_to(later)

    def _undo(self) -> None:
        if not self._sheet.rows:
            raise InvalidClueError("There is no row to take back.")
        self._screen.say(f"Took back {self._sheet.rows[-1]}.")
        self._go_to(self._sheet.with_rows(self._sheet.rows[:-1]))

    def _accept_slip(self) -> None:
        if not self._sheet.slip:
            raise InvalidClueError("No slip is named. To change a row, type such as: fix 1 BYYGG")
        self._go_to(self._sheet.with_rows(self._sheet.slip.corrected))

    def _change(self, number: str, text: str) -> None:
        rows = self._sheet.rows
        if number not in map(str, range(1, len(rows) + 1)) or not text:
            raise InvalidClueError(
                f"The board has {counted(len(rows), 'row')}. "
                "Type a row's number and what it should be, such as: fix 1 BYYGG"
            )
        index = int(number) - 1
        self._go_to(self._sheet.changed(index, self._row(text, rows[index].guess)))

    def _go_to(self, sheet: Worksheet) -> None:
        self._sheet, self._word = sheet, None
        self._screen.say()
        if sheet.rows:
            self._show_board()
            self._screen.say()
        if sheet.won:
            turns = counted(len(sheet.rows), "guess")
            self._screen.say(f"Solved in {turns}: {sheet.rows[-1].guess}.")
        elif sheet.stuck:
            self._word = sheet.rows[-1].guess
            self._explain_dead_end()
        elif sheet.over:
            self._screen.say(f"Out of guesses. {words_left(sheet.position.candidates)}")
        else:
            self._show_position()
            self._show_advice()

    def _show_board(self) -> None:
        sheet = self._sheet
        stages = [sheet.with_rows(sheet.rows[:turn]) for turn in range(1, len(sheet.rows))]
        notes = [
            "" if stage.won else f"{counted(len(stage.position.candidates), 'word')} left"
            for stage in (*stages, sheet)
        ]
        self._screen.show_board(sheet.rows, notes)

    def _explain_dead_end(self) -> None:
        sheet, say = self._sheet, self._screen.say
        say(sheet.contradiction or "No word fits these rows.")
        if sheet.slip:
            say(f"The likeliest slip: {sheet.slip}.")
            say("Type fix to accept that, the last row again, fix N ROW, or undo.")
        else:
            say("No single square explains it. Type the last row again, fix N ROW, or undo.")

    def _show_position(self) -> None:
        sheet, say = self._sheet, self._screen.say
        words = sheet.position.candidates
        notice_stand_ins(sheet.position)
        if sheet.slip:
            say(f"If that is a slip, the likeliest: {sheet.slip}. Type fix to accept it.")
        say(words_left(words))
        letters = sorted({letter for word in words for letter in letters_of(word)})
        if sheet.rows and len(letters) <= _MOST_LETTERS:
            say(f"Letters still possible: {' '.join(letters)}")

    def _show_advice(self) -> None:
        try:
            advice = self._adviser(self._sheet.position)
        except WordlekitError as error:  # The player can still go on, with words of their own.
            notice(str(error))
            return
        self._word = advice.guesses[0].word
        self._screen.say()
        show_guesses(self._screen, advice)
        for caveat in caveats(advice):
            notice(caveat)
        self._screen.say(f"\nPlay {self._word}, then type its colours.", style="bold")

    def _list_words(self) -> None:
        self._screen.say(" ".join(self._sheet.position.candidates) or "No word fits these rows.")

    def _show_stats(self) -> None:
        words = [letters_of(word) for word in self._sheet.position.candidates]
        if not words:
            self._screen.say("No word fits these rows.")
            return
        bits = math.log2(len(words))
        self._screen.say(f"{counted(len(words), 'word')} left: {bits:.1f} bits still to learn.")
        groups = {"Anywhere": [letter for word in words for letter in set(word)]}
        for place, letters in enumerate(zip(*words, strict=True), 1):
            groups[f"Square {place}"] = list(letters)
        for name, group in groups.items():
            self._screen.say(f"{name + ':':<10} {_shares(group, len(words))}")

    def _show_help(self) -> None:
        self._screen.say(_HELP)


def _shares(letters: Iterable[str], words: int) -> str:
    """The commonest letters, each with its share of the words."""
    commonest = Counter(sorted(letters)).most_common(_COMMONEST)
    return "  ".join(f"{letter} {count / words:.0%}" for letter, count in commonest)
