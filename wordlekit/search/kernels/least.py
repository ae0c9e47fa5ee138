"""The least total of guesses for a set of words.

Every function here that takes a `budget` keeps one contract. A result below the budget is the
exact total. Any other result is a lower bound on it. After a stop a result means nothing.
All need two or more turns left.
"""

import math
from typing import Any

import numpy as np

from wordlekit.search.kernels import INFEASIBLE
from wordlekit.search.kernels.arena import take
from wordlekit.search.kernels.compiling import entry_point, inlined, kernel
from wordlekit.search.kernels.control import stopped, turns_after_guess
from wordlekit.search.kernels.costs import gain_to_beat, heaviest_of, weight_of, within_turns
from wordlekit.search.kernels.guess import quick_bound, raise_bound
from wordlekit.search.kernels.layout import (
    ANY_GUESS,
    ARENA_TOP,
    Array,
    Legal,
    Matrix,
    Rulebook,
    Workspace,
)
from wordlekit.search.kernels.legality import legal_after
from wordlekit.search.kernels.narrowing import effort, narrow, narrowing_pays
from wordlekit.search.kernels.queue import empty_queue, pop
from wordlekit.search.kernels.scan import fill_gains, scanned_bound
from wordlekit.search.kernels.table import NOT_EXACT, key_of, probe, source_of_search, store


@kernel
def bar_for(matrix: Matrix, words: Array, weight: int, budget: int) -> int:
    """A guess needs a higher gain than this to split the words and cost less than `budget`."""
    return max(gain_to_beat(weight, budget), heaviest_of(matrix, words))


@kernel
def _least(
    matrix: Matrix,
    rules: Rulebook,
    work: Workspace,
    words: Array,
    legal: Legal,
    turns: int,
    budget: int,
) -> int:
    """The least total of two or more words, with any guess first."""
    weight, surcharge = weight_of(matrix, words), rules.surcharge
    low, high = key_of(matrix, words, legal.key_low, legal.key_high)
    bound, exact = probe(work.table, low, high, turns, surcharge)
    if not bound:
        bound, exact = scanned_bound(
            matrix, work, words, legal.columns, turns, surcharge, low, high
        )
    bound = within_turns(bound, weight, turns, surcharge)
    if exact or bound >= budget:
        return bound

    # Guesses go by falling gain, until one reaches the lower bound or none can beat the best.
    mark = work.counters[ARENA_TOP]
    best = limit = min(budget, weight * (turns + surcharge) + 1)
    queue = empty_queue(work, len(legal.columns))
    fill_gains(matrix, work, words, legal.columns, bar_for(matrix, words, weight, best), queue)
    began, tried = effort(work), 0
    while bound < best and not stopped(work):
        bar = bar_for(matrix, words, weight, best)
        if narrowing_pays(matrix, rules, work, len(words), legal, queue, bar, tried, began):
            small, renumbered, allowed = narrow(matrix, rules, work, words, legal)
            best = min(best, _least(small, rules, work, renumbered, allowed, turns, best))
            break
        column = pop(queue, bar)
        if column < 0:
            break
        total = _guess_total(matrix, rules, work, words, weight, legal, turns, column, best)
        best, tried = min(best, total), tried + 1
    work.counters[ARENA_TOP] = mark

    exact_from = turns if best < limit else NOT_EXACT
    best = within_turns(best, weight, turns, surcharge)
    store(work, low, high, len(words), best, turns, exact_from, source_of_search(surcharge))
    return best


@kernel
def _promise(part: Any) -> float:
    """In proportion, how far a search can cheaply lift this part's bound. Found by trial."""
    excess = max(part.bound - 2 * part.weight, 0)
    return 0.0 if part.exact else math.sqrt(excess) + 1e-3


@inlined
def _guess_total(
    matrix: Matrix,
    rules: Rulebook,
    work: Workspace,
    words: Array,
    weight: int,
    legal: Legal,
    turns: int,
    column: int,
    budget: int,
) -> int:
    mark, later = work.counters[ARENA_TOP], turns_after_guess(turns)
    total, grouped, parts = quick_bound(
        matrix, rules, work, words, weight, legal, later, column, budget
    )

    # Now the parts are searched. Lifting many bounds a little costs far less than lifting a few a
    # lot, so each part is asked only for its share of what is missing. The largest open part
    # comes last and is asked for all the rest, so each round settles a part or the guess.
    columns = take(work, len(legal.columns), np.int64)
    while total < budget:
        promise, open_parts = 0.0, 0
        for part in parts:
            promise += _promise(part)
            open_parts += not part.exact
        if not open_parts:
            break
        for index in range(len(parts) - 1, -1, -1):
            part = parts[index]
            if part.exact or total >= budget:
                continue
            open_parts -= 1
            share = budget - total
            if open_parts and budget < INFEASIBLE:
                share = min(share, math.floor(share * _promise(part) / promise + 0.99))
            promise -= _promise(part)
            if share > 0:
                members, guess = grouped[part.start : part.end], matrix.guesses[column]
                allowed = legal_after(matrix, rules, legal, guess, members[0], columns)
                aim = INFEASIBLE if budget >= INFEASIBLE else part.bound + share
                found = _least(matrix, rules, work, members, allowed, later, aim)
                part.exact = found < aim
                total += raise_bound(part, found, later, rules.surcharge)
    work.counters[ARENA_TOP] = mark
    return min(total, INFEASIBLE)


@kernel
def guess_total(
    matrix: Matrix,
    rules: Rulebook,
    work: Workspace,
    words: Array,
    legal: Legal,
    turns: int,
    column: int,
    budget: int,
) -> int:
    """The least total that starts with one guess, or with `ANY_GUESS`."""
    if column == ANY_GUESS:
        return _least(matrix, rules, work, words, legal, turns, budget)
    weight = weight_of(matrix, words)
    return _guess_total(matrix, rules, work, words, weight, legal, turns, column, budget)


@entry_point
def guess_totals(
    matrix: Matrix,
    rules: Rulebook,
    work: Workspace,
    words: Array,
    legal: Legal,
    turns: int,
    columns: Array,
    budget: int,
    wanted: int,
    totals: Array,
) -> int:
    """Write the totals of `columns` in order, until `wanted` of them are below the budget.

    Returns how many were written.
    """
    for index in range(len(columns)):
        total = guess_total(matrix, rules, work, words, legal, turns, columns[index], budget)
        if stopped(work):
            return index
        totals[index] = total
        wanted -= total < budget
        if not wanted:
            return index + 1
    return len(columns)
