"""The literals of source code, grouped into the arrays and objects that JSON would give.

Nothing is run, and no grammar is needed. A Pygments lexer finds the literals, a pair of brackets
groups them, and a name before `=` or `:` labels the next one.
"""

import contextlib
import json
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import regex

from wordlekit.support.errors import TooLargeError
from wordlekit.words.reading.cells import MANY, Number
from wordlekit.words.reading.nested import Arguments, Code, decode_json, is_nested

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
_BRACKETS = frozenset("([{}])")
_SIGN = r"::|:=|<-|=>|[=!<>]==?|\S"

_SPARE_SECONDS = 1.0
_SECONDS_PER_CHARACTER = 50e-6


class _Token(Enum):
    STRING = auto()
    NUMBER = auto()
    NAME = auto()
    KEYWORD = auto()
    SIGN = auto()
    LINE_END = auto()


class ParsedCode(NamedTuple):
    code: Code
    is_whole: bool
    """Every bracket is closed."""
    is_data: bool
    """It is only literals and keys, as JSON is, so no word in it was skipped as a name."""


def parse_source(text: str, suffix: str) -> ParsedCode:
    stack, names = [_Bracket("")], 0
    was_name = False
    for kind, token in _tokens_of(text, suffix):
        names += (kind is _Token.NAME) - (was_name and token == ":")
        was_name = kind is _Token.NAME
        if kind is not _Token.SIGN or token not in _BRACKETS:
            stack[-1].read(kind, token)
        elif token in "([{":
            stack.append(_Bracket(token))
        elif len(stack) > 1:
            inner = stack.pop()
            stack[-1].close(inner)
    is_whole = len(stack) == 1
    while len(stack) > 1:
        inner = stack.pop()
        stack[-1].close(inner)
    items = stack[0].items()
    has_values = any(isinstance(value, list | dict) for _, value in items)
    return ParsedCode(Code(items), is_whole, is_data=has_values and not names)


@dataclass
class _Bracket:
    """Collects the values within one pair of brackets."""

    opening: str
    is_code: bool = False
    _items: list[tuple[str | None, Any]] = field(default_factory=list)
    _label: str | None = None
    _values: list[Any] = field(default_factory=list)
    _name: str | None = None
    """The last name or literal, which a colon or an equals sign would make the label."""
    _typed_name: str | None = None
    """In `words: List[str] = ...` the name is the one before the colon."""
    _last: tuple[_Token, str] = (_Token.SIGN, ",")

    def read(self, kind: _Token, token: str) -> None:
        if kind is _Token.LINE_END:
            self._typed_name = None
            if self.opening == "" and self._last[1] not in (",", "+", "=", "\\") and self._values:
                self._end_item()
            return
        if kind is _Token.SIGN:
            self._read_sign(token)
        elif kind in (_Token.STRING, _Token.NUMBER):
            self._name = token
            self._values.append(Number(token) if kind is _Token.NUMBER else _unpacked(token))
        elif kind is _Token.NAME:
            self._name = token.lstrip("$@")
        self._last = kind, token

    def close(self, inner: "_Bracket") -> None:
        value = inner.value()
        is_method_argument = inner.opening == "(" and self._values and isinstance(value, str)
        if inner.opening == "[" and isinstance(value, list) and len(value) == 1:
            self._name = value[0] if type(value[0]) is str else self._name  # As in t["key"] = 1.
        if value and not is_method_argument:
            self._values.append(value)
        self._last = _Token.SIGN, ")"

    def items(self) -> list[tuple[str | None, Any]]:
        self._end_item()
        return self._items

    def value(self) -> Any:
        items = self.items()
        labelled = [(label, value) for label, value in items if label is not None]
        values = [value for _, value in items]
        if not self.is_code and 2 * len(labelled) < len(items) and len(items) > MANY:
            labelled = []  # A stray colon does not stop a long array from being one.
        names_twice = len(dict(labelled)) < len(labelled) and any(map(is_nested, values))
        if self.is_code or names_twice or 0 < len(labelled) < len(items):
            return Code(items)
        if labelled:
            return dict(labelled)
        if self.opening == "(":
            return values[0] if len(values) == 1 else Arguments(values)
        return values

    def _read_sign(self, sign: str) -> None:
        kind, last = self._last
        if sign in (":", "=>") and kind is not _Token.SIGN:
            if kind in (_Token.STRING, _Token.NUMBER) and self._values:
                self._values.pop()
            self._begin_item(last)
            self._typed_name = last
        elif sign in ("=", ":=", "<-"):
            if self._typed_name is not None or self._values[-1:] == [[self._name]]:
                self._values.clear()
            if self._typed_name is not None and self._label == self._typed_name:
                self._label = None
            self._begin_item(self._typed_name or self._name)
            self._typed_name = None
        elif sign == ";":
            self._end_item()
            self.is_code, self._typed_name = self.opening != "[", None
        elif sign == "," and (self.opening or kind is not _Token.STRING):
            if self._values:
                self._typed_name = None
            self._end_item()
        elif sign == "-" and kind is _Token.SIGN:
            self._values.append(Number("-"))

    def _begin_item(self, label: str | None) -> None:
        self._end_item()
        self._label = label

    def _end_item(self) -> None:
        values = _combined(self._values) if len(self._values) > 1 else self._values
        if self._label is None:
            self._items += [(None, value) for value in values]
        elif len(values) > 1 and all(isinstance(value, str) for value in values):
            self._items.append((self._label, values))  # A tuple without brackets.
        else:
            self._items += [(self._label, value) for value in values or [None]]
        self._label, self._values = None, []


def _combined(values: list[Any]) -> list[Any]:
    """What several literals in one expression come to."""
    if len(values) == 2 and values[0] == "-" and isinstance(values[1], Number):
        return [Number("".join(values))]
    values = [value for value in values if not isinstance(value, Number)]
    is_text = len(values) > 1 and all(isinstance(value, str) for value in values)
    if is_text and all(regex.search(r"[\s,]", piece) for piece in values[:-1]):
        return [" ".join(values)]  # One long string, written in pieces.
    return values


def _unpacked(text: str) -> Any:
    """A string, or what it holds if that is JSON, as bundlers write it."""
    if text.startswith(("[", "{")):
        with contextlib.suppress(ValueError, RecursionError):
            return decode_json(text)
    return text


def _tokens_of(text: str, suffix: str) -> Iterator[tuple[_Token, str]]:
    """Without a known ending, the text is taken for JavaScript unless it looks like Python."""
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Comment, Error, Keyword, Name, Operator, Punctuation, String
    from pygments.token import Number as Numeral

    kinds = {
        String.Regex: None,
        String.Delimiter: None,
        String: _Token.STRING,
        Numeral: _Token.NUMBER,
        Keyword: _Token.KEYWORD,
        Name: _Token.NAME,
        Operator: _Token.SIGN,
        Punctuation: _Token.SIGN,
        Error: _Token.SIGN,
        Comment: None,
    }

    @cache
    def kind_of(token_type: Any) -> _Token | None:
        return next((kind for family, kind in kinds.items() if token_type in family), None)

    python_like = regex.search(r'(?m)"""|\'\'\'|^[ \t]*+#|^(?:def|from) ', text)
    language = LANGUAGES.get(suffix, "py" if python_like else "javascript")
    tokens = _at_a_steady_pace(get_lexer_by_name(language).get_tokens(text))
    for kind, run in groupby(tokens, lambda token: kind_of(token[0])):
        piece = "".join(part for _, part in run)
        if kind is None:
            yield from [(_Token.LINE_END, piece)] if "\n" in piece else []
        elif kind is _Token.SIGN:
            signs = regex.findall(_SIGN, piece) if len(piece) > 1 else [piece]
            yield from ((kind, sign) for sign in signs)
        else:
            yield kind, _content(piece) if kind is _Token.STRING else piece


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
