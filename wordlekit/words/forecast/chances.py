"""Each word's chance of being the next answer, and the weights that stand for those chances."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from enum import StrEnum
from math import fsum

from wordlekit.words.evidence import evidence
from wordlekit.words.forecast.factors import rate
from wordlekit.words.forecast.tastes import Tastes, fit_tastes, listed_words, profiles
from wordlekit.words.history.puzzles import History, day_of

TOP_WEIGHT = 1_000
MOST_ANSWERS = 5_000

_MEMORY = 0.99
"""What a puzzle counts for in the shares of the kinds, beside the one that followed it."""
_LEAN_STARTS, _LEAN_ENDS, _FULL_LEAN = 700, 400, 1 / 3
"""As the unused words fall from the first number to the second, the least share of the outside
words rises from nothing to the third. Recent puzzles alone would lag behind the need for them."""
_MOST_REPEATS = 0.5
_MOST_CHANCE_OF_UNUSED = 0.01
"""The last few listed words were passed over for years, so none is ever a safe bet."""


class Kind(StrEnum):
    UNUSED = "unused"
    """On the newspaper's first answer list, and not played yet."""
    REPEAT = "repeat"
    OUTSIDE = "outside"
    """Any other allowed guess."""


def next_chances(history: History, tastes: Tastes | None = None) -> dict[str, float]:
    """Every allowed guess's chance. `tastes` are fitted to `history` unless they are given."""
    tastes = tastes or fit_tastes(history)
    profile_of, listed, played = profiles(), listed_words(), set(history.answers.values())
    distinct = set(profile_of.values())
    unused = {it: rate(it, tastes.unused) for it in distinct}
    outside = {it: rate(it, tastes.plausible) * rate(it, tastes.outside) for it in distinct}
    taken = listed | played
    rates = {
        Kind.UNUSED: {word: unused[profile_of[word]] for word in listed - played},
        Kind.REPEAT: _repeat_rates(history),
        Kind.OUTSIDE: {word: outside[it] for word, it in profile_of.items() if word not in taken},
    }
    shares = kind_shares(history)
    shares_in_use = fsum(shares[kind] for kind in Kind if rates[kind])
    chances: dict[str, float] = {}
    for kind in filter(rates.get, Kind):
        scale = shares[kind] / shares_in_use / fsum(rates[kind].values())
        chances |= {word: value * scale for word, value in rates[kind].items()}
    return chances


def whole_chances(chances: Mapping[str, float], history: History) -> dict[str, int]:
    """The chances as weights. Listed words and past answers stay; unlikely others are dropped."""
    scale = TOP_WEIGHT / max(chances.values())
    certain = listed_words().union(history.answers.values())
    others = [word for word, it in chances.items() if round(it * scale) and word not in certain]
    others.sort(key=lambda word: (-chances[word], -evidence()[word].books, word))
    kept = [*certain, *others[: max(MOST_ANSWERS - len(certain), 0)]]
    return {word: max(round(chances[word] * scale), 1) for word in sorted(kept)}


def kinds_played(history: History) -> list[Kind]:
    """The kind of word that each answer was on its own day."""
    listed, played, kinds = listed_words(), set(), []
    for _, word in history.puzzles:
        new_kind = Kind.UNUSED if word in listed else Kind.OUTSIDE
        kinds.append(Kind.REPEAT if word in played else new_kind)
        played.add(word)
    return kinds


def kind_shares(history: History) -> dict[Kind, float]:
    """The chance that the next answer is of each kind."""
    counts, influence = dict.fromkeys(Kind, 1.0), 1.0
    for kind in reversed(kinds_played(history)):
        counts[kind] += influence
        influence *= _MEMORY
    # A short history is filled up with unused words, which is how the game began.
    counts[Kind.UNUSED] += influence / (1 - _MEMORY)

    waiting = len(listed_words().difference(history.answers.values()))
    lean = _FULL_LEAN * min((_LEAN_STARTS - waiting) / (_LEAN_STARTS - _LEAN_ENDS), 1)
    total = fsum(counts.values())
    repeat = min(counts[Kind.REPEAT] / total, _MOST_REPEATS)
    unused = min(counts[Kind.UNUSED] / total, 1 - repeat - lean, waiting * _MOST_CHANCE_OF_UNUSED)
    return {Kind.UNUSED: unused, Kind.REPEAT: repeat, Kind.OUTSIDE: 1 - unused - repeat}


def _repeat_rates(history: History) -> dict[str, float]:
    """A past answer's rate grows with its age, and with the repeats that came from its year."""
    last_played: dict[str, int] = {}
    repeats_from: Counter[int] = Counter()
    for number, word in history.puzzles:
        if word in last_played:
            repeats_from[day_of(last_played[word]).year] += 1
        last_played[word] = number
    ages: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for word, number in last_played.items():
        ages[day_of(number).year][word] = history.last_puzzle + 1 - number
    all_ages = sum(sum(of_year.values()) for of_year in ages.values())
    rates: dict[str, float] = {}
    for year, of_year in ages.items():
        expected = repeats_from.total() * sum(of_year.values()) / all_ages
        factor = (repeats_from[year] + 1) / (expected + 1)
        rates |= {word: age * factor for word, age in of_year.items()}
    return rates
