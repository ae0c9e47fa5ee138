"""Small games in which one rule decides the tree. Each tree is built, stored and verified."""

import json

import pytest

IGHT = "bight fight light might night right sight"

# The answers, the opener and then the other guesses, the options, and the total if a tree exists.
HARD_MODE = {
    "both revealed copies are due": ("erode etude evade", "geese crane", "--max-guesses 3", None),
    "both copies, one in place": (
        "elate elide elope exile rupee",
        "geese elite",
        "--max-guesses 3",
        15,
    ),
    "a green may not move": (
        "elope elude erode evade evoke",
        "geese elder",
        "--max-guesses 3",
        None,
    ),
    "greys may return": ("bafts bahts baits", "crane chain", "--max-guesses 3", 9),
    "a yellow is due": ("axial basal loyal modal total", "crane moist", "", 16),
    "ultra bars greys": ("bafts bahts baits", "crane chain", "--max-guesses 3 --ultra", None),
    "four equal letters": ("xxiii xxvii xxxii xxxiv xxxix xxxvi", "xxxix", "", 13),
}
GUESS_LIMIT = {
    "a guess that splits all": ("batch hatch match", "thumb", "--max-guesses 2", 6),
    "an opener that cannot": ("batch hatch match", "batch thumb", "--max-guesses 2", None),
    "a forced guess that cannot win": ("bumpy dumpy jumpy", "pygmy jibed", "--max-guesses 3", 9),
    "a hard mode trap": (IGHT, "fight limbs", "--hard", None),
    "no cap": (IGHT, "fight limbs", "--hard --max-guesses 0", 28),
}


@pytest.fixture
def total_of(run, word_file):
    def build_and_verify(answers, guesses, options):
        words = ["--answers", word_file(answers), "--guesses", word_file(guesses, "guesses.txt")]
        game = [*words, *options.split(), "--json"]
        built = run("tree", "--opener", guesses.split()[0], "--format", "json,txt,csv", *game)
        value = json.loads(built.stdout)
        assert (built.exit_code, len(value["files"])) == ((0, 3) if value["total"] else (1, 0))
        for path in value["files"]:
            assert json.loads(run("verify", path, *game).stdout)["total"] == value["total"]
        return value["total"]

    return build_and_verify


@pytest.mark.parametrize("name", HARD_MODE)
def test_hard_mode(name, total_of):
    answers, guesses, options, total = HARD_MODE[name]
    assert total_of(answers, guesses, f"--hard {options}") == total


@pytest.mark.parametrize("name", GUESS_LIMIT)
def test_guess_limit(name, total_of):
    *game, total = GUESS_LIMIT[name]
    assert total_of(*game) == total
