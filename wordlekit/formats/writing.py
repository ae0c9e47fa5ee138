"""The table of formats, and the writing of a tree's files."""

from collections import ChainMap
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TypeAlias

from wordlekit.formats.csvtree import to_csv
from wordlekit.formats.jsontree import to_json
from wordlekit.formats.names import distinct_stem, file_stem, may_share_stem
from wordlekit.formats.page_style import DEFAULT_STYLE, PageStyle
from wordlekit.formats.spreadsheet import csv_bytes
from wordlekit.formats.texttree import to_text
from wordlekit.support.errors import OutputError, TooLargeError
from wordlekit.support.files import write_atomically
from wordlekit.trees.tree import Tree

Prove: TypeAlias = Callable[[], bytes]
"""Makes the file that proves a tree optimal. It is called only if that format is asked for."""


@dataclass(frozen=True)
class Format:
    """One kind of file. Its name starts its extension, so no two formats share a file."""

    name: str
    render: Callable[[Tree, PageStyle], str | bytes]
    has_depth: bool = False
    has_pages: bool = False
    packing: str = ""
    """What follows the name in the extension."""

    @property
    def extension(self) -> str:
        return f".{self.name}{self.packing}"

    def content(self, tree: Tree, style: PageStyle) -> bytes:
        rendered = self.render(tree, style)
        return rendered.encode() if isinstance(rendered, str) else rendered

    def file_name(self, stem: str, style: PageStyle) -> str:
        """The stem, with each choice of `style` that changes this format's file."""
        tags = [stem]
        if self.has_depth and style.depth is not None:
            tags.append(f"depth{style.depth}")
        if self.has_pages and style.paper != DEFAULT_STYLE.paper:
            tags.append(style.paper)
        if self.has_pages and style.large_print:
            tags.append("largeprint")
        if self.has_pages and style.coverage is not None:
            tags.append(f"coverage{style.coverage:g}".replace(".", "_"))
        return f"{'-'.join(tags)}{self.extension}"


def _dot(tree: Tree, style: PageStyle) -> str:
    from wordlekit.formats.dot import to_dot

    return to_dot(tree, style.depth)


def _pdf(tree: Tree, style: PageStyle) -> bytes:
    from wordlekit.formats.booklet import to_pdf

    return to_pdf(tree, style)


def _html(tree: Tree, _: PageStyle) -> str:
    from wordlekit.formats.webpage import to_html

    return to_html(tree)


def _svg(tree: Tree, style: PageStyle) -> str | bytes:
    from wordlekit.formats.images import to_svg

    return to_svg(tree, style)


def _png(tree: Tree, style: PageStyle) -> bytes:
    from wordlekit.formats.images import to_png

    return to_png(tree, style)


def _graphml(tree: Tree, _: PageStyle) -> bytes:
    from wordlekit.formats.graph import to_graphml

    return to_graphml(tree)


def _no_proof(tree: Tree, _: PageStyle) -> bytes:
    if not tree.optimal:
        raise OutputError("This tree is not proven optimal.")
    raise OutputError("A proof takes a search. Make it with 'wordlekit tree' in the format proof.")


FORMATS = {
    each.name: each
    for each in (
        Format("json", lambda tree, _: to_json(tree)),
        Format("dot", _dot, has_depth=True),
        Format("pdf", _pdf, has_depth=True, has_pages=True),
        Format("html", _html),
        Format("svg", _svg, has_depth=True),
        Format("png", _png, has_depth=True),
        Format("graphml", _graphml),
        Format("txt", lambda tree, _: to_text(tree)),
        Format("csv", lambda tree, _: csv_bytes(to_csv(tree))),
    )
}
PROOF = Format("proof", _no_proof, packing=".json.gz")
"""It comes from a search and not from the tree, so `all` leaves it out."""
_BY_NAME = ChainMap({PROOF.name: PROOF}, FORMATS)
DEFAULT_FORMATS = ("json", "dot", "pdf", "html")
_ALIASES = {"all": tuple(FORMATS), "text": ("txt",)}


@dataclass(frozen=True)
class Written:
    files: list[Path] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    """Which formats were left out and why, and why a name is longer than usual."""


def choose_formats(names: str | Iterable[str]) -> list[Format]:
    """The formats that `names` asks for, each once. A name may be a list such as `json,pdf`."""
    typed = (names if isinstance(names, str) else ",".join(names)).replace(",", " ").lower().split()
    wanted = [name for word in typed for name in _ALIASES.get(word, [word.removeprefix(".")])]
    unknown = [name for name in wanted if name not in _BY_NAME]
    if unknown or not wanted:
        fault = f"{unknown[0]!r} is not a format" if unknown else "No format is named"
        raise OutputError(f"{fault}. Choose from {', '.join(_BY_NAME)}, or all.")
    return sorted(map(_BY_NAME.__getitem__, dict.fromkeys(wanted)), key=lambda kind: kind is PROOF)


def format_of(path: Path) -> Format | None:
    """The format that a file's extension names."""
    name = path.name.lower()
    return next((kind for kind in _BY_NAME.values() if name.endswith(kind.extension)), None)


def write_file(
    tree: Tree, path: Path, style: PageStyle = DEFAULT_STYLE, prove: Prove | None = None
) -> None:
    """Write or replace just this file, in the format of its extension."""
    if not (kind := format_of(path)):
        raise OutputError(f"{path} names no format. End it in one of .{', .'.join(FORMATS)}.")
    write_atomically(path, _content(kind, tree, style, prove))


def _content(kind: Format, tree: Tree, style: PageStyle, prove: Prove | None) -> bytes:
    return prove() if kind is PROOF and prove and tree.optimal else kind.content(tree, style)


def write_tree(
    tree: Tree,
    folder: str | Path = ".",
    formats: str | Iterable[str] = DEFAULT_FORMATS,
    style: PageStyle = DEFAULT_STYLE,
    prove: Prove | None = None,
) -> Written:
    """Write one file for each format, each atomically, and never over a different tree's.

    A format that cannot show this tree is left out with a notice. If none can, that is an error.
    """
    folder, kinds, written = Path(folder), choose_formats(formats), Written()

    @cache
    def content_of(kind: Format) -> bytes | None:
        try:
            return _content(kind, tree, style, prove)
        except (OutputError, TooLargeError) as error:
            if kind in kinds:
                written.notices.append(f"No {kind.name.upper()} file was written. {error}")
            return None

    stem = file_stem(tree)
    for kind in [FORMATS["json"], *kinds] if may_share_stem(tree) else []:
        path = folder / kind.file_name(stem, style)
        if (old := _earlier_content(path)) is not None and old != content_of(kind):
            stem = distinct_stem(tree)
            written.notices.append(f"{path} holds something else, so these files are '{stem}'.")
            break
    # Each file is written before the next is drawn, so that a fault in a drawing loses no search.
    for kind in kinds:
        if content := content_of(kind):
            path = folder / kind.file_name(stem, style)
            write_atomically(path, content)
            written.files.append(path)
    if not written.files:
        raise OutputError(" ".join(written.notices))
    return written


def _earlier_content(path: Path) -> bytes | None:
    """None if there is no such file. One that cannot be read counts as empty, and so is kept."""
    try:
        return path.read_bytes() if path.is_file() else None
    except OSError:
        return b""
