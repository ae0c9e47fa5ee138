"""Making a proof file, for `tree` and `rank`."""

from collections.abc import Sequence

from wordlekit.cli.progress import TerminalWatcher
from wordlekit.game.position import Position
from wordlekit.game.rules import Objective, Rules
from wordlekit.search import Limits, Solver
from wordlekit.support.errors import OutputError, RulesError


def check_provable(rules: Rules) -> None:
    """Refuse now what would otherwise fail after a long search."""
    if rules.objective is not Objective.TOTAL:
        raise RulesError("A proof file shows that a total is the least. Leave out --objective.")


def proof_of(position: Position, opening: Sequence[str], total: int, limits: Limits) -> bytes:
    with TerminalWatcher("Writing the proof") as watcher:
        proof = Solver(limits, watcher).prove(position, opening, total)
    if proof is None:
        raise OutputError("The time ran out before the proof was finished. Raise --time-limit.")
    return proof
