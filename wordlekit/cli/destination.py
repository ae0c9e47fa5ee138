"""The options that say where and how a tree is written, shared by `tree` and `export`."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from wordlekit.cli.options import option_group
from wordlekit.cli.output import notice
from wordlekit.formats.page_style import DEFAULT_STYLE, PAPERS, PageStyle
from wordlekit.formats.plots import plot_format
from wordlekit.formats.reading import read_stored
from wordlekit.formats.writing import (
    DEFAULT_FORMATS,
    FORMATS,
    PROOF,
    Prove,
    choose_formats,
    format_of,
    write_file,
    write_tree,
)
from wordlekit.support.errors import OutputError, TreeFileError
from wordlekit.support.files import try_writing_in
from wordlekit.trees.tree import Tree

_ALSO_WORD_FILES = ("txt", "csv", "json")


@dataclass(frozen=True)
class Destination:
    """A folder for files that are named after the tree, or else one file."""

    path: Path
    is_file: bool
    formats: tuple[str, ...]
    style: PageStyle

    @property
    def wants_proof(self) -> bool:
        return PROOF.name in self.formats

    def write(self, tree: Tree, prove: Prove | None = None) -> list[Path]:
        if self.is_file:
            write_file(tree, self.path, self.style, prove)
            return [self.path]
        written = write_tree(tree, self.path, self.formats, self.style, prove)
        for message in written.notices:
            notice(message)
        return written.files


def _destination(output: str, formats: tuple[str, ...], **style: Any) -> Destination:
    """Refuse now what would otherwise fail after a long search."""
    path, kinds = Path(output), choose_formats(formats or DEFAULT_FORMATS)
    is_folder = output.endswith(("/", os.sep)) or os.path.isdir(output)  # noqa: PTH112
    file_kind = None if is_folder else format_of(path)
    if file_kind and formats and kinds != [file_kind]:
        raise OutputError(
            f"-o {output} means one {file_kind.name.upper()} file, but --format asks for others. "
            f"Leave --format out, or give a folder, as in -o {path.parent}{os.sep}"
        )
    names = tuple(kind.name for kind in ([file_kind] if file_kind else kinds))
    destination = Destination(path, file_kind is not None, names, PageStyle(**style))
    _check_writable(path.parent if file_kind else path, "-o")
    if file_kind and file_kind.name in _ALSO_WORD_FILES:
        _refuse_other_content(path)
    return destination


def _refuse_other_content(path: Path) -> None:
    """Such a file may be the user's word list, and a slip must not cost them that."""
    try:
        if path.exists():
            read_stored(path)
    except TreeFileError:
        raise OutputError(
            f"{path} is a file that holds no tree, so it is kept. Give -o a folder or a new name."
        ) from None


def _plot_file(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
    if path and not ctx.resilient_parsing:
        plot_format(path)
        _check_writable(path.parent, "--plot")
    return path


def _check_writable(folder: Path, flag: str) -> None:
    """Try the nearest folder that exists, so that a command that fails later leaves nothing."""
    try:
        nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
        try_writing_in(nearest)
    except OSError as error:
        raise OutputError(
            f"Cannot write to {folder}: {error.strerror or error}. "
            f"Give {flag} a folder that you can write to."
        ) from error


plot_option = click.option(
    "--plot",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    callback=_plot_file,
    metavar="FILE",
    help="Also draw a plot, as .png, .svg or .pdf.",
)

export_options = option_group(
    "destination",
    _destination,
    output=click.option(
        "-o",
        "--output",
        type=click.Path(readable=False),
        default=".",
        metavar="PATH",
        help="Folder for the files, or one file such as out/salet.pdf.  [default: this folder]",
    ),
    formats=click.option(
        "--format",
        "formats",
        multiple=True,
        metavar="F,F",
        help=f"Any of {', '.join(FORMATS)}, or all. For a new tree, also proof.  "
        f"[default: {','.join(DEFAULT_FORMATS)}]",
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
