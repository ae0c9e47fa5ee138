"""Runs a `wordlekit` command so that Linux `perf` can name the kernels. See docs/performance.md."""

import os
import sys
import tempfile
from pathlib import Path

from wordlekit.cli import main

_LARGEST_KERNEL = 1 << 17


def write_perf_map() -> None:
    from numba.core.dispatcher import Dispatcher

    names = {
        code.library.get_pointer_to_function(code.fndesc.llvm_func_name): kernel.__name__
        for name, module in list(sys.modules.items())
        if name.startswith("wordlekit.search.kernels")
        for kernel in vars(module).values()
        if isinstance(kernel, Dispatcher)
        for code in kernel.overloads.values()
    }
    starts = sorted(names)
    lines = (
        f"{start:x} {min(end - start, _LARGEST_KERNEL):x} {names[start]}\n"
        for start, end in zip(starts, [*starts[1:], sys.maxsize], strict=False)
    )
    Path(f"/tmp/perf-{os.getpid()}.map").write_text("".join(lines))


if __name__ == "__main__":
    # Code from the cache comes in one piece, so the kernels are compiled afresh.
    with tempfile.TemporaryDirectory() as os.environ["NUMBA_CACHE_DIR"]:
        try:
            main()
        finally:
            write_perf_map()
