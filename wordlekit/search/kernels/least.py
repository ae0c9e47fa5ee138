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
from wordlekit.search.kernels.compiling import inlined, kernel
from wordlekit.search.kernels.control import stopped, turns_after_guess
from wordlekit.search.kernels.costs import gain_to_beat, heaviest_of, weight_of, within_turns
from wordlekit.search.kernels.dominance import MOST_RIVALS, is_worth_trying, no_rivals
from wordlekit.search.kernels.guess import quick_bound, raise_bound
from wordlekit.search.kernels.layout import (
    ARENA_TOP,
    BY_CAP,
    BY_DOMINANCE,
    BY_GAIN,
    Array,
    Legal,
    Matrix,
    Queue,
    Rulebook,
    Workspace,
)
from wordlekit.search.kernels.legality import legal_after
from wordlekit.search.kernels.narrowing import effort, is_time_to_review, narrow, narrowing_pays
from wordlekit.search.kernels.queue import count_above, empty_queue, pop, top_gain
from wordlekit.search.kernels.scan import drop_lopsided, fill_gains, own_columns, scanned_bound
from wordlekit.search.kernels.table import NOT_EXACT, key_of, probe, source_of_search, store


@kernel
def bar_for(matrix: Matrix, words: Array, weight: int, budget: int) -> int:
    """A guess needs a higher gain than this to split the words and cost less than `budget`."""
    return max(gain_to_beat(weight, budget), heaviest_of(matrix, words))


@kernel
def _guesses_to_try(
    matrix: Matrix,
    work: Workspace,
    words: Array,
    weight: int,
    legal: Legal,
    turns: int,
    budget: int,
) -> tuple[Queue, int]:
    """A queue of the guesses that may cost less than `budget`, and the highest gain."""
    queue, bar = empty_queue(work, len(legal.columns)), bar_for(matrix, words, weight, budget)
    fill_gains(matrix, work, words, legal.columns, bar, queue)
    best_gain = top_gain(queue)
    if turns > 2 and not matrix.weighted and 2 * len(words) > 3 * best_gain > 0:
        drop_lopsided(matrix, work, words, best_gain, budget, queue)
    return queue, best_gain


@kernel
def least(
    matrix: Matrix,
    rules: Rulebook,
    work: Workspace,
    words: Array,
    legal: Legal,
    turns: int,
    budget: int,
    ties: Array,
) -> int:
    """The least total of two or more words, with any guess first.

    Unless `ties` is empty, it also seeks the guesses that equal the best so far, bar dominated
    ones, and writes each one's total into `ties[guess]`.
    """
    weight, surcharge, for_ties = weight_of(matrix, words), rules.surcharge, len(ties) > 0
    low, high = key_of(matrix, words, legal.key_low, legal.key_high)
    bound, exact = probe(work.table, low, high, turns, surcharge)
    if not bound:
        bound, exact = scanned_bound(
            matrix, work, words, legal.columns, turns, surcharge, low, high, INFEASIBLE
        )
    uncapped, bound = bound, within_turns(bound, weight, turns, surcharge)
    work.counters[BY_CAP] += bound > uncapped
    if bound >= budget or (exact and not for_ties):
        return bound

    mark = work.counters[ARENA_TOP]
    best = aim = limit = bound + 1 if exact else min(budget, weight * (turns + surcharge) + 1)
    queue, best_gain = _guesses_to_try(matrix, work, words, weight, legal, turns, aim)
    wins = own_columns(matrix, work, words)
    rivals = no_rivals(matrix, rules, work, words, MOST_RIVALS)
    began, tried = effort(work), 0

    # Guesses go by falling gain, until one reaches the lower bound or none can get below the aim.
    while bound < aim and not stopped(work):
        column = pop(queue, bar_for(matrix, words, weight, aim))
        if column < 0:
            work.counters[BY_GAIN] += top_gain(queue) > heaviest_of(matrix, words)
            break
        if not is_worth_trying(matrix, rules, rivals, wins, column):
            work.counters[BY_DOMINANCE] += 1
            continue
        total = _guess_total(
            matrix, rules, work, words, weight, best_gain, legal, turns, column, aim, ties[:0]
        )
        if total < aim:
            best, aim = total, total + for_ties
            if for_ties:
                ties[matrix.guesses[column]] = total
        tried += 1
        if bound < aim and is_time_to_review(tried):
            untried = count_above(queue, bar_for(matrix, words, weight, aim))
            if narrowing_pays(matrix, rules, work, len(words), legal, began, tried, untried):
                small, renumbered, allowed = narrow(matrix, rules, work, words, legal)
                best = min(best, least(small, rules, work, renumbered, allowed, turns, aim, ties))
                break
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
    best_gain: int,
    legal: Legal,
    turns: int,
    column: int,
    budget: int,
    no_ties: Array,
) -> int:
    mark, later = work.counters[ARENA_TOP], turns_after_guess(turns)
    total, grouped, parts = quick_bound(
        matrix, rules, work, words, weight, best_gain, legal, later, column, budget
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
                found = least(matrix, rules, work, members, allowed, later, aim, no_ties)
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
    """The least total that starts with one guess."""
    weight, no_ties = weight_of(matrix, words), take(work, 0, np.int64)
    best_gain = (matrix.most_parts[0] + 1) * heaviest_of(matrix, words)
    return _guess_total(
        matrix, rules, work, words, weight, best_gain, legal, turns, column, budget, no_ties
    )
