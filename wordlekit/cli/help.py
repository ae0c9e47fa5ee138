"""Lays out `--help`: a command's own options first, and the shared ones under headings."""

from collections import defaultdict

import click

_OWN = "Options"
_HEADINGS = {
    "lexicon": "Word list options",
    "words": "Word list options",
    "rules": "Rule options",
    "limits": "Search options",
}
"""By the parameter that a group of options fills. Any other option is the command's own."""
_FLAG_WIDTH = 22


def mark_group(option: click.Parameter, parameter: str) -> None:
    """Note that `option` is one of the group that fills `parameter`."""
    vars(option)["heading"] = _HEADINGS.get(parameter, _OWN)


def format_options(ctx: click.Context, formatter: click.HelpFormatter) -> None:
    """Takes the place of `click.Command.format_options`."""
    sections = defaultdict(list)
    for option in ctx.command.get_params(ctx):
        if isinstance(option, click.Option) and (record := option.get_help_record(ctx)):
            sections[getattr(option, "heading", _OWN)].append(record)
    for heading in sorted(sections, key=lambda it: it != _OWN):
        with formatter.section(heading):
            formatter.write_dl(sections[heading], col_max=_FLAG_WIDTH)
