"""Comparing the patterns of a few words pair by pair, with the loops written out in full."""

import functools
from typing import Any

from numba import types
from numba.extending import intrinsic

from wordlekit.search.kernels.lanes import Lanes, address_of, emit_prefetch
from wordlekit.search.kernels.layout import LANES
from wordlekit.search.kernels.strips import STRIP

MOST_PAIRED = 10 if STRIP == LANES else 20
"""Larger sets are quicker to count with `onehots`. Found by trial."""


@intrinsic
def repeats_by_pairs(_typing: Any, ids: Any, words: Any, start: Any) -> Any:
    """For the strip from column `start`, count the words whose pattern an earlier word has.

    There must be from 1 to `MOST_PAIRED` words. Their patterns stay in registers.
    """
    strip = Lanes(ids.dtype.bitwidth, STRIP)

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        members = context.make_array(words)(context, builder, arguments[1])
        done = builder.append_basic_block()
        with builder.goto_block(done):
            result = builder.phi(strip.vector)
        repeats = strip.vector(0)
        earlier: list[Any] = []
        for index in map(members.nitems.type, range(MOST_PAIRED)):
            word = builder.load(builder.gep(members.data, [index]))
            address = address_of(context, builder, ids, [arguments[0], word, arguments[2]])
            emit_prefetch(builder, builder.gep(address, [index.type(4 * LANES)]))
            patterns = builder.load(builder.bitcast(address, strip.vector.as_pointer()), align=1)
            if earlier:
                same = [builder.icmp_unsigned("==", patterns, other) for other in earlier]
                repeated = builder.zext(functools.reduce(builder.or_, same), strip.vector)
                repeats = builder.add(repeats, repeated)
            earlier.append(patterns)
            result.add_incoming(repeats, builder.block)
            more = builder.append_basic_block()
            last = builder.icmp_signed("<=", members.nitems, index.type(len(earlier)))
            builder.cbranch(last, done, more)
            builder.position_at_end(more)
        builder.unreachable()
        builder.position_at_end(done)
        return result

    return strip(ids, words, types.int64), emit
