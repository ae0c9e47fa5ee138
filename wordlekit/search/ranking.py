"""The best few of many guesses. The rest are only shown to be worse, which costs far less."""

import bisect
import contextlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wordlekit.game.rules import Mode
from wordlekit.search.branches import ROUGH_ROUNDS
from wordlekit.search.kernels import INFEASIBLE
from wordlekit.search.results import RankedGuess, Ranking
from wordlekit.search.runtime.memory import MOST_SIEVED_CELLS
from wordlekit.search.runtime.pool import Crew, Unit
from wordlekit.search.runtime.saved import SavedResults
from wordlekit.search.runtime.stopping import StoppedError
from wordlekit.search.subtrees import rough_subtree_from, shallowest

if TYPE_CHECKING:
    from wordlekit.search.engine import Engine

# Shares of a time limit: greedy trees come first, and the worst cases last.
_ROUGH_UNTIL, _TOTALS_UNTIL = 0.3, 0.9
_LEADING_GUESSES = 32
"""Besides those that are asked for. They set a tight budget before the sieve."""
_MANY_TIES = 16
"""Of more guesses than this that tie for the last places, only the winners are measured."""
_SIEVE_FROM, _SIEVED = 600, 1600
_BATCH_WORDS = 150_000
"""The most guesses in a batch, times the candidates."""


class Finding(NamedTuple):
    """A floor under a guess's total. Of two findings for one guess, the greater says more."""

    total: int
    exact: bool = False
    worst: int = 0
    """The smallest worst case that goes with an exact total, or 0 before it is known."""


class Contest:
    """One ranking of `words`. Equal totals go alphabetically, or else as ties go in a tree."""

    def __init__(
        self, crew: Crew, store: SavedResults, words: Sequence[str], top: int, alphabetical: bool
    ) -> None:
        self._crew = crew
        self._store = store
        self._top = top
        self._alphabetical = alphabetical
        self._size = len(crew.position.candidates)
        self._known = dict.fromkeys(words, Finding(2 * self._size - 1))
        self._exact_totals: list[int] = []
        self._rough: dict[str, RankedGuess] = {}
        self._work: dict[str, float] = {}
        self._work_done = self._all_work = 0.0
        self._learn({word: Finding(*value) for word, value in sorted(store.load())})

    def run(self) -> Ranking:
        with contextlib.suppress(StoppedError):
            self._find_totals()
        proven = not self._still_open(self._known)
        rough = {} if proven else self._rough
        leaders = self._leaders()
        try:
            self._find_worst_cases(leaders)
        except StoppedError:
            proven = False
        exact = {word: self._ranked(word) for word in leaders}
        guesses = sorted((rough | exact).values(), key=self._place)[: self._top]
        floor = min((finding.total for finding in self._known.values()), default=INFEASIBLE)
        return Ranking(
            tuple(guesses), proven, floor if floor < INFEASIBLE else None, self._crew.nodes
        )

    @property
    def _budget(self) -> int:
        """A guess that cannot get below this is not among the best, nor tied with them."""
        totals = self._exact_totals
        return totals[self._top - 1] + 1 if len(totals) >= self._top else INFEASIBLE

    def _learn(self, findings: dict[str, Finding]) -> None:
        for word, finding in findings.items():
            old = self._known.get(word)
            if old is not None and finding > old:
                self._known[word] = finding
                if finding.exact and not old.exact:
                    bisect.insort(self._exact_totals, finding.total)

    def _record(self, findings: dict[str, Finding]) -> None:
        self._learn(findings)
        self._store.add(findings)

    def _still_open(self, words: Iterable[str]) -> list[str]:
        """Those of `words` that may be among the best, and whose totals are not known."""
        budget, known = self._budget, self._known
        return [word for word in words if known[word].total < budget and not known[word].exact]

    def _find_totals(self) -> None:
        if not (words := self._still_open(self._known)):
            return
        floors = self._crew.do(partial(_first_floors, words))
        self._learn(floors)
        words = list(floors)
        if self._crew.limits.seconds:
            for guess in self._crew.run(self._rough_units(words[: self._top])):
                self._rough |= {guess.word: guess} if guess else {}
        # The time that a guess takes falls off steeply with its place in the order.
        self._work = {word: (place + 50) ** -0.5 for place, word in enumerate(words)}
        self._all_work = sum(self._work.values())
        lead = self._top + _LEADING_GUESSES
        self._settle(self._total_units(words[:lead]))
        rest = self._tick_off(words[lead:])
        if self._worth_sieving(rest):
            spans = (rest[start : start + _SIEVED] for start in range(0, len(rest), _SIEVED))
            self._settle(partial(_sieved, span, self._budget) for span in spans)
        self._settle(self._total_units(self._tick_off(rest), tried=lead))
        self._store.add({word: self._known[word] for word in words})

    def _settle(self, units: Iterable[Unit[dict[str, Finding]]]) -> None:
        for findings in self._crew.run(units, _TOTALS_UNTIL):
            self._record(findings)
            self._tick_off(findings)
            self._crew.watcher.progress(self._work_done, self._all_work)

    def _tick_off(self, words: Collection[str]) -> list[str]:
        """Count the settled words as work done, and return the others."""
        still_open = self._still_open(words)
        self._work_done += sum(self._work.pop(word, 0) for word in set(words) - set(still_open))
        return still_open

    def _worth_sieving(self, words: Sequence[str]) -> bool:
        position = self._crew.position
        return (
            position.rules.mode is Mode.NORMAL
            and not position.rules.candidates_only
            and self._budget < INFEASIBLE
            and min(self._size, len(words)) >= _SIEVE_FROM
            and self._size * len(position.legal_guesses) <= MOST_SIEVED_CELLS
        )

    def _rough_units(self, words: Sequence[str]) -> Iterator[Unit[RankedGuess | None]]:
        for word in words:
            if self._rough and self._crew.time_used() > _ROUGH_UNTIL:
                return
            yield partial(_rough_guess, word)

    def _total_units(
        self, words: Sequence[str], tried: int = 0
    ) -> Iterator[Unit[dict[str, Finding]]]:
        """Batches that grow as more guesses fail, each with the budget of its moment."""
        start, largest = 0, max(_BATCH_WORDS // self._size, 1)
        while start < len(words):
            failures = tried + start - len(self._exact_totals)
            batch = words[start : start + min(max(largest * failures // 2048, 1), largest)]
            start += len(batch)
            if batch := self._tick_off(batch):
                yield partial(_totals, batch, self._budget)

    def _leaders(self) -> list[str]:
        """The words with exact totals that can be among the best, by total and then by ties."""
        budget = self._budget
        words = [word for word, it in self._known.items() if it.exact and it.total < budget]
        if self._alphabetical:
            return sorted(words, key=lambda word: (self._known[word].total, word))[: self._top]
        candidates = set(self._crew.position.candidates)
        familiar = set(self._crew.position.lexicon.answers)
        return sorted(
            words, key=lambda w: (self._known[w].total, w not in candidates, w not in familiar, w)
        )

    def _find_worst_cases(self, leaders: list[str]) -> None:
        """Of more tied words than there are places, keep in `leaders` only those that get one."""
        units, places = [], self._top
        for total, group in groupby(leaders, lambda word: self._known[word].total):
            tied = list(group)
            if unknown := [word for word in tied if not self._known[word].worst]:
                if len(tied) > places + _MANY_TIES:
                    units.append(partial(_shallowest, tied, total, places))
                else:
                    units += [partial(_shallowest, [word], total, 1) for word in unknown]
            places -= len(tied)
        for findings in self._crew.run(units):
            self._record(findings)
        leaders.sort(key=lambda word: self._place(self._ranked(word)))
        del leaders[self._top :]

    def _ranked(self, word: str) -> RankedGuess:
        finding = self._known[word]
        return RankedGuess(word, finding.total, finding.worst or None, self._size)

    def _place(self, guess: RankedGuess) -> tuple[int, int]:
        """A key for a stable sort of guesses that are otherwise in order."""
        return guess.total or 0, 0 if self._alphabetical else guess.worst or INFEASIBLE


def _first_floors(words: Sequence[str], engine: "Engine") -> dict[str, Finding]:
    """The floors that one scan gives, the lowest first."""
    columns, gains = engine.gains(engine.root, 0)
    order = np.argsort(-gains, kind="stable")
    floors = 3 * len(engine.answers) - gains[order]
    guesses = [engine.guesses[column] for column in columns[order].tolist()]
    wanted = set(words)
    found = {w: Finding(f) for w, f in zip(guesses, floors.tolist(), strict=True) if w in wanted}
    return found | {word: Finding(0) for word in words if word not in found}


def _totals(words: Sequence[str], budget: int, engine: "Engine") -> dict[str, Finding]:
    totals = engine.totals(engine.root, [engine.columns[word] for word in words], budget)
    return {word: Finding(total, total < budget) for word, total in zip(words, totals, strict=True)}


def _sieved(words: Sequence[str], budget: int, engine: "Engine") -> dict[str, Finding]:
    floors = engine.sieved([engine.columns[word] for word in words], budget)
    return dict(zip(words, map(Finding, floors), strict=True))


def _shallowest(
    words: Sequence[str], total: int, wanted: int, engine: "Engine"
) -> dict[str, Finding]:
    """The first `wanted` of words with the same total, by their smallest worst case."""
    tied = [engine.columns[word] for word in words]
    found = shallowest(engine, engine.root, tied, total, wanted)
    return {engine.guesses[column]: Finding(total, True, worst) for column, worst in found.items()}


def _rough_guess(word: str, engine: "Engine") -> RankedGuess | None:
    node = rough_subtree_from(engine, engine.root, engine.columns[word], ROUGH_ROUNDS[0])
    return RankedGuess(word, node.total, node.worst, node.remaining, exact=False) if node else None
