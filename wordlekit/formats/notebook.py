"""How results show themselves in a notebook: HTML with coloured tiles.

A result other than a tree comes as the value of its `to_json()`. Styles are inline, since viewers
drop style sheets, and text takes the colour of the notebook's theme.
"""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any, TypeAlias

from wordlekit.formats import captions
from wordlekit.formats.drawing.palette import LINE, LOOKS
from wordlekit.game.feedback import GREEN, Clue
from wordlekit.support.wording import counted, some_of
from wordlekit.trees.tree import Tree
from wordlekit.words.letters import Spelling, written_letters

Record: TypeAlias = Mapping[str, Any]

_PLAIN = Spelling()
_MOST_BRANCHES = 10
_MOST_ROWS = 50
_MOST_WORDS = 36
_TILE = (
    "display:inline-block;min-width:1.7em;line-height:1.7em;margin:1px;text-align:center;"
    "font-family:monospace;font-weight:bold"
)
_FORMS = {
    "total": ",", "mean": ".4f", "worst": "", "max": "", "wins": ",", "gap": ",", "entropy": ".4f",
    "bits": ".2f", "remaining": ",", "remaining_after": ",", "skill": "+.2f", "luck": "+.2f",
}  # fmt: skip
_SHARES = ("chance", "win_chance", "lose_chance", "win_rate")
_HEADINGS = {"remaining": "words", "remaining_after": "left", "max": "worst"}


def tree_html(tree: Tree) -> str:
    """The captions, the distribution and the largest branches."""
    spelling, root = tree.words.spelling, tree.root
    shares = {str(length): share for length, share in tree.chances.items()}
    if root.lost_weight:
        shares["lost"] = root.lost_weight / tree.weight
    distribution = {
        "guesses": list(shares),
        "share": list(map(captions.percent, shares.values())),
        "": [_bar(share) for share in shares.values()],
    }
    largest = sorted(root.children.items(), key=lambda item: -item[1].weight)[:_MOST_BRANCHES]
    branches = {
        "after": [_tiles(root.guess, spelling, pattern) for pattern, _ in largest],
        "play": [_tiles(child.guess, spelling) for _, child in largest],
        "words": [f"{child.remaining:,}" for _, child in largest],
    }
    others = len(root.children) - len(largest)
    return _view(
        f"<p><b>{escape(captions.title(tree))}</b></p>",
        _board(tree.after, spelling),
        _text(captions.describe_rules(tree), captions.describe_words(tree)),
        _text(captions.describe_figures(tree), captions.describe_proof(tree)),
        _table(distribution),
        _table(branches) if largest else _tiles(root.guess, spelling),
        _text(f"It has {counted(others, 'more branch')}.") if others else "",
    )


def ranking_html(records: Sequence[Record], spelling: Spelling = _PLAIN) -> str:
    shown = records[:_MOST_ROWS]
    columns = {
        "#": [str(place) for place, _ in enumerate(shown, 1)],
        "opener": [_opening(record["opener"], spelling) for record in shown],
        **_figures(shown),
        "": ["" if record.get("exact", True) else "best found" for record in shown],
    }
    others = len(records) - len(shown)
    verdict = _verdict(all(record.get("proven") for record in records), "ranking")
    more = f"It has {counted(others, 'more opener')}." if others else ""
    return _view(
        _table(columns), _text(verdict, more) if records else _text("No opener is ranked.")
    )


def advice_html(advice: Record, rows: Sequence[Clue] = (), spelling: Spelling = _PLAIN) -> str:
    guesses, words = advice["guesses"], advice["words"]
    columns = {
        "guess": [_tiles(guess["word"], spelling) for guess in guesses],
        **_figures(guesses),
        "": ["can win" if guess["can_win"] else "" for guess in guesses],
    }
    kind = "allowed word" if advice["stand_ins"] else "listed answer"
    left = f"{counted(len(words), kind)} left" + (f": {some_of(words, _MOST_WORDS)}" * bool(words))
    doubt = "No play is sure to win in time." if advice["guaranteed"] is False else ""
    return _view(
        _board(rows, spelling),
        _text(f"{left}."),
        _table(columns),
        _text(_verdict(advice["optimal"], "advice"), doubt) if guesses else "",
    )


def review_html(review: Record, spelling: Spelling = _PLAIN) -> str:
    rows = review["rows"]
    columns = {
        "guess": [_tiles(row["guess"], spelling, row["colours"]) for row in rows],
        "best": [escape(row["best"]) + "?" * (not row["optimal"]) for row in rows],
        **_figures(rows),
    }
    start = "Optimum" if review["optimal"] else "Best found"
    length = counted(len(rows), "guess") if review["won"] else f"{review['length']:.2f} expected"
    terms = f"{review['optimum']:.2f}, skill {review['skill']:+.2f}, luck {review['luck']:+.2f}"
    return _view(_table(columns), _text(f"{start} {terms} = {length}."))


def comparison_html(records: Sequence[Record], spelling: Spelling = _PLAIN) -> str:
    records = sorted(records, key=lambda record: record["mean"])
    caveats = [f"* The search: {text}." for record in records for text in record["caveats"]]
    columns = {
        "strategy": ["search*" if it["caveats"] else escape(it["strategy"]) for it in records],
        "opener": [
            _opening(it["opener"], spelling) if it["opener"] else "varies" for it in records
        ],
        **_figures(records),
    }
    return _view(_table(columns), _text(*caveats))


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


def _board(rows: Iterable[Clue], spelling: Spelling) -> str:
    return "".join(f"<div>{_tiles(row.guess, spelling, row.pattern)}</div>" for row in rows)


def _bar(share: float) -> str:
    size = f"width:{max(20 * share, 0.1):.1f}em;height:1em"
    return f'<div style="{size};background:{LOOKS[GREEN].fill}"></div>'


def _figures(records: Sequence[Record]) -> dict[str, list[str]]:
    """A column for each figure that any of the records has."""
    return {
        _HEADINGS.get(key, key.replace("_", " ")): [_figure(key, it.get(key)) for it in records]
        for key in (*_FORMS, *_SHARES)
        if any(record.get(key) is not None for record in records)
    }


def _figure(key: str, value: float | None) -> str:
    if value is None:
        return "-"
    return captions.percent(value) if key in _SHARES else format(value, _FORMS[key])


def _verdict(proven: bool, result: str) -> str:
    return f"This {result} is {'proven' if proven else 'not proven'}."


def _table(columns: Mapping[str, Sequence[str]]) -> str:
    """The cells are HTML already."""
    rows = (
        "".join(f"<td>{cell}</td>" for cell in row) for row in zip(*columns.values(), strict=True)
    )
    if not (body := "".join(f"<tr>{row}</tr>" for row in rows)):
        return ""
    head = "".join(f"<th>{heading}</th>" for heading in columns)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def _text(*sentences: str) -> str:
    text = " ".join(filter(None, sentences))
    return text and f"<p>{escape(text)}</p>"


def _view(*parts: str) -> str:
    """The classes stop MathJax from reading a word's dollar signs as a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
