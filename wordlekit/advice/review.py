"""Grades the guesses of a played game: what each choice cost, and what the colours added.

With V the expected guesses from a position under the best play, and Q those after the word that
was played, a row's skill is Q - V and its luck is 1 + V(next position) - Q. So the rows' sum
telescopes, and the first V plus that sum is the length of the game.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from wordlekit.advice.assistant import with_time_limit
from wordlekit.game.clues.played import played_word
from wordlekit.game.feedback import Clue, as_typed, feedback, is_win
from wordlekit.game.position import Position, locate
from wordlekit.game.rules import Rules
from wordlekit.search.analysis import Analysis
from wordlekit.search.limits import Limits
from wordlekit.search.results import RankedGuess
from wordlekit.support.errors import (
    IllegalGuessError,
    InvalidClueError,
    NoWordFitsError,
    UndecidedError,
)
from wordlekit.support.watcher import SILENT, Watcher
from wordlekit.words.lexicon import Lexicon

REVIEW_SECONDS = 20.0
"""How long each search may take, unless the limits say otherwise."""


@dataclass(frozen=True)
class Grade:
    """One row. `skill` and `luck` are guesses added to the game, so less is better."""

    clue: Clue
    remaining: int
    """The words that could be the answer before this guess."""
    remaining_after: int
    best: str
    skill: Fraction
    luck: Fraction
    sure_word: str | None
    """The best guess that was sure to win in time, if one was found."""
    guaranteed: bool
    """The played word was sure to win in time too. If not, it is graded as if with no cap."""
    proven: bool
    stand_ins: bool


@dataclass(frozen=True)
class Review:
    """`optimum + skill + luck == length`, exactly."""

    rows: tuple[Grade, ...]
    answer: str | None
    optimum: Fraction
    """The expected length of a game under the best play."""
    still_needed: Fraction
    """The guesses that a lost or unfinished game would be expected to take yet."""
    proven: bool
    """No search was cut short."""

    @property
    def won(self) -> bool:
        return is_win(self.rows[-1].clue.pattern)

    @property
    def skill(self) -> Fraction:
        return sum((row.skill for row in self.rows), Fraction())

    @property
    def luck(self) -> Fraction:
        return sum((row.luck for row in self.rows), Fraction())

    @property
    def length(self) -> Fraction:
        return len(self.rows) + self.still_needed


@dataclass(frozen=True)
class _Prospect:
    """The expected guesses after playing `word`. `sure` says that they keep within the cap."""

    word: str
    expected: Fraction
    sure: bool
    proven: bool


def review_game(
    guesses: Sequence[str | Clue],
    answer: str | None,
    lexicon: Lexicon,
    rules: Rules,
    limits: Limits | None = None,
    watcher: Watcher = SILENT,
) -> Review:
    """Grade words, or rows with their colours. Without `answer`, the last word is taken for it."""
    clues, answer = _coloured(guesses, answer, lexicon)
    positions = _positions(clues, answer, lexicon, rules)
    limits = with_time_limit(limits, REVIEW_SECONDS)

    choices = [
        _Judge(position, limits, watcher).weigh(clue.guess)
        for clue, position in zip(clues, positions, strict=False)
    ]
    won = is_win(clues[-1].pattern)
    ending = None if won else _Judge(positions[-1], limits, watcher).best()
    still_needed = ending.expected if ending else Fraction()

    outlooks = [*(best.expected for best, _, _ in choices), still_needed]
    counts = [*(len(position.candidates) for position in positions), 1]
    rows = tuple(
        Grade(
            clues[turn],
            remaining=counts[turn],
            remaining_after=counts[turn + 1],
            best=best.word,
            skill=played.expected - best.expected,
            luck=1 + outlooks[turn + 1] - played.expected,
            sure_word=sure_word,
            guaranteed=played.sure,
            proven=best.proven and played.proven,
            stand_ins=positions[turn].stand_ins,
        )
        for turn, (best, played, sure_word) in enumerate(choices)
    )
    proven = all(row.proven for row in rows) and (ending is None or ending.proven)
    return Review(rows, answer, outlooks[0], still_needed, proven)


def _coloured(
    guesses: Sequence[str | Clue], answer: str | None, lexicon: Lexicon
) -> tuple[list[Clue], str | None]:
    """The rows, and the answer if it is known."""
    if not guesses:
        raise InvalidClueError("There is nothing to review. Give the words that were played.")
    last = guesses[-1]
    if answer is None and (isinstance(last, str) or is_win(last.pattern)):
        answer = last if isinstance(last, str) else last.guess
    answer = None if answer is None else played_word(answer, lexicon)
    clues = []
    for guess in guesses:
        word = played_word(guess if isinstance(guess, str) else guess.guess, lexicon)
        if answer is not None:
            clues.append(Clue(word, feedback(word, answer)))
        elif isinstance(guess, Clue):
            clues.append(Clue(word, guess.pattern))
        else:
            raise InvalidClueError(f"'{word}' has no colours. Add them, or give --answer.")
        if isinstance(guess, Clue) and guess.pattern != clues[-1].pattern:
            raise InvalidClueError(
                f"{guess} does not fit the answer '{answer}', which gives {clues[-1]}. "
                "Check the row and the answer."
            )
    return clues, answer


def _positions(
    clues: Sequence[Clue], answer: str | None, lexicon: Lexicon, rules: Rules
) -> list[Position]:
    """The position before each row, and after the last one unless it wins."""
    if rules.max_guesses is not None and len(clues) > rules.max_guesses:
        raise IllegalGuessError(
            f"The game has {len(clues)} guesses, and the cap is {rules.max_guesses}. "
            "Raise it with --max-guesses."
        )
    positions = [Position.start(lexicon, rules)]
    for turn, clue in enumerate(clues, 1):
        if reason := positions[-1].objection(clue.guess):
            raise IllegalGuessError(
                f"Guess {turn}, '{clue.guess}', breaks the rules: {reason}. "
                "Check it, and the options."
            )
        if is_win(clue.pattern):
            if turn == len(clues):
                break
            raise IllegalGuessError(
                f"Guess {turn}, '{clue.guess}', won the game. Leave out the guesses after it."
            )
        position = locate(lexicon, rules, clues[:turn])
        positions.append(position if position.candidates else _only(answer, position))
    return positions


def _only(answer: str | None, position: Position) -> Position:
    """The position in which an answer outside every list is all that is left."""
    if answer is None:
        rows = as_typed(position.clues)
        raise NoWordFitsError(f"No listed word fits {rows}. Check the rows, or give --answer.")
    guesses = tuple(sorted([*position.lexicon.guesses, answer]))
    lexicon = replace(position.lexicon, guesses=guesses)
    return replace(position, lexicon=lexicon, candidates=(answer,), stand_ins=True)


class _Judge:
    """Finds expectations within the cap where a win is sure, and else with the cap lifted."""

    def __init__(self, position: Position, limits: Limits, watcher: Watcher) -> None:
        self._position = position
        self._limits = limits
        self._capped = Analysis(position, limits, watcher)
        self._uncapped = Analysis(position.without_cap(), limits, watcher)

    def weigh(self, guess: str) -> tuple[_Prospect, _Prospect, str | None]:
        """The best choice, the played one, and the best word that was sure to win."""
        best = self.best()
        played = best if guess == best.word else self._played(guess)
        sure_word = best.word if best.sure else guess if played.sure else None
        if best.sure and not played.sure and played.expected < best.expected:
            # A gamble can be quicker than any sure win, so it is held against the best gamble.
            best = self._best_uncapped(best.proven)
        if played.expected < best.expected:  # An unlisted word, or a search that was cut short.
            best = replace(played, proven=best.proven and played.proven)
        return best, played, sure_word

    def best(self) -> _Prospect:
        if self._position.turns_left == 0:
            return self._best_uncapped(proven=True)
        ranking = self._capped.best_guesses(1)
        if ranking.guesses:
            return self._prospect(ranking.guesses[0], sure=True, proven=ranking.proven)
        return self._best_uncapped(ranking.proven)

    def _best_uncapped(self, proven: bool) -> _Prospect:
        ranking = self._uncapped.best_guesses(1)
        if not ranking.guesses:
            raise self._undecided()
        return self._prospect(ranking.guesses[0], sure=False, proven=proven and ranking.proven)

    def _played(self, guess: str) -> _Prospect:
        capped = self._capped.evaluate(guess)
        if capped.total is not None:
            return self._prospect(capped, sure=True, proven=capped.exact)
        uncapped = self._uncapped.evaluate(guess)
        return self._prospect(uncapped, sure=False, proven=capped.exact and uncapped.exact)

    def _prospect(self, guess: RankedGuess, sure: bool, proven: bool) -> _Prospect:
        if guess.total is None:
            raise self._undecided()
        return _Prospect(
            guess.word, Fraction(guess.total, len(self._position.candidates)), sure, proven
        )

    def _undecided(self) -> UndecidedError:
        return UndecidedError(
            f"The search of turn {self._position.turns_used + 1} found nothing in "
            f"{self._limits.seconds:g} s. Allow it longer with --time-limit."
        )
