"""The prover finds a proof of every true bound, and of no other."""

import gzip

import pytest

from tests.helpers.brute_force import random_position
from tests.helpers.sample_proofs import (
    accepted,
    brute_total,
    proof_bytes,
    proof_of,
    random_question,
    under,
)
from wordlekit.game.position import Position
from wordlekit.game.rules import Objective, Rules
from wordlekit.search.prover import write_proof
from wordlekit.support.clock import Clock, StoppedError
from wordlekit.support.errors import RulesError, TooLargeError
from wordlekit.support.watcher import SILENT, StepWatcher
from wordlekit.trees import checker
from wordlekit.words.lexicon import Lexicon

GAME = random_position(0, Rules())
FAMILY = Position.start(Lexicon.of(first + "ight" for first in "flmnrst"), Rules(max_guesses=None))


@pytest.mark.parametrize("seed", range(120))
def test_the_least_total_is_proven_and_one_more_is_not(seed):
    position, opening = random_question(seed)
    total = brute_total(position, opening)
    if total is None:  # Where there is no tree, any bound is true.
        assert accepted(proof_of(position, opening, 10**7)) == 10**7
        return
    assert accepted(proof_of(position, opening, total)) == total
    with pytest.raises(ValueError, match=f"a tree has a total of {total:,}"):
        proof_bytes(position, opening, total + 1)


@pytest.mark.parametrize(
    "command",
    [
        "tree --format all,proof -o out/",
        "tree --opener fight -o out.proof.json.gz --json",
        "rank --top 1 --proof proof.json.gz --plot plot.png --json",
    ],
)
def test_nothing_is_given_out_if_the_prover_contradicts_the_search(
    command, run, word_file, tmp_path, monkeypatch
):
    monkeypatch.setattr(  # It is as if the search had missed the best tree by one guess.
        "wordlekit.search.prover.write_proof",
        lambda game, opening, total, *rest: write_proof(game, opening, total + 1, *rest),
    )
    words = word_file(" ".join(FAMILY.candidates))
    result = run(*command.split(), "--answers", words, "--max-guesses", 7)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "The prover contradicts the search" in result.stderr
    assert "gave 29 as the least total, but a tree has a total of 28" in result.stderr
    assert list(tmp_path.iterdir()) == [words]


@pytest.mark.parametrize(("fault", "status"), [(KeyboardInterrupt, 130), (MemoryError, 2)])
def test_a_proof_that_is_cut_short_does_not_cost_the_tree(
    fault, status, run, word_file, tmp_path, monkeypatch
):
    def prove(*arguments):
        raise fault

    monkeypatch.setattr("wordlekit.search.prover.write_proof", prove)
    words = word_file(" ".join(FAMILY.candidates))
    result = run(
        "tree", "--opener=fight", "--format=json,proof", "--answers", words, "--max-guesses=7"
    )
    assert result.exit_code == status
    assert set(tmp_path.iterdir()) == {words, *tmp_path.glob("fight*.json")} != {words}


def test_the_bytes_name_no_time_and_no_system():
    packed = proof_bytes(FAMILY, ["fight"], 28)
    assert packed == proof_bytes(FAMILY, ["fight"], 28)
    assert (packed[4:8], packed[9]) == (bytes(4), 255)
    assert gzip.decompress(packed).startswith(b'{"wordlekit_proof":1,')


@pytest.mark.parametrize("opening", [[], ["fight"]])
def test_progress_only_grows_and_stays_within_the_work(opening):
    heard = []
    write_proof(FAMILY, opening, 28, lambda done, work: heard.append(done / work))
    assert heard
    assert heard == sorted(heard)
    assert 0 == heard[0] <= heard[-1] <= 1


def test_a_stop_ends_the_search():
    out_of_time = StepWatcher(SILENT, clock=Clock(1e-9))
    with pytest.raises(StoppedError):
        write_proof(FAMILY, [], 28, out_of_time.progress)


@pytest.mark.parametrize("objective", [Objective.WINS, Objective.WORST])
def test_other_objectives_are_refused(objective):
    with pytest.raises(RulesError, match=f"not the objective {objective}"):
        proof_bytes(under(GAME, objective=objective), [], 30)


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_CELLS", "MOST_CLAIMED_WORDS", "MOST_DEPTH"])
def test_no_proof_is_written_that_the_checker_would_refuse(limit, monkeypatch):
    monkeypatch.setattr(checker, limit, 2)
    with pytest.raises(TooLargeError, match="The checker would refuse"):
        proof_bytes(FAMILY, [], 28)
