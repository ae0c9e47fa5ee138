from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlekit.game.feedback import feedback, is_win, partition, pattern_number


def feedback_by_counting(guess, answer):
    """A second scorer: the nth misplaced copy is yellow if the answer has n copies to spare."""

    def colour(place):
        letter = guess[place]
        if letter == answer[place]:
            return "G"
        misses = [at for at in range(len(guess)) if guess[at] != answer[at]]
        nth = sum(guess[at] == letter for at in misses if at <= place)
        return "Y" if nth <= sum(answer[at] == letter for at in misses) else "B"

    return "".join(map(colour, range(len(guess))))


@st.composite
def pairs(draw, alphabets=("ab", "abc", "abcde")):
    """A guess and an answer, as lists of letters."""
    length = draw(st.integers(2, 12))
    letters = st.sampled_from(draw(st.sampled_from(alphabets)))
    words = st.lists(letters, min_size=length, max_size=length)
    return draw(words), draw(words)


def score(guess, answer):
    return feedback("".join(guess), "".join(answer))


@pytest.mark.parametrize(
    ("guess", "answer", "pattern"),
    [
        ("salet", "place", "BYYYB"),
        ("speed", "abide", "BBYBY"),  # Only the first of two copies is yellow.
        ("speed", "erase", "YBYYB"),
        ("allee", "apple", "GYBBG"),  # A later green takes the only e.
        ("sassy", "gloss", "YBBGB"),
        ("ab", "ba", "YY"),
        ("1+1=2", "2-1=1", "YBGGY"),
        ("año", "ano", "GBG"),
        ("σοφός", "ώσπου", "YYBBB"),
        ("οδος", "σοφα", "YBBY"),  # A final sigma is a sigma.
        ("שלום", "מלכה", "BGBY"),
        ("பாடம்", "படம்", "BGG"),
    ],
)
def test_known_colours(guess, answer, pattern):
    assert feedback(guess, answer) == pattern


@settings(max_examples=400)
@given(pairs(("ab", "abc", "abcde", "ñnß", ("ப", "பா", "ம்"))))
def test_agrees_with_a_second_scorer(pair):
    assert score(*pair) == feedback_by_counting(*pair)


@given(pairs())
def test_coloured_squares_are_the_letters_in_common(pair):
    guess, answer = pair
    coloured = [letter for letter, mark in zip(guess, score(*pair), strict=True) if mark != "B"]
    assert Counter(coloured) == Counter(guess) & Counter(answer)


@given(pairs())
def test_swapping_the_words_keeps_the_greens_and_the_number_of_yellows(pair):
    forth, back = score(*pair), score(*reversed(pair))
    assert forth.replace("Y", "B") == back.replace("Y", "B")
    assert forth.count("Y") == back.count("Y")


@given(pairs())
def test_only_the_answer_wins(pair):
    guess, answer = pair
    assert is_win(score(guess, answer)) == (guess == answer)
    assert is_win(score(answer, answer))


def test_words_of_different_lengths_are_refused():
    with pytest.raises(ValueError, match="shorter"):
        feedback("crane", "cran")


def test_patterns_count_in_base_three():
    assert list(map(pattern_number, ["BBB", "BBY", "BBG", "YBB", "GGG"])) == [0, 1, 2, 9, 26]


def test_partition_groups_candidates_in_pattern_order():
    parts = partition("cat", ["cat", "bat", "act", "dog", "hat"])
    assert list(parts.items()) == [
        ("BBB", ["dog"]),
        ("BGG", ["bat", "hat"]),
        ("YYG", ["act"]),
        ("GGG", ["cat"]),
    ]
