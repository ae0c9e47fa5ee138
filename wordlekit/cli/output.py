"""Results go to standard output; notices go to standard error."""

import json
from enum import IntEnum
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from wordlekit.position import Position


class Status(IntEnum):
    """The exit statuses."""

    DONE = 0
    NOTHING_FOUND = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERRUPTED = 130


def notice(message: str) -> None:
    click.echo(message, err=True)


def notice_stand_ins(position: "Position") -> None:
    """Say so if allowed guesses have taken the place of the answers."""
    if position.stand_ins:
        count = counted(len(position.candidates), "allowed guess", "allowed guesses")
        notice(f"No listed answer fits these clues. Using the {count} that would.")


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False))


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """Such as `1 word` or `2,315 words`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
