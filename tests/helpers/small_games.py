"""Games on a few letters, so that repeats are common and every string can be tried."""

from functools import cache
from itertools import product
from typing import NamedTuple

from hypothesis import strategies as st

from wordlekit.game.feedback import Clue, feedback
from wordlekit.words.lexicon import Lexicon

CASED = [("a", "b", "c", "d"), ("ñ", "n", "ß", "s"), ("ш", "и", "й", "і"), ("q̃", "q", "e")]
ALPHABETS = [
    *CASED,
    ("σ", "ο", "ς"),  # The last is the first's final form.
    ("מ", "ל", "ם"),
    ("ப", "பா", "ம்", "ம"),  # Some letters begin with others.
    ("^", "]", "\\", "-"),
    (".", "*", "[", "1"),
    ("'", "$", "(", "|"),
]


class Game(NamedTuple):
    lexicon: Lexicon
    answer: str
    clues: list[Clue]


@cache
def every_string(alphabet, length):
    return Lexicon.of(map("".join, product(alphabet, repeat=length)))


def replayed(words, clues):
    """The words that would have given these colours."""
    return [word for word in words if all(feedback(c.guess, word) == c.pattern for c in clues)]


@st.composite
def games(draw, alphabets=ALPHABETS):
    lexicon = every_string(draw(st.sampled_from(alphabets)), draw(st.integers(2, 4)))
    words = st.sampled_from(lexicon.answers)
    answer = draw(words)
    guesses = draw(st.lists(words, min_size=1, max_size=3))
    return Game(lexicon, answer, [Clue(guess, feedback(guess, answer)) for guess in guesses])
