"""What sort of word the newspaper picks, learnt from past puzzles."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from math import fsum

from wordlekit.words.built_in import BUILT_IN, shipped_words
from wordlekit.words.commonness import uses_as_word
from wordlekit.words.evidence import Evidence, evidence
from wordlekit.words.forecast.factors import Factors, Profile, fit_factors, rate
from wordlekit.words.history.puzzles import History

FIRST_EDITED_PUZZLE = 506
"""Until 2022-11-07 the answers followed the list's own shuffle, which shows no taste."""
_CAUTION = 3


@dataclass(frozen=True)
class Tastes:
    """The fitted factors. Each set compares words of one kind, and its scale means nothing."""

    unused: Factors
    """How soon a word of the answer list gets its turn."""
    plausible: Factors
    """How likely an allowed guess is to be on the answer list, or to have been an answer."""
    outside: Factors
    """How the answers from outside the list differ from what `plausible` expects."""


@cache
def listed_words() -> frozenset[str]:
    return frozenset(shipped_words(BUILT_IN["nyt"].answers))


@cache
def profiles() -> Mapping[str, Profile]:
    """The profile of every allowed guess."""
    return {word: _profile(facts) for word, facts in evidence().items()}


def _profile(facts: Evidence) -> Profile:
    return (
        # Each step is four times the last, from under 32 uses to over 500,000.
        ("uses", min(max(int(uses_as_word(facts)).bit_length(), 4), 20) // 2),
        ("inflection", facts.inflection),
        ("name", facts.is_mostly_a_name),
        # SCOWL's sizes 10 and 55 have too few five-letter words to stand alone.
        ("size", {10: 20, 55: 60}.get(facts.size, facts.size)),
    )


def fit_tastes(history: History) -> Tastes:
    played = set(history.answers.values())
    everything = _tally(profiles())
    accepted = _tally(listed_words() | played)
    share = accepted.total() / everything.total()
    plausible = fit_factors(accepted, {it: count * share for it, count in everything.items()}, 1)

    picked = _tally(played - listed_words())
    pool = everything - _tally(listed_words())
    rates = {it: count * rate(it, plausible) for it, count in pool.items()}
    scale = picked.total() / fsum(rates.values())
    outside = fit_factors(picked, {it: value * scale for it, value in rates.items()}, _CAUTION)
    return Tastes(_fit_unused(history), plausible, outside)


def _fit_unused(history: History) -> Factors:
    """Compare the listed words that were picked with blind draws from those still waiting."""
    waiting = set(listed_words())
    picked = []
    draws = 0.0  # How often blind draws would have picked a word that is still waiting.
    exposures: defaultdict[Profile, list[float]] = defaultdict(list)
    for number, word in history.puzzles:
        if word in waiting and number >= FIRST_EDITED_PUZZLE:
            draws += 1 / len(waiting)
            picked.append(word)
            exposures[profiles()[word]].append(draws)
        waiting.discard(word)
    for word in waiting:
        exposures[profiles()[word]].append(draws)
    expected = {profile: fsum(parts) for profile, parts in exposures.items()}
    return fit_factors(_tally(picked), expected, _CAUTION)


def _tally(words: Iterable[str]) -> Counter[Profile]:
    return Counter(map(profiles().__getitem__, words))
