"""The `wordlekit` command. Each subcommand has a module of its own, loaded when it is used."""

from importlib import import_module
from typing import Any

import click

from wordlekit.cli.output import Status
from wordlekit.errors import WordlekitError

COMMANDS = ("filter", "tree", "export", "verify", "rank", "suggest", "solve", "play", "compare",
            "review")  # fmt: skip


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"wordlekit.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except WordlekitError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(Status.BAD_INPUT)
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            ctx.exit(Status.INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
def cli() -> None:
    """Filter Wordle words, prove the best decision tree, play, and review games."""


def main() -> None:
    cli(prog_name="wordlekit")
