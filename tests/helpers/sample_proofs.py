"""Proofs of small games, and ways to tamper with them."""

import gzip
import json
import random
from dataclasses import replace

from tests.helpers.brute_force import BruteForce, random_position, with_random_weights
from wordlekit.game.feedback import Clue, feedback, is_win, partition
from wordlekit.game.rules import Mode, Rules
from wordlekit.search.prover import write_proof
from wordlekit.trees import checker


def proof_bytes(position, opening, total):
    return write_proof(position, opening, total, lambda done, work: None)


def proof_of(position, opening, total):
    return json.loads(gzip.decompress(proof_bytes(position, opening, total)))


def save(proof, path):
    path.write_bytes(gzip.compress(json.dumps(proof).encode()))
    return path


def accepted(proof):
    """The bound that the checker accepts, or None."""
    try:
        return checker.check(checker.check_shape(proof))
    except (checker.UnprovenError, checker.DamagedError):
        return None


def random_question(seed):
    """A small position under any rules, and an opening of up to five words."""
    chance = random.Random(seed)
    cap = chance.choice([None, 1, 2, 3, 3, 4, 4, 5])
    loss_cost = chance.choice([None, cap + 1, cap + 7]) if cap else None
    rules = Rules(chance.choice(list(Mode)), cap, chance.random() < 0.15, loss_cost)
    position = random_position(seed, rules, answers=chance.randint(8, 14), others=5)
    if chance.random() < 0.5:
        position = with_random_weights(position, seed)
    if cap != 1 and chance.random() < 0.2:
        guess, answer = chance.sample(position.candidates, 2)
        position = position.after(Clue(guess, feedback(guess, answer)))
    later = chance.choices(position.lexicon.guesses, k=4)
    opening = [chance.choice(position.legal_guesses), *later]
    return position, opening[: chance.choice([0, 0, 1, 1, 2, 3, 5])]


def brute_total(position, opening):
    """The least total of any tree with this opening, or None if there is no tree."""
    brute = BruteForce(position)

    def least(here, played):
        if here.turns_left == 0:
            return here.rules.surcharge * here.weight or None
        guess = here.fixed_guess(opening, played)
        if guess is None:
            tree = brute.best(here.candidates, frozenset(here.legal_guesses), here.turns_left)
            return tree and tree.total_under(here.rules)
        rows = [Clue(guess, it) for it in partition(guess, here.candidates) if not is_win(it)]
        totals = [least(here.after(row), [*played, row]) for row in rows]
        return None if None in totals else here.weight + sum(totals)

    return least(position, [])


def under(position, **rules):
    return replace(position, rules=replace(position.rules, **rules))
