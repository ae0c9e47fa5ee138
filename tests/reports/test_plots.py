"""Plots are read back from SVG, whose text stays text."""

from xml.etree import ElementTree

import pytest

from tests.helpers.sample_results import ODD, comparison, ranking
from tests.helpers.sample_trees import VERSION_2, chain_of, tree_of
from wordlekit import (
    WordlekitError,
    WordlekitWarning,
    compare_strategies,
    load_lexicon,
    load_tree,
    save_plot,
)
from wordlekit.search import RankedGuess

GUESSES = [
    RankedGuess("salet", mean=3.4, worst=5, win_chance=0.5, exact=True),
    RankedGuess("$a^^$", mean=3.5, worst=6, win_chance=0.4),
]


@pytest.fixture
def texts(tmp_path):
    def of_plot(result):
        save_plot(result, str(tmp_path / "plot.svg"))
        root = ElementTree.parse(tmp_path / "plot.svg")
        return [element.text for element in root.iterfind(".//{*}text")]

    return of_plot


def test_a_tree_has_a_bar_for_each_length_and_for_its_losses(texts):
    assert {"68.00%", "20.00%", "12.00%", "lost", "chance, %"} <= set(texts(load_tree(VERSION_2)))
    long = texts(chain_of(20))
    assert ("10+" in long, "55.00%" in long, "lost" in long) == (True, True, False)


def test_a_ranking_names_its_measure_and_its_doubts(texts):
    shown = texts(ranking(GUESSES, "wins"))
    assert {"$a^^$", "Not proven.", "games won, %; a hollow dot is the best found"} <= set(shown)
    assert "salet (5 at worst)" in texts(ranking(GUESSES, "worst"))
    assert "place, from salet to $a^^$" in texts(ranking(GUESSES * 30))


def test_a_comparison_lists_the_best_strategy_first(texts):
    shown = texts(comparison([2, 3, 3, 10]))
    assert shown.index("search*: 2.0000") < shown.index(f"{ODD}: 4.5000")
    assert {"4 games each. * Not proven.", "10+"} <= set(shown)


@pytest.mark.parametrize(
    ("result", "name", "cause"),
    [
        (ranking([]), "plot.svg", "no figure to plot"),
        ("salet.json", "plot.svg", "A str has no plot"),
        (comparison(), "plot.gif", "no kind of plot"),
    ],
    ids=["empty", "no result", "extension"],
)
def test_what_cannot_be_plotted_is_refused(result, name, cause, tmp_path):
    with pytest.raises(WordlekitError, match=cause):
        save_plot(result, tmp_path / name)
    assert not (tmp_path / name).exists()


def test_a_pdf_is_the_same_each_time_and_missing_letters_get_a_warning(tmp_path):
    for name in "a.pdf", "b.pdf":
        with pytest.warns(WordlekitWarning, match="lacks some letters"):
            save_plot(tree_of("கடல் மடல்"), tmp_path / name)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


def test_a_control_character_in_a_name_leaves_the_svg_readable(texts):
    def first(position):
        return position.candidates[0]

    first.__name__ = "\x1b[31m"
    result = compare_strategies(first, lexicon=load_lexicon(answers=["batch", "hatch"]))
    assert "\\u001b[31m: 1.5000" in texts(result)
