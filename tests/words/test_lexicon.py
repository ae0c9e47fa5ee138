import hashlib

import pytest

from wordlekit.support.errors import IllegalGuessError, WordListError
from wordlekit.support.files import data_path
from wordlekit.words.letters import Spelling
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.loading import BUILT_IN, load_lexicon


def sizes(lexicon):
    return len(lexicon.answers), len(lexicon.guesses)


@pytest.mark.parametrize(
    ("name", "expected"),
    [(None, (2315, 12972)), ("nyt", (2309, 14855)), ("all", (14855, 14855))],
)
def test_sizes_of_the_built_in_lists(name, expected):
    assert sizes(load_lexicon(name)) == expected


@pytest.mark.parametrize("name", sorted({name for pair in BUILT_IN.values() for name in pair}))
def test_stored_lists_are_sorted_so_that_they_spoil_no_puzzle(name):
    words = data_path(name).read_text("ascii").split()
    assert words == sorted(set(words))


@pytest.mark.parametrize(("name", "prefix"), [("original", "orig"), ("nyt", "nyt20220830")])
def test_built_in_lists_equal_the_reference(reference, name, prefix):
    lexicon = load_lexicon(name)
    for words, side in (lexicon.answers, "hidden"), (lexicon.guesses, "all"):
        assert set(words) == set((reference / f"wordlist_{prefix}_{side}").read_text().split())


def test_answers_alone_are_both_sides_and_keep_their_order(word_file):
    lexicon = load_lexicon(answers=word_file("zzzzz plant"))
    assert lexicon.answers == lexicon.guesses == ("plant", "zzzzz")
    assert (lexicon.listed_answers, lexicon.name) == (("zzzzz", "plant"), "custom")


def test_a_file_replaces_one_side_and_answers_are_always_allowed(word_file):
    mine = word_file("zzzzz plant")
    assert sizes(load_lexicon("nyt", answers=mine)) == (2, 14856)
    assert sizes(load_lexicon(guesses=mine)) == (2315, 2316)
    assert sizes(load_lexicon(answers=mine, guesses=word_file("house", "more.txt"))) == (2, 3)


def test_excluded_answers_stay_allowed(word_file):
    lexicon = load_lexicon(exclude=word_file("PLANT house zzzzz"))
    assert sizes(lexicon) == (2313, 12972)
    assert "plant" in lexicon.allowed - set(lexicon.answers)
    assert "skipped 1 entry not among the answers: 'zzzzz'" in lexicon.notices[-1]


def test_an_empty_file_excludes_nothing(word_file):
    assert sizes(load_lexicon(exclude=word_file(""))) == (2315, 12972)


def test_no_repeats_drops_words_from_both_sides():
    lexicon = load_lexicon(no_repeats=True)
    assert len(lexicon.answers) == 1566
    with pytest.raises(IllegalGuessError, match="`no_repeats`"):
        lexicon.allowed_guess("speed")


def test_guesses_take_the_length_of_the_answers(word_file):
    dictionary = word_file("cat dog plant house abbey", "dictionary.txt")
    assert load_lexicon(answers=word_file("hat"), guesses=dictionary).guesses == (
        "cat",
        "dog",
        "hat",
    )


def test_an_answer_and_a_guess_that_differ_in_a_final_form_are_one_word(word_file):
    lexicon = load_lexicon(answers=word_file("שלומ"), guesses=word_file("מלכה שלום", "more.txt"))
    assert (lexicon.answers, lexicon.guesses) == (("שלום",), ("מלכה", "שלום"))


def test_folded_words_merge_and_typed_words_fold_too(word_file):
    lexicon = load_lexicon(answers=word_file("côté cote"), spelling=Spelling(fold_accents=True))
    assert lexicon.answers == ("cote",)
    assert lexicon.allowed_guess("CÔTE") == "cote"


def test_unusable_choices(word_file):
    short, empty = word_file("see too"), word_file("", "empty.txt")
    for choices, message in [
        ({"name": "times"}, "Choose original, nyt, all"),
        ({"length": 6}, "built-in lists have words of 5 letters, not 6"),
        ({"answers": short, "length": 13}, "from 2 to 12"),
        (
            {"answers": short, "name": "nyt"},
            "built-in lists have words of 5 letters.* leave out `name`",
        ),
        ({"answers": short, "exclude": short}, "excludes every answer"),
        ({"answers": short, "no_repeats": True}, "Every answer repeats a letter"),
        ({"answers": empty}, "empty.txt holds no words"),
        ({"answers": "-", "guesses": "-"}, "only once"),
    ]:
        with pytest.raises(WordListError, match=message):
            load_lexicon(**choices)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("palnt", "'palnt' is not in the word list. Did you mean 'plant'"),
        ("housr", "Did you mean .*'house'"),
        ("hous", "it has 4 letters, not 5. Did you mean .*'house'"),
        ("qqqqq", "Try another word"),
    ],
)
def test_a_mistyped_word_gets_a_suggestion(typed, message):
    with pytest.raises(IllegalGuessError, match=message):
        load_lexicon().allowed_guess(typed)


def test_the_digest_covers_both_sides():
    lexicon = Lexicon.of(["ño", "ab"], ["cd"])
    text = "ab\nño\n\nab\ncd\nño\n"
    assert lexicon.digest == "sha256:" + hashlib.sha256(text.encode()).hexdigest()
