"""Words that a player has played elsewhere. They need not be in any list."""

from wordlekit.errors import IllegalGuessError
from wordlekit.letters import is_letters, is_visible, letters_of
from wordlekit.position import Position
from wordlekit.rules import broken_rule
from wordlekit.wordfile.selection import quoted
from wordlekit.words import Lexicon


def played_word(text: str, lexicon: Lexicon) -> str:
    """The word that `text` spells, which has only to fill the squares."""
    word = lexicon.spell(text)
    letters = letters_of(word)
    fills_a_square = is_visible if lexicon.has_signs else is_letters
    if len(letters) != lexicon.length or not all(map(fills_a_square, letters)):
        raise IllegalGuessError(
            f"{quoted(text)} is not a word of {lexicon.length} letters. "
            "Check it, or choose other words with --answers."
        )
    return word


def check_rules(position: Position, word: str) -> None:
    """Raise `IllegalGuessError` if the mode forbids `word` now."""
    mode = position.rules.mode
    if word in position.lexicon.allowed:
        position.legal_guess(word)
    elif reason := broken_rule(mode, word, position.clues):
        raise IllegalGuessError(
            f"'{word}' cannot be played: in {mode} mode {reason}. Choose another word."
        )
