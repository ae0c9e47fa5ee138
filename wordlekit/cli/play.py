"""`wordlekit play`: the game."""

from dataclasses import dataclass

import click

from wordlekit.advice.assistant import ADVICE_SECONDS
from wordlekit.cli.options import limit_options, rule_options
from wordlekit.cli.progress import TerminalWatcher
from wordlekit.cli.screen import Screen, high_contrast_option
from wordlekit.cli.strategy_option import strategy_option
from wordlekit.cli.word_options import word_options
from wordlekit.game.daily import puzzle_answer, puzzle_number, random_answer, real_puzzle
from wordlekit.game.play import Game
from wordlekit.game.rules import Mode, Rules
from wordlekit.game.share_text import share_text
from wordlekit.search import Limits, RankedGuess
from wordlekit.strategies import RankingStrategy, load_strategy, strategy_name
from wordlekit.strategies.playing import opening_words
from wordlekit.support.errors import IllegalGuessError, StrategyError, TooLargeError
from wordlekit.support.wording import counted, some_of
from wordlekit.words.history.puzzles import FIRST_DAY, History
from wordlekit.words.history.store import load_history
from wordlekit.words.lexicon import Lexicon

_CHOICES_SHOWN = 5
_WORDS_SHOWN = 120
_WORDS_SHOWN_UNASKED = 24
_MOST_EMPTY_ROWS = 9
_HOW_TO_PLAY = "Type a word. Enter alone lets the computer guess; ? lists words; q quits."


@click.command("play")
@click.option("--answer", metavar="WORD", help="The word to find; any allowed guess will do.")
@click.option(
    "--number",
    type=click.IntRange(min=0),
    metavar="N",
    help="Play puzzle N. On --list current, it is the real one.",
)
@click.option("--today", is_flag=True, help="Play today's puzzle, by the local date.")
@click.option(
    "--days-ago", type=click.IntRange(min=0), metavar="N", help="Play the puzzle of N days ago."
)
@click.option(
    "--seed", type=int, metavar="N", help="Make the random answer and random guesses repeatable."
)
@click.option("--auto", is_flag=True, help="Let the computer play the whole game.")
@click.option(
    "--debug", is_flag=True, help="Show the computer's best guesses and its reasons for them."
)
@strategy_option
@click.option(
    "--opener", metavar="WORD", help="The computer's first guess; WORD,WORD fixes up to five."
)
@high_contrast_option
@word_options
@rule_options
@limit_options
def command(
    answer: str | None,
    number: int | None,
    today: bool,
    days_ago: int | None,
    seed: int | None,
    auto: bool,
    debug: bool,
    strategy: str,
    opener: str | None,
    high_contrast: bool,
    lexicon: Lexicon,
    rules: Rules,
    limits: Limits,
) -> None:
    """Play a game, or watch the computer play one.

    Each guess gets its colours and the number of words left, and the game ends with a grid to
    share. A word that is not in the list, or that breaks the rules of --hard or --ultra, is
    refused with the reason and costs no turn.

    \b
    At the prompt:
      WORD          play it
      empty line    let the computer make this guess
      ?             list the words left
      help          recall these keys
      q, quit       leave, as Ctrl-D does

    Without colour (in a pipe, or with NO_COLOR) the reply is a template such as __ApE: a capital
    is green, a small letter is yellow and _ is grey. Where the letters have no capitals, it is
    the colours, such as BBGYG.

    The answer is random, by its weight, unless you choose it. Puzzle 0 is 2021-06-19. With --list
    current a number or a day is the newspaper's own puzzle, weighed by earlier days alone. On any
    other list the numbers wrap round: a built-in list has a fixed shuffle of its own, and an
    --answers file keeps its order. The computer searches for up to 5 seconds a guess
    (--time-limit), and says when that was too short for a proof.

    \b
    Examples:
      wordlekit play --today --hard
      wordlekit play --list current --number 1889
      wordlekit play --answer place --auto --debug
      wordlekit play --number 995 --auto --strategy entropy --opener salet
    """
    if (answer is not None) + (number is not None) + today + (days_ago is not None) > 1:
        raise click.UsageError("Give only one of --answer, --number, --today and --days-ago.")
    if today or days_ago is not None:
        number = _number_of_day(days_ago or 0)
    if number is not None and lexicon.history:
        answer, lexicon = real_puzzle(lexicon, number, _whole_history(lexicon.history))
    elif number is not None:
        answer = puzzle_answer(lexicon, number)
    elif answer is None:
        answer = random_answer(lexicon, seed)
    game = Game(answer, lexicon, rules)
    limits = limits.with_default_seconds(ADVICE_SECONDS)
    watcher = TerminalWatcher("Thinking")
    computer = _Computer(
        strategy_name(strategy),
        load_strategy(strategy, None if seed is None else f"{seed}:{game.answer}", limits, watcher),
        opening_words(game.position, opener or ()),
        watcher,
    )
    _Sitting(game, number, computer, high_contrast, auto, debug).run()


def _whole_history(used: History) -> History:
    """The history without the cut of --before, which may have removed the puzzle to be played."""
    given = click.get_current_context().params
    return used if given["before"] is None else load_history(given["history"], given["encoding"])


def _number_of_day(days_ago: int) -> int:
    latest = puzzle_number()
    if days_ago > latest:
        raise click.BadParameter(
            f"Puzzle 0 was on {FIRST_DAY}, so go back at most {latest} days.",
            param_hint="--days-ago",
        )
    return latest - days_ago


@dataclass(frozen=True)
class _Computer:
    name: str
    strategy: RankingStrategy
    opening: tuple[str, ...]
    watcher: TerminalWatcher

    def choices(self, game: Game, top: int) -> list[RankedGuess]:
        if fixed := game.position.fixed_guess(self.opening, game.clues):
            return [RankedGuess(fixed, "fixed by --opener")]
        with self.watcher:
            return self.strategy.rank(game.position, top)


class _Sitting:
    """One game at the keyboard, from the heading to the share grid."""

    def __init__(
        self,
        game: Game,
        number: int | None,
        computer: _Computer,
        high_contrast: bool,
        auto: bool,
        debug: bool,
    ) -> None:
        self._game = game
        self._number = number
        self._computer = computer
        self._screen = Screen(game.position.lexicon, high_contrast)
        self._high_contrast = high_contrast
        self._auto = auto
        self._debug = debug
        self._rules = game.position.rules
        self._notes: list[str] = []

    def run(self) -> None:
        self._screen.say(self._heading())
        if not self._auto:
            self._screen.say(_HOW_TO_PLAY, style="dim")
        self._screen.say()
        while not self._game.over:
            line = "" if self._auto else self._screen.read_line(self._prompt())
            if line is None or self._is_command(line, "quit", "exit", "q"):
                self._leave()
                return
            self._respond(line)
        self._finish()

    def _respond(self, line: str) -> None:
        if self._is_command(line, "?", "words"):
            self._list_words(_WORDS_SHOWN)
        elif self._is_command(line, "help"):
            self._screen.say(_HOW_TO_PLAY)
        else:
            try:
                self._game.guess(line or self._computer_guess())
            except (IllegalGuessError, StrategyError, TooLargeError) as error:
                if self._auto:
                    raise
                self._screen.warn(str(error))  # The player can still go on.
            else:
                self._show_turn()

    def _is_command(self, line: str, *names: str) -> bool:
        """In a game of four letters `quit` may be a guess, and then it is one."""
        return line.lower() in names and line.lower() not in self._game.position.lexicon.allowed

    def _computer_guess(self) -> str:
        count = len(self._game.position.candidates)
        top = _CHOICES_SHOWN if self._debug and count > 1 else 1
        choices = self._computer.choices(self._game, top)
        chosen = choices[0]
        if self._debug:
            left = counted(count, "word")
            chooser = "The search" if chosen.caveat else f"The strategy {self._computer.name}"
            self._screen.say(f"{chooser}, with {left} left:", style="dim")
            for choice in choices:
                self._screen.say(f"  {choice.word}  {choice.reason}".rstrip(), style="dim")
        if not self._auto:
            self._screen.say(f"The computer plays {chosen.word}.")
        if chosen.caveat:
            self._screen.warn(f"About {chosen.word}: {chosen.caveat}.")
        return chosen.word

    def _show_turn(self) -> None:
        game, screen = self._game, self._screen
        position = game.position
        left = f"{counted(len(position.candidates), 'word')} left"
        left += ", none on the answer list" if position.stand_ins else ""
        self._notes.append("" if game.won else left)
        if screen.colour and not self._auto:
            empty = 0 if game.over else min(position.turns_left or 0, _MOST_EMPTY_ROWS)
            screen.say()
            screen.show_board(game.clues, self._notes, empty)
            screen.say()
        else:
            screen.show_board(game.clues[-1:], self._notes[-1:])
        if game.over:
            return
        if self._debug:
            self._list_words(_WORDS_SHOWN_UNASKED)
        if not self._auto:
            screen.show_keyboard(game.clues)
        if self._debug or not self._auto:
            screen.say()

    def _list_words(self, most: int) -> None:
        position = self._game.position
        words = list(position.weights) if position.weighted else position.candidates
        self._screen.say(some_of(words, most))

    def _heading(self) -> str:
        cap, mode = self._rules.max_guesses, self._rules.mode
        return (
            ("" if self._number is None else f"Puzzle {self._number}. ")
            + f"Find the {self._game.position.lexicon.length}-letter word"
            + (f" in {counted(cap, 'guess')}" if cap else "")
            + ("." if mode is Mode.NORMAL else f", in {mode} mode.")
        )

    def _prompt(self) -> str:
        cap = self._rules.max_guesses
        return f"Guess {len(self._game.clues) + 1}{f'/{cap}' if cap else ''}: "

    def _leave(self) -> None:
        # A numbered puzzle may be taken up again, so its answer stays hidden.
        answer = f" The answer was {self._game.answer}." if self._number is None else ""
        self._screen.say(f"You left the game.{answer}")

    def _finish(self) -> None:
        game, screen = self._game, self._screen
        if self._auto or not screen.colour:
            screen.say()
        if game.won:
            screen.say(f"Solved in {counted(len(game.clues), 'guess')}: {game.answer}.")
        else:
            screen.say(f"Out of guesses. The answer was {game.answer}.")
        ascii_only = not screen.terminal.can_show("🟩∞")
        grid = share_text(
            game, self._number, high_contrast=self._high_contrast, ascii_only=ascii_only
        )
        screen.say(f"\n{grid}")
