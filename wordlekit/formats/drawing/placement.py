"""Where Graphviz puts the boxes of a diagram. It sees no text, so it needs no font."""

from collections.abc import Sequence
from typing import NamedTuple

import graphviz
import pygraphviz

from wordlekit.support.errors import OutputError

_POINTS_PER_INCH = 72


class Size(NamedTuple):
    width: float
    height: float


class Point(NamedTuple):
    """In points, rightwards and downwards."""

    x: float
    y: float


class Edge(NamedTuple):
    """Joins two boxes, which are numbered from 0. A taut edge keeps them level."""

    tail: int
    head: int
    taut: bool = False


def place_boxes(edges: Sequence[Edge], box: Size, gap: Size) -> list[Point]:
    """The top left corner of each box of a tree that grows to the right from box 0.

    A box's children run downwards in the order of their edges.
    """
    diagram = graphviz.Digraph(
        graph_attr={
            "rankdir": "LR",
            "ordering": "out",
            "splines": "none",
            "ranksep": _inches(gap.width),
            "nodesep": _inches(gap.height),
        },
        node_attr={
            "shape": "box",
            "label": "",
            "fixedsize": "true",
            "width": _inches(box.width),
            "height": _inches(box.height),
        },
    )
    diagram.node("0")
    for edge in edges:
        diagram.edge(str(edge.tail), str(edge.head), weight="100" if edge.taut else None)
    centres = _run_dot(diagram.source)
    left = min(x for x, _ in centres)
    top = max(y for _, y in centres)
    return [Point(x - left, top - y) for x, y in centres]


def _inches(points: float) -> str:
    return f"{points / _POINTS_PER_INCH:.6f}"


def _run_dot(source: str) -> list[tuple[float, float]]:
    # pygraphviz runs Graphviz inside this process; `graphviz` alone would need a `dot` program.
    try:
        graph = pygraphviz.AGraph(string=source)
    except OSError as error:
        raise OutputError(
            f"Graphviz cannot use a temporary file: {error.strerror or error}. "
            "Set TMPDIR to a folder that you can write to and that has room."
        ) from error
    graph.layout("dot")
    positions = (graph.get_node(box).attr["pos"].split(",") for box in range(len(graph)))
    return [(float(x), float(y)) for x, y in positions]
