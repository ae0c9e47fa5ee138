"""Lower bounds on the total after one guess that need no search."""

from typing import Any

import numpy as np

from wordlekit.search.kernels.arena import take
from wordlekit.search.kernels.compiling import kernel
from wordlekit.search.kernels.costs import (
    guess_bound,
    heaviest_of,
    last_turn_cost,
    set_bound,
    weight_of,
    within_turns,
)
from wordlekit.search.kernels.layout import (
    BY_PART_GAIN,
    BY_SCAN,
    BY_TABLE,
    NODES,
    Array,
    Legal,
    Matrix,
    Rulebook,
    Workspace,
)
from wordlekit.search.kernels.legality import key_after, legal_after
from wordlekit.search.kernels.parts import split
from wordlekit.search.kernels.scan import scanned_bound
from wordlekit.search.kernels.table import key_of, prefetch_entry, probe


@kernel
def raise_bound(part: Any, bound: int, turns: int, surcharge: int) -> int:
    """Lift a part's lower bound to `bound` if that is higher, and return the rise."""
    rise: int = max(within_turns(bound, part.weight, turns, surcharge) - part.bound, 0)
    part.bound += rise
    return rise


@kernel
def quick_bound(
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
) -> tuple[int, Array, Any]:
    """Split by a guess, and raise its lower bound in stages until that meets the budget.

    No guess has a gain above `best_gain` on these words, and so none has on a part. `turns` are
    those left after the guess. Returns the bound, the grouped words and their parts.
    """
    work.counters[NODES] += 1
    guess, surcharge = matrix.guesses[column], rules.surcharge

    # 1. By weights alone. This is exact for parts of one or two words, and for the last turn.
    smallest = 3 if turns > 1 else len(words) + 1
    grouped, parts, small_weight, small_heads = split(matrix, work, words, column, smallest)
    if turns > 1:
        total = weight + set_bound(small_weight, small_heads)
    else:
        total = weight + last_turn_cost(small_weight, small_heads, surcharge)
    for part in parts:
        members = grouped[part.start : part.end]
        part.weight, part.bound = weight_of(matrix, members), 0
        bound = set_bound(part.weight, heaviest_of(matrix, members))
        by_gain = guess_bound(part.weight, best_gain)
        work.counters[BY_PART_GAIN] += by_gain > bound
        total += raise_bound(part, max(bound, by_gain), turns, surcharge)
    if total >= budget:
        return total, grouped, parts

    # 2. By what the table knows.
    for part in parts:
        low, high = key_after(matrix, rules, legal, guess, grouped[part.start])
        part.key_low, part.key_high = key_of(matrix, grouped[part.start : part.end], low, high)
        prefetch_entry(work.table, part.key_low)
    for part in parts:
        known, part.exact = probe(work.table, part.key_low, part.key_high, turns, surcharge)
        part.scanned = known > 0
        total += raise_bound(part, known, turns, surcharge)
    if total >= budget:
        work.counters[BY_TABLE] += 1
        return total, grouped, parts

    # 3. By a scan of each part, the largest first.
    columns = take(work, len(legal.columns), np.int64)
    for part in parts:
        if total >= budget:
            break
        if not part.scanned:
            members = grouped[part.start : part.end]
            allowed = legal_after(matrix, rules, legal, guess, members[0], columns).columns
            known, part.exact = scanned_bound(
                matrix,
                work,
                members,
                allowed,
                turns,
                surcharge,
                part.key_low,
                part.key_high,
                part.bound + budget - total,
            )
            total += raise_bound(part, known, turns, surcharge)
    work.counters[BY_SCAN] += total >= budget
    return total, grouped, parts
