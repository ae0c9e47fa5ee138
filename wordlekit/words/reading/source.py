"""The data in source code, as the arrays, objects and strings that JSON would give.

Nothing is run, and no grammar is needed:
a bracket holds values, and a name before `=` or `:` labels the next one.
"""

import contextlib
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import regex

from wordlekit.words.reading.lists import MANY
from wordlekit.words.reading.nested import Arguments, Code, Number, decode_json, is_nested
from wordlekit.words.reading.tokens import Kind, tokens_of

_BRACKETS = frozenset("([{}])")


class Source(NamedTuple):
    code: Code
    is_whole: bool
    """Every bracket is closed."""
    is_data: bool
    """It has values, and no name but those of keys: nothing in it was passed over."""


def parse_source(text: str, suffix: str) -> Source:
    stack, names = [_Bracket("")], 0
    was_name = False
    for kind, token in tokens_of(text, suffix):
        names += (kind is Kind.NAME) - (was_name and token == ":")
        was_name = kind is Kind.NAME
        if kind is not Kind.SIGN or token not in _BRACKETS:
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
    _last: tuple[Kind, str] = (Kind.SIGN, ",")

    def read(self, kind: Kind, token: str) -> None:
        if kind is Kind.LINE_END:
            self._typed_name = None
            if self.opening == "" and self._last[1] not in (",", "+", "=", "\\") and self._values:
                self._end_item()
            return
        if kind is Kind.SIGN:
            self._read_sign(token)
        elif kind in (Kind.STRING, Kind.NUMBER):
            self._name = token
            self._values.append(Number(token) if kind is Kind.NUMBER else _unpacked(token))
        elif kind is Kind.NAME:
            self._name = token.lstrip("$@")
        self._last = kind, token

    def close(self, inner: "_Bracket") -> None:
        value = inner.value()
        is_method_argument = inner.opening == "(" and self._values and isinstance(value, str)
        if inner.opening == "[" and isinstance(value, list) and len(value) == 1:
            self._name = value[0] if type(value[0]) is str else self._name  # As in t["key"] = 1.
        if value and not is_method_argument:
            self._values.append(value)
        self._last = Kind.SIGN, ")"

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
        if sign in (":", "=>") and kind is not Kind.SIGN:
            if kind in (Kind.STRING, Kind.NUMBER) and self._values:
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
        elif sign == "," and (self.opening or kind is not Kind.STRING):
            if self._values:
                self._typed_name = None
            self._end_item()
        elif sign == "-" and kind is Kind.SIGN:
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
