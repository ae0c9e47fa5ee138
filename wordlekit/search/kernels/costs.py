"""The weight of a set, and the functions of `bounds` compiled for the kernels."""

from wordlekit.search.kernels import bounds
from wordlekit.search.kernels.compiling import kernel
from wordlekit.search.kernels.layout import Array, Matrix

set_bound = kernel(bounds.set_bound)
guess_bound = kernel(bounds.guess_bound)
gain_to_beat = kernel(bounds.gain_to_beat)
last_turn_cost = kernel(bounds.last_turn_cost)
within_turns = kernel(bounds.within_turns)


@kernel
def weight_of(matrix: Matrix, words: Array) -> int:
    if not matrix.weighted:
        return len(words)
    weight = 0
    for word in words:
        weight += matrix.weights[word]
    return weight


@kernel
def heaviest_of(matrix: Matrix, words: Array) -> int:
    return int(matrix.weights[words[0]])
