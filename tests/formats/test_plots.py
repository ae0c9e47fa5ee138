"""Plots are read back from SVG, whose text stays text."""

from xml.etree import ElementTree

import pytest

from tests.helpers.sample_trees import VERSION_2, chain_of, tree_of
from wordlekit.formats import read_tree
from wordlekit.formats.plots import plot_comparison, plot_ranking, plot_tree
from wordlekit.game.rules import Objective
from wordlekit.support.errors import OutputError

RANKING = [
    {"opener": "salet", "mean": 3.4, "worst": 5, "win_chance": 0.5, "exact": True, "proven": False},
    {
        "opener": "$a^^$",
        "mean": 3.5,
        "worst": 6,
        "win_chance": 0.4,
        "exact": False,
        "proven": False,
    },
]


@pytest.fixture
def texts(tmp_path):
    def of_plot(plot, subject, *options):
        plot(subject, tmp_path / "plot.svg", *options)
        root = ElementTree.parse(tmp_path / "plot.svg")
        return [element.text for element in root.iterfind(".//{*}text")]

    return of_plot


def test_a_tree_has_a_bar_for_each_length_and_for_its_losses(texts):
    assert {"68.00%", "20.00%", "12.00%", "lost", "chance, %"} <= set(
        texts(plot_tree, read_tree(VERSION_2))
    )
    long = texts(plot_tree, chain_of(20))
    assert ("10+" in long, "55.00%" in long, "lost" in long) == (True, True, False)


def test_a_ranking_names_its_measure_and_its_doubts(texts):
    shown = texts(plot_ranking, RANKING, Objective.WINS)
    assert {"$a^^$", "Not proven.", "games won, %; a hollow dot is the best found"} <= set(shown)
    assert "salet (5 at worst)" in texts(plot_ranking, RANKING, Objective.WORST)
    assert "place, from salet to $a^^$" in texts(plot_ranking, RANKING * 30)
    with pytest.raises(OutputError, match="No opener"):
        texts(plot_ranking, [])


def test_a_comparison_lists_the_best_strategy_first(texts):
    records = [
        {"strategy": "_mine", "mean": 3, "games": 4, "distribution": {"2": 1, "3": 2}},
        {"strategy": "optimal", "mean": 2, "games": 4, "distribution": {"2": 4}, "caveats": ["x"]},
    ]
    shown = texts(plot_comparison, records)
    assert shown.index("search (not proven): 2.0000") < shown.index("_mine: 3.0000")
    assert "lost" in shown


def test_a_pdf_is_the_same_each_time_and_missing_letters_get_a_notice(tmp_path):
    notices = []
    for name in "a.pdf", "b.pdf":
        plot_tree(tree_of("கடல் மடல்"), tmp_path / name, notices.append)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    assert "lacks some letters" in notices[0]
