"""Results go to standard output; notices go to standard error."""

import json
from enum import IntEnum

import click


class Status(IntEnum):
    """The exit statuses."""

    DONE = 0
    NOTHING_FOUND = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERRUPTED = 130


def notice(message: str) -> None:
    click.echo(message, err=True)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False))


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """Such as `1 word` or `2,315 words`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
