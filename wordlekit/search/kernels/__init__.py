"""The compiled part of the search. Kernels see only arrays and numbers.

Importing this package loads no Numba; importing one of its modules does.
"""

import threading

INFEASIBLE = 1 << 27
"""The total where no tree fits the turns. As a budget, it sets no limit."""
UNCAPPED = 4094
"""The turns left where there is no cap."""

COMPILING = threading.Event()
"""Set while some thread compiles a kernel, which cannot be interrupted."""
LOADING = threading.Event()
"""Set while some thread imports Numba or reads compiled kernels from disk."""
