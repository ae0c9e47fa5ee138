"""The options that say where and how a tree is written, shared by `tree` and `export`."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import click

from wordlekit.cli.options import option_group
from wordlekit.cli.output import notice
from wordlekit.formats.page_style import DEFAULT_STYLE, PAPERS, PageStyle
from wordlekit.formats.writing import DEFAULT_FORMATS, FORMATS, choose_formats, write_tree
from wordlekit.support.errors import OutputError
from wordlekit.trees.tree import Tree


@dataclass(frozen=True)
class Destination:
    folder: Path
    formats: tuple[str, ...]
    style: PageStyle

    def write(self, tree: Tree) -> list[Path]:
        written = write_tree(tree, self.folder, self.formats, self.style)
        for message in written.notices:
            notice(message)
        return written.files


def _destination(
    folder: Path,
    formats: tuple[str, ...],
    paper: str,
    large_print: bool,
    depth: int | None,
    font: Path | None,
    coverage: float | None,
) -> Destination:
    """Refuse now what would otherwise fail after a long search."""
    choose_formats(formats)
    style = PageStyle(paper, large_print, depth, font, coverage)
    _check_writable(folder)
    return Destination(folder, formats, style)


def _check_writable(folder: Path) -> None:
    """Try the nearest folder that exists, so that a command that fails later leaves nothing."""
    try:
        nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
        with tempfile.TemporaryFile(dir=nearest):
            pass
    except OSError as error:
        raise OutputError(
            f"Cannot write to {folder}: {error.strerror or error}. "
            "Give -o a folder that you can write to."
        ) from error


export_options = option_group(
    "destination",
    _destination,
    folder=click.option(
        "-o",
        "--output",
        "folder",
        type=click.Path(file_okay=False, readable=False, path_type=Path),
        default=".",
        metavar="DIR",
        help="Folder for the files.  [default: the current one]",
    ),
    formats=click.option(
        "--format",
        "formats",
        multiple=True,
        default=[",".join(DEFAULT_FORMATS)],
        show_default=True,
        metavar="F,F",
        help=f"Any of {', '.join(FORMATS)}, or all.",
    ),
    paper=click.option(
        "--paper",
        type=click.Choice(list(PAPERS), case_sensitive=False),
        default=DEFAULT_STYLE.paper,
        show_default=True,
        help="Page size of the PDF.",
    ),
    large_print=click.option("--large-print", is_flag=True, help="Larger text in the PDF."),
    depth=click.option(
        "--depth",
        type=click.IntRange(min=1),
        metavar="N",
        help="Draw only the first N guesses; 2 gives a one-page cheat sheet.",
    ),
    coverage=click.option(
        "--coverage",
        type=click.FloatRange(0, 100, min_open=True),
        metavar="PERCENT",
        help="Limit the PDF to the likeliest answers.  [default: 99 with weights, else 100]",
    ),
    font=click.option(
        "--font",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        metavar="FILE",
        help="A TrueType font, for letters that the built-in one lacks.",
    ),
)
