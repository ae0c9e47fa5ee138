"""Parses untrusted JSON within limits, and checks each value as it is taken."""

import json
from collections import Counter
from enum import StrEnum
from typing import Any, TypeVar

from wordlekit.formats.stored import MAX_NODES, damaged, excerpt, too_deep, too_large
from wordlekit.support.errors import TreeFileError

_T = TypeVar("_T")
_Choice = TypeVar("_Choice", bound=StrEnum)
_KINDS = {str: "text", int: "a count", bool: "true or false", dict: "an object", list: "a list"}
_LONGEST_LABEL = 500


class Fields:
    """A JSON object whose values are checked as they are taken. Unknown keys are never taken."""

    def __init__(self, values: object, where: str) -> None:
        if not isinstance(values, dict):
            raise damaged(f"{where} is not a JSON object")
        self.values: dict[str, Any] = values
        self._where = where

    def wrong(self, key: str, expected: str) -> TreeFileError:
        if key not in self.values:
            return damaged(f'{self._where} has no "{key}"')
        return damaged(f'"{key}" in {self._where} is {excerpt(self.values[key])}, not {expected}')

    def required(self, key: str, kind: type[_T]) -> _T:
        value = self.values.get(key)
        # Not isinstance, which would take true for a number.
        if type(value) is not kind or (isinstance(value, int) and value < 0):
            raise self.wrong(key, _KINDS[kind])
        return value

    def optional(self, key: str, kind: type[_T]) -> _T | None:
        return None if self.values.get(key) is None else self.required(key, kind)

    def number(self, key: str) -> float:
        value = self.values.get(key)
        if not isinstance(value, int | float) or isinstance(value, bool):
            raise self.wrong(key, "a number")
        return value

    def choice(self, key: str, kind: type[_Choice]) -> _Choice:
        if (name := self.required(key, str)) not in tuple(kind):
            raise self.wrong(key, "one of " + ", ".join(kind))
        return kind(name)

    def flag(self, key: str) -> bool:
        return bool(self.optional(key, bool))

    def label(self, key: str) -> str | None:
        """Free text, which ends up in captions and on the terminal."""
        text = self.optional(key, str)
        if text is not None and not (text.isprintable() and 0 < len(text) <= _LONGEST_LABEL):
            raise self.wrong(key, "a short line of text")
        return text

    def section(self, key: str) -> "Fields":
        return Fields(self.required(key, dict), f'"{key}"')


def parse_json(text: str) -> object:
    # Counted first, since parsing takes many times a file's size in memory. A node is two objects.
    if text.count('"remaining"') > MAX_NODES or text.count("{") + text.count("[") > 4 * MAX_NODES:
        raise too_large()
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        raise damaged(f"its JSON is broken at line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise too_deep() from None
    except TreeFileError:
        raise
    except ValueError:
        raise damaged("it holds a number with thousands of digits") from None


def _number(text: str) -> float:
    """JSON has one kind of number, so `6.0` is the count 6."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Left alone, `json` would drop the first of two branches with the same colours."""
    values = dict(pairs)
    if len(values) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise damaged(f"one JSON object has the key {excerpt(key)} twice")
    return values
