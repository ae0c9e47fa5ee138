"""What a search may spend."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """None means no time limit, a table sized to the word lists, and all cores.

    The clock starts with each call to a solver, and leaves out importing and compiling it.
    `cache` lets trees and rankings read and write saved results.
    """

    seconds: float | None = None
    table_mb: int | None = None
    threads: int | None = None
    cache: bool = False
