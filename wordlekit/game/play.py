"""One game, without input or output."""

from dataclasses import dataclass, field

from wordlekit.game.feedback import Clue, feedback
from wordlekit.game.position import Position, locate
from wordlekit.game.rules import Rules
from wordlekit.support.errors import IllegalGuessError, WordListError
from wordlekit.words.lexicon import Lexicon


@dataclass(frozen=True)
class GameRecord:
    """A game that a strategy played until it found the answer, past the cap if need be.

    `caveats` names what kept a search from being exact, such as a time limit.
    """

    answer: str
    clues: tuple[Clue, ...]
    won: bool
    """The answer came within the cap."""
    caveats: tuple[str, ...] = ()
    guesses: tuple[str, ...] = field(init=False)
    length: int = field(init=False)

    def __post_init__(self) -> None:
        # These are fields, not properties, so that a table of records has them as columns.
        object.__setattr__(self, "guesses", tuple(clue.guess for clue in self.clues))
        object.__setattr__(self, "length", len(self.clues))


class Game:
    """Hides an answer, checks each guess and colours it. The answer is any allowed guess."""

    def __init__(self, answer: str, lexicon: Lexicon, rules: Rules | None = None) -> None:
        self.answer = playable_answer(answer, lexicon)
        self.position = Position.start(lexicon, rules or Rules())

    @property
    def clues(self) -> tuple[Clue, ...]:
        return self.position.clues

    @property
    def won(self) -> bool:
        return self.position.won

    @property
    def over(self) -> bool:
        return self.won or self.position.turns_left == 0

    def guess(self, text: str) -> Clue:
        """Play a word. An illegal one raises `IllegalGuessError` and costs no turn."""
        if self.over:
            raise IllegalGuessError("The game is over. Start a new one.")
        word = self.position.legal_guess(text)
        clue = Clue(word, feedback(word, self.answer))
        self.position = advance(self.position, clue)
        return clue


def advance(position: Position, clue: Clue) -> Position:
    """The next position of a real game: once no answer fits, allowed guesses stand in."""
    later = position.after(clue)
    return later if later.candidates else locate(later.lexicon, later.rules, later.clues)


def playable_answer(text: str, lexicon: Lexicon) -> str:
    """The word that `text` spells, if a game could end with it."""
    try:
        return lexicon.allowed_guess(text)
    except IllegalGuessError as error:
        raise WordListError(
            f"{text!r} cannot be the answer, as it is not an allowed guess. "
            "Choose another word, or a word list that has it."
        ) from error
