"""The best openers of the built-in lists, as `wordlekit rank` proved them ahead of time."""

import json
from functools import cache
from typing import Any

from wordlekit.game.position import Position
from wordlekit.game.rules import Mode, Rules
from wordlekit.search.results import RankedGuess
from wordlekit.support.files import data_path


def shipped_openers(position: Position) -> tuple[RankedGuess, ...]:
    """The top openers, if `position` starts a game whose ranking is shipped.

    The best is first, and ties go as they do in a tree.
    """
    lexicon = position.lexicon
    if position.turns_used or position.candidates != lexicon.answers:
        return ()
    for ranking in _rankings():
        rules = Rules(Mode(ranking["rules"]["mode"]), ranking["rules"]["max_guesses"])
        if (ranking["digest"], rules) == (lexicon.digest, position.rules):
            entries = sorted(
                (it["total"], it["worst"], it["opener"] not in lexicon.answers, it["opener"])
                for it in ranking["openers"]
            )
            wins = len(lexicon.answers)
            return tuple(RankedGuess(word, total, worst, wins) for total, worst, _, word in entries)
    return ()


def best_opener(position: Position) -> str | None:
    """The first of `shipped_openers`, or None where it would take a search to know."""
    openers = shipped_openers(position)
    return openers[0].word if openers else None


@cache
def _rankings() -> list[dict[str, Any]]:
    rankings: list[dict[str, Any]] = json.loads(data_path("openers.json").read_bytes())
    return rankings
