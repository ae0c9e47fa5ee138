"""A proof serves only the game and the opening that it was made for."""

from dataclasses import replace

import pytest

from tests.helpers.brute_force import random_position, total_after, with_random_weights
from tests.helpers.sample_proofs import brute_total, proof_bytes, proof_of, save, under
from wordlekit.game.feedback import Clue, feedback
from wordlekit.game.position import Position
from wordlekit.game.rules import Mode, Objective, Rules
from wordlekit.trees.proof import ProofError, ProofFileError, proven_bound
from wordlekit.words.letters import Spelling
from wordlekit.words.lexicon import Lexicon

GAME = random_position(0, Rules(Mode.HARD))
WORDS = GAME.lexicon
FIRST, SECOND = WORDS.answers[:2]


@pytest.fixture
def written(tmp_path):
    def write(position, opening):
        path = tmp_path / "game.proof.json.gz"
        path.write_bytes(proof_bytes(position, opening, brute_total(position, opening)))
        return path

    return write


def test_the_bound_is_the_least_total(written):
    assert proven_bound(written(GAME, [FIRST]), GAME, [FIRST]) == total_after(GAME, FIRST)


def test_a_proof_over_all_openers_serves_the_best_trees_and_falls_short_of_worse_ones(written):
    path = written(GAME, [])
    gaps = [total_after(GAME, word) - proven_bound(path, GAME, [word]) for word in WORDS.answers]
    assert min(gaps) == 0 < max(gaps)


def test_a_proof_serves_a_longer_opening_but_no_other(written):
    assert proven_bound(written(GAME, [FIRST]), GAME, [FIRST, SECOND]) == total_after(GAME, FIRST)
    for opening in [], [FIRST], [SECOND, FIRST]:
        with pytest.raises(ProofError, match=f"trees that open with '{FIRST},{SECOND}'"):
            proven_bound(written(GAME, [FIRST, SECOND]), GAME, opening)


@pytest.mark.parametrize(
    ("other", "difference"),
    [
        (Position.start(Lexicon.of(WORDS.answers[:-1], WORDS.guesses), GAME.rules), "answers"),
        (Position.start(Lexicon.of(WORDS.answers), GAME.rules), "allowed guesses"),
        (with_random_weights(GAME, 0), "weights"),
        (GAME.after(Clue(SECOND, feedback(SECOND, FIRST))), "answers"),
        (under(GAME, mode=Mode.NORMAL), "mode"),
        (under(GAME, candidates_only=True), "allowed guesses"),
        (under(GAME, max_guesses=7), "cap"),
        (under(GAME, loss_cost=7), "loss cost"),
        (under(GAME, objective=Objective.WORST), "objective worst"),
    ],
)
def test_a_proof_of_another_game_is_rejected(written, other, difference):
    with pytest.raises(ProofError, match=f"is a proof for .*{difference}"):
        proven_bound(written(GAME, [FIRST]), other, [FIRST])


def test_a_false_proof_is_told_from_a_missing_or_damaged_file(tmp_path):
    proof, path = proof_of(GAME, [], brute_total(GAME, [])), tmp_path / "proof"
    with pytest.raises(ProofFileError, match="Cannot read"):
        proven_bound(path, GAME, [])
    with pytest.raises(ProofFileError, match="not a usable proof"):
        proven_bound(save(proof | {"claims": None}, path), GAME, [])
    with pytest.raises(ProofError, match="does not hold"):
        proven_bound(save(proof | {"bound": proof["bound"] + 1}, path), GAME, [])


@pytest.mark.parametrize(
    ("spelling", "words"),
    [
        (Spelling(letters="ch,ll"), "chal lach call llac hach alch cach hall"),
        (Spelling(), "கடல் படம் மடம் பாடம் பாலம் காலம் கலம்"),
        (Spelling(), "σας σος ασο οσα σοα τος τας"),
    ],
)
def test_letters_are_those_of_the_game(written, spelling, words):
    lexicon = replace(Lexicon.of(map(spelling.normalise, words.split())), spelling=spelling)
    position, opening = Position.start(lexicon, Rules(Mode.HARD)), lexicon.answers[-1:]
    assert proven_bound(written(position, opening), position, opening) == brute_total(
        position, opening
    )
