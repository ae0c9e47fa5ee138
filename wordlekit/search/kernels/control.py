"""What ends a search: the stop signal, and the turns running out."""

from wordlekit.search.kernels import UNCAPPED
from wordlekit.search.kernels.compiling import kernel
from wordlekit.search.kernels.lanes import read_shared
from wordlekit.search.kernels.layout import Workspace


@kernel
def stopped(work: Workspace) -> bool:
    return bool(read_shared(work.stop, 0, 0))


@kernel
def turns_after_guess(turns: int) -> int:
    return turns if turns == UNCAPPED else turns - 1
