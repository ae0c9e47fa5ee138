"""Writes data/openers.json: the rankings from which `suggest` answers before the first row."""

import json
import subprocess
import sys

from wordlekit.game.rules import Mode, Rules
from wordlekit.support.files import data_path
from wordlekit.words.loading import load_lexicon


def ranking(name: str, mode: Mode) -> dict[str, object]:
    command = [sys.executable, "-m", "wordlekit", "rank", "--json", "--no-cache", "--list", name]
    entries = json.loads(subprocess.check_output(command + [f"--{mode}"] * (mode != Mode.NORMAL)))
    return {
        "list": name,
        "digest": load_lexicon(name).digest,
        "rules": {"mode": mode, "max_guesses": Rules.max_guesses},
        "openers": [{key: it[key] for key in ("opener", "total", "worst")} for it in entries],
    }


if __name__ == "__main__":
    rankings = [ranking(name, mode) for name in ("original", "nyt") for mode in Mode]
    data_path("openers.json").write_text(json.dumps(rankings, indent=1) + "\n")
