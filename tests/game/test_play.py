"""One game's rules, and the numbered puzzles."""

import time
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from wordlekit.game.daily import puzzle_answer, puzzle_number
from wordlekit.game.play import Game
from wordlekit.game.rules import Mode, Rules
from wordlekit.support.errors import IllegalGuessError, WordListError
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.loading import load_lexicon

ORIGINAL = load_lexicon()


def test_guesses_are_coloured_until_the_win():
    game = Game("place", ORIGINAL)
    assert game.guess(" TRAIN ").pattern == "BBGBB"
    assert len(game.position.candidates) == 96
    assert not game.over
    assert game.guess("place").pattern == "GGGGG"
    assert game.won
    assert game.over


def test_the_cap_ends_the_game():
    game = Game("place", ORIGINAL, Rules(max_guesses=2))
    game.guess("train")
    game.guess("shape")
    assert game.over
    assert not game.won
    with pytest.raises(IllegalGuessError, match="over"):
        game.guess("place")


def test_without_a_cap_the_game_goes_on():
    game = Game("place", ORIGINAL, Rules(max_guesses=None))
    for _ in range(20):
        game.guess("train")
    assert not game.over


@pytest.mark.parametrize("text", ["xxxxx", "plac", "places", "", "pl ce"])
def test_an_unlisted_word_costs_no_turn(text):
    game = Game("place", ORIGINAL)
    with pytest.raises(IllegalGuessError):
        game.guess(text)
    assert game.clues == ()


@pytest.mark.parametrize(
    ("mode", "answer", "first", "second", "broken"),
    [
        (Mode.HARD, "theme", "geese", "crane", "letter 3 must be 'e'"),
        (Mode.HARD, "eagle", "sense", "crane", "'e' 2 times"),
        (Mode.HARD, "eagle", "sense", "elite", None),
        (Mode.HARD, "eagle", "sense", "elder", "letter 5 must be 'e'"),
        (Mode.HARD, "admit", "crane", "moist", "must contain 'a'"),
        (Mode.HARD, "admit", "crane", "chain", None),
        (Mode.HARD, "admit", "crane", "crane", None),
        (Mode.ULTRA, "admit", "crane", "chain", "does not fit crane:BBYBB"),
        (Mode.NORMAL, "admit", "crane", "moist", None),
    ],
)
def test_the_mode_decides_what_may_follow(mode, answer, first, second, broken):
    game = Game(answer, ORIGINAL, Rules(mode))
    game.guess(first)
    if broken:
        with pytest.raises(IllegalGuessError, match=broken):
            game.guess(second)
    else:
        game.guess(second)
    assert len(game.clues) == (1 if broken else 2)


def test_allowed_guesses_stand_in_once_no_answer_fits():
    game = Game("kiddo", ORIGINAL)
    for word in "crane", "limbo", "kiosk":
        game.guess(word)
    assert game.position.stand_ins
    assert "kiddo" in game.position.candidates
    assert game.position.turns_left == 3


def test_an_answer_that_could_never_be_guessed_is_refused():
    with pytest.raises(WordListError, match="cannot be the answer"):
        Game("xxxxx", ORIGINAL)


def test_puzzles_count_the_days_from_the_first():
    days = date(2021, 6, 19), date(2024, 3, 10), date(2024, 3, 11)
    assert [puzzle_number(day) for day in days] == [0, 995, 996]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="The time zone cannot be changed here")
@pytest.mark.parametrize(
    "zone", ["UTC", "America/New_York", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Asia/Kathmandu"]
)
@pytest.mark.parametrize(
    ("moment", "number"),
    [("2024-03-10 00:00", 995), ("2024-03-10 23:59", 995), ("2024-03-11 00:00", 996)],
)
def test_the_day_turns_at_local_midnight(zone, moment, number):
    """New York's 10 March 2024 had only 23 hours."""
    now = datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo(zone)).timestamp()
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TZ", zone)
            patch.setattr(time, "time", lambda: now)
            time.tzset()
            assert puzzle_number() == number
    finally:
        time.tzset()


def test_a_built_in_list_keeps_its_shuffle_from_release_to_release():
    assert [puzzle_answer(ORIGINAL, number) for number in (0, 1, 995)] == [
        "debut",
        "rowdy",
        "union",
    ]


def test_each_answer_comes_once_before_the_numbers_wrap():
    lexicon = Lexicon.of(ORIGINAL.answers[:40])
    order = [puzzle_answer(lexicon, number) for number in range(80)]
    assert order[:40] == order[40:]
    assert order[:40] != sorted(order[:40]) == list(lexicon.answers)


def test_a_users_answers_keep_their_order(word_file):
    lexicon = load_lexicon(answers=word_file("slate abide moist"))
    assert [puzzle_answer(lexicon, n) for n in range(4)] == ["slate", "abide", "moist", "slate"]
