"""The questions about totals that Python asks. They share an entry point, to compile once."""

from wordlekit.search.kernels.compiling import entry_point, kernel
from wordlekit.search.kernels.control import stopped
from wordlekit.search.kernels.costs import weight_of
from wordlekit.search.kernels.dominance import (
    MOST_RIVALS,
    add_rival,
    dominated,
    is_outdone,
    no_rivals,
)
from wordlekit.search.kernels.layout import (
    ANY_GUESS,
    ARENA_TOP,
    EVERY_BEST_GUESS,
    NORMAL,
    Array,
    Legal,
    Matrix,
    Rulebook,
    Workspace,
)
from wordlekit.search.kernels.least import bar_for, guess_total, least
from wordlekit.search.kernels.queue import count_above, empty_queue, pop
from wordlekit.search.kernels.scan import fill_gains, own_columns


@kernel
def _add_dominated_ties(
    matrix: Matrix,
    rules: Rulebook,
    work: Workspace,
    words: Array,
    legal: Legal,
    turns: int,
    total: int,
    ties: Array,
) -> None:
    """A guess that the search passed over can reach `total` only if one that dominates it does."""
    mark = work.counters[ARENA_TOP]
    bar = bar_for(matrix, words, weight_of(matrix, words), total + 1)
    rivals = no_rivals(matrix, rules, work, words, len(ties))
    for guess in range(len(ties)):
        if ties[guess] == total:
            add_rival(rivals, rules.features[guess])
    queue = empty_queue(work, len(legal.columns))
    fill_gains(matrix, work, words, legal.columns, bar, queue)
    for _ in range(count_above(queue, bar)):
        column = pop(queue, bar)
        guess = matrix.guesses[column]
        if ties[guess] != total and dominated(rivals, rules.features[guess]):
            ties[guess] = guess_total(matrix, rules, work, words, legal, turns, column, total + 1)
    work.counters[ARENA_TOP] = mark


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

    Returns how many were written. `ANY_GUESS` gives the least total of all. So does
    `EVERY_BEST_GUESS`, which comes alone and writes it into `totals[1 + guess]` for each of those.
    """
    mark, count = work.counters[ARENA_TOP], 0
    wins = own_columns(matrix, work, words)
    failed = no_rivals(matrix, rules, work, words, MOST_RIVALS)
    for column in columns:
        ties = totals[1:] if column == EVERY_BEST_GUESS else totals[:0]
        if column in (ANY_GUESS, EVERY_BEST_GUESS):
            total = least(matrix, rules, work, words, legal, turns, budget, ties)
        elif is_outdone(matrix, rules, failed, wins, column):
            total = budget
        else:
            total = guess_total(matrix, rules, work, words, legal, turns, column, budget)
            if total >= budget > 0:  # With a budget of 0, each guess's own bound is wanted.
                add_rival(failed, rules.features[matrix.guesses[column]])
        if len(ties) and total < budget and rules.mode == NORMAL:
            _add_dominated_ties(matrix, rules, work, words, legal, turns, total, ties)
        if stopped(work):
            break
        totals[count] = total
        count, wanted = count + 1, wanted - (total < budget)
        if not wanted:
            break
    work.counters[ARENA_TOP] = mark
    return count
