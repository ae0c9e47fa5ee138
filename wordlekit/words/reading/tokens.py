"""The literals, names and signs of source code, as a Pygments lexer finds them."""

import json
import time
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cache
from itertools import groupby
from typing import Any

import regex

from wordlekit.support.errors import TooLargeError

LANGUAGES = {
    **dict.fromkeys((".js", ".mjs", ".cjs", ".gs"), "javascript"),
    **dict.fromkeys((".html", ".htm", ".vue", ".svelte"), "html"),
    **dict.fromkeys((".c", ".h", ".cc", ".cpp", ".hpp", ".ino"), "cpp"),
    **{
        f".{name}": name
        for name in """
            cs dart elm ex gd go hs java jl jsx lua php pl py r rb rs scala swift toml ts tsx zig
        """.split()  # noqa: SIM905
    },
    ".kt": "kotlin",
}
"""The Pygments lexer for each file name's ending."""

_QUOTED = r"""(?s)[\w@$#]*+("{3}|'{3}|["'`])(.*)\1#*+"""
_BRACKETED = r"(?s)(?:%[wWi]|qw|~w|\[=*+(?=\[))\W(.*?)\W\]?"  # Such as Ruby's %w[crane slate].
_ESCAPE = r"(?s)(?:\\u[0-9a-fA-F]{4})++|\\(?|u\{([0-9a-fA-F]{1,5})\}|x([0-9a-fA-F]{2})|(.))"
_SIGN = r"::|:=|<-|=>|[=!<>]==?|\S"

_SPARE_SECONDS = 1.0
_SECONDS_PER_CHARACTER = 50e-6


class Kind(Enum):
    STRING = auto()
    NUMBER = auto()
    NAME = auto()
    KEYWORD = auto()
    SIGN = auto()
    LINE_END = auto()


def tokens_of(text: str, suffix: str) -> Iterator[tuple[Kind, str]]:
    """Without a known ending, the text is taken for JavaScript unless it looks like Python."""
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Comment, Error, Keyword, Name, Operator, Punctuation, String
    from pygments.token import Number as Numeral

    kinds = {
        String.Regex: None,
        String.Delimiter: None,
        String: Kind.STRING,
        Numeral: Kind.NUMBER,
        Keyword: Kind.KEYWORD,
        Name: Kind.NAME,
        Operator: Kind.SIGN,
        Punctuation: Kind.SIGN,
        Error: Kind.SIGN,
        Comment: None,
    }

    @cache
    def kind_of(token_type: Any) -> Kind | None:
        return next((kind for family, kind in kinds.items() if token_type in family), None)

    python_like = regex.search(r'(?m)"""|\'\'\'|^[ \t]*+#|^(?:def|from) ', text)
    language = LANGUAGES.get(suffix, "py" if python_like else "javascript")
    tokens = _at_a_steady_pace(get_lexer_by_name(language).get_tokens(text))
    for kind, run in groupby(tokens, lambda token: kind_of(token[0])):
        piece = "".join(part for _, part in run)
        if kind is None:
            yield from [(Kind.LINE_END, piece)] if "\n" in piece else []
        elif kind is Kind.SIGN:
            signs = regex.findall(_SIGN, piece) if len(piece) > 1 else [piece]
            yield from ((kind, sign) for sign in signs)
        else:
            yield kind, _content(piece) if kind is Kind.STRING else piece


def _at_a_steady_pace(tokens: Iterable[tuple[Any, str]]) -> Iterator[tuple[Any, str]]:
    """The tokens that have text, for as long as the lexer's time is in proportion to that text.

    At each comment or string that is never closed, a lexer searches all the rest of the file.
    Time saved on easy text is not kept for later, or one long comment would lift the limit.
    """
    seconds_behind, asked_at = 0.0, time.thread_time()
    for token_type, piece in tokens:
        overrun = time.thread_time() - asked_at - len(piece) * _SECONDS_PER_CHARACTER
        seconds_behind = max(seconds_behind + overrun, 0)
        if seconds_behind > _SPARE_SECONDS:
            raise TooLargeError(
                "The list's source code takes too long to read. Close its open comments and "
                "strings, or save the words one to a line."
            )
        if piece:
            yield token_type, piece
        asked_at = time.thread_time()


def _content(literal: str) -> str:
    """The text of a string literal, without its prefix, quotes and escapes."""
    if literal[0] == literal[-1] in "\"'" and literal[1:-1].isalpha():
        return literal[1:-1]
    found = regex.fullmatch(_QUOTED, literal.strip())
    if not found and (bracketed := regex.fullmatch(_BRACKETED, literal)):
        return bracketed[1]
    return regex.sub(_ESCAPE, _unescaped, found[2] if found else literal)


def _unescaped(escape: "regex.Match[str]") -> str:
    if escape[1] is None:
        return str(json.loads(f'"{escape[0]}"'))  # This joins the halves of a surrogate pair.
    if len(escape[1]) > 1:
        return chr(int(escape[1], 16))
    return " " if escape[1] in "nrt\n" else escape[1]
