"""Runs a user's strategy so that whatever it does wrong becomes a short `StrategyError`."""

import contextlib
import sys
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path

from wordlekit.game.feedback import as_typed
from wordlekit.game.position import Position
from wordlekit.search import RankedGuess
from wordlekit.strategies.protocol import RankingStrategy, Strategy
from wordlekit.support.errors import IllegalGuessError, StrategyError

MOST_REPEATS = 100
"""There are only so many words, so a limit on repeats ends every game."""

_LONGEST_QUOTE = 200
_ROWS_QUOTED = 6


class Guarded(RankingStrategy):
    """A user's strategy, whose every reply is checked."""

    def __init__(self, name: str, build: Callable[[], Strategy]) -> None:
        self._subject = f"The strategy {name}"
        with foreign_code(self._subject):
            self._strategy = build()
            self.deterministic = bool(getattr(self._strategy, "deterministic", False))
        if not callable(getattr(self._strategy, "choose", None)):
            raise StrategyError(f"{self._subject} needs a method choose(self, position).")

    def choose(self, position: Position) -> str:
        with foreign_code(self._subject):
            reply = self._strategy.choose(position)
        return self._legal(reply, position)

    def rank(self, position: Position, top: int) -> list[RankedGuess]:
        if not (rank := getattr(self._strategy, "rank", None)):
            return [RankedGuess(self.choose(position))]
        with foreign_code(self._subject):
            replies = list(rank(position, top))[:top]
        if not replies or not all(isinstance(it, tuple) and len(it) > 1 for it in replies):
            raise StrategyError(
                f"{self._subject} must return pairs of a word and a reason from rank, "
                f"not {_shortened(repr(replies))}."
            )
        return [
            RankedGuess(self._legal(word, position), str(reason)) for word, reason, *_ in replies
        ]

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
    rows = as_typed(position.clues[:_ROWS_QUOTED])
    return f"after {rows}" + (" and more" if len(position.clues) > _ROWS_QUOTED else "")


@contextlib.contextmanager
def foreign_code(subject: str) -> Iterator[None]:
    """Report the block's faults as `subject`'s, and keep what it prints out of the results."""
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        detail = _shortened(str(error)).rstrip(".")
        raise StrategyError(
            f"{subject} raised {type(error).__name__}{_source_line(error)}"
            + (f": {detail}." if detail else ".")
        ) from error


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
