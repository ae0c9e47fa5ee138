"""The colours of many guesses against many answers, as one array."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlekit.letters import letters_of


def pattern_matrix(answers: Sequence[str], guesses: Sequence[str]) -> NDArray[Any]:
    """`pattern_number(feedback(guess, answer))` at `[answer, guess]`, in the narrowest type."""
    number: dict[str, int] = {}
    hidden, played = (
        np.array([[number.setdefault(c, len(number)) for c in letters_of(w)] for w in side], "i2")
        for side in (answers, guesses)
    )
    length = played.shape[1]
    out = np.zeros((len(hidden), len(played)), np.min_scalar_type(3**length - 1))
    played = played.T.copy()
    for row, answer in zip(out, hidden, strict=True):
        open_ = played != answer[:, None]
        for i in range(length):
            spare = ((played[i] == answer[:, None]) & open_).sum(0, dtype="i1")
            spare -= ((played[:i] == played[i]) & open_[:i]).sum(0, dtype="i1")
            row *= 3
            row += np.where(open_[i], spare > 0, 2).astype(out.dtype)
    return out
