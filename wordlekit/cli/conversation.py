"""Reads what a player types to `solve`, and changes the rows accordingly."""

import difflib
import sys
from collections.abc import Callable

from wordlekit.advice.worksheet import Worksheet
from wordlekit.cli.history import offer_to_record
from wordlekit.cli.output import is_terminal, mention_current
from wordlekit.cli.screen import Screen
from wordlekit.cli.worksheet_view import WorksheetView
from wordlekit.game.clues.parsing import parse_pattern, parse_row
from wordlekit.game.clues.played import colours_in
from wordlekit.game.feedback import Clue
from wordlekit.support.errors import InvalidClueError, WordlekitError
from wordlekit.support.wording import counted, quoted

_HOW_TO_BEGIN = "Type each guess and its colours: G green, Y yellow, B grey. 'help' says more."
_HELP = """\
  WORD COLOURS   add a row, such as CRANE BYYGG: G green, Y yellow, B grey
  COLOURS        add a row for the word in the prompt
  WORD           show that word's figures, and put it in the prompt
  undo           take back the last row
  fix            accept the likeliest slip, once one is named
  fix N ROW      change row N and keep the others; its colours alone will do
  words          list the words left
  stats          show the likeliest letters in the words left
  review         grade the guesses so far for skill and luck
  new            start another game
  help           show this list
  quit           leave, as Ctrl-D does"""
_LEAVING = ("quit", "q", "exit")


class Conversation:
    def __init__(self, sheet: Worksheet, screen: Screen, view: WorksheetView) -> None:
        self._sheet = sheet
        self._screen = screen
        self._view = view
        self._lexicon = sheet.lexicon
        self._word: str | None = None
        """The word that colours alone belong to."""
        self._commands: dict[str, Callable[[], None]] = {
            "undo": self._undo,
            "fix": self._accept_slip,
            "words": lambda: view.show_words(self._sheet.position),
            "stats": lambda: view.show_stats(self._sheet.position),
            "review": self._review,
            "new": lambda: self._go_to(self._sheet.with_rows([])),
            "help": lambda: screen.say(_HELP),
            "?": lambda: screen.say(_HELP),
        }

    def run(self) -> None:
        self._screen.say(_HOW_TO_BEGIN, style="dim")
        mention_current(self._lexicon)
        self._go_to(self._sheet)
        while (line := self._screen.read_line(self._prompt())) is not None:
            if self._is_leaving(line):
                # Few players bother to type the green row of the only word left.
                if not self._sheet.over:
                    self._offer_to_record()
                return
            try:
                self._respond(line)
            except WordlekitError as error:
                self._screen.warn(str(error))

    def _is_leaving(self, line: str) -> bool:
        """After a game, Enter leaves too, and so does any line of a pipe that is no command."""
        if line.lower() in _LEAVING:
            return True
        if not self._sheet.over or line.lower() in self._commands:
            return False
        return not (line and is_terminal(sys.stdin))

    def _prompt(self) -> str:
        if self._sheet.over:
            return "Review, new or quit? [quit] "
        turn = len(self._sheet.rows) + (not self._sheet.stuck)
        cap = f"/{self._sheet.rules.max_guesses}" if self._sheet.rules.max_guesses else ""
        again = " again" if self._sheet.stuck else ""
        return f"Row {turn}{cap}{again}" + (f" [{self._word}]: " if self._word else ": ")

    def _respond(self, line: str) -> None:
        first, *rest = line.split(maxsplit=2) or [""]
        if not line:
            self._screen.warn(_HOW_TO_BEGIN)
        elif line.lower() in self._commands:
            self._commands[line.lower()]()
        elif first.lower() == "fix" and self._is_fix(line):
            self._change(rest[0], " ".join(rest[1:]))
        elif self._sheet.over:
            self._screen.warn("The game is over. Type review, new, undo or quit.")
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
        if word and text.startswith(":"):
            return parse_row(word + text, self._lexicon)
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
        if not sheet.stuck:
            self._view.show_figures(sheet.position, word)
        self._screen.say(f"Now type the colours of {word}.")

    def _enter(self, row: Clue) -> None:
        sheet = self._sheet
        later = sheet.changed(len(sheet.rows) - 1, row) if sheet.stuck else sheet.added(row)
        if sheet.stuck:
            self._screen.say(f"Replaced {sheet.rows[-1]}.")
        if row.guess not in self._lexicon.allowed:
            self._screen.warn(
                f"'{row.guess}' is not in the word list. If it is mistyped, undo takes it back."
            )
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

    def _review(self) -> None:
        if not self._sheet.rows:
            raise InvalidClueError("There is no row to review yet.")
        if self._sheet.stuck:
            raise InvalidClueError("No word fits these rows. Mend them before a review.")
        self._view.show_review(self._sheet)

    def _go_to(self, sheet: Worksheet) -> None:
        self._sheet = sheet
        self._word = self._view.show(sheet)
        if sheet.over:
            self._offer_to_record()

    def _offer_to_record(self) -> None:
        if answer := self._sheet.answer:
            offer_to_record(answer, self._lexicon, self._screen)
