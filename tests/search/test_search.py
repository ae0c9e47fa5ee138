"""The search against brute force, and against totals that another solver has proved."""

import random
from dataclasses import replace

import pytest

from tests.helpers.brute_force import RULES, BruteForce, random_position, total_after, wins_after
from wordlekit.formats.jsontree import to_json
from wordlekit.game.feedback import Clue, feedback, partition
from wordlekit.game.position import Position
from wordlekit.game.rules import Mode, Rules
from wordlekit.search import Limits, Solver
from wordlekit.support.errors import WordlekitError
from wordlekit.trees.replay import check_tree
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.loading import load_lexicon

each_rules = pytest.mark.parametrize(
    "rules", RULES, ids=lambda r: f"{r.mode}-{r.max_guesses}{'-only' * r.candidates_only}"
)


def start(name=None, **rules):
    return Position.start(load_lexicon(name), Rules(**rules))


def figures(trees):
    return [(tree.guess, tree.total, tree.worst) for tree in trees]


def figures_of(ranking):
    assert ranking.proven
    return [(guess.word, guess.total, guess.worst) for guess in ranking.guesses]


@each_rules
@pytest.mark.parametrize("seed", range(6))
def test_trees_and_rankings_equal_brute_force_ties_included(rules, seed, monkeypatch):
    if seed % 2:
        monkeypatch.setattr("wordlekit.search.subtrees._TIES_ARE_RARE_ABOVE", 2)
    position = random_position(seed, rules)
    brute = BruteForce(position)
    expected = brute.ranked(*brute.root)
    limits = Limits(threads=1 + seed % 3)
    solver = Solver(limits)

    result = solver.best_tree(position)
    assert result.proven
    assert (result.tree and result.tree.root) == next(iter(expected), None)
    for top in (1, 4, 100) if expected else ():
        assert figures_of(Solver(limits).best_guesses(position, top)) == figures(expected[:top])
    alphabetical = sorted(expected, key=lambda tree: (tree.total, tree.guess))
    assert figures_of(solver.rank_openings(position, [["*"]], 5)) == figures(alphabetical[:5])

    totals = {tree.guess: tree.total for tree in expected}
    for opener in position.legal_guesses[::4]:
        tree = solver.best_tree(position, [opener]).tree
        assert (tree and check_tree(tree, position)) == totals.get(opener)


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("cap", [None, 4])
def test_a_family_of_real_words_equals_brute_force(mode, cap):
    lexicon = load_lexicon()
    family = [word for word in lexicon.answers if word.endswith("ight")]
    others = random.Random(1).sample(lexicon.guesses, 70)
    position = Position.start(Lexicon.of(family, others), Rules(mode, cap))
    brute = BruteForce(position)
    tree = Solver().best_tree(position).tree
    assert (tree and tree.root) == brute.best(*brute.root)


@each_rules
def test_from_the_middle_of_a_game(rules):
    position = random_position(20, rules, answers=30)
    opener = position.candidates[0]
    parts = partition(opener, position.candidates)
    position = position.after(Clue(opener, max(parts, key=lambda key: len(parts[key]))))
    brute = BruteForce(position)
    tree = Solver().best_tree(position).tree
    assert (tree and tree.root) == brute.best(*brute.root)


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("cap", [1, 2, 3, 4])
def test_most_wins_equals_brute_force(mode, cap):
    words = [f"{letter}{end}" for letter in "abcdefghijkl" for end in ("yz", "zy")]
    for position in (
        random_position(cap, Rules(mode, cap), answers=20, others=4),
        Position.start(Lexicon.of(words[1:], ["abz", "cdy"]), Rules(mode, cap)),
    ):
        wins = {word: wins_after(position, word) for word in position.legal_guesses}
        guesses = (
            Solver()
            .rank_openings(replace(position, rules=Rules(mode, cap, objective="wins")), [["*"]], 3)
            .guesses
        )
        assert [guess.wins for guess in guesses] == sorted(wins.values(), reverse=True)[:3]
        assert all(guess.wins == wins[guess.word] for guess in guesses)


@pytest.mark.parametrize("mode", Mode)
def test_an_unlisted_word_is_graded_and_never_played_later(mode):
    position = random_position(3, Rules(mode, None))
    word = "z" + position.candidates[0][1:]
    assert Solver().best_guesses(position, 1, word).guesses[0].total == total_after(position, word)


@each_rules
def test_a_fixed_second_guess(rules):
    position = random_position(7, replace(rules, max_guesses=None))
    first, second = position.candidates[:2]
    brute = BruteForce(position)
    expected = len(position.candidates)
    for _, (words, legal, turns) in brute.parts(first, *brute.root):
        fixed = len(words) > 1 and second in legal
        tree = (
            brute.after(second, words, legal, turns) if fixed else brute.best(words, legal, turns)
        )
        expected += tree.total
    tree = Solver().best_tree(position, [first, second]).tree
    assert check_tree(tree, position) == expected


def test_a_trap_holds_only_words_that_are_to_blame():
    position = start("nyt", mode=Mode.HARD)
    result = Solver().best_tree(position, ["raise"])
    assert (result.tree, result.proven) == (None, True)
    [clue] = result.trap.clues
    assert {feedback("raise", word) for word in result.trap.words} == {clue.pattern}
    trapped = replace(position.after(clue), candidates=result.trap.words)
    assert Solver().best_tree(trapped).tree is None
    assert Solver().best_tree(replace(trapped, candidates=trapped.candidates[1:])).tree


@pytest.mark.parametrize(
    ("name", "mode", "cap", "opener", "total"),
    [
        ("original", Mode.NORMAL, 6, "raise", 8014),
        ("original", Mode.NORMAL, 4, "salet", None),
        ("original", Mode.HARD, 6, "least", 8127),
        ("original", Mode.HARD, 5, "palet", 8206),
        ("nyt", Mode.NORMAL, 6, "adieu", 8346),
        ("nyt", Mode.HARD, 6, "house", None),
    ],
)
def test_totals_that_alex_selby_proved(name, mode, cap, opener, total):
    position = start(name, mode=mode, max_guesses=cap)
    result = Solver().best_tree(position, [opener])
    assert result.proven
    assert (result.tree and check_tree(result.tree, position)) == total


def test_the_tree_is_the_same_whatever_the_threads_and_the_table():
    trees = {
        to_json(Solver(limits).best_tree(start(), ["salet"]).tree)
        for limits in (Limits(threads=1), Limits(threads=2), Limits(threads=8, table_mb=1))
    }
    assert len(trees) == 1


def test_the_node_count_is_a_fingerprint_of_the_search():
    """A refactoring keeps both figures. A new bound may change only the second."""
    result = Solver(Limits(threads=1)).best_tree(start(), ["salet"])
    assert (result.tree.total, result.nodes) == (7920, 3606)


@pytest.mark.parametrize(
    "limit",
    [
        {"threads": 0},
        {"seconds": float("nan")},
        {"table_mb": -1},
        {"table_mb": 0.5},
        {"seconds": "1"},
        {"threads": True},
    ],
)
def test_a_senseless_limit_is_refused(limit):
    with pytest.raises(WordlekitError, match="positive number"):
        Limits(**limit)
