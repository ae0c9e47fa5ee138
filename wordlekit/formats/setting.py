"""The words and rules that a stored tree is held against, which its file may or may not state."""

from dataclasses import dataclass, replace

from wordlekit.formats.stored import StoredTree
from wordlekit.game.rules import Rules
from wordlekit.support.errors import WordListError
from wordlekit.trees.replay import own_lexicon, position_of, with_weights_of
from wordlekit.trees.reshaping import fitted
from wordlekit.trees.tree import Standing, Tree, WordSource
from wordlekit.words.built_in import BUILT_IN, CURRENT, shipped_words
from wordlekit.words.commonness import common_words
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.reading import Notify


@dataclass(frozen=True)
class Setting:
    """A default may give way to the tree. What the user has chosen never does."""

    lexicon: Lexicon
    rules: Rules
    words_chosen: bool
    cap_chosen: bool

    def for_file(self, stored: StoredTree, notify: Notify) -> "Setting":
        """This setting with the answers and weights that the file holds.

        So a weighted tree needs no file of weights, and outlives the growth of the current list.
        """
        tree, words, given = stored.tree, stored.tree.words, self.lexicon
        if not stored.states_game:
            return self
        is_custom = words.name not in BUILT_IN
        if words.weighted and (self.words_chosen or not is_custom) and _differ(tree, given):
            notify("The tree holds other weights than this list has, and is checked by its own.")
        if (is_custom or given.weights) and (own := self._rebuilt_list(tree)):
            return replace(self, lexicon=own)
        if tree.after and words.history and given.history and given.digest != words.digest:
            # A branch holds too few answers to rebuild the list that has since changed.
            then = _own_list(tree, shipped_words(BUILT_IN[CURRENT].guesses))
            return replace(self, lexicon=then, words_chosen=True)
        if is_custom and not self.words_chosen:
            raise WordListError(
                "This tree was made from word files. Give the same `answers`, `weights`, "
                "`guesses`, `exclude` and `name` as when it was made."
            )
        return replace(self, lexicon=with_weights_of(tree, given))

    def _rebuilt_list(self, tree: Tree) -> Lexicon | None:
        """The tree's own answers, with whichever known guesses give the digest that it states."""
        words = tree.words
        if not (words.weighted or (words.allowed and not self.words_chosen)):
            return None
        choices = [self.lexicon.guesses]
        if words.familiar:  # The other familiar guesses were the answers of that time.
            choices.append(tuple(common_words().intersection(self.lexicon.guesses)))
        if words.name not in BUILT_IN and not self.words_chosen:
            choices.append(words.allowed or own_lexicon(tree).guesses)
            choices += (shipped_words(files.guesses) for files in BUILT_IN.values())
        lists = (_own_list(tree, guesses) for guesses in choices)
        return next((each for each in lists if each.digest == words.digest), None)

    def apply_to(self, tree: Tree) -> Tree:
        """The tree under these words and rules, without claims that were made for others."""
        rules = self.rules.with_default_loss_cost(self.lexicon.loss_cost)
        words = WordSource.of(self.lexicon)
        if tree.words.weighted:  # Its weights are still those of its own history.
            words = replace(words, history=tree.words.history)
        placed = replace(tree, rules=rules, words=words)
        is_measured_alike = rules == tree.rules and words.weighted == tree.words.weighted
        if not is_measured_alike:
            placed = replace(placed, root=fitted(tree.root, position_of(placed, self.lexicon)))
        is_same_game = is_measured_alike and words.digest == tree.words.digest
        is_void = not is_same_game if tree.optimal else self.cap_chosen
        return replace(placed, standing=Standing.UNKNOWN) if is_void else placed


def _differ(tree: Tree, lexicon: Lexicon) -> bool:
    """Whether `lexicon` has weights, and they are not those that the tree was made for."""
    is_same_size = len(lexicon.answers) == tree.words.answers
    is_same = is_same_size and tree.root.weights.items() <= lexicon.weight_of.items()
    return lexicon.weights is not None and not is_same


def _own_list(tree: Tree, guesses: tuple[str, ...]) -> Lexicon:
    own, words = own_lexicon(tree), tree.words
    return replace(
        own,
        guesses=tuple(sorted({*own.answers, *guesses})),
        name=words.name,
        no_repeats=words.no_repeats,
        loss_cost=words.loss_cost,
        familiar=words.familiar,
    )
