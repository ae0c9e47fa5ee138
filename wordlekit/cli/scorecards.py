"""The results of `compare`, as a table with histograms."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from wordlekit.cli.output import notice
from wordlekit.cli.screen import Screen
from wordlekit.game.summary import Bar
from wordlekit.strategies.scorecard import Comparison, Scorecard
from wordlekit.support.wording import counted
from wordlekit.words.lexicon import Lexicon

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

_MOST_BARS = 12
_NARROWEST_HISTOGRAM = 24
_WIDEST_HISTOGRAM = 60
_GUTTER = 3


def show_scorecards(comparison: Comparison, lexicon: Lexicon) -> None:
    """The table, best first, then a histogram of each strategy's game lengths."""
    screen = Screen(lexicon)
    cards = sorted(comparison.cards, key=lambda card: (card.total, not card.proven))
    rules, bits = cards[0].rules, cards[0].bits
    games = counted(cards[0].games, "past puzzle" if comparison.is_backtest else "answer")
    terms = [
        games + " by their weights" * cards[0].weighted,
        f"{rules.mode} mode",
        f"up to {counted(rules.max_guesses, 'guess')}" if rules.max_guesses else "no cap",
        rules.loss_cost and f"a loss counts as {rules.loss_cost}",
        bits and f"{bits:.2f} bits of surprise a puzzle",
    ]
    screen.say(", ".join(term for term in terms if term) + "\n")
    _show_table(screen, cards)
    for card in cards:
        for caveat in card.caveats:
            screen.say(f"* The search: {caveat}.")
    _show_histograms(screen, cards, rules.max_guesses)
    if (
        cards[0].gap is None
        and not comparison.is_backtest
        and not any(card.caveats for card in cards)
    ):
        notice("\nAdd --strategy optimal to see each strategy's gap to the optimum.")


def _label(card: Scorecard) -> str:
    return "search*" if card.caveats else card.strategy


def _show_table(screen: Screen, cards: Sequence[Scorecard]) -> None:
    table = _grid(gutter=2)
    headings = "strategy", "opener", "total", "mean", "std", "min", "max", "won", "gap"
    for place in range(len(headings)):
        table.add_column(justify="left" if place < 2 else "right", overflow="fold")
    table.add_row(*headings, style="bold" if screen.colour else None)
    for card in cards:
        table.add_row(
            _label(card),
            card.opener or "varies",
            f"{card.total:,}",
            f"{card.mean:.4f}",
            f"{card.std:.3f}",
            str(card.shortest),
            str(card.worst),
            # Rounded down, so that 100% means every game.
            f"{math.floor(10_000 * card.win_chance + 1e-9) / 100:.2f}%",
            "-" if card.gap is None else f"{card.gap:+,}" if card.gap else "0",
        )
    screen.console.print(table)


def _show_histograms(screen: Screen, cards: Sequence[Scorecard], cap: int | None) -> None:
    room = screen.console.width + _GUTTER
    across = max(min(room // (_NARROWEST_HISTOGRAM + _GUTTER), len(cards)), 1)
    width = min(room // across - _GUTTER, _WIDEST_HISTOGRAM)
    tail = _MOST_BARS - min(cap or _MOST_BARS, _MOST_BARS // 2)
    bars = [card.bars(_MOST_BARS, tail) for card in cards]
    tallest = max(bar.weight for of_card in bars for bar in of_card)
    for at in range(0, len(cards), across):
        row = zip(cards[at : at + across], bars[at : at + across], strict=True)
        grid = _grid(_GUTTER)
        cells = [_histogram(screen, _label(card), of, tallest, width) for card, of in row]
        for _ in cells:
            grid.add_column(width=width, overflow="fold")
        grid.add_row(*cells)
        screen.say()
        screen.console.print(grid)


def _histogram(screen: Screen, title: str, bars: list[Bar], tallest: int, width: int) -> "Text":
    from rich.text import Text

    label_width, count_width = max(len(bar.label) for bar in bars), len(f"{tallest:,}")
    room = max(width - label_width - count_width - 2, 1)
    text = Text.assemble((title, "bold" if screen.colour else ""))
    for label, _, count, _, in_time in bars:
        colour = "cyan" if in_time else "red"
        text.append(f"\n{label:>{label_width}} {count:>{count_width},} ")
        text.append(_bar(screen, room * count / tallest), colour if screen.colour else "")
    return text


def _bar(screen: Screen, cells: float) -> str:
    """Rounded up, so that a single game shows."""
    partial = ("", *"▏▎▍▌▋▊▉")
    if not screen.can_show("".join(partial)):
        return "#" * math.ceil(cells)
    whole, eighths = divmod(math.ceil(8 * cells), 8)
    return "█" * whole + partial[eighths]


def _grid(gutter: int) -> "Table":
    from rich.table import Table

    return Table.grid(padding=(0, gutter, 0, 0), collapse_padding=False)
