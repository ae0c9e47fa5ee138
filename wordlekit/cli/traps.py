"""Saying why there is no tree."""

from wordlekit.game.position import Position
from wordlekit.search.results import Trap
from wordlekit.support.wording import counted


def no_tree_message(position: Position, opening: str | None, trap: Trap | None) -> str:
    start = f"that opens with {opening} " if opening else ""
    cap = counted(position.rules.max_guesses or 0, "guess")
    message = f"No tree {start}finds every answer within {cap}."
    return f"{message}\n{trap.describe()}" if trap else message


def trap_value(trap: Trap | None) -> dict[str, object] | None:
    if trap is None:
        return None
    return {"rows": list(map(str, trap.clues)), "words": trap.words, "turns_left": trap.turns_left}
