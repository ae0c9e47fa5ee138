"""The first page: the game, the figures, a histogram, how to read the booklet, and one game."""

from collections import Counter
from collections.abc import Mapping, Sequence

from wordlekit.formats import captions
from wordlekit.formats.booklet.grid import ARROW, MARGIN, Page, widest_word
from wordlekit.formats.booklet.index_pages import row_anchor
from wordlekit.formats.booklet.pagination import Piece
from wordlekit.formats.booklet.sheet import Ink, Sheet
from wordlekit.formats.booklet.steps import Branch, Step
from wordlekit.formats.drawing.palette import LINE, LINK, LOOKS, MUTED
from wordlekit.game.feedback import GREEN, Clue, Pattern
from wordlekit.trees.tree import Tree

COVER = "cover"
# These limits keep the cover of any tree on one page.
_MOST_BARS = 9
_MOST_ROWS_PLAYED = 5
_LONGEST_EXAMPLE = 3


class Cover:
    """Draws downwards, a section at a time."""

    def __init__(self, sheet: Sheet, page: Page, tree: Tree) -> None:
        self._sheet, self._page, self._tree = sheet, page, tree
        self._ink = Ink(max(10, page.word))
        self._leading = 14.5
        self._left = MARGIN if page.scale > 1 else 2 * MARGIN
        self._right = page.width - self._left
        self._y = self._left

    def draw(self, branches: Sequence[Branch], pieces: Sequence[Piece], depth: int | None) -> None:
        self._sheet.anchor(COVER)
        self._draw_game()
        self._draw_histogram()
        if branches:
            self._draw_instructions(bool(pieces), depth)
            self._draw_example(branches, pieces)

    def _draw_game(self) -> None:
        sheet, tree = self._sheet, self._tree
        title = "Wordle tree for a game under way" if tree.after else captions.title(tree)
        sheet.title(self._advance(30), title, 24, self._left, self._right)
        self._advance(6)
        if tree.after:
            self._draw_rows_played()
        opener = captions.capitals(tree.opener, tree)
        if not tree.root.children:
            self._paragraph(f"Play {opener}: it is the answer.", self._ink._replace(bold=True))
        elif tree.after:
            self._paragraph(f"Now play {opener}.", self._ink._replace(bold=True))
        self._paragraph(captions.describe_rules(tree))
        self._paragraph(captions.describe_words(tree))
        self._paragraph(captions.describe_figures(tree))
        self._paragraph(captions.describe_proof(tree))

    def _draw_rows_played(self) -> None:
        rows = self._tree.after
        shown = rows[-_MOST_ROWS_PLAYED:]
        label = "Played: " if shown == rows else f"The last {len(shown)} of {len(rows)} rows: "
        y = self._advance(17)
        x = self._sheet.text(self._left, y, label, self._ink)
        for clue in shown:
            if x + 13 * self._sheet.lettering.length > self._right:
                x, y = self._left, self._advance(17)
            x = self._sheet.row(x, y, clue, 13) + 10

    def _draw_histogram(self) -> None:
        sheet, tree, ink = self._sheet, self._tree, self._ink
        self._heading("Answers by further guesses" if tree.after else "Answers by guesses needed")
        bars: Counter[str] = Counter({str(n): 0 for n in range(1, min(tree.worst, _MOST_BARS))})
        for guesses, count in tree.distribution.items():
            merged = guesses >= _MOST_BARS and tree.worst > _MOST_BARS
            bars[f"{_MOST_BARS}+" if merged else str(guesses)] += count
        start = self._left + sheet.width("00+ ", ink)
        room = self._right - start - sheet.width(" 000,000 (100.0%)", ink)
        for label, count in bars.items():
            y = self._advance(self._leading)
            length = max(room * count / max(bars.values()), 0.75) if count else 0
            sheet.text_ending(start, y, f"{label} ", ink)
            if count:
                sheet.bar(start, y, length, 10, LOOKS[GREEN].fill)
            share = f" ({count / tree.root.remaining:.1%})" if count else ""
            sheet.text(start + length, y, f" {count:,}{share}", ink)

    def _draw_instructions(self, has_branches: bool, depth: int | None) -> None:
        tree = self._tree
        self._heading("How to use it")
        side = "right" if self._sheet.lettering.right_to_left else "left"
        steps = [
            f"Play {captions.capitals(tree.opener, tree)} and find your colours in the index on "
            f"page 2. Rows are sorted tile by tile from the {side}: grey, yellow, green.",
            "Play the word in that row"
            + (", and turn to the page that it names." if has_branches else ": it is the answer."),
        ]
        if has_branches:
            steps.append(
                "Under the same tiles, find your new colours and play the word beside them. "
                "Follow its lines, to the right or down, for the colours after that."
            )
        for number, text in enumerate(steps, 1):
            self._paragraph(text, label=f"{number}. ")
        self._paragraph("A bold word can be the answer. A plain one only narrows the choice.")
        if depth and depth < tree.worst:
            self._paragraph(
                f"Only {depth} guesses are shown. +3 after a word means three other words are left."
            )

    def _draw_example(self, branches: Sequence[Branch], pieces: Sequence[Piece]) -> None:
        sheet, ink = self._sheet, self._ink
        path = _example(branches)
        last = path[-1]
        pages: Mapping[Step, Piece] = {
            step: piece for piece in reversed(pieces) for step in piece.steps
        }
        name = captions.capitals(last.guess, self._tree)
        self._heading(f"An example: the answer is {name}" if last.wins else "An example")
        tile = 16 if sheet.lettering.length <= 8 else 12.5
        word_width = widest_word(sheet.typeface, sheet.lettering) * (ink.size + 1)
        places_left = self._left + sheet.lettering.length * tile + word_width + 4 * ink.size
        for step in path:
            y = self._advance(tile + 4)
            x = sheet.text(sheet.row(self._left, y, step.clue, tile), y, f" {ARROW} ", ink)
            sheet.guess(x, y, step, ink.size + 1)
            piece = pages.get(step)
            place = f"page {piece.page}, column {piece.column + 1}" if piece else "the index"
            end = sheet.text(places_left, y, place, ink._replace(colour=LINK))
            sheet.link(piece.anchor if piece else row_anchor(step), places_left, end, y, tile)
        if last.wins:
            y = self._advance(tile + 4)
            won: Pattern = GREEN * sheet.lettering.length
            x = sheet.row(self._left, y, Clue(last.guess, won), tile)
            turn = len(self._tree.after) + len(path) + 1
            sheet.text(x, y, f"   won in {turn}", ink._replace(colour=MUTED))

    def _heading(self, text: str) -> None:
        self._advance(16 if self._page.scale == 1 else 6)
        y = self._advance(22)
        self._sheet.title(y, text, 13, self._left, self._right)
        self._sheet.lines([(self._left, y + 10, self._right, y + 10)], LINE, 0.5)
        self._advance(4)

    def _paragraph(self, text: str, ink: Ink | None = None, label: str = "") -> None:
        ink = ink or self._ink
        left = self._left + self._sheet.width(label, ink)
        for number, line in enumerate(self._sheet.wrap(text, ink, self._right - left)):
            y = self._advance(self._leading)
            if label and not number:
                self._sheet.text(self._left, y, label, ink)
            self._sheet.text(left, y, line, ink)
        self._advance(4 if self._page.scale == 1 else 1)

    def _advance(self, height: float) -> float:
        """Take the next `height` points of the page, and return their middle."""
        self._y += height
        return self._y - height / 2


def _example(branches: Sequence[Branch]) -> list[Step]:
    """A short game that shows all three colours and both kinds of guess, if there is one."""

    def variety(path: list[Step]) -> tuple[bool, int, int, int]:
        colours = sum(len(set(step.clue.pattern)) for step in path)
        kinds = len({step.wins for step in path})
        return path[-1].wins, len(path), kinds, colours

    paths = [[branch.head] for branch in branches]
    paths += [
        [branch.head, *step.lineage, step]
        for branch in branches
        for step in branch.steps
        if step.level < _LONGEST_EXAMPLE
    ]
    return max(paths, key=variety)
