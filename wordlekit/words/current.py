"""The `current` list, as it stood on any day."""

from collections.abc import Mapping
from dataclasses import replace

from wordlekit.words.built_in import BUILT_IN, CURRENT, shipped_words
from wordlekit.words.forecast.chances import next_chances, whole_chances
from wordlekit.words.history.puzzles import History
from wordlekit.words.lexicon import Lexicon

LOSS_COST = 10


def current_lexicon(history: History, chances: Mapping[str, float] | None = None) -> Lexicon:
    """The list for the puzzle after `history`. `chances` saves working them out again."""
    weights = whole_chances(chances or next_chances(history), history)
    return Lexicon(
        answers=tuple(weights),
        guesses=shipped_words(BUILT_IN[CURRENT].guesses),
        name=CURRENT,
        weights=tuple(weights.values()),
        loss_cost=LOSS_COST,
        history=history,
    )


def as_of(
    lexicon: Lexicon, history: History, chances: Mapping[str, float] | None = None
) -> Lexicon:
    """The `current` list after `history`, cut down in the same ways as `lexicon`."""
    earlier = replace(current_lexicon(history, chances), spelling=lexicon.spelling)
    earlier = earlier.with_familiar_guesses() if lexicon.familiar else earlier
    return earlier.without_repeats() if lexicon.no_repeats else earlier
