"""Draws a report as HTML for a notebook, with coloured tiles.

Styles are inline, since viewers drop style sheets, and text takes the colour of the theme.
"""

from html import escape

from wordlekit.game.feedback import GREEN, Clue
from wordlekit.game.share_text import squares
from wordlekit.reports import Cell, Column, GridRow, Histograms, Meter, Part, Report, Table, Tiles
from wordlekit.reports.palette import LINE, LOOKS
from wordlekit.words.letters import Spelling, written_letters

_TILE = (
    "display:inline-block;min-width:1.7em;line-height:1.7em;margin:1px;text-align:center;"
    "font-family:monospace;font-weight:bold"
)


def to_html(report: Report) -> str:
    board = "".join(f"<div>{_cell(row, report.spelling)}</div>" for row in report.board)
    parts = "".join(_part(part, report.spelling) for part in report.parts)
    # The classes stop MathJax from reading a word's dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{board}{parts}</div>'


def _part(part: Part, spelling: Spelling) -> str:
    if isinstance(part, Histograms):
        tables = "".join(f"<div>{_table(table, spelling)}</div>" for table in part.tables())
        return f'<div style="display:flex;flex-wrap:wrap;column-gap:2em">{tables}</div>'
    if isinstance(part, Table):
        return _table(part, spelling)
    return part and "<p>{}</p>".format(escape(part).replace("\n", "<br/>"))


def _table(table: Table, spelling: Spelling) -> str:
    if not (shown := table.shown()):
        return ""
    title = table.title and f"<p><b>{escape(table.title)}</b></p>"
    head = "".join(_boxed("th", column, escape(column.heading or "")) for column, _ in shown)
    columns = [[_boxed("td", it, _cell(cell, spelling)) for cell in cells] for it, cells in shown]
    body = "".join(f"<tr>{''.join(row)}</tr>" for row in zip(*columns, strict=True))
    return f"{title}<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def _boxed(tag: str, column: Column, content: str) -> str:
    return f'<{tag} style="text-align:{"left" if column.left else "right"}">{content}</{tag}>'


def _cell(cell: Cell, spelling: Spelling) -> str:
    match cell:
        case Clue(guess, pattern):
            return _tiles(guess, spelling, pattern)
        case Tiles(text, is_opening):
            return _opening(text, spelling) if is_opening else _tiles(text, spelling)
        case GridRow(pattern):
            return squares(pattern)
        case Meter(share):
            size = f"width:{max(10 * share, 0.1):.1f}em;height:1em"
            return f'<div style="{size};background:{LOOKS[GREEN].fill}"></div>'
    return escape(cell)


def _tiles(word: str, spelling: Spelling, pattern: str = "") -> str:
    """Without a pattern the tiles are blank, as those of a word that is not yet played."""
    letters = written_letters(spelling.word(word))
    tiles = []
    for place, letter in enumerate(letters):
        colours, name = f"box-shadow:inset 0 0 0 1px {LINE}", ""
        if pattern:
            look = LOOKS[pattern[place]]
            colours = f"background:{look.fill};color:{look.ink}" + ";border-radius:35%" * look.round
            name = f' title="{look.name}"'
        shown = escape(spelling.capital(letter) or letter)
        tiles.append(f'<span style="{_TILE};{colours}"{name}>{shown}</span>')
    return f'<span dir="auto" style="white-space:nowrap">{"".join(tiles)}</span>'


def _opening(words: str, spelling: Spelling) -> str:
    """Words with commas between them. Where a comma is one of the letters, it stays a tile."""
    parts = words.split(",")
    is_several = len({len(written_letters(spelling.word(part))) for part in parts}) == 1
    return " ".join(_tiles(part, spelling) for part in (parts if is_several else [words]))
