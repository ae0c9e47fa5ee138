"""The compiled part of the search. Kernels see only arrays and numbers.

Python calls them through `native`, which imports Numba only if it has to compile.
"""

import threading

INFEASIBLE = 1 << 42
"""The total where no tree fits the turns. As a budget, it sets no limit."""
UNCAPPED = 4094
"""The turns left where there is no cap."""

COMPILING = threading.Event()
"""Set while some thread compiles a kernel or waits for another process to. It cannot be stopped."""
LOADING = threading.Event()
"""Set while some thread imports the search or reads compiled kernels from disk."""
