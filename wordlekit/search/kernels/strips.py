"""Strips: as many of a block's lanes as fit in one of the processor's registers, at a byte each.

A scan takes a block strip by strip, so that its sums stay in registers. The operations of `lanes`
work on strips too.
"""

from typing import Any

from numba.extending import intrinsic

from wordlekit.search.kernels import lanes
from wordlekit.search.kernels.layout import LANES
from wordlekit.search.kernels.machine.processor import processor


def _registers() -> tuple[int, str]:
    """The bytes in a register, and LLVM's name for the instruction that shuffles them, if any."""
    if processor().triple.startswith(("aarch64", "arm64")):
        return 16, "llvm.aarch64.neon.tbl1.v16i8"
    if processor().has("avx512bw"):
        return 64, "llvm.x86.avx512.pshuf.b.512"
    if processor().has("avx2"):
        return 32, "llvm.x86.avx2.pshuf.b"
    return 16, "llvm.x86.ssse3.pshuf.b.128" if processor().has("ssse3") else ""


STRIP, BYTE_SHUFFLE = _registers()
ALL_LANES = -1 if STRIP == LANES else (1 << STRIP) - 1
"""A bit for each lane of a strip."""

load, filled, as_flags = lanes.makers(STRIP)


@intrinsic
def shifted_in(_typing: Any, block: Any, strip: Any) -> Any:
    """A block without its first strip, and with `strip` as its last."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        whole, last = arguments
        padded = lanes.picked(builder, last, last, [lane % STRIP for lane in range(LANES)])
        return lanes.picked(builder, whole, padded, range(STRIP, STRIP + LANES))

    return block(block, strip), emit
