"""The `wordlekit` command: how its process starts and ends.

Nothing else is imported until `main` runs, so that Ctrl-C during an import is caught too.
"""

import os
import sys

_INTERRUPTED = 130


def __getattr__(name: str) -> object:
    """`cli` is the click group of all commands."""
    if name != "cli":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from wordlekit.cli.group import cli

    return cli


def main() -> None:
    try:
        from wordlekit.cli.group import cli
        from wordlekit.cli.output import suit_terminal

        suit_terminal()
        cli(prog_name="wordlekit")
    except BaseException as error:
        # click, rich and the import system each turn these two into errors of their own.
        if _stems_from(error, KeyboardInterrupt):
            sys.exit(_INTERRUPTED)
        if _stems_from(error, BrokenPipeError):  # The reader, such as `head`, has what it wants.
            _discard_output()
            sys.exit(0)
        if isinstance(error, OSError):
            print(f"Error: {error}. Check the disk's room and your rights.", file=sys.stderr)
            _discard_output()
            sys.exit(2)
        raise


def _stems_from(error: BaseException | None, kind: type[BaseException]) -> bool:
    while error is not None and not isinstance(error, kind):
        error = error.__context__
    return error is not None


def _discard_output() -> None:
    """Keep Python from failing again when it flushes standard output at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
