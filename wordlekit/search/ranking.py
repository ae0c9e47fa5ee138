"""The best few of many words. The rest are only shown to be worse, which costs far less."""

import bisect
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Protocol, TypeAlias

from wordlekit.search.kernels import INFEASIBLE
from wordlekit.search.question import Question
from wordlekit.search.runtime.pool import Unit
from wordlekit.search.runtime.saved import SavedResults

if TYPE_CHECKING:
    from wordlekit.search.engine import Engine

_LEADING_WORDS = 32
"""So many words, besides those that are asked for, set a tight budget before the sieve."""
_SIEVE_FROM, _SIEVED_AT_ONCE = 600, 1600
_BATCH_CELLS = 150_000
"""The most words in a batch, times the candidates."""


_Found: TypeAlias = tuple[dict[str, int], int]
"""Some words' costs, and the budget below which they are exact."""


class Costs(Protocol):
    """What playing each word costs. These methods run on the workers."""

    @property
    def has_sieve(self) -> bool: ...

    def quick_bounds(self, engine: "Engine") -> dict[str, int]:
        """A lower bound for each word, the most promising first."""

    def search(self, words: Sequence[str], budget: int, engine: "Engine") -> list[int]:
        """Each word's cost where that is below the budget, and else a lower bound."""

    def sieve(self, words: Sequence[str], budget: int, engine: "Engine") -> list[int]:
        """Lower bounds, of which many will meet the budget."""


class Ranker:
    """Finds the `top` words of least cost.

    With `ties_in_order`, the earlier of two equal words is the better, and `words` are tried as
    they come. Otherwise all that tie for the last place are found. `known` holds a lower bound
    for each word, if the caller can vouch for some; then the lowest are tried first.
    """

    def __init__(
        self,
        question: Question,
        costs: Costs,
        words: Sequence[str],
        top: int,
        saved: SavedResults,
        ties_in_order: bool = False,
        known: Mapping[str, int] | None = None,
    ) -> None:
        self._question = question
        self._costs = costs
        self._top = top
        self._saved = saved
        self._place = dict(zip(words, range(len(words)), strict=True)) if ties_in_order else {}
        self._known = known or {}
        self._bounds = {word: self._known.get(word, 0) for word in words}
        self._exact: set[str] = set()
        self._best: list[tuple[int, int, str]] = []
        """The cost, place and word of each whose cost is exact, sorted."""
        self.worst: dict[str, int] = {}
        """The least worst case that goes with an exact cost, where that is known."""
        self._order: list[str] | None = None
        self._work: dict[str, float] = {}
        self._all_work = 1.0
        for text, (cost, exact, worst) in saved.load():
            if text in self._bounds:
                word = question.position.lexicon.spelling.word(text)
                self.learn({word: cost}, budget=cost + 1 if exact else 0)
                self.worst |= {word: worst} if worst else {}

    @property
    def proven(self) -> bool:
        return not self._still_open(self._bounds)

    @property
    def lower_bound(self) -> int | None:
        least = min(self._bounds.values(), default=INFEASIBLE)
        return least if 0 < least < INFEASIBLE else None

    def leaders(self) -> dict[str, int]:
        """The exact costs that can be among the best, the least first."""
        budget = self._cutoff()[0] + 1
        return {word: cost for cost, _, word in self._best if cost < budget}

    def learn(self, costs: Mapping[str, int], budget: int = 0) -> None:
        """Take in lower bounds. Those below `budget` are exact."""
        bounds = self._bounds
        for word, cost in costs.items():
            if cost < budget and word not in self._exact:
                self._exact.add(word)
                bisect.insort(self._best, (cost, self._place.get(word, -1), word))
            if cost > bounds[word]:
                bounds[word] = cost

    def save(self, words: Iterable[str]) -> None:
        if self._saved.enabled:
            bounds, exact, worst = self._bounds, self._exact, self.worst
            self._saved.add({it: (bounds[it], it in exact, worst.get(it, 0)) for it in words})

    def promising(self) -> list[str]:
        """The words that may yet be among the best, the most promising first."""
        if self._order is None and not self.proven:
            quick = self._question.do(self._costs.quick_bounds)
            quick = {word: bound for word, bound in quick.items() if word in self._bounds}
            self.learn(quick)
            self._order = list(self._place or quick | self._bounds)
            if self._known:
                self._order.sort(key=self._known.__getitem__)
            # The time that a word takes falls off steeply with its place in the order.
            self._work = {word: (place + 50) ** -0.5 for place, word in enumerate(self._order)}
            self._all_work = sum(self._work.values())
        return self._still_open(self._order or [])

    def run_leaders(self) -> None:
        """Settle just the `top` most promising words, or raise `StoppedError`."""
        self._settle(self._batches(self.promising()[: self._top]))

    def run(self) -> None:
        """Settle every word, or raise `StoppedError`. A further call goes on from there."""
        words, lead = self.promising(), self._top + _LEADING_WORDS
        self._settle(self._batches(words[:lead]))
        rest = self._tick_off(words[lead:])
        if self._costs.has_sieve and len(rest) >= _SIEVE_FROM and len(self._best) >= self._top:
            spans = (rest[at : at + _SIEVED_AT_ONCE] for at in range(0, len(rest), _SIEVED_AT_ONCE))
            self._settle(partial(_sieve, self._costs, it, self._budget(it)) for it in spans)
        self._settle(self._batches(self._tick_off(rest), tried=lead))
        self.save(self._order or [])

    def _cutoff(self) -> tuple[int, int]:
        """The cost and the place of the last of the best."""
        return (
            self._best[self._top - 1][:2] if len(self._best) >= self._top else (INFEASIBLE - 1, -1)
        )

    def _budget(self, words: Sequence[str]) -> int:
        """A word of these that cannot get below this cost is out."""
        cost, place = self._cutoff()
        return cost + (place < 0 or self._place[words[0]] < place)

    def _still_open(self, words: Iterable[str]) -> list[str]:
        cost, bounds = self._cutoff()[0], self._bounds
        able = [word for word in words if bounds[word] <= cost and word not in self._exact]
        return (
            [word for word in able if bounds[word] < self._budget([word])] if self._place else able
        )

    def _tick_off(self, words: Collection[str]) -> list[str]:
        """Count the settled words as work done, and return the others."""
        still_open = self._still_open(words)
        settled = sum(self._work.pop(word, 0) for word in set(words).difference(still_open))
        self._question.done += settled / self._all_work
        return still_open

    def _settle(self, units: Iterable[Unit[_Found]]) -> None:
        for costs, budget in self._question.run(units):
            self.learn(costs, budget)
            self.save(costs)
            self._tick_off(costs)

    def _batches(self, words: Sequence[str], tried: int = 0) -> Iterator[Unit[_Found]]:
        """Batches that grow as more words fail, each with the budget of its moment."""
        start, largest = 0, max(_BATCH_CELLS // len(self._question.problem.words), 1)
        while start < len(words):
            failures = tried + start - len(self._best)
            batch = words[start : start + min(max(largest * failures // 2048, 1), largest)]
            start += len(batch)
            if batch := self._tick_off(batch):
                yield partial(_search, self._costs, batch, self._budget(batch))


def _search(costs: Costs, words: Sequence[str], budget: int, engine: "Engine") -> _Found:
    return dict(zip(words, costs.search(words, budget, engine), strict=True)), budget


def _sieve(costs: Costs, words: Sequence[str], budget: int, engine: "Engine") -> _Found:
    return dict(zip(words, costs.sieve(words, budget, engine), strict=True)), 0
