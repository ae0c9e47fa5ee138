"""From a file of words and numbers to each word's weight."""

import json
import math
from collections.abc import Iterable, Iterator

import regex

from wordlekit.support.errors import WordListError
from wordlekit.support.wording import quoted
from wordlekit.words.letters import Spelling
from wordlekit.words.reading.decoding import Notify
from wordlekit.words.reading.selection import select_words
from wordlekit.words.reading.tables import named_column


def weight_rows(text: str) -> Iterator[tuple[str, str, object]]:
    """Each entry's place, word and weight, as they are written."""
    if text.lstrip().startswith("{"):
        try:
            yield from ((f"key {quoted(k)}", k, v) for k, v in json.loads(text).items())
        except ValueError as error:
            raise WordListError(f"it is not valid JSON: {error}.") from None
        return
    for number, line in enumerate(text.split("\n"), 1):
        cells = regex.split(r"[\s,;|]+", line.partition("#")[0].strip())
        is_heading = number == 1 and named_column(cells) == 0 and cells[-1].isalpha()
        if cells[0] and not is_heading:
            yield f"line {number}", cells[0], " ".join(cells[1:])


def weights_of(
    rows: Iterable[tuple[str, str, object]], spelling: Spelling, length: int | None, notify: Notify
) -> dict[str, float]:
    weights: dict[str, float] = {}
    for place, entry, written in rows:
        try:
            weight = float(str(written))
        except ValueError:
            weight = math.nan
        if not 0 <= weight < math.inf:
            raise WordListError(f"{place} needs a weight of 0 or more for {quoted(entry)}.")
        weights[spelling.normalise(entry)] = weight
    return {word: weights[word] for word in select_words(list(weights), spelling, length, notify)}
