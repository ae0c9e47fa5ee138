"""Checks totals for random openers against the result files of Alex Selby's solver."""

import random
from pathlib import Path

import click

from wordlekit import Mode, Position, Rules, load_lexicon
from wordlekit.search import Solver

LONGER_ANSWERS = "wordlist_nyt20230701_hidden"
RESULT_FILES = {
    "normal.some3593.proven": ("original", None, Mode.NORMAL),
    "hard.top101.proven": ("original", None, Mode.HARD),
    "results_easy_nyt20220830": ("nyt", None, Mode.NORMAL),
    "results_hard_nyt20220830": ("nyt", None, Mode.HARD),
    "results_easy_nyt20230701": ("nyt", LONGER_ANSWERS, Mode.NORMAL),
    "results_hard_nyt20230701": ("nyt", LONGER_ANSWERS, Mode.HARD),
}


def read_totals(path: Path) -> dict[str, int | None]:
    """Each opener's total, or None where it has no tree."""
    rows = (line.split() for line in path.read_text().splitlines() if line.strip())
    return {row[0]: None if "Infinity" in row else int(row[-1]) for row in rows}


def disagreements(
    reference: Path, name: str, expected: dict[str, int | None]
) -> dict[str, int | None]:
    """Our totals, for the openers where they are not the expected ones."""
    words, answers, mode = RESULT_FILES[name]
    lexicon = load_lexicon(words, answers=answers and reference / answers)
    openings = [(opener,) for opener in expected]
    ranking = Solver().rank_openings(Position.start(lexicon, Rules(mode)), openings, len(expected))
    ours = {guess.word: guess.total for guess in ranking.guesses}
    return {word: ours.get(word) for word, total in expected.items() if ours.get(word) != total}


@click.command()
@click.argument("reference", envvar="WORDLEKIT_REFERENCE", type=click.Path(True, path_type=Path))
@click.option("--openers", default=50, show_default=True, help="How many from each file.")
@click.option("--seed", default=0, show_default=True)
def main(reference: Path, openers: int, seed: int) -> None:
    """REFERENCE is a folder with the word lists and results of github.com/alex1770/wordle."""
    failed = False
    for name in RESULT_FILES:
        totals = sorted(read_totals(reference / name).items())
        sample = dict(random.Random(seed).sample(totals, min(openers, len(totals))))
        wrong = disagreements(reference, name, sample)
        treeless = list(sample.values()).count(None)
        click.echo(
            f"{name}: {len(sample) - len(wrong)} of {len(sample)} agree "
            f"({treeless} have no tree) {wrong or ''}"
        )
        failed |= bool(wrong)
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
