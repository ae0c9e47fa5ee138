"""A proof as a file."""

import gzip
import json
from collections.abc import Callable, Sequence
from typing import Any

from wordlekit.game.position import Position
from wordlekit.search.proving.prover import Prover
from wordlekit.search.runtime.stopping import StopSignal
from wordlekit.support.errors import RulesError, TooLargeError
from wordlekit.trees import checker
from wordlekit.trees.proof import as_stored, game_of


def write_proof(
    position: Position,
    opening: Sequence[str],
    total: int,
    stop: StopSignal,
    progress: Callable[[float, float], None],
) -> bytes:
    """A gzipped proof that no tree with this opening, or with any if it is empty, is below `total`.

    The same arguments give the same bytes. Raises `StoppedError` once `stop` is set, and
    `ContradictionError` if there is a tree below `total`.
    """
    if not position.rules.objective.is_total:
        raise RulesError(
            f"A proof can show the least total, but not the objective {position.rules.objective}. "
            "Leave out the proof, or `objective`."
        )
    game = game_of(position)
    proof: dict[str, Any] = {
        "wordlekit_proof": 1,
        "sha256": checker.digest(game),
        "opening": [as_stored(word) for word in opening],
        "bound": total,
        "claims": [],
        "game": game,
    }
    try:
        checker.check_shape(proof)
        proof["claims"] = Prover(game, proof["opening"], stop, progress).claims_for(total)
        text = json.dumps(proof, ensure_ascii=False, separators=(",", ":")).encode()
        checker.need(len(text) <= checker.MOST_BYTES, "it is too large")
    except checker.DamagedError as error:
        raise TooLargeError(
            f"The checker would refuse this proof: {error}. Use shorter lists, or fix more guesses."
        ) from error
    packed = gzip.compress(text, mtime=0)
    return packed[:9] + b"\xff" + packed[10:]  # That byte would name the operating system.
