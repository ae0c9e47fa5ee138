"""The best openers of the built-in lists, as `wordlekit rank` proved them ahead of time."""

import json
from functools import cache
from typing import Any

from wordlekit.files import data_path
from wordlekit.position import Position
from wordlekit.rules import Mode, Rules
from wordlekit.search.results import RankedGuess


def shipped_openers(position: Position) -> tuple[RankedGuess, ...]:
    """The top openers, best first, if `position` starts a game whose ranking is shipped."""
    lexicon = position.lexicon
    if position.turns_used or position.candidates != lexicon.answers:
        return ()
    for ranking in _rankings():
        rules = Rules(Mode(ranking["rules"]["mode"]), ranking["rules"]["max_guesses"])
        if (ranking["digest"], rules) == (lexicon.digest, position.rules):
            return tuple(
                RankedGuess(entry["opener"], entry["total"], entry["worst"], len(lexicon.answers))
                for entry in ranking["openers"]
            )
    return ()


def best_opener(position: Position) -> str | None:
    """The first of `shipped_openers`, or None where it would take a search to know."""
    openers = shipped_openers(position)
    return openers[0].word if openers else None


@cache
def _rankings() -> list[dict[str, Any]]:
    rankings: list[dict[str, Any]] = json.loads(data_path("openers.json").read_bytes())
    return rankings
