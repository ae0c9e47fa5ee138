"""Rankings that take no search: those of the simplest positions, and a guess by entropy."""

import math
from dataclasses import replace

from wordlekit.game.feedback import feedback
from wordlekit.game.position import Position
from wordlekit.search.results import RankedGuess, Ranking, Source
from wordlekit.trees.tree import Node

_MOST_SAMPLED = 1000


def obvious_ranking(position: Position, top: int) -> Ranking | None:
    """With one turn left, or two words at most, the best guesses are the likeliest words."""
    weights = position.weights
    if not (position.turns_left == 1 or len(weights) == 1 or top <= len(weights) == 2):
        return None
    guesses = []
    for word in list(weights)[:top]:
        others = {other: weight for other, weight in weights.items() if other != word}
        root = Node(word, True, win_weight=weights[word], lost=others)
        if position.turns_left != 1:
            later = {feedback(word, it): Node(it, True, win_weight=others[it]) for it in others}
            root = replace(root, children=later, lost={})
        guesses.append(RankedGuess.of_tree(position, word, root, exact=True))
    return Ranking(tuple(guesses), proven=True, lower_bound=guesses[0].total)


def by_sampled_entropy(position: Position, top: int) -> Ranking:
    """For when the time is up already, so a long list of candidates is only sampled."""
    from wordlekit.game.splits import best_guesses, entropies

    step = math.ceil(len(position.candidates) / _MOST_SAMPLED)
    sample = replace(position, candidates=position.candidates[::step])
    words = best_guesses(sample, -entropies(sample, sample.legal_guesses), top)
    guesses = (RankedGuess.of(position, word, exact=False) for word in words)
    return Ranking(tuple(guesses), source=Source.ENTROPY)
