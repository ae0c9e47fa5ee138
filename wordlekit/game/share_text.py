"""The grid of coloured squares that a player shares after a game."""

from wordlekit.game.feedback import GREEN, GREY, YELLOW, Pattern
from wordlekit.game.play import Game
from wordlekit.game.rules import Mode

_SQUARES = {GREEN: "🟩", YELLOW: "🟨", GREY: "⬛"}
_HIGH_CONTRAST_SQUARES = {**_SQUARES, GREEN: "🟧", YELLOW: "🟦"}


def squares(pattern: Pattern, high_contrast: bool = False) -> str:
    return "".join((_HIGH_CONTRAST_SQUARES if high_contrast else _SQUARES)[it] for it in pattern)


def share_text(
    game: Game, number: int | None = None, *, high_contrast: bool = False, ascii_only: bool = False
) -> str:
    """A heading such as `wordlekit 1,889 4/6*`, a blank line, and the colours of each guess.

    The star marks hard or ultra mode. `ascii_only` writes the colours as G, Y and B.
    """
    rules = game.position.rules
    puzzle = "" if number is None else f" {number:,}"
    cap = rules.max_guesses or ("-" if ascii_only else "∞")
    score = f"{len(game.rows) if game.won else 'X'}/{cap}"
    star = "" if rules.mode is Mode.NORMAL else "*"
    rows = [it.pattern if ascii_only else squares(it.pattern, high_contrast) for it in game.rows]
    return "\n".join([f"wordlekit{puzzle} {score}{star}", "", *rows])
