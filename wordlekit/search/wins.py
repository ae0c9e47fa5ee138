"""Growing the tree that finds the most weight, where some answers may have to be given up."""

from typing import TYPE_CHECKING

import numpy as np

from wordlekit.search.subtrees import exact_subtree
from wordlekit.trees.tree import Node, make_node

if TYPE_CHECKING:
    from wordlekit.search.engine import Engine, SearchState


def winning_subtree(engine: "Engine", state: "SearchState", exact_up_to: int) -> Node:
    """The tree that loses least. It is greedy on sets of more than `exact_up_to` words.

    Where every word can be found, it has the least total. Elsewhere it plays, of the guesses that
    lose least, the one that splits best.
    """
    if state.turns == 1:
        first, *others = state.words
        lost = {engine.answers[word]: engine.weights[word] for word in others}
        return make_node(engine.answers[first], True, {}, engine.weights[first], lost)
    least = (
        engine.least_loss(state) if len(state.words) <= exact_up_to or state.turns == 2 else None
    )
    if least == 0 and (node := exact_subtree(engine, state)):
        return node
    columns = _by_gain(engine, state)
    tried = 1 if least is None else len(engine.losses(state, columns, least + 1, wanted=1))
    column = columns[tried - 1]
    parts = engine.parts(state, column)
    children = {key: winning_subtree(engine, part, exact_up_to) for key, part in parts.items()}
    won = engine.won_weight(state, column)
    return make_node(engine.guesses[column], won > 0, children, won)


def _by_gain(engine: "Engine", state: "SearchState") -> list[int]:
    """The guesses that can win or that tell something, by falling gain and then in tie order."""
    columns, gains = engine.gains(state, engine.weights[state.words[0]])
    gain_of = np.zeros(len(engine.guesses), np.int64)
    gain_of[columns] = gains
    columns = engine.in_tie_order(state, columns)
    return list(columns[np.argsort(-gain_of[columns], kind="stable")].tolist())
