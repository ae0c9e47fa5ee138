"""Weights as people write them: with a decimal point or comma, thousands and percentages."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import regex

from wordlekit.support.errors import WordListError
from wordlekit.support.wording import quoted
from wordlekit.words.reading.decoding import Notify
from wordlekit.words.reading.nested import Number


class Written(NamedTuple):
    """One weight as the file has it. `place` is such as `line 3`."""

    place: str
    word: str
    weight: str


def _notation(decimal: str, thousands: str) -> "regex.Pattern[str]":
    group = rf"[{thousands}'’_\s]"
    whole = rf"[1-9]\d{{0,2}}(?:(?:{group}\d\d)*{group}\d{{3}})+|\d*"
    return regex.compile(rf"([-−]|\+?)({whole})(?:[{decimal}](\d*))?([eE][-+]?\d+)?\s*%?")


_POINT, _COMMA = _notation(".", ","), _notation(",", ".")
_LONGEST_NUMBER = 100


def read_numbers(written: Sequence[Written], in_doubt: bool, notify: Notify) -> list[float]:
    """The weights, all read with one decimal sign. Each is finite and not negative.

    `1,250` and `1.250` fit either sign. Where no other weight decides, the sign is the point, with
    a notice, or it is an error if `in_doubt`.
    """
    readings = list(map(_readings, written))
    _check_percentages(written, readings)
    needs_point, needs_comma = (
        next(
            (cell for cell, both in zip(written, readings, strict=True) if both[side] is None), None
        )
        for side in (1, 0)
    )
    if needs_point and needs_comma:
        raise WordListError(
            f"{_shown(needs_point)} has a decimal point, but {_shown(needs_comma)} a decimal "
            "comma. Write all the weights one way."
        )
    weights = [both[bool(needs_comma)] or 0.0 for both in readings]
    ratios = {round(point / comma, 6) for point, comma in readings if point and comma}
    if not needs_point and not needs_comma and len(ratios) > 1:
        at = next(at for at, (point, comma) in enumerate(readings) if point != comma)
        doubt = f"{_shown(written[at])} could be {readings[at][0]:g} or {readings[at][1]:g}"
        if in_doubt:
            raise WordListError(f"{doubt}. Save the weights without thousands separators.")
        notify(f"{doubt}, and was read as the first. If that is wrong, write it plainly.")
    return weights


def _readings(cell: Written) -> tuple[float | None, float | None]:
    """The value with a decimal point, and with a decimal comma. At least one is a weight."""
    text = cell.weight
    if text.isdecimal() and len(text) < _LONGEST_NUMBER:
        return float(text), float(text)
    point = _value(_POINT, text)
    comma = None if isinstance(text, Number) else _value(_COMMA, text)
    value = comma if point is None else point
    if not text:
        fault = "has no weight"
    elif value is None or not math.isfinite(value):
        fault = f"has the weight {quoted(text)}, which is not a finite number"
    elif value < 0:
        fault = f"has the negative weight {quoted(text)}"
    else:
        return point, comma
    raise WordListError(
        f"{quoted(cell.word)} ({cell.place}) {fault}. Give it a number of 0 or more; 0 drops it."
    )


def _value(notation: "regex.Pattern[str]", text: str) -> float | None:
    found = notation.fullmatch(text) if len(text) < _LONGEST_NUMBER else None
    if not found or not (found[2] or found[3]):
        return None
    sign, whole, fraction, exponent = found.groups("")
    size = float(f"0{''.join(filter(str.isdecimal, whole))}.{fraction}{exponent}")
    return -size if sign in ("-", "−") else size


def _check_percentages(
    written: Sequence[Written], readings: Sequence[tuple[float | None, float | None]]
) -> None:
    """Only the weights' ratios matter, so `12%` is 12. That fails if some lack the sign."""
    kinds = {
        cell.weight.endswith("%"): cell
        for cell, both in zip(reversed(written), reversed(readings), strict=True)
        if any(both)
    }
    if len(kinds) > 1:
        raise WordListError(
            f"{_shown(kinds[True])} is a percentage, but {_shown(kinds[False])} is not. "
            "Write all the weights one way."
        )


def _shown(cell: Written) -> str:
    return f"{quoted(cell.weight)} ({cell.place})"
