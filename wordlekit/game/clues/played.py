"""Words that a player has played elsewhere. They need not be in any list."""

from collections.abc import Sequence

from wordlekit.game.clues.parsing import (
    fills_the_squares,
    first_non_letter,
    parse_pattern,
    parse_row,
)
from wordlekit.game.feedback import Clue, Pattern
from wordlekit.support.errors import IllegalGuessError, InvalidClueError
from wordlekit.support.wording import quoted
from wordlekit.words.lexicon import Lexicon


def played_word(text: str, lexicon: Lexicon) -> str:
    """The word that `text` spells, which has only to fill the squares."""
    word = lexicon.spell(text)
    if not fills_the_squares(word, lexicon) or first_non_letter(word, lexicon):
        raise IllegalGuessError(
            f"{quoted(text)} is not a word of {lexicon.length} letters. "
            "Check it, or choose other words with `answers`."
        )
    return word


def parse_played(arguments: Sequence[str], lexicon: Lexicon) -> list[str | Clue]:
    """Words and rows in any mix. A word followed by colours is one row."""
    texts = " ".join(arguments)
    played: list[str | Clue] = []
    for text in (texts if lexicon.has_signs else texts.replace(",", " ")).split():
        is_listed = lexicon.spell(text) in lexicon.allowed
        colours = None if is_listed else colours_in(text, lexicon)
        if colours and played and isinstance(played[-1], str):
            played[-1] = Clue(played[-1], colours)
        elif colours or (":" in text and not fills_the_squares(text, lexicon)):
            played.append(parse_row(text, lexicon))
        else:
            played.append(played_word(text, lexicon))
    return played


def colours_in(text: str, lexicon: Lexicon) -> Pattern | None:
    """The pattern, if `text` is one and nothing else."""
    try:
        return parse_pattern(text, lexicon.length)
    except InvalidClueError:
        return None
