"""Objectives, losses and longer openings through the Solver, against brute force."""

import math
import re
from dataclasses import replace
from itertools import count

import pytest

from tests.helpers.brute_force import BruteForce, random_position, with_random_weights
from tests.helpers.common import ROOT
from wordlekit.game.rules import Mode, Objective, Rules
from wordlekit.search import Limits, Solver
from wordlekit.search.branches import Grower, Growth
from wordlekit.trees.replay import check_tree

KINDS = [*((mode, False) for mode in Mode), (Mode.NORMAL, True)]
each_kind = pytest.mark.parametrize(("mode", "only"), KINDS)
each_seed = pytest.mark.parametrize("seed", range(4))


def game(seed, rules):
    position = random_position(seed, rules, answers=16, others=4)
    return with_random_weights(position, seed) if seed % 2 else position


def solver_for(seed):
    """A time limit takes other paths, though it is never reached."""
    return Solver(Limits(seconds=3600 if seed >= 2 else None, threads=1 + seed % 2))


def fixed_cost(brute, opening, state, wins=False):
    """The total, or the weight lost, of the best play that keeps to an opening."""
    words, legal, turns = state
    weight = sum(brute.weights[word] for word in words)
    if turns == 0:
        return weight if wins else weight * brute.rules.surcharge or math.inf
    if opening and len(words) > 1 and opening[0] in legal:
        later = brute.parts(opening[0], *state)
        return weight * (not wins) + sum(
            fixed_cost(brute, opening[1:], it, wins) for _, it in later
        )
    if wins:
        return weight - brute.wins(*state)
    tree = brute.best(*state)
    return tree.total_under(brute.rules) if tree else math.inf


def merit(brute, opening):
    """What the objective minimises, or None where there is no tree."""
    words, legal, cap = brute.root
    objective = brute.rules.objective
    for turns in [cap] if objective is not Objective.WORST else count(1):
        if cap and turns > cap:
            break
        cost = fixed_cost(brute, opening, (words, legal, turns), objective is Objective.WINS)
        if cost < math.inf:
            return (turns, cost) if objective is Objective.WORST else cost
    return None


def merit_of_guess(guess, position):
    if position.rules.objective is Objective.WINS:
        return round((1 - guess.win_chance) * position.weight)
    return (
        (guess.worst, guess.total) if position.rules.objective is Objective.WORST else guess.total
    )


def merit_of_tree(tree):
    return (tree.worst, tree.total) if tree.rules.objective is Objective.WORST else tree.cost


AIMS = [
    {"max_guesses": 2, "objective": "wins"},
    {"max_guesses": 3, "objective": "wins"},
    {"max_guesses": 5, "objective": "wins"},
    {"max_guesses": 4, "objective": "worst"},
    {"max_guesses": None, "objective": "worst"},
    {"max_guesses": 1, "loss_cost": 2},
    {"max_guesses": 3, "loss_cost": 9},
    {"max_guesses": 5},
]
each_aim = pytest.mark.parametrize("aim", AIMS, ids=lambda aim: "-".join(map(str, aim.values())))


@each_kind
@each_aim
@each_seed
def test_trees_rankings_and_advice_equal_brute_force(mode, only, aim, seed):
    position = game(seed, Rules(mode, candidates_only=only, **aim))
    brute, solver = BruteForce(position), solver_for(seed)
    merits = {word: merit(brute, [word]) for word in position.legal_guesses}
    best = sorted(it for it in merits.values() if it is not None)

    ranking = solver.rank_openings(position, [["*"]], 3)
    assert ranking.proven
    assert [merit_of_guess(it, position) for it in ranking.guesses] == best[:3]
    assert [merits[it.word] for it in ranking.guesses] == best[:3]

    result = solver.best_tree(position)
    assert result.proven
    assert (result.tree and merit_of_tree(result.tree)) == next(iter(best), None)
    if result.tree:
        assert check_tree(result.tree, position) == result.tree.total
        [guess] = solver.best_guesses(position, 1).guesses
        assert merit_of_guess(guess, position) == best[0]
        assert guess.wins == solver.best_tree(position, [guess.word]).tree.wins


@each_kind
@each_aim
@each_seed
def test_long_openings_and_their_best_last_word_equal_brute_force(mode, only, aim, seed):
    position = game(seed, Rules(mode, candidates_only=only, **aim))
    brute, solver = BruteForce(position), solver_for(seed)
    prefix = list(position.candidates[: 1 + seed])
    merits = {word: merit(brute, [*prefix, word]) for word in position.legal_guesses}

    ranking = solver.rank_openings(position, [[*prefix, "*"]], 2)
    assert ranking.proven
    best = sorted(it for it in merits.values() if it is not None)
    assert [merit_of_guess(it, position) for it in ranking.guesses] == best[:2]

    last = position.legal_guesses[-1]
    tree = solver.best_tree(position, [*prefix, last]).tree
    assert (tree and merit_of_tree(tree)) == merits[last]
    assert not tree or check_tree(tree, position) == tree.total


@pytest.mark.parametrize("aim", AIMS[1:4] + AIMS[6:7], ids=str)
def test_saved_results_and_threads_change_nothing(aim):
    position = game(1, Rules(**aim))
    others = [replace(position, rules=Rules(max_guesses=3)), with_random_weights(position, 5)]
    openings = [["*"], [position.candidates[0], "*"]]
    fresh = Solver(Limits(threads=1)).rank_openings(position, openings, 4)
    for other in others:
        Solver(Limits(cache=True)).rank_openings(other, openings, 4)
    for top in 1, 4, 4:
        saved = Solver(Limits(threads=3, cache=True)).rank_openings(position, openings, top)
        assert saved.guesses == fresh.guesses[:top]


def test_only_the_rules_name_an_objective():
    """Other code reads an objective's traits, so that a new one needs no change there."""
    member = re.compile(rf"Objective\.({'|'.join(Objective.__members__)})".encode())
    files = (ROOT / "wordlekit").rglob("*.py")
    assert [path.name for path in files if member.search(path.read_bytes())] == ["rules.py"]


def test_a_bound_under_a_lower_cap_is_not_given_as_a_bound_on_the_total(monkeypatch):
    position = with_random_weights(random_position(0, Rules(), answers=16, others=4), 0)
    least, grow = Solver().best_tree(position, ["ac"]).tree, Grower.grow

    def unfinished_if_there_is_a_tree(grower):
        growth = grow(grower)
        return growth._replace(exact=growth.is_dead_end)

    monkeypatch.setattr(Grower, "grow", unfinished_if_there_is_a_tree)
    position = replace(position, rules=Rules(objective="worst"))
    result = Solver(Limits(seconds=3600)).best_tree(position, ["ac"])
    assert not result.proven
    assert result.tree.worst < least.worst
    assert 0 < result.lower_bound == result.tree.lower_bound <= least.total < result.tree.total


def test_no_tree_under_the_cap_is_proven_without_time_for_lower_caps(monkeypatch):
    position = random_position(0, Rules(max_guesses=3, objective="worst"), answers=16, others=4)
    grow = Grower.grow

    def out_of_time_under_lower_caps(grower):
        return grow(grower) if grower._question.problem.turns == 3 else Growth(None, 0, False)

    monkeypatch.setattr(Grower, "grow", out_of_time_under_lower_caps)
    result = Solver(Limits(seconds=3600)).best_tree(position, ["ac"])
    assert (result.tree, result.proven, result.lower_bound) == (None, True, None)
    assert result.trap.words
