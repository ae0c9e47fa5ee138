"""From a user's file to text, whichever program saved it."""

import codecs
import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias, cast

import regex

from wordlekit.support.errors import TooLargeError, WordListError

Notify: TypeAlias = Callable[[str], None]
"""Hears what a reader skipped or assumed."""

STANDARD_INPUT = "-"
MAX_MEGABYTES = 64

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",  # Before UTF-16, whose mark begins this one.
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OTHER_FORMATS = {
    b"PK\x03\x04": "a spreadsheet, a document or a zip archive",
    b"\xd0\xcf\x11\xe0\xa1\xb1": "a spreadsheet or a document",
    b"\x1f\x8b": "compressed with gzip",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}
_CONTROL = r"[\x00-\x08\x0e-\x19\x1c-\x1f]"
# What other code pages look like when read as cp1252: signs for Polish letters, ð, ý and þ for
# Turkish and Czech ones, long runs of accents for Cyrillic, Greek and Hebrew, and Ã for UTF-8.
_NOT_WESTERN = (
    r"(?i)[^\x00-\x7fà-ïñ-öø-üÿßœ‘’“”–—…€\xa0]|[^\x00-\x7f]{4}"
    r"|(?<![a-z\x80-\uffff])[à-ÿ]{2,3}(?![a-z])"
)


def ignore(message: str) -> None:
    """The `Notify` of a caller that wants no notices."""


def name_of(path: str | Path) -> str:
    """What messages call the file."""
    return "standard input" if path == STANDARD_INPUT else str(path)


def read_text(path: str | Path, encoding: str | None = None, notify: Notify = ignore) -> str:
    """The text of a file, or of standard input for `-`, with every line ending as `\\n`.

    A byte order mark decides the encoding; without one `encoding` does, or else the content.
    """
    name = name_of(path)
    content = _read_bytes(path)
    for signature, kind in _OTHER_FORMATS.items():
        if content.startswith(signature):
            raise WordListError(f"{name} is {kind}. Save or unpack it as plain text or CSV.")
    text = _decode(content, name, encoding or _hunspell_encoding(path), notify)
    if "\0" in text:
        raise _not_text(name)
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_affixes(path: str | Path, encoding: str | None) -> str | None:
    """The text of the `.aff` file beside a hunspell `.dic`, if there is one."""
    if (content := _affix_bytes(path)) is None:
        return None
    try:
        return content.decode(encoding or _hunspell_encoding(path) or "latin-1", "replace")
    except (LookupError, ValueError):
        return content.decode("latin-1")


def _read_bytes(path: str | Path) -> bytes:
    limit = MAX_MEGABYTES * 2**20
    try:
        if path == STANDARD_INPUT:
            content = _read_standard_input(limit + 1) if sys.stdin else b""
        else:
            with Path(path).expanduser().open("rb") as stream:
                content = stream.read(limit + 1)
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise WordListError(f"Cannot read {name_of(path)}: {cause}. Check the path.") from error
    if len(content) > limit:
        raise TooLargeError(
            f"{name_of(path)} is larger than the limit of {MAX_MEGABYTES} MB. Use a smaller file."
        )
    return content


def _read_standard_input(enough: int) -> bytes:
    """Read in pieces, because a Windows console refuses one read of over 32 MiB."""
    stream, content = cast("io.BufferedIOBase", sys.stdin.buffer), bytearray()
    while len(content) < enough and (piece := stream.read1(io.DEFAULT_BUFFER_SIZE)):
        content += piece
    return bytes(content)


def _affix_bytes(path: str | Path) -> bytes | None:
    if Path(path).suffix.lower() != ".dic":
        return None
    try:
        return _read_bytes(Path(path).with_suffix(".aff")).removeprefix(codecs.BOM_UTF8)
    except (WordListError, TooLargeError):
        return None


def _hunspell_encoding(path: str | Path) -> str | None:
    """A hunspell `.dic` has its encoding in the `.aff` file beside it."""
    setting = regex.search(rb"(?m)^SET[ \t]++(?:microsoft-)?([\w-]++)", _affix_bytes(path) or b"")
    return setting[1].decode() if setting else None


def _not_text(name: str) -> WordListError:
    return WordListError(f"{name} has zero bytes, which text has not. Save it as plain UTF-8.")


def _decode(content: bytes, name: str, given: str | None, notify: Notify) -> str:
    marked = next((e for mark, e in _BYTE_ORDER_MARKS.items() if content.startswith(mark)), None)
    if encoding := marked or given:
        text = _decode_as(content, name, encoding)
        if not marked and not content.isascii() and _attempt(content, "utf-8") not in (None, text):
            notify(f"{name}: read as {given}, though it looks like UTF-8. Check `encoding`.")
        return text
    if b"\0" in content:
        # Line ends, spaces and Latin letters have a zero as their high byte in UTF-16.
        high_first = content[::2].count(0) > content[1::2].count(0)
        wide = _attempt(content, "utf-16-be" if high_first else "utf-16-le")
        # A stray zero in narrow text also decodes, but then its line ends vanish.
        if not wide or regex.search(_CONTROL, wide) or 2 * wide.count("\n") < content.count(b"\n"):
            raise _not_text(name)
        return wide
    if (utf8 := _attempt(content, "utf-8")) is not None:
        return utf8
    return _decode_western(content, name, notify)


def _decode_as(content: bytes, name: str, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except UnicodeError as error:
        raise WordListError(
            f"{name} is not valid {encoding}. Name its encoding with `encoding`, "
            "or save it again as UTF-8."
        ) from error
    except (LookupError, ValueError) as error:
        raise WordListError(
            f"{encoding!r} is not a known encoding. Try utf-8, cp1252, cp1251 or iso-8859-2."
        ) from error


def _decode_western(content: bytes, name: str, notify: Notify) -> str:
    """Read bytes that are not UTF-8 as cp1252, unless they could well be another code page."""
    text = _attempt(content, "cp1252")
    if text is None or regex.search(_NOT_WESTERN, text):
        line = content.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise WordListError(
            f"Line {line} of {name} is not UTF-8. Name its encoding with `encoding`, such as "
            "cp1252 (Western), cp1250 (Central European), cp1251 (Cyrillic) or cp1254 (Turkish)."
        )
    example = next(word for word in text.replace("\xa0", "·").split() if not word.isascii())[:40]
    notify(f"{name}: read as cp1252, which gives {example!r}. If that is wrong, use `encoding`.")
    return text


def _attempt(content: bytes, encoding: str) -> str | None:
    try:
        return content.decode(encoding)
    except UnicodeDecodeError:
        return None
