"""The `wordlekit` command.

Nothing else is imported until `main` runs, so that Ctrl-C during an import is caught too.
"""

import sys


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
    except KeyboardInterrupt:
        sys.exit(130)
    suit_terminal()
    cli(prog_name="wordlekit")
