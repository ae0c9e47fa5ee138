"""A tree in Graphviz's DOT language."""

import html
from functools import cache

import graphviz

from wordlekit.formats import captions
from wordlekit.formats.drawing.lettering import Lettering
from wordlekit.formats.graph import last_rows, to_digraph
from wordlekit.reports.palette import LINE, LOOKS
from wordlekit.support.wording import counted
from wordlekit.trees.tree import Tree

_FONT = "DejaVu Sans Mono,monospace"


def to_dot(tree: Tree, depth: int | None = None) -> str:
    """Each node shows the row just played, as tiles, and then the next guess."""
    graph = to_digraph(tree, depth)
    lettering = Lettering(tree)
    heading = f"{captions.title(tree)}. {captions.describe_figures(tree)}"
    label = f"{_text(heading)}<br/>{_text(captions.describe_proof(tree))}"
    diagram = graphviz.Digraph(
        "wordlekit",
        graph_attr={
            "label": f"<{label}>",
            "labelloc": "t",
            "fontname": _FONT,
            "rankdir": "LR",
            "ordering": "out",
            "nodesep": "0.08",
            "ranksep": "1",
        },
        node_attr={
            "shape": "box",
            "style": "rounded",
            "margin": "0.04",
            "height": "0",
            "color": LINE,
            "fontname": _FONT,
            "fontsize": "11",
        },
        edge_attr={"color": LINE, "arrowsize": "0.6", "tailport": "e", "headport": "w"},
    )
    rows = last_rows(graph, tree.after)
    for name, node in graph.nodes(data=True):
        cells = [_tile(*tile) for tile in lettering.tiles(rows[name])] if name in rows else []
        guess = _text(lettering.guess(node["guess"], node["wins"]))
        cells.append(f"<td><b>{guess}</b></td>" if node["wins"] else f"<td>{guess}</td>")
        if node["remaining"] > 1 or node.get("lost"):
            words = counted(node["remaining"], "word")
            notes = [words, f"{node['lost']:,} lost"] if node.get("lost") else [words]
            cells.append(f'<td><font point-size="9">{", ".join(notes)}</font></td>')
        diagram.node(name, f'<<table border="0"><tr>{"".join(cells)}</tr></table>>')
    diagram.edges(graph.edges)
    return str(diagram.source)


@cache
def _tile(letter: str, mark: str) -> str:
    look = LOOKS[mark]
    outline = ' border="1" style="rounded"' if look.round else ""
    text = f"<b>{_text(letter)}</b>" if look.bold else _text(letter)
    return f'<td bgcolor="{look.fill}"{outline}><font color="{look.ink}">{text}</font></td>'


def _text(text: str) -> str:
    """Text for an HTML label, where Graphviz still expands `\\N` and stumbles on a lone `]`."""
    return html.escape(text).replace("\\", "\\\\").replace("]", "&#93;")
