from collections import Counter

import pytest
from hypothesis import given

from tests.helpers.small_games import games, replayed
from wordlekit.game.feedback import Clue
from wordlekit.game.rules import Mode, broken_rule
from wordlekit.words.letters import letters_of

SPEED = Clue("speed", "BBGYB")
TRAIN = Clue("train", "BYBBB")


def legal(mode, game):
    return [word for word in game.lexicon.guesses if not broken_rule(mode, word, game.clues)]


@pytest.mark.parametrize(
    ("guess", "clues", "reason"),
    [
        ("there", [SPEED], None),
        ("sheep", [SPEED], None),  # Grey letters, and a yellow in the same place.
        ("speed", [SPEED], None),
        ("eerie", [SPEED], "letter 3 must be 'e'"),
        ("wreck", [SPEED], "it must contain 'e' 2 times"),
        ("moist", [TRAIN], "it must contain 'r'"),
        ("theme", [TRAIN, SPEED], "it must contain 'r'"),  # Earlier rows still count.
        ("σοφα", [Clue("οδος", "BBBY")], None),
        ("படம்", [Clue("பாடம்", "GBB")], "letter 1 must be 'பா'"),
    ],
)
def test_hard_mode(guess, clues, reason):
    assert broken_rule(Mode.HARD, guess, clues) == reason


@pytest.mark.parametrize(
    ("guess", "reason"),
    [
        ("there", None),
        ("these", "it does not fit speed:BBGYB"),
        ("wheel", "it does not fit speed:BBGYB"),
        ("eerie", "letter 3 must be 'e'"),
    ],
)
def test_ultra_mode(guess, reason):
    assert broken_rule(Mode.ULTRA, guess, [SPEED]) == reason


def test_normal_mode_allows_anything():
    assert broken_rule(Mode.NORMAL, "moist", [SPEED, TRAIN]) is None


@given(games())
def test_hard_mode_asks_for_the_greens_and_the_revealed_counts_and_no_more(game):
    def uses(word, clue):
        played, hinted = letters_of(word), letters_of(clue.guess)
        greens = [at for at, mark in enumerate(clue.pattern) if mark == "G"]
        revealed = Counter(hinted) & Counter(letters_of(game.answer))
        return all(played[at] == hinted[at] for at in greens) and revealed <= Counter(played)

    expected = [w for w in game.lexicon.guesses if all(uses(w, clue) for clue in game.clues)]
    assert legal(Mode.HARD, game) == expected


@given(games())
def test_ultra_mode_allows_the_words_that_could_be_the_answer(game):
    assert legal(Mode.ULTRA, game) == replayed(game.lexicon.guesses, game.clues)
