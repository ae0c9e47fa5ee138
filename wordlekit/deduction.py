"""What the colours of share grids give away: the words that were played, and the answer."""

from collections.abc import Iterable, Sequence

from wordlekit.feedback import GREY, Clue, Pattern, feedback, pattern_number
from wordlekit.letters import letters_of
from wordlekit.rules import Mode, broken_rule
from wordlekit.share import Grid

_MATRIX_CELLS = 1 << 22


def words_behind(grid: Grid, answer: str, guesses: Iterable[str]) -> list[list[str]]:
    """For each row, the words that give its colours against `answer`, sorted.

    In a hard-mode grid, a word counts only as part of a whole game that keeps the rule.
    """
    by_pattern: dict[Pattern, list[str]] = {pattern: [] for pattern in grid.patterns}
    for guess in sorted({*guesses, answer}):
        if (pattern := feedback(guess, answer)) in by_pattern:
            by_pattern[pattern].append(guess)
    rows = [by_pattern[pattern] for pattern in grid.patterns]
    return _HardGames(grid.patterns, rows).words() if grid.hard and all(rows) else rows


def answers_behind(
    grids: Sequence[Grid], answers: Sequence[str], guesses: Sequence[str]
) -> list[str]:
    """The answers against which `guesses` can make every row of every grid."""
    import numpy as np

    from wordlekit.search.patterns import pattern_matrix

    numbers = {pattern: pattern_number(pattern) for grid in grids for pattern in grid.patterns}
    hard_games = {grid.patterns for grid in grids if grid.hard}
    words = np.array(guesses, dtype=object)
    fitting = []
    step = max(_MATRIX_CELLS // len(guesses), 1)
    for start in range(0, len(answers), step):
        batch = answers[start : start + step]
        for answer, colours in zip(batch, pattern_matrix(batch, guesses), strict=True):
            if all((colours == number).any() for number in numbers.values()) and all(
                _HardGames(game, [words[colours == numbers[row]].tolist() for row in game]).exist()
                for game in hard_games
            ):
                fitting.append(answer)
    return fitting


class _HardGames:
    """The ways to take one word from each row so that each uses the hints before it.

    Checking a word against the row above is enough: a legal guess shows all earlier hints again.
    """

    def __init__(self, patterns: Sequence[Pattern], rows: Sequence[Sequence[str]]) -> None:
        self._patterns = patterns
        self._rows = rows
        self._finishes: dict[tuple[int, tuple[str, ...]], bool] = {}

    def exist(self) -> bool:
        return any(self._can_finish(0, word) for word in self._rows[0])

    def words(self) -> list[list[str]]:
        kept: list[list[str]] = []
        above: list[Clue] = []
        for turn, row in enumerate(self._rows):
            reached = (
                word for word in row if turn == 0 or any(_obeys(word, clue) for clue in above)
            )
            kept.append([word for word in reached if self._can_finish(turn, word)])
            one_per_hint = {self._hints(turn, word): word for word in kept[-1]}
            above = [Clue(word, self._patterns[turn]) for word in one_per_hint.values()]
        return kept

    def _can_finish(self, turn: int, word: str) -> bool:
        if turn + 1 == len(self._rows):
            return True
        key = turn, self._hints(turn, word)
        if key not in self._finishes:
            clue = Clue(word, self._patterns[turn])
            self._finishes[key] = any(
                _obeys(later, clue) and self._can_finish(turn + 1, later)
                for later in self._rows[turn + 1]
            )
        return self._finishes[key]

    def _hints(self, turn: int, word: str) -> tuple[str, ...]:
        squares = zip(letters_of(word), self._patterns[turn], strict=True)
        return tuple(letter for letter, mark in squares if mark != GREY)


def _obeys(word: str, clue: Clue) -> bool:
    return broken_rule(Mode.HARD, word, [clue]) is None
