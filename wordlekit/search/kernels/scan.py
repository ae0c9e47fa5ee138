"""Scans: finding the gains of all the legal guesses on a set. `bounds` says what a gain is."""

import numpy as np

from wordlekit.search.kernels import INFEASIBLE, UNCAPPED, lanes
from wordlekit.search.kernels.arena import take
from wordlekit.search.kernels.blocks import block_gains
from wordlekit.search.kernels.compiling import entry_point, inlined, kernel
from wordlekit.search.kernels.costs import (
    gain_to_beat,
    guess_bound,
    heaviest_of,
    set_bound,
    weight_of,
)
from wordlekit.search.kernels.families import family_bound
from wordlekit.search.kernels.layout import (
    ARENA_TOP,
    BY_FAMILY,
    BY_LOPSIDED,
    BY_MOST_PARTS,
    BY_SHORT_SCAN,
    BY_TWO_TURNS,
    LANES,
    SCANNED,
    Array,
    Matrix,
    Queue,
    Workspace,
)
from wordlekit.search.kernels.parts import heads_of
from wordlekit.search.kernels.queue import put_block
from wordlekit.search.kernels.table import FROM_SCAN, NOT_EXACT, probe, source_of_search, store
from wordlekit.search.kernels.weighted_blocks import weighted_block_gains

_OWN_WORDS_FIRST = 14
"""So many of a set's own words are tried one by one, which often makes the scan needless."""
_SHORT_SCANS_FROM = 24
_SHORT_SCAN_KEY = 0x2545F4914F6CDD1D
"""Moves a set's key to the one under which a short scan's bound is kept."""


@inlined
def own_columns(matrix: Matrix, work: Workspace, words: Array) -> Array:
    """The set of columns that can win, on the arena."""
    columns: Array = take(work, len(matrix.most_parts), np.int64)
    columns[:] = 0
    for word in words:
        column = np.int64(matrix.own[word])
        columns[column // LANES] |= 1 << column % LANES
    return columns


@kernel
def _parts_to_beat(matrix: Matrix, words: Array, bar: int) -> int:
    """The fewest parts with which a guess that cannot win may have a gain above `bar`."""
    gain = 0
    for index in range(len(words)):
        gain += matrix.weights[words[index]]
        if gain > bar:
            return index + 1
    return INFEASIBLE


@kernel
def _best_equal_gain(
    matrix: Matrix,
    work: Workspace,
    words: Array,
    legal: Array,
    wins: Array,
    known: int,
    enough: int,
) -> int:
    """The highest gain, or `known` if none is higher. Stops on reaching `enough`."""
    best, scanned = known, 0
    for block in range(len(legal)):
        # A guess makes no more parts of a set than of all the answers.
        if matrix.most_parts[block] + 1 <= best or best >= enough:
            work.counters[BY_MOST_PARTS] += best < enough
            break
        if legal[block]:
            gains = block_gains(matrix.ids, words, block, legal[block], wins[block], best)
            if lanes.as_bits(lanes.above(gains, best)):
                best = lanes.highest(gains)
            scanned += 1
    work.counters[SCANNED] += scanned * len(words)
    return best


@kernel
def _best_weighted_gain(
    matrix: Matrix, work: Workspace, words: Array, legal: Array, wins: Array, known: int
) -> tuple[int, int]:
    """The highest gain and a column that has it, or `known` and -1 if none is higher."""
    best, column, scanned = known, -1, 0
    weight, parts = weight_of(matrix, words), _parts_to_beat(matrix, words, known)
    for block in range(len(legal)):
        open_columns = legal[block] if matrix.most_parts[block] >= parts else wins[block]
        if open_columns:
            gains, read = weighted_block_gains(
                matrix, words, weight, block, open_columns, wins[block], best
            )
            scanned += read
            if lanes.as_bits(lanes.above(gains, best)):
                best = lanes.highest(gains)
                column = block * LANES + lanes.lowest_bit(lanes.as_bits(lanes.equal(gains, best)))
                parts = _parts_to_beat(matrix, words, best)
    work.counters[SCANNED] += scanned
    return best, column


@kernel
def most_heads(matrix: Matrix, work: Workspace, words: Array, legal: Array, known: int) -> int:
    """The most weight that two turns can find, or `known` if that is no more."""
    mark = work.counters[ARENA_TOP]
    no_wins = take(work, len(legal), np.int64)
    no_wins[:] = 0
    if matrix.weighted:
        best, _ = _best_weighted_gain(matrix, work, words, legal, no_wins, known)
    else:
        best = _best_equal_gain(matrix, work, words, legal, no_wins, known, len(words))
    work.counters[ARENA_TOP] = mark
    return best


@kernel
def _equal_bound(
    matrix: Matrix, work: Workspace, words: Array, legal: Array, turns: int, known: int
) -> tuple[int, int]:
    """The least bound of any guess, and the fewest turns with which that is the exact total.

    With two turns only a guess that separates all the words will do, so no other is sought.
    """
    size = len(words)
    enough = size + 1
    if size <= _OWN_WORDS_FIRST:
        for word in words:
            known = max(known, heads_of(matrix, work, words, matrix.own[word])[0] + 1)
            if known > size:
                return guess_bound(size, known), 2
        if known == size:  # One pair is left, which takes a third turn.
            return guess_bound(size, known), 3
        enough = size
    if turns <= 2:
        known = size - 1
    wins = own_columns(matrix, work, words)
    gain = _best_equal_gain(matrix, work, words, legal, wins, known, enough)
    return guess_bound(size, gain), 3 if gain >= size else NOT_EXACT


@kernel
def _weighted_bound(
    matrix: Matrix, work: Workspace, words: Array, legal: Array, known: int
) -> tuple[int, int]:
    """The least bound of any guess, and the fewest turns with which that is the exact total."""
    weight = weight_of(matrix, words)
    best, largest, tried = known, len(words), 0
    while tried < min(len(words), _OWN_WORDS_FIRST):
        word = words[tried]
        if weight + matrix.weights[word] <= best:
            break
        heads, its_largest = heads_of(matrix, work, words, matrix.own[word])
        if heads + matrix.weights[word] > best:
            best, largest = heads + matrix.weights[word], its_largest
        tried += 1
    if weight + (matrix.weights[words[tried]] if tried < len(words) else 0) > best:
        wins = own_columns(matrix, work, words[tried:])
        best, column = _best_weighted_gain(matrix, work, words, legal, wins, best)
        if column >= 0:
            _, largest = heads_of(matrix, work, words, column)
    # A part of one or two words costs just what the bound charges for it.
    return guess_bound(weight, best), largest + 1 if largest <= 2 else NOT_EXACT


@kernel
def _two_turn_total(
    matrix: Matrix, work: Workspace, words: Array, legal: Array, surcharge: int
) -> int:
    """The exact total with two turns left. Of each part, only the heaviest word is found."""
    weight = weight_of(matrix, words)
    # Where no word may be lost, price a loss so that it is never worth a win at once.
    price = surcharge or heaviest_of(matrix, words) + 1
    best = price * weight + 2 * weight if surcharge else 2 * weight + 1
    for word in words:
        without_losses = set_bound(weight, matrix.weights[word])
        if without_losses >= best:
            break
        heads, _ = heads_of(matrix, work, words, matrix.own[word])
        best = min(best, without_losses + price * (weight - heads))
    if best > 2 * weight:
        too_few = max(weight - (best - 2 * weight + price - 1) // price, 0)
        heads = most_heads(matrix, work, words, legal, too_few)
        best = min(best, 2 * weight + price * (weight - heads))
    return best if surcharge or best <= 2 * weight else INFEASIBLE


@kernel
def scanned_bound(
    matrix: Matrix,
    work: Workspace,
    words: Array,
    legal: Array,
    turns: int,
    surcharge: int,
    low: int,
    high: int,
    enough: int,
) -> tuple[int, bool]:
    """A lower bound for a set with two or more turns left, and whether it is exact.

    The table keeps both under the key `low`, `high`. A large set gets a *short scan*, which is much
    quicker, if that shows the bound to be `enough`. That bound is kept apart, as it can be raised.
    """
    mark, weight, known = work.counters[ARENA_TOP], weight_of(matrix, words), 0
    if len(words) >= _SHORT_SCANS_FROM and turns > 2:
        bound, _ = probe(work.table, low ^ _SHORT_SCAN_KEY, high, turns, surcharge)
        if bound >= enough:
            return bound, False
        known = min(max(gain_to_beat(weight, enough), 0), weight - 1)
    if turns == 2 and (surcharge or matrix.weighted):
        bound, exact_from = _two_turn_total(matrix, work, words, legal, surcharge), 2
        work.counters[BY_TWO_TURNS] += 1
    elif matrix.weighted:
        bound, exact_from = _weighted_bound(matrix, work, words, legal, known)
    else:
        bound, exact_from = _equal_bound(matrix, work, words, legal, turns, known)
    depends_on_turns = turns == 2
    if known and bound == guess_bound(weight, known):
        low ^= _SHORT_SCAN_KEY
        work.counters[BY_SHORT_SCAN] += 1
    elif turns > 2 and exact_from > turns:
        deeper = family_bound(matrix, work, words, legal, turns, surcharge, bound)
        bound, depends_on_turns = deeper, deeper > bound
        work.counters[BY_FAMILY] += depends_on_turns
    work.counters[ARENA_TOP] = mark
    if depends_on_turns:
        store(work, low, high, len(words), bound, turns, exact_from, source_of_search(surcharge))
    else:
        store(work, low, high, len(words), bound, UNCAPPED, exact_from, FROM_SCAN)
    return bound, exact_from <= turns


@entry_point
def fill_gains(
    matrix: Matrix, work: Workspace, words: Array, legal: Array, bar: int, queue: Queue
) -> None:
    """Put the legal guesses with a gain above `bar` into an empty queue.

    Others may go in too, but not with a gain above `bar`.
    """
    mark, weight = work.counters[ARENA_TOP], weight_of(matrix, words)
    wins, parts = own_columns(matrix, work, words), _parts_to_beat(matrix, words, bar)
    for block in range(len(legal)):
        open_columns = legal[block] & (-1 if matrix.most_parts[block] >= parts else wins[block])
        if not open_columns:
            continue
        if matrix.weighted:
            gains, read = weighted_block_gains(
                matrix, words, weight, block, open_columns, wins[block], bar
            )
        else:
            counts = block_gains(matrix.ids, words, block, open_columns, wins[block], bar)
            gains, read = lanes.widened(counts), len(words)
        work.counters[SCANNED] += read
        if lanes.as_bits(lanes.above(gains, bar)):
            put_block(queue, block, gains)
    work.counters[ARENA_TOP] = mark


@kernel
def drop_lopsided(
    matrix: Matrix, work: Workspace, words: Array, best_gain: int, budget: int, queue: Queue
) -> None:
    """Take from a full queue the guesses whose two commonest patterns already spend the budget.

    No guess has more than `best_gain` on a part either. So where all weights are 1, each word by
    which a part exceeds `best_gain - 1` costs one guess more than `set_bound` charges for it.

    This needs three or more turns. With two, the parts come to the last turn, where a surcharge
    of 1 makes a part of any size cost just its `set_bound`.
    """
    free, to_beat = lanes.filled(best_gain - 1, np.uint32), gain_to_beat(len(words), budget)
    for block in range(len(queue.gains)):
        if not queue.tops[block // LANES, block % LANES]:
            continue
        first = second = lanes.zeros_for(matrix.ids)
        for word in words:
            patterns = lanes.load(matrix.ids, word, block * LANES)
            first = lanes.add_flags(first, lanes.equal(patterns, 0))
            second = lanes.add_flags(second, lanes.equal(patterns, 1))
        work.counters[SCANNED] += len(words) // 2
        gains = lanes.load(queue.gains, block, 0)
        slack = lanes.add(gains, lanes.filled(max(-to_beat, 0), np.uint32))  # Lanes have no sign.
        slack = lanes.subtract(slack, lanes.subtract(lanes.widened(first), free))
        slack = lanes.subtract(slack, lanes.subtract(lanes.widened(second), free))
        kept, queued = lanes.above(slack, max(to_beat, 0)), lanes.above(gains, max(to_beat, 0))
        work.counters[BY_LOPSIDED] += lanes.as_bits(queued & ~kept) != 0
        put_block(queue, block, lanes.keep(gains, kept))
