"""The last page: the answers that the tree finds last or never."""

from collections.abc import Sequence
from itertools import groupby

from wordlekit.formats import captions
from wordlekit.formats.booklet.grid import Page, widest_word
from wordlekit.formats.booklet.prose import LEADING, Prose
from wordlekit.formats.booklet.sheet import Sheet
from wordlekit.support.wording import counted
from wordlekit.trees.hardest import hardest_answers
from wordlekit.trees.tree import Outcome, Tree

HARDEST = "hardest"
TITLE = "The hardest answers"
_MOST_GROUPS = 6
_HEADING_LINES = 4


def hardest_groups(tree: Tree) -> list[list[Outcome]]:
    """The hardest games, by how they end. Beside lost ones are the longest wins, if few."""
    ranked = hardest_answers(tree, tree.root.remaining)
    groups = [list(group) for _, group in groupby(ranked, lambda game: (game.won, game.length))]
    hard = {game.answer for game in hardest_answers(tree)}
    longest_wins = next((group for group in groups if group[0].won), None)
    return [
        group
        for group in groups[:_MOST_GROUPS]
        if group[0].answer in hard or (group is longest_wins and 4 * len(group) < len(ranked))
    ]


def draw_hardest_page(
    sheet: Sheet, page: Page, tree: Tree, groups: Sequence[Sequence[Outcome]]
) -> None:
    prose = Prose(sheet, page)
    sheet.anchor(HARDEST)
    prose.title(TITLE)
    order = "the likeliest first" if tree.words.weighted else "in alphabetical order"
    prose.paragraph(f"The answers that this tree finds last or never, {order}.")
    pitch = (widest_word(sheet.typeface, sheet.lettering) + 1) * prose.ink.size
    across = max(int((prose.right - prose.left) // pitch), 1)
    for number, group in enumerate(groups):
        # Each group may fill an equal share of the room that the earlier ones have left.
        lines = int(prose.room / (len(groups) - number) // LEADING) - _HEADING_LINES
        shown = group[: lines * across]
        prose.heading(_heading(tree, group))
        for start in range(0, len(shown), across):
            y = prose.advance(LEADING)
            for place, game in enumerate(shown[start : start + across]):
                sheet.text(prose.left + place * pitch, y, game.answer, prose.ink)
        if len(shown) < len(group):
            prose.paragraph(f"and {len(group) - len(shown):,} more")


def _heading(tree: Tree, group: Sequence[Outcome]) -> str:
    game = group[0]
    fate = f"Found with guess {len(tree.after) + game.length}"
    if game.answer != game.guesses[-1]:
        fate = "Given up"
    elif not game.won:
        fate += ", too late"
    heading = f"{fate}: {counted(len(group), 'answer')}"
    chance = captions.percent(sum(game.weight for game in group) / tree.weight)
    return f"{heading}, with a chance of {chance}" if tree.words.weighted else heading
