from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers.common import position_after
from tests.helpers.small_games import games
from wordlekit.game.feedback import Clue
from wordlekit.game.position import Position, locate
from wordlekit.game.rules import Mode, Rules
from wordlekit.support.errors import IllegalGuessError
from wordlekit.words.lexicon import Lexicon

LEXICON = Lexicon.of(["crane", "peace", "place", "shape"], ["apace", "guano", "plage", "spare"])


@given(games(), st.sampled_from(Mode), st.booleans())
def test_playing_the_rows_and_locating_them_agree(game, mode, candidates_only):
    rules = Rules(mode, 6, candidates_only)
    played = reduce(Position.after, game.clues, Position.start(game.lexicon, rules))
    located = locate(game.lexicon, rules, game.clues)
    assert played.candidates == located.candidates
    assert played.legal_guesses == located.legal_guesses
    assert played.turns_left == located.turns_left == 6 - len(game.clues)
    assert set(played.candidates) <= set(played.legal_guesses)


def test_no_clues_is_the_start():
    assert position_after(LEXICON, "") == Position.start(LEXICON, Rules())


def test_rows_and_templates_use_up_turns_and_absent_letters_do_not():
    assert position_after(LEXICON, "__A__ shape:BBGYG", "xyz").turns_left == 4
    assert position_after(LEXICON, "__A__ shape:BBGYG", max_guesses=1).turns_left == 0
    assert position_after(LEXICON, "__A__", max_guesses=None).turns_left is None


def test_allowed_guesses_stand_in_only_when_no_answer_fits():
    assert (
        position_after(LEXICON, "P____").candidates,
        position_after(LEXICON, "P____").stand_ins,
    ) == (("peace", "place"), False)
    assert (
        position_after(LEXICON, "G____").candidates,
        position_after(LEXICON, "G____").stand_ins,
    ) == (("guano",), True)
    assert (
        position_after(LEXICON, "Z____").candidates,
        position_after(LEXICON, "Z____").stand_ins,
    ) == ((), False)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({}, "apace crane guano peace place plage shape spare"),
        ({"mode": Mode.HARD}, "apace peace place plage shape spare"),
        ({"mode": Mode.ULTRA}, "apace peace place plage"),
        ({"candidates_only": True}, "peace place"),
    ],
)
def test_legal_guesses_after_a_template(rules, words):
    assert position_after(LEXICON, "__ApE", "s", **rules).legal_guesses == tuple(words.split())


def test_a_later_row_adds_to_what_a_template_demands():
    position = position_after(LEXICON, "__ApE", mode=Mode.HARD).after(Clue("crane", "YBGBG"))
    assert position.legal_guesses == ("apace", "peace", "place")


def test_a_typed_guess_is_normalised_and_checked():
    position = position_after(LEXICON, "shape:BBGYG", mode=Mode.HARD)
    assert position.legal_guess(" PLACE ") == "place"
    with pytest.raises(IllegalGuessError, match="in hard mode it must contain 'p'"):
        position.legal_guess("crane")
    with pytest.raises(IllegalGuessError, match="not in the word list"):
        position.legal_guess("plate")
    with pytest.raises(IllegalGuessError, match="only answers that are still possible"):
        position_after(LEXICON, "shape:BBGYG", candidates_only=True).legal_guess("plage")
