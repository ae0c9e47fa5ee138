"""The `wordlekit` command.

Nothing else is imported until `main` runs, so that Ctrl-C during an import is caught too.
"""

import sys


def main() -> None:
    try:
        from wordlekit.cli.group import cli
        from wordlekit.cli.output import suit_terminal
    except KeyboardInterrupt:
        sys.exit(130)
    suit_terminal()
    cli(prog_name="wordlekit")
