"""Turns a user's weights into the whole numbers that the search adds up."""

from collections.abc import Mapping, Sequence

from wordlekit.support.errors import WordListError
from wordlekit.support.wording import counted, some_of
from wordlekit.words.letters import without_final_forms
from wordlekit.words.lexicon import MOST_WEIGHT
from wordlekit.words.reading import Notify


def weights_for(words: Sequence[str], given: Mapping[str, float], source: str) -> dict[str, float]:
    """The given weights of `words` alone. Each of them must have one."""
    by_letters = {without_final_forms(word): weight for word, weight in given.items()}
    if missing := [word for word in words if without_final_forms(word) not in by_letters]:
        raise WordListError(
            f"{source} has no weight for {counted(len(missing), 'answer')}: "
            f"{some_of(missing, 5, ', ')}. Give each a weight; 0 drops the word."
        )
    return {word: by_letters[without_final_forms(word)] for word in words}


def whole_weights(given: Mapping[str, float], source: str, notify: Notify) -> dict[str, int]:
    """Weights from 1 to `MOST_WEIGHT`, scaled only if they must be. A weight of 0 drops a word."""
    kept = {word: weight for word, weight in given.items() if weight}
    if not kept:
        raise WordListError(f"{source} gives no answer a weight above 0. Give at least one.")
    largest = max(kept.values())
    if largest <= MOST_WEIGHT and all(weight == int(weight) for weight in kept.values()):
        return {word: int(weight) for word, weight in kept.items()}
    notify(
        f"{source}: scaled the weights so that the largest is {MOST_WEIGHT:,}, "
        "and rounded each to a whole number of at least 1."
    )
    return {word: max(round(weight / largest * MOST_WEIGHT), 1) for word, weight in kept.items()}
