"""The data in source code, as the arrays, objects and strings that JSON would give.

A Pygments lexer finds the literals, names and brackets. Nothing is run, and no grammar is needed:
a bracket holds values, and a name before `=` or `:` labels the next one.
"""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import regex

from wordlekit.words.reading.nested import Arguments, Code, Number, decode_json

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

_QUOTED = regex.compile(r"""[\w@$#]*+("{3}|'{3}|["'`])(.*)\1#*+""", regex.DOTALL)
_BRACKETED = regex.compile(r"(?:%[wWi]|qw|~w|\[=*+(?=\[))\W(.*?)\W\]?", regex.DOTALL)
_ESCAPE = regex.compile(
    r"(?s)(?:\\u[0-9a-fA-F]{4})++|\\(?|u\{([0-9a-fA-F]{1,5})\}|x([0-9a-fA-F]{2})|(.))"
)
_SIGN = regex.compile(r"::|:=|<-|=>|[=!<>]==?|\S")
_BRACKETS = frozenset("([{}])")


class _Kind(Enum):
    STRING = auto()
    NUMBER = auto()
    NAME = auto()
    KEYWORD = auto()
    SIGN = auto()
    LINE_END = auto()


class Source(NamedTuple):
    code: Code
    is_whole: bool
    """Every bracket is closed."""
    is_data: bool
    """It has values, and no name but those of keys: nothing in it was passed over."""


def parse_source(text: str, suffix: str) -> Source:
    """Without a known ending, the text is taken for JavaScript unless it looks like Python."""
    python_like = regex.search(r'(?m)"""|\'\'\'|^[ \t]*+#|^(?:def|from) ', text)
    language = LANGUAGES.get(suffix, "py" if python_like else "javascript")
    stack, names = [_Bracket("")], 0
    was_name = False
    for kind, token in _tokens(text, language):
        names += (kind is _Kind.NAME) - (was_name and token == ":")
        was_name = kind is _Kind.NAME
        if kind is not _Kind.SIGN or token not in _BRACKETS:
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
    return Source(Code(items), is_whole, is_data=has_values and not names)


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
    _last: tuple[_Kind, str] = (_Kind.SIGN, ",")

    def read(self, kind: _Kind, token: str) -> None:
        if kind is _Kind.LINE_END:
            self._typed_name = None
            if self.opening == "" and self._last[1] not in (",", "+", "=", "\\") and self._values:
                self._end_item()
            return
        if kind is _Kind.SIGN:
            self._read_sign(token)
        elif kind in (_Kind.STRING, _Kind.NUMBER):
            self._name = token
            self._values.append(Number(token) if kind is _Kind.NUMBER else _unpacked(token))
        elif kind is _Kind.NAME:
            self._name = token.lstrip("$@")
        self._last = kind, token

    def close(self, inner: "_Bracket") -> None:
        value = inner.value()
        is_method_argument = inner.opening == "(" and self._values and isinstance(value, str)
        if inner.opening == "[" and isinstance(value, list) and len(value) == 1:
            self._name = value[0] if type(value[0]) is str else self._name  # As in t["key"] = 1.
        if value and not is_method_argument:
            self._values.append(value)
        self._last = _Kind.SIGN, ")"

    def items(self) -> list[tuple[str | None, Any]]:
        self._end_item()
        return self._items

    def value(self) -> Any:
        items = self.items()
        labelled = {label: value for label, value in items if label is not None}
        if self.is_code or (labelled and len(labelled) < len(items)):
            return Code(items)
        if labelled:
            return labelled
        values = [value for _, value in items]
        if self.opening == "(":
            return values[0] if len(values) == 1 else Arguments(values)
        return values

    def _read_sign(self, sign: str) -> None:
        kind, last = self._last
        if sign in (":", "=>") and kind is not _Kind.SIGN:
            if kind in (_Kind.STRING, _Kind.NUMBER) and self._values:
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
            self.is_code, self._typed_name = True, None
        elif sign == "," and (self.opening or kind is not _Kind.STRING):
            if self._values:
                self._typed_name = None
            self._end_item()
        elif sign == "-" and kind is _Kind.SIGN:
            self._values.append(Number("-"))

    def _begin_item(self, label: str | None) -> None:
        self._end_item()
        self._label = label

    def _end_item(self) -> None:
        values = self._values
        if len(values) == 2 and all(isinstance(value, Number) for value in values):
            values = [Number("".join(values))] if values[0] == "-" else values
        if len(values) > 1:
            values = [value for value in values if not isinstance(value, Number)]
        if (
            len(values) > 1
            and all(type(it) is str and regex.search(r"[\s,]", it) for it in values[:-1])
            and type(values[-1]) is str
        ):
            values = [" ".join(values)]  # One long string, written in pieces.
        if len(values) > 1 and self._label is not None and all(type(v) is str for v in values):
            values = [values]  # A tuple without brackets.
        self._items += [(self._label, value) for value in values]
        if self._label is not None and not values:
            self._items.append((self._label, None))
        self._label, self._values = None, []


def _tokens(text: str, language: str) -> Iterator[tuple[_Kind, str]]:
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Comment, Error, Keyword, Name, Operator, Punctuation, String
    from pygments.token import Number as Numeral

    kinds = {
        String.Regex: None,
        String.Delimiter: None,
        String: _Kind.STRING,
        Numeral: _Kind.NUMBER,
        Keyword: _Kind.KEYWORD,
        Name: _Kind.NAME,
        Operator: _Kind.SIGN,
        Punctuation: _Kind.SIGN,
        Error: _Kind.SIGN,
        Comment: None,
    }

    @cache
    def kind_of(token_type: Any) -> _Kind | None:
        return next((kind for family, kind in kinds.items() if token_type in family), None)

    tokens = (token for token in get_lexer_by_name(language).get_tokens(text) if token[1])
    for kind, run in groupby(tokens, lambda token: kind_of(token[0])):
        piece = "".join(part for _, part in run)
        if kind is None:
            yield from [(_Kind.LINE_END, piece)] if "\n" in piece else []
        elif kind is _Kind.SIGN:
            yield from ((kind, sign) for sign in _SIGN.findall(piece))
        else:
            yield kind, _content(piece) if kind is _Kind.STRING else piece


def _content(literal: str) -> str:
    found = _QUOTED.fullmatch(literal.strip())
    if not found and (bracketed := _BRACKETED.fullmatch(literal)):
        return bracketed[1]
    text = found[2] if found else literal
    return _ESCAPE.sub(_unescaped, text) if "\\" in text else text


def _unescaped(escape: "regex.Match[str]") -> str:
    if escape[1] is None:
        return str(json.loads(f'"{escape[0]}"'))
    return (
        chr(int(escape[1], 16))
        if len(escape[1]) > 1
        else " "
        if escape[1] in "nrt\n"
        else escape[1]
    )


def _unpacked(text: str) -> Any:
    """A string, or what it holds if that is JSON, as bundlers write it."""
    if text.startswith(("[", "{")):
        with contextlib.suppress(ValueError, RecursionError):
            return decode_json(text)
    return text
