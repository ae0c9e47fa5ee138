"""One self-contained web page for playing from a tree and browsing it.

The page's HTML, CSS and scripts lie beside this file, and are joined here with the tree's data.
"""

import base64
import hashlib
import html
import json
import unicodedata
from importlib.resources import files
from string import Template

from wordlekit.formats import captions
from wordlekit.formats.drawing.lettering import Lettering
from wordlekit.formats.texttree import to_text
from wordlekit.trees.tree import Node, Tree

_SCRIPTS = ("model.js", "elements.js", "play.js", "find.js", "branches.js", "main.js")
"""They share one scope, and each uses only those before it."""


def to_html(tree: Tree) -> str:
    style = _source("page.css")
    script = "\n".join(map(_source, _SCRIPTS))
    texts = {
        "text_tree": to_text(tree),
        "title": captions.title(tree),
        "figures": captions.describe_figures(tree),
        "proof": captions.describe_proof(tree),
        "rules": captions.describe_rules(tree),
        "words": captions.describe_words(tree),
    }
    return Template(_source("page.html")).substitute(
        {name: html.escape(text) for name, text in texts.items()},
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
        histogram=_histogram(tree),
        data=_data(tree),
    )


def _source(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")


def _hash(source: str) -> str:
    """What lets the page's security policy allow this source and nothing else."""
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _histogram(tree: Tree) -> str:
    counts = tree.distribution
    most = max(counts.values())
    return "\n".join(
        f'<tr><th scope="row">{guesses}</th><td>{count:,}</td>'
        f'<td><meter max="{most}" value="{count}" aria-hidden="true"></meter></td></tr>'
        for guesses, count in counts.items()
    )


def _data(tree: Tree) -> str:
    """The tree for model.js, as JSON in which no word can close the script element."""
    lettering = Lettering(tree)
    tiles = {word: lettering.in_capitals(word) for word in lettering.words}
    right_to_left = any(unicodedata.bidirectional(sign) in ("R", "AL") for sign in tree.opener)
    data = {
        "maxGuesses": tree.rules.max_guesses,
        "direction": "rtl" if right_to_left else "ltr",
        "after": tree.after,
        "tiles": [[word, shown] for word, shown in tiles.items() if shown != [*word.upper()]],
        "root": _packed(tree.root),
    }
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")


def _packed(node: Node) -> list[object]:
    children = {pattern: _packed(child) for pattern, child in node.children.items()}
    return [node.guess, int(node.wins), *([children] if children else [])]
