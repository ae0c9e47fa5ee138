"""Small helpers that the tests of many modules share."""

import os
import sys
from pathlib import Path

import pytest

from wordlekit.game.clues.parsing import parse_turns
from wordlekit.game.position import locate
from wordlekit.game.rules import Rules
from wordlekit.search.limits import Limits
from wordlekit.words.letters import Spelling
from wordlekit.words.lexicon import Lexicon

ROOT = Path(__file__).parents[2]
WORDLEKIT = [sys.executable, "-m", "wordlekit"]
TRAP = "batch catch hatch latch match patch watch"

# Advice has a time limit of its own, which a busy machine could reach.
NO_HURRY = ("--time-limit", 3600)
PATIENT = Limits(seconds=3600, threads=1)

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX processes and devices")


def lexicon_of(answers, guesses=""):
    normalise = Spelling().normalise
    return Lexicon.of(normalise(answers).split(), normalise(guesses).split())


def position_after(lexicon, clues, absent="", **rules):
    return locate(lexicon, Rules(**rules), parse_turns([clues], lexicon), absent)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}
