"""One self-contained web page for playing from a tree and browsing it.

The page's HTML, CSS and scripts lie beside this file, and are joined here with the tree's data.
"""

import base64
import hashlib
import html
from collections.abc import Collection
from importlib.resources import files
from string import Template

from wordlekit.formats import captions
from wordlekit.formats.drawing.lettering import Lettering
from wordlekit.formats.texttree import to_text
from wordlekit.formats.webpage.contents import allowed_guesses, is_english, page_data
from wordlekit.support.wording import counted, percent
from wordlekit.trees.tree import Tree

MOST_BYTES = 1_000_000
_MODEL = ("words", "rules", "tree", "suggest", "position", "game", "colours")
_PANELS = ("elements", "board", "play", "find", "branches", "main")
"""The scripts share one scope, and each uses only those before it."""


def to_html(tree: Tree) -> str:
    """To stay under `MOST_BYTES`, a page drops its plain text first, and then the other words.

    The tree itself is never cut, so a huge one still makes a larger page.
    """
    own = Lettering(tree).words
    words = {*own, *allowed_guesses(tree)}
    for carried, has_text in (words, True), (words, False), (own, False):
        page = _page(tree, carried, has_text)
        if len(page.encode()) < MOST_BYTES:
            break
    return page


def _page(tree: Tree, words: Collection[str], has_text: bool) -> str:
    style = _source("page.css")
    script = "\n".join(_source(f"{name}.js") for name in (*_MODEL, *_PANELS))
    by_commonness = ", the commonest first" if is_english(words) else ""
    texts = {
        "title": captions.title(tree),
        "figures": captions.describe_figures(tree),
        "proof": captions.describe_proof(tree),
        "rules": captions.describe_rules(tree),
        "words": f"{captions.describe_words(tree)} {captions.describe_history(tree)}",
        "carried": _describe_carried(tree, len(words)),
        "answer_order": ", with their chances" if tree.words.weighted else by_commonness,
        "other_order": by_commonness,
    }
    return Template(_source("page.html")).substitute(
        {name: html.escape(text) for name, text in texts.items()},
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
        histogram=_histogram(tree),
        text_tree=_text_tree(tree) if has_text else "",
        data=page_data(tree, words),
    )


def _source(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")


def _hash(source: str) -> str:
    """What lets the page's security policy allow this source and nothing else."""
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _describe_carried(tree: Tree, count: int) -> str:
    known = f"the {counted(count, 'allowed guess')}"
    if count < tree.words.guesses:
        known = f"only the tree's own {counted(count, 'word')}"
    return f"This page knows {known}. Off the tree, it suggests a guess that is not proven."


def _text_tree(tree: Tree) -> str:
    return (
        "<p>Or read the tree here. Each guess is followed by its colours (G green, Y yellow, "
        "B grey) and its turn. It holds only if the answer is one of the tree's.</p>\n"
        f"<pre>{html.escape(to_text(tree))}</pre>"
    )


def _histogram(tree: Tree) -> str:
    bars = tree.summary.bars()
    most = max(bar.share for bar in bars)
    guesses = "More guesses" if tree.after else "Guesses"
    titles = (guesses, "Answers", "Chance" if tree.words.weighted else "Share")
    head = "".join(f'<th scope="col">{title}</th>' for title in titles)
    rows = "\n".join(
        f'<tr><th scope="row">{bar.label}</th><td>{bar.games:,}</td>'
        f"<td>{percent(bar.share)}</td>"
        f'<td><meter value="{bar.share / most:.4f}" aria-hidden="true"></meter></td></tr>'
        for bar in bars
        if bar.games
    )
    return f"<thead><tr>{head}<td></td></tr></thead>\n<tbody>\n{rows}\n</tbody>"
