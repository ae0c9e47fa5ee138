"""Making a proof file, for `tree` and `rank`."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future

from wordlekit.cli.progress import TerminalWatcher
from wordlekit.game.position import Position
from wordlekit.game.rules import Objective, Rules
from wordlekit.search import Limits, Solver
from wordlekit.support.errors import OutputError, RulesError, TooLargeError


def check_provable(rules: Rules) -> None:
    """Refuse now what would otherwise fail after a long search."""
    if rules.objective is not Objective.TOTAL:
        raise RulesError("A proof file shows that a total is the least. Leave out --objective.")


def prove_first(
    position: Position, opening: Sequence[str], total: int, limits: Limits
) -> Callable[[], bytes]:
    """Make a proof before any output, so that a total that the prover refutes is never given out.

    Returns a function that gives the proof. If the proof was too slow, too large or interrupted,
    only that function raises the error, as the search's result still stands.
    """
    outcome: Future[bytes] = Future()
    try:
        outcome.set_result(_proof_of(position, opening, total, limits))
    except (OutputError, TooLargeError, MemoryError, KeyboardInterrupt) as error:
        outcome.set_exception(error)
    return outcome.result


def _proof_of(position: Position, opening: Sequence[str], total: int, limits: Limits) -> bytes:
    with TerminalWatcher("Writing the proof") as watcher:
        proof = Solver(limits, watcher).prove(position, opening, total)
    if proof is None:
        raise OutputError("The time ran out before the proof was finished. Raise --time-limit.")
    return proof
