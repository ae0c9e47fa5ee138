"""The rows of a game that is played elsewhere, as the player reports them: slips and all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from wordlekit.advice.slips import Slip, likeliest_slip
from wordlekit.game.feedback import Clue, is_win
from wordlekit.game.position import Position, locate
from wordlekit.game.rules import Rules
from wordlekit.support.errors import IllegalGuessError, ImpossibleCluesError, InvalidClueError
from wordlekit.words.lexicon import Lexicon


@dataclass(frozen=True)
class Worksheet:
    """Rows that no word fits are kept too, since the slip may be in any of them."""

    lexicon: Lexicon
    rules: Rules
    rows: tuple[Clue, ...] = ()
    opening: tuple[str, ...] = ()
    """The words with which the player likes to begin."""

    @property
    def position(self) -> Position:
        return self._located[0]

    @property
    def contradiction(self) -> str | None:
        """Why no string of letters could give these rows, if none could."""
        return self._located[1]

    @property
    def won(self) -> bool:
        return bool(self.rows) and is_win(self.rows[-1].pattern) and not self.contradiction

    @property
    def stuck(self) -> bool:
        return not self.position.candidates and not self.won

    @property
    def over(self) -> bool:
        return self.won or (self.position.turns_left == 0 and not self.stuck)

    @property
    def answer(self) -> str | None:
        """The word that won, or else the only one that the rows leave."""
        if self.won:
            return self.rows[-1].guess
        words = self.position.candidates
        return words[0] if self.rows and len(words) == 1 else None

    @property
    def opening_word(self) -> str | None:
        """The opening's next word, as long as the rows have followed it."""
        return self.position.fixed_guess(self.opening, self.rows)

    @cached_property
    def slip(self) -> Slip | None:
        """The likeliest wrong square, if no answer fits."""
        if self.won or not (self.stuck or self.position.stand_ins):
            return None
        return likeliest_slip(self.rows, self.lexicon, self.rules)

    def with_rows(self, rows: Sequence[Clue]) -> "Worksheet":
        return replace(self, rows=tuple(rows))

    def check(self, word: str) -> None:
        """Raise `IllegalGuessError` if `word` may not be the next row's."""
        if self.over:
            raise IllegalGuessError(
                f"The game is over after row {len(self.rows)}. Leave out the rows after it"
                + ("." if self.won else ", or raise `max_guesses`.")
            )
        self.position.check_rules(word)

    def added(self, row: Clue) -> "Worksheet":
        self.check(row.guess)
        return self.with_rows([*self.rows, row])

    def changed(self, index: int, row: Clue) -> "Worksheet":
        """With another row at `index`, and the later ones kept."""
        earlier, later = self.rows[:index], self.rows[index + 1 :]
        if row.guess != self.rows[index].guess:
            self.with_rows(earlier).check(row.guess)
        if later and is_win(row.pattern):
            raise InvalidClueError(f"Row {index + 1} cannot win, as rows follow. Undo them first.")
        return self.with_rows([*earlier, row, *later])

    @cached_property
    def _located(self) -> tuple[Position, str | None]:
        try:
            return locate(self.lexicon, self.rules, self.rows), None
        except ImpossibleCluesError as error:
            return Position(self.lexicon, self.rules, (), self.rows, len(self.rows)), str(error)
