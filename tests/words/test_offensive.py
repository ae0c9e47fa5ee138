"""Offensive words stay allowed, but are not forecast, preferred or played as familiar helpers."""

import json
import re

import pytest

from tests.helpers.common import ROOT
from wordlekit.formats.stored import open_tree
from wordlekit.game.position import Position
from wordlekit.game.rules import Rules
from wordlekit.support.errors import IllegalGuessError
from wordlekit.words.commonness import offensive_words
from wordlekit.words.loading import load_lexicon, shipped_current

OFFENSIVE = offensive_words()


def test_the_current_list_allows_them_and_gives_them_no_chance():
    assert {"bitch", "gypsy", "whore"} <= OFFENSIVE <= shipped_current().allowed
    assert OFFENSIVE.isdisjoint(shipped_current().answers)


def test_one_that_the_newspaper_has_played_may_come_again():
    played = load_lexicon("current", history={2000: "bimbo"})
    assert OFFENSIVE.intersection(played.answers) == {"bimbo"}


def test_the_fixed_lists_keep_their_answers():
    assert "gypsy" in load_lexicon("original").answers
    assert OFFENSIVE.issubset(load_lexicon("all").answers)


@pytest.mark.parametrize("name", ["original", "nyt", "all", "current"])
def test_familiar_guesses_hold_them_only_as_listed_answers(name):
    lexicon = load_lexicon(name, familiar=True)
    assert lexicon.allowed & OFFENSIVE <= set(lexicon.answers) & set(load_lexicon().answers)


def test_ties_go_against_them():
    def order(lexicon, *words):
        return Position.start(lexicon, Rules()).by_familiarity(words)

    assert order(shipped_current(), "bitch", "zymic", "pitch") == ["pitch", "zymic", "bitch"]
    assert order(load_lexicon(familiar=True), "gypsy", "tears") == ["tears", "gypsy"]
    assert order(load_lexicon(), "gypsy", "tears") == ["gypsy", "tears"]


def test_a_typo_is_not_corrected_to_one():
    with pytest.raises(IllegalGuessError) as error:
        load_lexicon("nyt").allowed_guess("bitcj")
    assert "bitch" not in str(error.value)


@pytest.mark.parametrize(
    "game", ["familiar", "current", "current-familiar", "all-familiar-norepeats"]
)
def test_trees_and_proofs_of_the_first_release_still_verify(run, game):
    tree = ROOT / "tests" / "data" / f"first-release-{game}.json"
    result = run("verify", tree, "--proof", tree.with_suffix(".proof.json.gz"), "--json")
    assert (result.exit_code, json.loads(result.stdout)["proof_holds"]) == (0, True)
    assert "other words" not in result.stderr
    drawn = open_tree(tree, {}, {}).tree_to_draw().words
    assert len(drawn.allowed) == drawn.guesses  # The web page needs them.


@pytest.mark.parametrize("name", ["salet-current", "tarse-current-hard"])
def test_the_shipped_trees_of_the_current_game_hold_none(name):
    words = set(re.findall(r'"([a-z]{5})"', (ROOT / "trees" / f"{name}.json").read_text()))
    assert words >= set(shipped_current().answers)
    assert words.isdisjoint(OFFENSIVE)
