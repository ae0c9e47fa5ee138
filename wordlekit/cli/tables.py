"""The options that write a table of results to files too, shared by `rank` and `compare`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from wordlekit.cli.file_options import plot_option
from wordlekit.cli.options import json_option, option_group
from wordlekit.cli.output import echo, notice, print_json
from wordlekit.formats.spreadsheet import csv_bytes, table_csv
from wordlekit.support.files import write_atomically
from wordlekit.support.records import Json, Records


@dataclass(frozen=True)
class TableOutput:
    as_json: bool
    csv_file: str | None
    plot: Path | None

    def __post_init__(self) -> None:
        if self.as_json and self.csv_file == "-":
            raise click.UsageError("--json and --csv - both print the results. Give --csv a file.")

    def give(
        self,
        result: Records,
        flat: Sequence[Json],
        show: Callable[[], None],
        draw: Callable[[Path], None],
    ) -> None:
        """Print the result first, so that a file that cannot be written loses nothing."""
        if self.as_json:
            print_json(result.to_json())
        elif self.csv_file == "-":
            echo(table_csv(flat) if flat else "", nl=False)
        elif flat:
            show()
        if flat and self.csv_file and self.csv_file != "-":
            write_atomically(Path(self.csv_file), csv_bytes(table_csv(flat)))
            notice(f"Wrote {self.csv_file}.")
        if flat and self.plot:
            draw(self.plot)
            notice(f"Wrote {self.plot}.")


table_options = option_group(
    "output",
    TableOutput,
    csv_file=click.option(
        "--csv",
        "csv_file",
        type=click.Path(dir_okay=False, allow_dash=True),
        metavar="FILE",
        help="Also write the results as CSV; - prints only that.",
    ),
    plot=plot_option,
    as_json=json_option,
)
