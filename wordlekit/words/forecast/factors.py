"""Fits a rate as a product of factors, one for each of a word's traits (a Poisson regression)."""

from collections import defaultdict
from collections.abc import Mapping
from math import fsum, prod
from typing import TypeAlias

Trait: TypeAlias = tuple[str, int | str]
"""A property and its value, such as `("size", 35)`."""
Profile: TypeAlias = tuple[Trait, ...]
"""All of a word's traits. Words with the same profile are alike to the model."""
Factors: TypeAlias = Mapping[Trait, float]

_ROUNDS = 8


def fit_factors(
    observed: Mapping[Profile, int], expected: Mapping[Profile, float], caution: int
) -> Factors:
    """The factors that bring each trait's expected number of answers near the observed one.

    `caution` is added to both numbers, which keeps the factor of a rare trait near 1.
    """
    holders: defaultdict[Trait, list[Profile]] = defaultdict(list)
    for profile in sorted(expected):
        for trait in profile:
            holders[trait].append(profile)
    answers = {trait: sum(observed.get(it, 0) for it in holders[trait]) for trait in holders}
    factors = dict.fromkeys(sorted(holders), 1.0)
    fitted = dict(expected)
    for _ in range(_ROUNDS):
        for trait, old in factors.items():
            without_trait = fsum(fitted[profile] for profile in holders[trait]) / old
            factors[trait] = (answers[trait] + caution) / (without_trait + caution)
            for profile in holders[trait]:
                fitted[profile] *= factors[trait] / old
    return factors


def rate(profile: Profile, factors: Factors) -> float:
    return prod(factors.get(trait, 1.0) for trait in profile)
