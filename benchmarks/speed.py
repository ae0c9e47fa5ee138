"""Times whole `wordlekit` processes beside other solvers, in one run. See docs/performance.md."""

import json
import random
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.agreement import LONGER_ANSWERS
from benchmarks.measuring import Run, measure
from wordlekit.support.files import data_path

WORDLEKIT = [sys.executable, "-m", "wordlekit"]
ANSWERS, GUESSES = data_path("original-answers.txt"), data_path("original-guesses.txt")
SELBY_PATIENCE_SECONDS = 60


class Peers(NamedTuple):
    selby: Path | None
    prototype: Path | None
    reference: Path | None


def ours(*arguments: object, threads: int = 1, repeats: int = 3) -> Run:
    return measure([*WORDLEKIT, *arguments, "--threads", threads, "--no-cache", "--json"], repeats)


def our_tree(opener: str, *options: object, repeats: int = 3) -> Run:
    run = ours("tree", "--opener", opener, "--format", "json", *options, repeats=repeats)
    value = json.loads(run.output)
    click.echo(f"  wordlekit {opener}: {run}, total {value['total']}, {value['nodes']:,} nodes")
    return run


def selby_tree(binary: Path, opener: str, options: list[object], **how: int) -> Run:
    run = measure([binary, "-w", opener, *options], **how)
    total = re.search(r"Best first guess score = (\d+)", run.output)
    click.echo(f"  Selby     {opener}: {run}, {f'total {total[1]}' if total else 'stopped'}")
    return run


def ratio(name: str, top: float, bottom: float) -> None:
    click.echo(f"  {name}: {top / bottom:.2f}")


def skipped(option: str) -> None:
    click.echo(f"  skipped: it needs {option}")


def salet(peers: Peers) -> None:
    """The SALET tree, its exports, and the slowest advice after SALET."""
    bare = our_tree("salet", repeats=5)
    drawn = ours("tree", "--opener", "salet", repeats=5)
    advice = ours("suggest", "salet:BBBBB", repeats=5)
    click.echo(f"  with DOT, PDF and HTML: {drawn}\n  suggest salet:BBBBB: {advice}")
    ratio("exports / JSON-only run", drawn.cpu - bare.cpu, bare.cpu)
    if not peers.selby:
        return skipped("--selby")
    theirs = selby_tree(peers.selby, "salet", ["-a", GUESSES, "-h", ANSWERS], repeats=3)
    ratio("Selby / wordlekit", theirs.cpu, bare.cpu)
    return ratio("suggest / Selby's tree", advice.cpu, theirs.cpu)


def tarse(peers: Peers) -> None:
    """The TARSE tree on 3,158 answers."""
    if not peers.reference:
        return skipped("--reference")
    answers = peers.reference / LONGER_ANSWERS
    run = our_tree("tarse", "--list", "nyt", "--answers", answers)
    if not peers.selby:
        return skipped("--selby")
    theirs = selby_tree(peers.selby, "tarse", ["-a", data_path("nyt-guesses.txt"), "-h", answers])
    return ratio("Selby / wordlekit", theirs.cpu, run.cpu)


def rank(peers: Peers) -> None:
    """The best of all 12,972 openers."""
    one, two = (ours("rank", "--top", 1, threads=threads) for threads in (1, 2))
    click.echo(f"  one thread: {one}\n  two threads: {two}\n  {one.output.strip()}")
    ratio("one thread / two, in wall time", one.wall, two.wall)
    if not peers.prototype:
        return skipped("--prototype")
    command = [sys.executable, peers.prototype, ANSWERS, GUESSES]
    measure([*command, "salet"])
    theirs = measure(command)
    click.echo(f"  prototype: {theirs}, {theirs.output.strip()}")
    return ratio("wordlekit / prototype", one.cpu, theirs.cpu)


def hard(peers: Peers) -> None:
    """Hard-mode trees for twenty random openers. Selby's runs are stopped after a minute."""
    openers = random.Random(0).sample(GUESSES.read_text().split(), 20)
    options = ["-H", "-a", GUESSES, "-h", ANSWERS]
    mine = theirs = 0.0
    for opener in openers:
        mine += our_tree(opener, "--hard", repeats=1).cpu
        if peers.selby:
            theirs += selby_tree(peers.selby, opener, options, patience=SELBY_PATIENCE_SECONDS).cpu
    click.echo(f"  in all: wordlekit {mine:.1f} s CPU, Selby {theirs:.1f} s CPU")
    return ratio("Selby / wordlekit", theirs, mine) if peers.selby else skipped("--selby")


def large(_peers: Peers) -> None:
    """The TARSE tree on 14,855 answers, and the best opener in hard mode."""
    our_tree("tarse", "--list", "all", "--max-guesses", 0, repeats=1)
    run = ours("rank", "--top", 1, "--hard", repeats=1)
    click.echo(f"  rank --hard: {run}, {run.output.strip()}")


def start(_peers: Peers) -> None:
    """How long `filter` takes to start and answer."""
    run = measure([*WORDLEKIT, "filter", "__ApE", "--absent", "trins"], repeats=15)
    bare = measure([sys.executable, "-c", "import click, regex"], repeats=15)
    click.echo(f"  filter: {run}\n  import click, regex: {bare}")
    ratio("filter / imports", run.cpu, bare.cpu)


CASES: dict[str, Callable[[Peers], None]] = {
    case.__name__: case for case in (start, salet, tarse, rank, hard, large)
}
EXISTING = click.Path(exists=True, resolve_path=True, path_type=Path)


@click.command()
@click.argument("cases", nargs=-1, type=click.Choice(list(CASES)))
@click.option("--selby", type=EXISTING, help="A built binary of github.com/alex1770/wordle.")
@click.option("--prototype", type=EXISTING, help="A script that takes ANSWERS GUESSES [OPENER].")
@click.option("--reference", type=EXISTING, envvar="WORDLEKIT_REFERENCE", help="Selby's lists.")
def main(cases: tuple[str, ...], **peers: Path | None) -> None:
    """Run some CASES, or all of them."""
    for options in ["rank", "--top", 1], ["tree", "--opener", "salet", "--hard"]:
        ours(*options, repeats=1)  # Compile whatever is not compiled yet.
    for name in cases or CASES:
        click.echo(f"{name}: {CASES[name].__doc__}")
        CASES[name](Peers(**peers))


if __name__ == "__main__":
    main()
