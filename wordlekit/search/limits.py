"""What a search may spend."""

import os
from dataclasses import dataclass

from wordlekit.support.errors import RulesError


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

    def __post_init__(self) -> None:
        for name in "seconds", "table_mb", "threads":
            if (value := getattr(self, name)) is not None and not value > 0:
                raise RulesError(f"{name} cannot be {value}. Give a positive number, or None.")


def core_count() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
