"""The graph, and the DOT, GraphML, SVG and PNG that are made from it."""

import io
import os
import re
import shutil
import subprocess
from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import pygraphviz
import pytest
from PIL import Image, ImageColor

from tests.helpers.common import WORDLEKIT
from tests.helpers.sample_trees import (
    CYRILLIC,
    HOSTILE,
    NINE_DEEP,
    ODD_WORDS,
    SALET,
    WEIGHTS,
    random_words,
    steps_of,
    tree_of,
    weighted_tree_of,
)
from wordlekit.formats import read_tree, write_tree
from wordlekit.formats.dot import to_dot
from wordlekit.formats.graph import to_digraph, to_graphml
from wordlekit.formats.images import png, to_png, to_svg
from wordlekit.formats.page_style import PageStyle
from wordlekit.game.feedback import Clue
from wordlekit.game.rules import Rules
from wordlekit.support.errors import OutputError
from wordlekit.trees.comparison import branch_of

SVG = "{http://www.w3.org/2000/svg}"
FILLS = {"#1B6B3A": "G", "#F5C242": "Y", "#F0F0F0": "B"}
WORDS = {
    "nine deep": NINE_DEEP,
    "cyrillic": CYRILLIC,
    "signs": HOSTILE,
    **{name: ODD_WORDS[name] for name in ("one word", "markup", "closing tags", "delimiters")},
}
each_tree = pytest.mark.parametrize("tree", [*map(tree_of, WORDS.values())], ids=list(WORDS))


def read_svg(source):
    """The steps that following the arrows gives, and the outline of every box."""
    svg = ElementTree.fromstring(source)
    looks = {f"#{tile.get('id')}": tile for tile in svg.find(f"{SVG}defs")}
    rows = {}
    for item in [*svg.findall(f"{SVG}use"), *svg.findall(f"{SVG}text")]:
        rows.setdefault(float(item.get("y")) // 1, []).append(item)
    boxes = {}
    for rect in svg.findall(f"{SVG}g/{SVG}rect"):
        left, top, width, height = (float(rect.get(name)) for name in ("x", "y", "width", "height"))
        near = (item for y in range(int(top), int(top + height)) for item in rows.get(y, []))
        inside = [item for item in near if left < float(item.get("x")) < left + width]
        tiles = [looks[i.get("{http://www.w3.org/1999/xlink}href")] for i in inside if not i.text]
        row = "".join(t[1].text for t in tiles), "".join(FILLS[t[0].get("fill")] for t in tiles)
        guess = min((item for item in inside if item.text), key=lambda item: float(item.get("x")))
        step = guess.text, guess.get("font-weight") == "bold"
        boxes[left, top, left + width, top + height] = row, step

    def point(text):
        return tuple(map(float, text.lstrip("MCL").split(",")))

    by_left = {
        (left, (top + bottom) / 2): (left, top, right, bottom) for left, top, right, bottom in boxes
    }
    by_right = {(box[2], y): box for (_, y), box in by_left.items()}
    parents = {}
    paths = [path.get("d").split() for path in svg.findall(f"{SVG}path")]
    for shafts, tips in zip(paths[::2], paths[1::2], strict=True):
        for tail, tip in zip(shafts[::4], tips[::3], strict=True):
            parents[by_left[point(tip)]] = by_right[point(tail)]

    def path_to(box):
        return (*path_to(parents[box]), boxes[box][0]) if box in parents else ()

    return {path_to(box): step for box, (_, step) in boxes.items()}, list(boxes)


def size_of(source):
    svg = ElementTree.fromstring(source)
    return int(svg.get("width")), int(svg.get("height"))


def test_the_graph_names_nodes_by_their_patterns():
    graph = to_digraph(tree_of("batch catch crane hatch", "salet"))
    assert nx.is_arborescence(graph)
    assert dict(graph.nodes(data=True)) == {
        "root": {"guess": "salet", "wins": False, "remaining": 4, "turn": 1},
        "BYBYB": {"guess": "crane", "wins": True, "remaining": 1, "turn": 2},
        "BGBBY": {"guess": "batch", "wins": True, "remaining": 3, "turn": 2},
        "BGBBY/BGGGG": {"guess": "catch", "wins": True, "remaining": 2, "turn": 3},
        "BGBBY/BGGGG/BGGGG": {"guess": "hatch", "wins": True, "remaining": 1, "turn": 4},
    }
    assert graph.edges["BGBBY", "BGBBY/BGGGG"] == {"pattern": "BGGGG"}
    assert graph.graph["total"] == 11


def test_a_branch_counts_turns_from_the_start_and_depth_from_its_root():
    graph = to_digraph(branch_of(tree_of(NINE_DEEP), [Clue("eight", "BGGGG")]), depth=2)
    assert [turn for _, turn in graph.nodes(data="turn")] == [2, 3]
    assert graph.graph["after"] == "eight:BGGGG"


@each_tree
def test_graphml_reads_back_as_the_graph(tree):
    graph, read = to_digraph(tree), nx.read_graphml(io.BytesIO(to_graphml(tree)))
    assert all(re.fullmatch(r"[\w-]+", name) for name in read)  # As the schema's NMTOKEN asks.
    read = nx.relabel_nodes(read, lambda name: name.replace("-", "/"))
    assert list(read.nodes(data=True)) == list(graph.nodes(data=True))
    assert list(read.edges(data=True)) == list(graph.edges(data=True))
    assert read.graph["opener"] == tree.opener


@each_tree
def test_graphviz_draws_the_dot_with_every_word_as_text(tree, capfd):
    drawn = pygraphviz.AGraph(string=to_dot(tree)).draw(format="svg", prog="dot")
    groups = list(ElementTree.fromstring(drawn).iter(f"{SVG}g"))
    labels = {
        group.find(f"{SVG}title").text: [text.text for text in group.iter(f"{SVG}text")]
        for group in groups
        if group.get("class") == "node"
    }
    steps = steps_of(tree)
    assert len(labels) == len(steps) == 1 + sum(group.get("class") == "edge" for group in groups)
    for path, (guess, _) in steps.items():
        expected = [*(path[-1][0] if path else ""), guess]
        assert labels["/".join(marks for _, marks in path) or "root"][: len(expected)] == expected
    assert tree.opener.upper() in groups[0].find(f"{SVG}text").text
    assert "Error" not in capfd.readouterr().err


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz's dot program is not installed")
@pytest.mark.parametrize("depth", [None, 2])
def test_the_dot_program_accepts_the_salet_tree(depth):
    tree = read_tree(SALET)
    source = to_dot(tree, depth).encode()
    result = subprocess.run(["dot", "-Tplain"], input=source, capture_output=True, check=True)
    assert b"Warning" not in result.stderr
    assert result.stdout.count(b"\nnode ") == len(steps_of(tree, depth))


@each_tree
def test_the_arrows_of_the_svg_give_the_tree(tree):
    assert read_svg(to_svg(tree))[0] == steps_of(tree)


@pytest.mark.parametrize("depth", [None, 2])
def test_a_large_tree_is_set_in_panels_that_do_not_overlap(depth):
    tree = tree_of(random_words(400, 5, "abcdefghij"), "abcde")
    source = to_svg(tree, PageStyle(depth=depth))
    steps, boxes = read_svg(source)
    width, height = size_of(source)

    assert steps == steps_of(tree, depth)
    assert len(boxes) > len(steps)  # Each panel has the root.
    assert 0.45 < width / height < 2
    assert all(0 < a < c < width and 0 < b < d < height for a, b, c, d in boxes)
    for one, other in combinations(boxes, 2):
        assert any(a[2] < b[0] or a[3] < b[1] for a, b in ((one, other), (other, one)))


def test_the_picture_of_a_branch_starts_with_the_row_that_leads_to_it():
    branch = branch_of(tree_of(NINE_DEEP), [Clue("eight", "BGGGG")])
    svg = ElementTree.fromstring(to_svg(branch, PageStyle(depth=1)))
    tiles = [(tile[1].text, FILLS[tile[0].get("fill")]) for tile in svg.find(f"{SVG}defs")]
    assert tiles[3:] == list(zip("EIGHT", "BGGGG", strict=True))  # The legend has three.
    assert svg.find(f"{SVG}title").text == "Wordle tree after EIGHT BGGGG"


def test_the_svg_holds_scripts_that_the_png_cannot():
    words = ODD_WORDS["tamil"]
    texts = ElementTree.fromstring(to_svg(tree_of(words))).findall(f"{SVG}text")
    assert {text.text for text in texts}.issuperset(words.split())


def test_the_png_has_every_tile_in_its_colour():
    tree = tree_of(CYRILLIC, "норка")
    picture = Image.open(io.BytesIO(to_png(tree)))
    areas = {colour: count for count, colour in picture.getcolors(100_000)}
    marks = "GYB" + "".join(path[-1][1] for path in steps_of(tree) if path)
    # A tile is 32 pixels wide here. Its letter, and a circle's outline, cover the rest.
    for fill, least, most in (("#1B6B3A", 700, 950), ("#F5C242", 250, 500), ("#F0F0F0", 750, 980)):
        assert least < areas[ImageColor.getrgb(fill)] / marks.count(FILLS[fill]) < most


def test_a_png_that_would_fill_the_memory_is_refused(monkeypatch):
    monkeypatch.setattr(png, "MOST_PIXELS", 200_000)
    tree = tree_of(NINE_DEEP)
    with pytest.raises(OutputError, match=r"pixels is too large.*`depth` or `after`"):
        to_png(tree)
    assert to_png(tree, PageStyle(depth=2)).startswith(b"\x89PNG")


def test_drawings_are_the_same_bytes_on_a_machine_with_no_graphviz_and_no_fonts(tmp_path):
    tree = tree_of(random_words(80, 5, "abcdefgя"), "abcde")
    formats = "json,dot,pdf,svg,png,graphml"
    write_tree(tree_of(CYRILLIC), tmp_path / "earlier", formats)  # This must leave no trace.
    here = write_tree(tree, tmp_path / "here", formats)
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    bare = os.environ | {
        "PATH": "",
        "FONTCONFIG_FILE": str(tmp_path / "fonts.conf"),
        "PYTHONHASHSEED": "7",
        "TZ": "Pacific/Auckland",
    }
    command = [*WORDLEKIT, "export", here[0], "--format", formats]
    result = subprocess.run(command, cwd=tmp_path, env=bare, capture_output=True, check=True)

    assert result.stderr == b""
    assert len(here) == 6
    for path in here:
        assert (tmp_path / path.name).read_bytes() == path.read_bytes(), path.name


def test_a_diagram_counts_the_answers_that_are_given_up_and_says_what_it_covers():
    tree = weighted_tree_of(WEIGHTS, "salet", rules=Rules(max_guesses=3, loss_cost=8))
    texts = [text.text for text in ElementTree.fromstring(to_svg(tree)).iter(f"{SVG}text")]
    assert "3 words, 2 lost" in texts
    for claim in "gives up 2 answers", "Not proven optimal", "covers only the 7 answers":
        assert claim in " ".join(texts)
