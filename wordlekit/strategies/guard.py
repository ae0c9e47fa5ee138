"""Runs a user's strategy so that whatever it does wrong becomes a short `StrategyError`."""

import contextlib
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path

from wordlekit.errors import IllegalGuessError, StrategyError
from wordlekit.position import Position
from wordlekit.strategies.protocol import Choice, Strategy, best_choices, is_deterministic

PATIENCE_SECONDS = 60.0
"""How long one call may take, unless the time limit is longer."""

MOST_REPEATS = 100
"""There are only so many words, so a limit on repeats ends every game."""

_LONGEST_TIMER = 1e8
_LONGEST_QUOTE = 200
_ROWS_QUOTED = 6


class _OutOfPatience(BaseException):
    """Not an `Exception`, so that the strategy's own handlers let it pass."""


class Guarded:
    """A user's strategy, whose every reply is checked."""

    def __init__(self, name: str, build: Callable[[], Strategy], seconds: float | None) -> None:
        self._subject = f"The strategy {name}"
        self._seconds = seconds
        with foreign_code(self._subject, seconds):
            self._strategy = build()
            self.deterministic = is_deterministic(self._strategy)
        if not callable(getattr(self._strategy, "choose", None)):
            raise StrategyError(f"{self._subject} needs a method choose(self, position).")

    def choose(self, position: Position) -> str:
        with foreign_code(self._subject, self._seconds):
            reply = self._strategy.choose(position)
        return self._legal(reply, position)

    def rank(self, position: Position, top: int) -> list[Choice]:
        with foreign_code(self._subject, self._seconds):
            replies = best_choices(self._strategy, position, top)[:top]
        if not replies or not all(isinstance(it, tuple) and len(it) > 1 for it in replies):
            raise StrategyError(
                f"{self._subject} must return pairs of a word and a reason from rank, "
                f"not {_shortened(repr(replies))}."
            )
        return [Choice(self._legal(word, position), str(reason)) for word, reason, *_ in replies]

    def _legal(self, reply: object, position: Position) -> str:
        if not isinstance(reply, str):
            raise StrategyError(
                f"{self._subject} returned {_shortened(repr(reply))} {_moment(position)}. "
                "It must return a word of position.legal_guesses."
            )
        try:
            word = position.legal_guess(reply)
        except IllegalGuessError as error:
            raise StrategyError(
                f"{self._subject} made an illegal guess {_moment(position)}: "
                f"{_shortened(str(error).partition('. ')[0])}. "
                "It must return a word of position.legal_guesses."
            ) from error
        played = {clue.guess for clue in position.clues}
        if word in played and len(position.clues) - len(played) >= MOST_REPEATS:
            raise StrategyError(
                f"{self._subject} never finishes: it has repeated {MOST_REPEATS} guesses in one "
                f"game, and now plays '{word}' again. Have it play one of position.candidates."
            )
        return word


def _moment(position: Position) -> str:
    """Such as `after salet:BBBGY`."""
    if not position.clues:
        return "at the start"
    rows = " ".join(map(str, position.clues[:_ROWS_QUOTED]))
    return f"after {rows}" + (" and more" if len(position.clues) > _ROWS_QUOTED else "")


@contextlib.contextmanager
def foreign_code(subject: str, seconds: float | None = None) -> Iterator[None]:
    """Report the block's faults as `subject`'s, and keep what it prints out of the results."""
    patience = min(max(PATIENCE_SECONDS, seconds or 0), _LONGEST_TIMER)
    try:
        with contextlib.redirect_stdout(sys.stderr), _alarm(patience):
            yield
    except _OutOfPatience:
        raise StrategyError(
            f"{subject} gave no reply in {patience:g} seconds. "
            "Look for an endless loop, or allow it longer with --time-limit."
        ) from None
    except (Exception, SystemExit) as error:
        detail = _shortened(str(error)).rstrip(".")
        raise StrategyError(
            f"{subject} raised {type(error).__name__}{_source_line(error)}"
            + (f": {detail}." if detail else ".")
        ) from error


@contextlib.contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Interrupt the block after `seconds`, where the process has a timer to spare."""
    if (
        sys.platform == "win32"
        or threading.current_thread() is not threading.main_thread()
        or signal.getitimer(signal.ITIMER_REAL)[0]
    ):
        yield
        return

    def ring(*_: object) -> None:
        raise _OutOfPatience

    earlier = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier or signal.SIG_DFL)


def _source_line(error: BaseException) -> str:
    """The last line that ran in the file where the user's code began."""
    package = Path(__file__).parent.parent
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename != contextlib.__file__ and package not in Path(frame.filename).parents
    ]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    return f" at {Path(own[-1].filename).name}, line {own[-1].lineno}" if own else ""


def _shortened(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_QUOTE else line[:_LONGEST_QUOTE] + "..."
