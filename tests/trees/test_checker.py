"""The checker accepts no false bound, refuses damage, and stands alone."""

import ast
import copy
import gzip
import itertools
import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers.common import ROOT
from tests.helpers.sample_proofs import accepted, brute_total, proof_of, random_question, save
from wordlekit.game.feedback import Clue, feedback, partition
from wordlekit.game.position import Position
from wordlekit.game.rules import Mode, Rules, broken_rule
from wordlekit.trees import checker
from wordlekit.trees.proof import game_of
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.loading import load_lexicon

SAMPLE = ROOT / "tests" / "data" / "version-1.proof.json.gz"
SOURCE = Path(checker.__file__).read_text("utf-8")


@pytest.fixture
def proof():
    return checker.read(SAMPLE)


def resealed(proof):
    return proof | {"sha256": checker.digest(proof["game"])}


def test_it_needs_only_numpy():
    imported = set()
    for node in ast.walk(ast.parse(SOURCE)):
        if isinstance(node, ast.Import):
            imported.update(alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            imported.add("." * node.level + (node.module or "").split(".")[0])
    assert imported - sys.stdlib_module_names == {"numpy"}


@pytest.mark.parametrize("mode", list(Mode))
def test_its_colours_and_its_legal_guesses_are_the_games(mode):
    words = ["".join(word) for word in itertools.product("abc", repeat=4)]
    game = checker.ProofGame(game_of(Position.start(Lexicon.of(words), Rules(mode))), [])
    for guess in words[:41]:  # The other half mirrors these.
        parts = {
            tuple(words[i] for i in it.words): it
            for it in game.parts(game.root, game.number[guess])
        }
        assert {(guess,), *parts} == set(map(tuple, partition(guess, words).values()))
        for (answer, *_), part in parts.items():
            row = Clue(guess, feedback(guess, answer))
            legal = [word for word in words if not broken_rule(mode, word, [row])]
            assert [words[number] for number in game.legal(part.demands)] == legal


@pytest.mark.parametrize("turns", [2, 3])
@pytest.mark.parametrize("levels", [(1,), (1, 7, 10_000)])
def test_floors_hold_where_a_guess_has_hundreds_of_patterns(turns, levels):
    chance = random.Random(0)
    words = sorted({"".join(chance.choices("abcdef", k=9)) for _ in range(400)})
    answers = {word: chance.choice(levels) for word in words}
    game = checker.ProofGame(
        {"answers": answers, "guesses": words, "mode": "normal", "cap": turns, "loss_cost": 9}, []
    )
    assert game.patterns.max() > 255
    state = game.root._replace(words=game.root.words[::2])
    guesses, floors = game.guess_floors(state)
    by_size = [
        game.weight(state) + sum(map(game.size_floor, game.parts(state, guess)))
        for guess in guesses.tolist()
    ]
    assert (floors <= by_size).all()
    assert floors.min() == min(by_size)


def test_a_version_1_proof_holds(proof):
    assert checker.check(proof) == proof["bound"] == 43


def test_a_raised_bound_is_rejected(proof):
    with pytest.raises(checker.UnprovenError, match="claim 0 is not shown"):
        checker.check(proof | {"bound": proof["bound"] + 1})


def test_a_claim_that_is_raised_too_far_is_rejected(proof):
    for claim in proof["claims"]:
        claim[3] += 100
        assert accepted(proof) is None
        claim[3] -= 100


def test_a_dropped_claim_is_rejected(proof):
    assert len(proof["claims"]) > 3
    for index in range(len(proof["claims"])):
        assert accepted(proof | {"claims": proof["claims"][:index]}) is None


def test_a_claim_cannot_rest_on_itself():
    position = Position.start(Lexicon.of(["ab", "ac", "ad"], ["zz"]), Rules(max_guesses=None))
    circular = proof_of(position, [], 6) | {"bound": 7, "claims": [[0, "zz", "ab", 7]]}
    assert accepted(circular) is None


def test_a_claim_that_names_the_root_does_not_replace_the_bound():
    position = Position.start(Lexicon.of(["aa", "bb"], ["zz"]), Rules(max_guesses=None))
    honest = proof_of(position, [], 3) | {"claims": [[0, "zz", "aa", 3]]}
    assert accepted(honest) == 3
    assert accepted(honest | {"bound": 2}) == 2
    assert accepted(honest | {"bound": 99}) is None


def test_each_of_two_claims_about_one_state_is_confirmed(proof):
    claims = proof["claims"]
    for index, (*name, bound) in enumerate(claims):
        assert accepted(proof | {"claims": [*claims, [*name, 1]]}) == 43
        raised = [*claims[:index], [*name, bound + 100], *claims[index + 1 :], [*name, bound]]
        assert accepted(proof | {"claims": raised}) is None


def test_a_second_bound_is_damage(proof, tmp_path):
    text = '{"bound": 99, ' + json.dumps(proof)[1:]
    (tmp_path / "proof").write_bytes(gzip.compress(text.encode()))
    with pytest.raises(checker.DamagedError, match="given twice"):
        checker.read(tmp_path / "proof")


@pytest.mark.parametrize("seed", range(1000, 1060))
def test_no_tampering_proves_more_than_brute_force_finds(seed):
    position, opening = random_question(seed)
    if not (total := brute_total(position, opening)):
        position, opening = random_question(1)
        total = brute_total(position, opening)
    honest, chance = proof_of(position, opening, total), random.Random(seed)
    game = checker.ProofGame(honest["game"], honest["opening"])
    for _ in range(10):
        # Add claims that are just too high, along a random line of play, and lift some others.
        claims = [[*claim[:3], claim[3] + chance.randint(0, 1)] for claim in honest["claims"]]
        state, parent = game.root, 0
        while state.turns > 1 and len(state.words) > 1 and len(claims) < 50:
            guess = chance.choice(game.guess_floors(state)[0].tolist())
            state = chance.choice(game.parts(state, guess)[:2])
            names = game.words[guess], game.words[state.words[0]]
            claims.append([parent, *names, game.scan(state) + chance.randint(0, 1)])
            parent = len(claims)
        assert accepted(honest | {"bound": total + 1, "claims": claims}) is None


@pytest.mark.parametrize("seed", range(2000, 2030))
def test_claims_made_for_one_game_prove_nothing_false_of_an_easier_one(seed):
    position, opening = random_question(seed)
    harder = proof_of(position, opening, brute_total(position, opening) or 10**7)
    easier = Position(position.lexicon, Rules(max_guesses=5), position.candidates)
    moved = resealed(harder | {"game": game_of(easier), "opening": harder["opening"][:1]})
    total = brute_total(easier, opening[:1])
    assert accepted(moved | {"bound": total + 1}) is None


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"answers": {}}, "empty or too long"),
        ({"answers": {"zzzzz": 1}}, "not allowed"),
        ({"answers": {"fight": 0}}, "weight"),
        ({"answers": {"fight": 1.5}}, "weight"),
        ({"answers": {"fight": 2**62}}, "weight"),
        ({"mode": "easy"}, "mode"),
        ({"cap": 0}, "cap"),
        ({"cap": True}, "cap"),
        ({"cap": 6, "loss_cost": 6}, "loss cost"),
        ({"cap": None, "loss_cost": 9}, "wrong kind"),
    ],
)
def test_a_game_outside_the_rules_is_damage(proof, tmp_path, change, fault):
    path = save(resealed(proof | {"game": proof["game"] | change}), tmp_path / "proof")
    with pytest.raises(checker.DamagedError, match=fault):
        checker.read(path)


@pytest.mark.parametrize(("word", "fault"), [("f i g h t", "twice"), ("fights", "length")])
def test_words_must_differ_in_their_letters_but_not_in_length(proof, word, fault):
    proof["game"]["guesses"].append(word)
    with pytest.raises(checker.DamagedError, match=fault):
        checker.check_shape(resealed(proof))


def test_a_game_that_was_edited_does_not_match_its_digest(proof):
    proof["game"]["guesses"].pop()
    with pytest.raises(checker.DamagedError, match="SHA-256"):
        checker.check_shape(proof)


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        pytest.param(b"", "not gzipped JSON", id="empty"),
        pytest.param(b"{}", "not gzipped JSON", id="not gzipped"),
        pytest.param(SAMPLE.read_bytes()[:-5], "cut short", id="cut short"),
        pytest.param(gzip.compress(b"[" * 100_000), "not gzipped JSON", id="deeply nested"),
        pytest.param(gzip.compress(b" " * 2**20) * 2000, "unpacks to over", id="a bomb"),
        pytest.param(gzip.compress(b'{"wordlekit_proof": 2}'), "version 1", id="too new"),
    ],
)
def test_other_files_are_refused(tmp_path, content, fault):
    (tmp_path / "proof").write_bytes(content)
    with pytest.raises(checker.DamagedError, match=fault):
        checker.read(tmp_path / "proof")


def test_a_long_chain_of_claims_is_refused():
    position = Position.start(Lexicon.of(["ab", "ac", "ad"], ["zz"]), Rules(max_guesses=None))
    chain = [[parent, "zz", "ab", 1] for parent in range(checker.MOST_DEPTH + 1)]
    with pytest.raises(checker.DamagedError, match="too deep"):
        checker.check(proof_of(position, [], 6) | {"claims": chain})


ANY_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.integers(-1, 60)
    | st.floats()
    | st.text(max_size=6)
    | st.sampled_from(["fight", "light", "hard", "normal"]),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=5,
)


@settings(max_examples=200, deadline=None)
@given(st.data())
def test_any_value_anywhere_ends_in_a_status(tmp_path_factory, data):
    proof = copy.deepcopy(checker.read(SAMPLE))
    game, holder, key = proof["game"], {"": proof}, ""
    while isinstance(inner := holder[key], dict | list) and (not key or data.draw(st.booleans())):
        keys = sorted(inner) if isinstance(inner, dict) else range(len(inner))
        holder, key = inner, data.draw(st.sampled_from(keys))
    holder[key] = data.draw(ANY_JSON)
    proof["sha256"] = checker.digest(game)
    path = save(proof, tmp_path_factory.getbasetemp() / "fuzzed")
    try:
        bound = checker.check(checker.read(path))
    except (checker.DamagedError, checker.UnprovenError):
        return
    sample = checker.read(SAMPLE)
    assert bound <= sample["bound"] or (game, proof["opening"]) != (
        sample["game"],
        sample["opening"],
    )


@settings(max_examples=100, deadline=None)
@given(st.booleans(), st.integers(0, 10_000), st.binary(max_size=3), st.integers(0, 3))
def test_damaged_bytes_end_in_a_status(tmp_path_factory, inside, place, added, removed):
    content = gzip.decompress(SAMPLE.read_bytes()) if inside else SAMPLE.read_bytes()
    place %= len(content)
    content = content[:place] + added + content[place + removed :]
    path = tmp_path_factory.getbasetemp() / "fuzzed"
    path.write_bytes(gzip.compress(content) if inside else content)
    assert checker.main([str(path)]) in (0, 1, 2)


@pytest.fixture
def lists(proof, tmp_path):
    """Word files as a stranger may have them: capitals, CRLF, and no answers among the guesses."""
    answers = proof["game"]["answers"]
    lines = [word if weight == 1 else f"{word}\t{weight}" for word, weight in answers.items()]
    others = [word.upper() for word in proof["game"]["guesses"] if word not in answers]
    paths = tmp_path / "answers.txt", tmp_path / "guesses.txt"
    for path, words in zip(paths, (lines, others), strict=True):
        path.write_text("\n".join([*words[::-1], "", ""]), "utf-8-sig", newline="\r\n")
    return [str(path) for path in paths]


def test_a_copy_runs_as_a_script(tmp_path, lists):
    script = shutil.copy(checker.__file__, tmp_path)
    run = subprocess.run([sys.executable, "-I", script, SAMPLE, *lists], capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")
    verdict, game = run.stdout.decode().splitlines()
    assert verdict.startswith("Proven: no tree that opens with 'fight' has a total below 43 ")
    assert json.loads(game) == {
        "answers": 9,
        "guesses": 12,
        "mode": "hard",
        "cap": 5,
        "loss_cost": 8,
    }


@pytest.mark.parametrize(
    ("answers", "weights"),
    [("aa 2\nbb 1\nAA 3\n", {"aa": 5, "bb": 1}), ("aa\nbb\naa\n", {"aa": 1, "bb": 1})],
)
def test_a_repeated_answer_weighs_what_it_does_in_wordlekit(tmp_path, word_file, answers, weights):
    path = tmp_path / "answers.txt"
    path.write_text(answers)
    weight_file = path if " " in answers else None
    lexicon = load_lexicon(answers=path, guesses=word_file("bb"), weights=weight_file)
    position = Position.start(lexicon, Rules())
    assert position.weights == weights
    saved = save(proof_of(position, [], 3), tmp_path / "proof")
    assert checker.main([str(saved), str(path), str(word_file("bb"))]) == 0


def test_the_scripts_statuses(proof, lists, tmp_path, capsys):
    raised = str(save(proof | {"bound": 44}, tmp_path / "raised"))
    for arguments, status, message in [
        ([raised], 1, "claim 0 is not shown for 'fight'"),
        ([str(SAMPLE), *lists[::-1]], 1, "other words or weights"),
        ([str(SAMPLE), lists[0], "missing.txt"], 2, "missing.txt"),
        ([lists[0]], 2, "not gzipped JSON"),
        ([], 2, "usage:"),
        (["--help"], 2, "usage:"),
    ]:
        assert checker.main(arguments) == status
        out, err = capsys.readouterr()
        assert (out, message in err) == ("", True)
