"""Fits the model of the `current` list, prints its factors, and scores it on days it has not seen.

python -m benchmarks.forecast [FIRST_DAY [LAST_DAY]]

Nothing is written: wordlekit repeats the fit on each run. The figures are in docs/current.md.
"""

import sys
from dataclasses import replace
from math import log2
from statistics import fmean

from wordlekit.words.current import (
    AnswerKind,
    Tastes,
    fit_tastes,
    kind_shares,
    kinds_played,
    next_chances,
)
from wordlekit.words.history.dates import puzzle_named
from wordlekit.words.history.puzzles import History, described, shipped_history


def show_fit(history: History) -> None:
    tastes = fit_tastes(history)
    print(f"Fitted up to {described(history.last_puzzle)}")
    print(*(f"{kind} {share:.1%}" for kind, share in kind_shares(history).items()), sep=", ")
    print(f"{'trait':18}{'unused':>8}{'outside':>9}")
    for trait, plausible in tastes.plausible.items():
        outside = plausible * tastes.outside.get(trait, 1)
        print(f"{trait[0]:11}{trait[1]!s:7}{tastes.unused.get(trait, 1):8.2f}{outside:9.3f}")


def show_surprise(label: str, history: History, numbers: range, tastes: Tastes) -> None:
    kinds = kinds_played(history)
    bits = {n: -log2(next_chances(history.before(n), tastes)[history.answers[n]]) for n in numbers}
    by_kind = {kind: [bits[n] for n in numbers if kinds[n] is kind] for kind in AnswerKind}
    parts = [f"{len(some)} {kind} {fmean(some):.2f}" for kind, some in by_kind.items() if some]
    print(f"{label:24}{fmean(bits.values()):6.2f} bits  ({', '.join(parts)})")


def main(first: str = "2026-01-01", last: str = "2026-08-21") -> None:
    history = shipped_history()
    show_fit(history)
    numbers = range(puzzle_named(first), puzzle_named(last) + 1)
    tastes = fit_tastes(history.before(numbers[0]))
    print(f"\n{len(numbers)} puzzles from {first} to {last}, with tastes from before them")
    show_surprise("the model", history, numbers, tastes)
    show_surprise("unused words all alike", history, numbers, replace(tastes, unused={}))


if __name__ == "__main__":
    main(*sys.argv[1:])
