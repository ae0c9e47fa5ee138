"""Checks a tree by playing every answer through it.

It uses plain `feedback` and `rules` and nothing of the search, so that no fault can hide in both.
Replay confirms a tree's total, not that the total is the least.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from wordlekit.game.feedback import Clue, as_typed, feedback, is_win, partition, pattern_number
from wordlekit.game.position import Position
from wordlekit.support.errors import TreeFileError
from wordlekit.support.wording import some_of
from wordlekit.trees.tree import Node, Standing, Tree
from wordlekit.words.letters import letters_of
from wordlekit.words.lexicon import Lexicon

_WORDS_NAMED = 4
_ORDINALS = {2: "second", 3: "third", 4: "fourth", 5: "fifth"}


class InvalidTreeError(TreeFileError):
    """A tree breaks the rules or contradicts itself. `path` is the rows that lead to the fault."""

    def __init__(self, message: str, path: tuple[Clue, ...] = ()) -> None:
        super().__init__(message)
        self.path = path


def _wrong_path(path: tuple[Clue, ...], reason: str) -> InvalidTreeError:
    return InvalidTreeError(f"{place_after(path)}, {reason}.", path)


def check_tree(tree: Tree, position: Position) -> int:
    """Play each candidate of `position` under its words and rules, and return the total.

    Raises `InvalidTreeError` at the first wrong path. Unless the rules let it give answers up, a
    heuristic's tree plays on past the cap, so its late answers are counted and not refused.
    """
    replay = _Replay(tree, position)
    replay.play(tree.root, position.candidates, position.clues, turn=1)
    return replay.total


def position_of(tree: Tree, lexicon: Lexicon) -> Position:
    """The position at the tree's root, in a game with these words."""
    position = Position.start(lexicon, tree.rules)
    if lexicon.length != len(letters_of(tree.opener)):
        return position  # The rows cannot be scored, and replay will refuse the opener.
    stand_ins = replace(position, candidates=lexicon.guesses, stand_ins=True)
    position = reduce(Position.after, tree.after, position)
    return position if position.candidates else reduce(Position.after, tree.after, stand_ins)


def words_in(root: Node) -> Lexicon:
    """The smallest word lists that a tree could have been made for."""
    return Lexicon.of(root.weights, (node.guess for _, node in root.walk()))


def own_lexicon(tree: Tree) -> Lexicon:
    """The words in the tree, with its spelling and weights.

    A replay against them cannot see a missing answer, or a guess that is not allowed.
    """
    lexicon = replace(words_in(tree.root), spelling=tree.words.spelling)
    return with_weights_of(tree, lexicon)


def with_weights_of(tree: Tree, lexicon: Lexicon) -> Lexicon:
    """`lexicon`, with the weights that the tree holds in place of its own."""
    if not tree.words.weighted:
        return lexicon
    weights = {**lexicon.weight_of, **tree.root.weights}
    return replace(lexicon, weights=tuple(weights[word] for word in lexicon.answers))


def place_after(path: Sequence[Clue]) -> str:
    """How a message about a place in a tree starts."""
    return f"After {as_typed(path)}" if path else "At the first guess"


class _Replay:
    def __init__(self, tree: Tree, position: Position) -> None:
        self._tree = tree
        self._position = position
        self._weights = position.lexicon.weight_of if position.weighted else {}
        may_lose = position.rules.may_lose and bool(position.turns_left)
        self._last_turn = position.turns_left if may_lose else None
        plays_on = tree.standing is Standing.HEURISTIC and not may_lose
        self._cap = None if plays_on else position.turns_left
        self.total = 0

    def play(self, node: Node, left: Sequence[str], path: tuple[Clue, ...], turn: int) -> None:
        if reason := self._fault_of_guess(node.guess, left, path, turn):
            raise _wrong_path(path, reason)
        if node.wins != (node.guess in left):
            fact = "is marked as a win but is not" if node.wins else "is not marked as a win but is"
            raise _wrong_path(path, f"'{node.guess}' {fact} one of the answers left")
        if node.wins:
            self._end_game(node.guess, node.win_weight, path, cost=turn)
        if node.lost:
            self._give_up(node, left, path, turn)
        if node.wins and len(left) == 1 and not node.children:
            return  # Most nodes are such leaves, which leave nothing to split.
        parts = partition(node.guess, (word for word in left if word not in node.lost))
        for pattern in sorted({*parts, *node.children}, key=pattern_number):
            onward = (*path, Clue(node.guess, pattern))
            if pattern in node.children:
                child = node.children[pattern]
                if is_win(pattern):
                    raise _wrong_path(onward, "the game is won, but the tree plays on")
                if pattern not in parts:
                    raise _wrong_path(onward, _why_unreached(onward[-1], child, left))
                self.play(child, parts[pattern], onward, turn + 1)
            elif not is_win(pattern):
                missing = _named(parts[pattern])
                raise _wrong_path(onward, f"the tree has no guess, so it misses {missing}")

    def _give_up(self, node: Node, left: Sequence[str], path: tuple[Clue, ...], turn: int) -> None:
        if turn != self._last_turn:
            why = "before the last turn" if self._last_turn else "but the rules allow no loss"
            raise _wrong_path(path, f"the tree gives up {_named(list(node.lost))}, {why}")
        if strangers := sorted(node.lost.keys() - (set(left) - {node.guess})):
            reason = f"the tree gives up {_named(strangers)}, which '{node.guess}' does not leave"
            raise _wrong_path(path, reason)
        for answer, weight in node.lost.items():
            self._end_game(answer, weight, path, cost=turn + self._position.rules.surcharge)

    def _end_game(self, answer: str, weight: int, path: tuple[Clue, ...], cost: int) -> None:
        if weight != (listed := self._weights.get(answer, 1)):
            raise _wrong_path(path, f"'{answer}' has a weight of {weight:,}, not {listed:,}")
        self.total += listed * cost

    def _fault_of_guess(
        self, guess: str, left: Sequence[str], path: tuple[Clue, ...], turn: int
    ) -> str | None:
        rules = self._position.rules
        if not left:
            return f"the tree plays '{guess}' but no answer is left"
        if guess not in self._position.lexicon.allowed:
            return f"'{guess}' is not an allowed guess"
        if reason := rules.objection(guess, path, left):
            return f"'{guess}' cannot be played: {reason}"
        if self._cap is not None and turn > self._cap:
            return f"the cap of {rules.max_guesses} is reached, with {_named(left)} still to find"
        fixed = self._fixed_guess(path, turn)
        if fixed and guess != fixed and len(left) > 1 and not rules.objection(fixed, path, left):
            which = _ORDINALS.get(turn, "next")
            return f"the tree plays '{guess}' although its {which} guess is fixed as '{fixed}'"
        return None

    def _fixed_guess(self, path: tuple[Clue, ...], turn: int) -> str | None:
        """The opening's word for this turn, if all its earlier words were played.

        A tree may leave the opening where one answer is left, or where the rules forbid its word.
        """
        opening = self._tree.opening
        if turn > len(opening):
            return None
        played = tuple(row.guess for row in path[len(self._position.clues) :])
        return opening[turn - 1] if played == opening[: turn - 1] else None


def _why_unreached(row: Clue, branch: Node, left: Sequence[str]) -> str:
    for _, node in branch.walk():
        if node.wins and node.guess in left:
            true_row = Clue(row.guess, feedback(row.guess, node.guess))
            return f"no answer is left: '{node.guess}' stands here but gives {true_row}"
    return f"the tree plays '{branch.guess}' but no answer is left"


def _named(words: Sequence[str]) -> str:
    return some_of([f"'{word}'" for word in words], _WORDS_NAMED, ", ")
