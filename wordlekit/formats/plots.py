"""Plots of a tree, a ranking and a comparison. matplotlib is loaded only to draw one.

Rankings and comparisons come as the records that their commands print with `--json`.
"""

import io
import textwrap
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from wordlekit.formats import captions
from wordlekit.game.rules import Objective
from wordlekit.support.errors import OutputError
from wordlekit.support.files import write_atomically
from wordlekit.support.wording import counted
from wordlekit.trees.tree import Tree
from wordlekit.words.reading import Notify, ignore

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Records: TypeAlias = Sequence[Mapping[str, Any]]

_UNDATED: dict[str, dict[str, Any]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}
"""Each format, with the metadata that makes the same plot give the same bytes."""
_STYLE = {
    "text.parse_math": False,  # A word may hold a dollar sign.
    "svg.fonttype": "none",
    "svg.hashsalt": "wordlekit",
    "pdf.fonttype": 42,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#DDDDDD",
}
_GOOD, _BAD = "#1B6B3A", "#B3261E"
_LAST_BAR = 10
"""Games of this length and longer share a bar."""
_MOST_NAMED = 40
_LOST = "lost"


def plot_format(path: Path) -> str:
    """The format that the extension names."""
    if (kind := path.suffix[1:].lower()) not in _UNDATED:
        raise OutputError(f"{path} names no kind of plot. End it in .png, .svg or .pdf.")
    return kind


def plot_tree(tree: Tree, path: Path, notify: Notify = ignore) -> None:
    """The share of games of each length. Those that are not won in time stand apart, as lost."""
    weights: Counter[int] = Counter()
    for game in tree.games:
        weights[game.length] += game.weight * game.won
    bars = _bars({length: weight / tree.weight for length, weight in (+weights).items()})
    figures = f"{captions.describe_figures(tree)} {captions.describe_proof(tree)}"
    with _plot(path, captions.title(tree), figures, notify) as axes:
        colours = [_BAD if label == _LOST else _GOOD for label in bars]
        drawn = axes.bar(list(bars), [100 * share for share in bars.values()], color=colours)
        axes.bar_label(drawn, list(map(captions.percent, bars.values())), padding=2, fontsize=9)
        axes.set_xlabel("more guesses" if tree.after else "guesses")
        axes.set_ylabel("chance, %" if tree.words.weighted else "% of answers")
        axes.margins(y=0.1)


def plot_comparison(records: Records, path: Path, notify: Notify = ignore) -> None:
    """Each strategy's share of games of each length, side by side, the best strategy first."""
    records = sorted(records, key=lambda record: record["mean"])
    bars = [_bars(_shares(record)) for record in records]
    labels = sorted({label for each in bars for label in each}, key=lambda it: (len(it), it))
    width = 0.8 / len(records)
    games = f"{counted(records[0]['games'], 'game')} each."
    with _plot(path, "Guesses taken by each strategy", games, notify) as axes:
        drawn = []
        for place, of_strategy in enumerate(bars):
            middles = [at - 0.4 + (place + 0.5) * width for at in range(len(labels))]
            heights = [100 * of_strategy.get(label, 0) for label in labels]
            drawn.append(axes.bar(middles, heights, width))
        names = [f"{_strategy(record)}: {record['mean']:.4f}" for record in records]
        axes.legend(
            drawn, names, title="mean", frameon=False, loc="upper left", bbox_to_anchor=(1, 1)
        )
        axes.set_xticks(range(len(labels)), labels)
        axes.set_xlabel("guesses")
        axes.set_ylabel("chance, %" if records[0].get("chances") else "% of games")
        axes.grid(axis="y")


def _shares(record: Mapping[str, Any]) -> dict[int, float]:
    counts = record["distribution"].items()
    shares = record.get("chances") or {length: count / record["games"] for length, count in counts}
    return {int(length): share for length, share in shares.items()}


def _strategy(record: Mapping[str, Any]) -> str:
    """A search that was cut short is not called optimal."""
    return "search (not proven)" if record.get("caveats") else str(record["strategy"])


def _bars(shares: Mapping[int, float]) -> dict[str, float]:
    """A bar for each length up to the longest, and one for whatever share they leave out."""
    longest = max(shares, default=0)
    bars = {str(n): shares.get(n, 0) for n in range(1, min(longest + 1, _LAST_BAR))}
    if longest >= _LAST_BAR:
        bars[f"{_LAST_BAR}+"] = sum(share for n, share in shares.items() if n >= _LAST_BAR)
    lost = 1 - sum(shares.values())
    return bars | {_LOST: lost} if lost > 1e-8 * len(shares) else bars


def plot_ranking(
    records: Records, path: Path, objective: Objective = Objective.TOTAL, notify: Notify = ignore
) -> None:
    """A dot for each opener, best at the top. Too many to name become a curve over their places."""
    key, scale, measure = "mean", 1, "mean guesses"
    aim = "worst case, then mean" if objective is Objective.WORST else "mean"
    if any("entropy" in record for record in records):
        key, aim, measure = "entropy", "entropy", "entropy, in bits"
    elif objective is Objective.WINS:
        key, scale, aim, measure = "win_chance", 100, "wins", "games won, %"
    records = [record for record in records if record.get(key) is not None]
    if not records:
        raise OutputError(f"No opener has a figure to plot, so {path} was not written.")
    values = [scale * record[key] for record in records]
    note = "Proven." if all(record.get("proven") for record in records) else "Not proven."
    is_named = len(records) <= _MOST_NAMED
    height = max(1.6 + 0.24 * len(records), 2.4) if is_named else 3.8
    with _plot(path, f"Openers by {aim}", note, notify, height) as axes:
        if is_named:
            places = range(len(records))
            fills = [_GOOD if record.get("exact", True) else "white" for record in records]
            axes.scatter(values, places, c=fills, edgecolors=_GOOD)
            axes.set_yticks(places, [_opener(record, objective) for record in records])
            axes.set_ylim(len(records) - 0.5, -0.5)
            axes.set_xlabel(measure + "; a hollow dot is the best found" * ("white" in fills))
        else:
            axes.plot(range(1, len(values) + 1), values, color=_GOOD)
            axes.set_xlabel(f"place, from {records[0]['opener']} to {records[-1]['opener']}")
            axes.set_ylabel(measure)
        axes.ticklabel_format(axis="x" if is_named else "y", useOffset=False)
        axes.grid()


def _opener(record: Mapping[str, Any], objective: Objective) -> str:
    worst = f" ({record.get('worst')} at worst)" if objective is Objective.WORST else ""
    return f"{record['opener']}{worst}"


@contextmanager
def _plot(
    path: Path, title: str, note: str, notify: Notify, height: float = 3.8
) -> Iterator["Axes"]:
    """Axes to draw on, which are then written to `path`."""
    kind = plot_format(path)
    from matplotlib import style
    from matplotlib.figure import Figure

    content = io.BytesIO()
    with (
        style.context(["default", "tableau-colorblind10", _STYLE]),
        warnings.catch_warnings(record=True) as complaints,
    ):
        warnings.simplefilter("always")
        figure = Figure(figsize=(6.8, height), dpi=130, layout="constrained")
        figure.suptitle(textwrap.fill(title, 60), fontweight="bold")
        axes = figure.subplots()
        axes.set_title(textwrap.fill(note, 85), fontsize=9, color="#444444")
        yield axes
        figure.savefig(content, format=kind, metadata=_UNDATED[kind])
    write_atomically(path, content.getvalue())
    if kind != "svg" and any("missing from" in str(it.message) for it in complaints):
        notify(f"The font of {path} lacks some letters. An SVG plot leaves them to its viewer.")
