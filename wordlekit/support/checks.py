"""Checks of the numbers that a caller passes, so that a wrong one never reaches a kernel."""

import operator

from wordlekit.support.errors import RulesError


def whole_number(name: str, value: object) -> int:
    """`value` as a plain int of 1 or more. NumPy's integers will do; floats and bools will not."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or operator.index(value) < 1:
        raise RulesError(f"{name} cannot be {value!r}. Give a whole, positive number.")
    return operator.index(value)
