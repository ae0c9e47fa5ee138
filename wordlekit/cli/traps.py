"""Saying why there is no tree."""

from wordlekit.position import Position
from wordlekit.search.results import Trap
from wordlekit.wording import counted

_WORDS_SHOWN = 30


def no_tree_message(position: Position, opening: str | None, trap: Trap | None) -> str:
    start = f"that opens with {opening} " if opening else ""
    cap = counted(position.rules.max_guesses or 0, "guess", "guesses")
    message = f"No tree {start}finds every answer within {cap}."
    return f"{message} {_describe(trap)}" if trap else message


def _describe(trap: Trap) -> str:
    where = f"After {' '.join(map(str, trap.clues))}" if trap.clues else "From the start"
    words = " ".join(trap.words[:_WORDS_SHOWN])
    if (more := len(trap.words) - _WORDS_SHOWN) > 0:
        words += f" and {more:,} more"
    if not trap.turns_left:
        return f"{where}, no guess is left for:\n  {words}"
    turns = counted(trap.turns_left, "guess", "guesses")
    return f"{where}, {turns} cannot be sure to find the answer among:\n  {words}"


def trap_value(trap: Trap | None) -> dict[str, object] | None:
    if trap is None:
        return None
    return {"rows": list(map(str, trap.clues)), "words": trap.words, "turns_left": trap.turns_left}
