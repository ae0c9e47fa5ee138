"""`wordlekit rank`: the best openers."""

from collections.abc import Sequence
from typing import Any

import click

from wordlekit.cli.options import WORD_FILE, json_option, limit_options, rule_options
from wordlekit.cli.output import Status, notice, print_json
from wordlekit.cli.progress import TerminalWatcher
from wordlekit.cli.screen import Screen
from wordlekit.cli.traps import no_tree_message
from wordlekit.cli.word_options import word_options
from wordlekit.game.position import Position
from wordlekit.game.rules import Rules
from wordlekit.search.limits import Limits
from wordlekit.search.results import Ranking
from wordlekit.strategies.playing import opening_words
from wordlekit.support.errors import WordListError
from wordlekit.support.wording import counted
from wordlekit.words.lexicon import Lexicon

DEFAULT_TOP = 10
_TRAPS_SHOWN = 3
_COLUMNS = {"total": ",", "mean": ".4f", "worst": "", "gap": ",", "entropy": ".4f"}


@click.command("rank", short_help="Prove which openers are best.")
@click.argument("words", nargs=-1, metavar="[WORD]...")
@click.option("--openers", type=WORD_FILE, metavar="FILE", help="Rank the words of this file.")
@click.option(
    "--top",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"How many to list.  [default: all that you name, or else {DEFAULT_TOP}]",
)
@click.option(
    "--by",
    type=click.Choice(["total", "entropy"]),
    default="total",
    show_default=True,
    help="The exact total, or the quick heuristic.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@word_options
@rule_options
@limit_options
@json_option
def command(
    words: tuple[str, ...],
    openers: str | None,
    top: int | None,
    by: str,
    scheduler: str | None,
    lexicon: Lexicon,
    rules: Rules,
    limits: Limits,
    as_json: bool,
) -> None:
    """Rank openers by the total of guesses in their best trees.

    With no words it proves the best of all allowed guesses. A WORD such as salet,crony fixes the
    first two guesses. Finished results are saved, so a run that is stopped can resume.

    \b
    Examples:
      wordlekit rank crane slate adieu
      wordlekit rank --hard --top 3
    """
    position = Position.start(lexicon, rules)
    named = [opening_words(position, word) for word in words]
    named += [(word,) for word in _playable_words(openers, position)] if openers else []
    openings = list(dict.fromkeys(named))
    top = top or len(openings) or DEFAULT_TOP
    if by == "entropy":
        _show(_by_entropy(position, openings, top), lexicon, as_json)
        notice("Entropy is a heuristic. Leave out --by for the proven order.")
        return

    from wordlekit.search.openings import rank_openings

    with TerminalWatcher("Ranking") as watcher:
        ranking = rank_openings(position, openings, top, limits, watcher, scheduler)
    _show(_by_total(ranking, len(position.candidates)), lexicon, as_json)
    notice(_verdict(ranking, position, openings, top, limits))
    if not ranking.guesses:
        raise click.exceptions.Exit(Status.NOTHING_FOUND if ranking.proven else Status.UNDECIDED)


def _playable_words(path: str, position: Position) -> list[str]:
    words, legal = position.lexicon.read_words(path, notice), set(position.legal_guesses)
    others = [word for word in words if word not in legal]
    if len(others) == len(words):
        raise WordListError(f"No word of {path} is an allowed guess. Add them with --guesses.")
    if others:
        skipped = counted(len(others), "word that is", "words that are")
        notice(f"{path}: skipped {skipped} not allowed as a guess, such as {others[0]!r}.")
    return [word for word in words if word in legal]


def _by_entropy(
    position: Position, openings: Sequence[tuple[str, ...]], top: int
) -> list[dict[str, Any]]:
    from wordlekit.strategies.entropy import entropies

    if any(len(opening) > 1 for opening in openings):
        raise click.UsageError("--by entropy ranks single words. Leave it out to rank pairs.")
    words = [word for (word,) in openings] or position.legal_guesses
    scored = sorted(
        zip(entropies(position, words), words, strict=True), key=lambda s: (-s[0], s[1])
    )
    return [
        {"opener": word, "entropy": round(abs(bits), 4), "total": None, "mean": None}
        for bits, word in scored[:top]
    ]


def _by_total(ranking: Ranking, answers: int) -> list[dict[str, Any]]:
    totals = [guess.total or 0 for guess in ranking.guesses]
    return [
        {
            "opener": guess.word,
            "total": total,
            "mean": round(total / answers, 4),
            "worst": guess.worst,
            "gap": total - totals[0],
            "exact": guess.exact,
            "proven": ranking.proven,
        }
        for guess, total in zip(ranking.guesses, totals, strict=True)
    ]


def _show(entries: list[dict[str, Any]], lexicon: Lexicon, as_json: bool) -> None:
    if as_json:
        print_json(entries)
        return
    if not entries:
        return
    columns = {
        "#": [str(place) for place in range(1, len(entries) + 1)],
        "opener": [entry["opener"] for entry in entries],
    }
    for name, form in _COLUMNS.items():
        values = [entry.get(name) for entry in entries]
        if any(value is not None for value in values):
            columns[name] = ["?" if value is None else format(value, form) for value in values]
    columns[""] = ["" if entry.get("exact", True) else "best found" for entry in entries]
    Screen(lexicon).show_columns(columns, left={"opener", ""})


def _verdict(
    ranking: Ranking,
    position: Position,
    openings: Sequence[tuple[str, ...]],
    top: int,
    limits: Limits,
) -> str:
    if not ranking.proven:
        bound = f" No total is below {ranking.lower_bound:,}." if ranking.lower_bound else ""
        resume = "Give a longer --time-limit" + "; finished openers are saved" * limits.cache + "."
        return f"The time limit came first, so the ranking is not proven.{bound} {resume}"
    field = counted(len(openings or position.legal_guesses), "opener")
    lines = [f"Proven: exact totals, the best of {field}."] if ranking.guesses else []
    if len(ranking.guesses) < top:  # Then whatever is missing has no tree.
        if openings:
            ranked = {guess.word for guess in ranking.guesses}
            lines += _traps(position, [it for it in openings if ",".join(it) not in ranked], limits)
        elif not ranking.guesses:
            lines.append(f"{no_tree_message(position, None, None)} Try a higher --max-guesses.")
        elif len(ranking.guesses) < len(position.legal_guesses):
            lines.append("No other opener has a tree within the cap.")
    return "\n".join(lines)


def _traps(position: Position, openings: Sequence[tuple[str, ...]], limits: Limits) -> list[str]:
    from wordlekit.search.solver import Solver

    solver = Solver(position, limits)
    lines = [
        no_tree_message(position, ",".join(opening), solver.best_tree(opening).trap)
        for opening in openings[:_TRAPS_SHOWN]
    ]
    if others := openings[_TRAPS_SHOWN:]:
        lines.append(f"Nor is there a tree for: {' '.join(map(','.join, others))}")
    return lines
