"""Runs a `wordlekit` command so that Linux `perf` can name the kernels. It needs `nm`."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from wordlekit.cli import main
from wordlekit.search.kernels.machine import calling

_FUNCTION = re.compile(r"^(\w+) (\w+) [tT] (\S+)", re.MULTILINE)
_MANGLED = re.compile(r"kernels(?:7machine)?\d+[a-z_]+(\d+)(.*)")
_place_in_memory = calling.place_in_memory


def plain_name(symbol: str) -> str:
    found = _MANGLED.search(symbol)
    return found[2][: int(found[1])] if found else symbol


def place_and_name(code: bytes) -> int:
    """Load the code as usual, and add its functions to the map that `perf` looks for."""
    address = _place_in_memory(code)
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(code)
        functions = _FUNCTION.findall(subprocess.check_output(["nm", "-S", file.name], text=True))
    base = address - next(int(start, 16) for start, _, name in functions if name == calling.ENTRY)
    with Path(f"/tmp/perf-{os.getpid()}.map").open("a") as perf_map:
        for start, size, name in functions:
            perf_map.write(f"{base + int(start, 16):x} {size} {plain_name(name)}\n")
    return address


if __name__ == "__main__":
    calling.place_in_memory = place_and_name
    main()
