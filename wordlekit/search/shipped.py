"""The best openers of the built-in lists, as `wordlekit rank` proved them ahead of time."""

import hashlib
import json
from dataclasses import replace
from functools import cache
from typing import Any

from wordlekit.game.position import Position
from wordlekit.game.rules import Rules
from wordlekit.search.results import RankedGuess, Ranking, Source
from wordlekit.support.files import data_path
from wordlekit.words.lexicon import Lexicon


def shipped_ranking(position: Position) -> Ranking | None:
    """The top openers, with ties as in a tree, if `position` starts a game that has them.

    A list that follows the history gets the ranking of the shipped history, which is not proven
    for any other.
    """
    lexicon = position.lexicon
    if position.turns_used or position.candidates != lexicon.answers:
        return None
    for entry in _entries():
        if Rules(**entry["rules"]) != position.rules:
            continue
        if (entry["digest"], entry.get("weights")) == (lexicon.digest, weights_digest(lexicon)):
            return _ranking(position, entry)
        is_same_list = (entry["list"], entry.get("guesses")) == (lexicon.name, len(lexicon.guesses))
        if is_same_list and "history_ends" in entry:
            return replace(
                _ranking(position, entry),
                proven=False,
                lower_bound=None,
                proven_for=entry["history_ends"],
            )
    return None


def weights_digest(lexicon: Lexicon) -> str | None:
    return (
        hashlib.sha256(json.dumps(lexicon.weights).encode()).hexdigest()
        if lexicon.weights
        else None
    )


def _ranking(position: Position, entry: dict[str, Any]) -> Ranking:
    weight, listed = (
        entry.get("weight", position.weight),
        {it["opener"]: it for it in entry["openers"]},
    )
    guesses = [
        RankedGuess(
            word,
            can_win=word in position.weights,
            total=it["total"],
            mean=it["total"] / weight,
            worst=it["worst"],
            wins=it.get("wins", len(position.candidates)),
            win_chance=it.get("win_chance", 1),
            exact=True,
        )
        for word in position.in_tie_order(listed)
        for it in [listed[word]]
    ]
    guesses.sort(key=lambda guess: (guess.total, guess.worst))
    return Ranking(tuple(guesses), True, guesses[0].total, source=Source.SHIPPED)


@cache
def _entries() -> list[dict[str, Any]]:
    entries: list[dict[str, Any]] = json.loads(data_path("openers.json").read_bytes())
    return entries
