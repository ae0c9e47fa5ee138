"""The views are parsed as XML, so a word that became markup would break them."""

from xml.etree import ElementTree

import pytest

from tests.helpers.sample_trees import ODD_WORDS, VERSION_2, tree_of
from wordlekit.formats import notebook, read_tree
from wordlekit.game.feedback import Clue
from wordlekit.words.letters import Spelling

WORD = "<b>&'"


def rows_of(view):
    rows = ElementTree.fromstring(view).iterfind(".//tr")
    return [["".join(cell.itertext()) for cell in row] for row in rows]


def colours_of(view):
    return [tile.get("title") for tile in ElementTree.fromstring(view).iterfind(".//span[@title]")]


def test_a_tree_shows_its_losses_and_its_heaviest_branch_first():
    view = notebook.tree_html(read_tree(VERSION_2))
    assert rows_of(view)[3:6] == [
        ["lost", "12.00%", ""],
        ["after", "play", "words"],
        ["SALET", "BATCH", "4"],
    ]
    assert colours_of(view)[:5] == ["grey", "green", "grey", "grey", "yellow"]


@pytest.mark.parametrize("words", ODD_WORDS.values(), ids=ODD_WORDS)
def test_any_words_stay_text(words):
    tree = tree_of(words)
    text = "".join(ElementTree.fromstring(notebook.tree_html(tree)).itertext())
    assert tree.opener.casefold() in text.casefold()


def test_a_ranking_has_the_figures_that_are_known_and_marks_doubt():
    records = [
        {"opener": "chat,llan", "total": 1200, "mean": None, "exact": True, "proven": False},
        {"opener": "a,bc", "total": None, "mean": None, "exact": False, "proven": False},
    ]
    view = notebook.ranking_html(records, Spelling(letters="ch,ll"))
    assert rows_of(view)[1:] == [["1", "CHAT LLAN", "1,200", ""], ["2", "A,BC", "-", "best found"]]
    assert ">CH</span>" in view
    assert "not proven" in view


def test_advice_shows_the_rows_and_says_when_words_stand_in():
    guess = {"word": WORD, "can_win": True, "win_chance": 0.5}
    advice = {"guesses": [guess], "words": [WORD], "stand_ins": True}
    view = notebook.advice_html(advice | {"optimal": True, "guaranteed": False}, [Clue("ab", "GY")])
    assert rows_of(view)[1] == [WORD.upper(), "50.00%", "can win"]
    assert colours_of(view) == ["green", "yellow"]
    assert "1 allowed word left" in view
    assert "No play is sure" in view


def test_a_review_marks_what_is_not_proven():
    row = {"guess": "ab", "colours": "GG", "best": WORD, "optimal": False, "skill": 0.25}
    totals = {"optimum": 1.5, "skill": 0.25, "luck": -0.75, "length": 1, "won": True}
    view = notebook.review_html({"rows": [row], "optimal": False, **totals})
    assert rows_of(view)[1] == ["AB", f"{WORD}?", "+0.25"]
    assert "Best found 1.50, skill +0.25, luck -0.75 = 1 guess." in view


def test_a_comparison_calls_no_unproven_search_optimal():
    records = [
        {"strategy": WORD, "opener": None, "mean": 3, "caveats": []},
        {"strategy": "optimal", "opener": "ab", "mean": 2, "caveats": ["it ran out of time"]},
    ]
    view = notebook.comparison_html(records)
    assert rows_of(view)[1:] == [["search*", "AB", "2.0000"], [WORD, "varies", "3.0000"]]
    assert "it ran out of time" in view
