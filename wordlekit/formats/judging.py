"""Holds a stored tree against words and rules, which its file may or may not state."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wordlekit.formats.reading import with_words
from wordlekit.formats.stored import StoredTree
from wordlekit.game.position import Position
from wordlekit.game.rules import Rules
from wordlekit.support.wording import counted
from wordlekit.trees.comparison import branch_after
from wordlekit.trees.replay import Verdict, check_alone, check_tree, position_of
from wordlekit.trees.tree import Standing, Tree, WordSource
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.reading import Notify


@dataclass(frozen=True)
class Setting:
    """The game to hold a tree against. A default may give way to the tree; a choice never does."""

    lexicon: Lexicon
    rules: Rules
    words_chosen: bool
    cap_chosen: bool


def in_setting(tree: Tree, setting: Setting) -> Tree:
    """The tree under these words and rules, without claims that were made for others."""
    is_same_game = setting.rules == tree.rules and setting.lexicon.digest == tree.words.digest
    is_void = not is_same_game if tree.optimal else setting.cap_chosen
    standing = Standing.UNKNOWN if is_void else tree.standing
    words = WordSource.of(setting.lexicon)
    return replace(tree, rules=setting.rules, words=words, standing=standing)


def judge(
    stored: StoredTree, tree: Tree, position: Position, setting: Setting, notify: Notify
) -> Verdict:
    """The verdict of replay, once what the file states has been checked too."""
    stated, used = _summary(stored.tree.words), _summary(tree.words)
    if stored.states_game and stated != used:
        mismatch = f"The tree was made for other words ({stated}) than these ({used})."
        if not setting.words_chosen:
            return Verdict(mismatch)
        notify(mismatch)
    verdict = check_tree(tree, position)
    if not (problem := stored.first_problem(verdict)):
        return verdict
    stored.refuse_if_cut_off()
    root, expected = tree.root, len(position.candidates)
    if stored.states_game or stored.flaw or root.remaining == expected:
        return verdict if problem == verdict.problem else Verdict(problem)
    # The file does not name its game, and so may have been held against the wrong one.
    remedy = "If it is for other words, give `name` or `answers`."
    if len(root.children) == 1 and not root.wins:
        remedy = f"If it is just one branch, add `after` {root.guess}:{min(root.children)}."
    problem += f" The file has {counted(root.remaining, 'answer')}, not {expected:,}."
    return replace(verdict, problem=problem, remedy=remedy)


def _summary(words: WordSource) -> str:
    guesses = counted(words.guesses, "guess")
    return f"{counted(words.answers, 'answer')}, {guesses}, {words.digest[:23]}"


def tree_to_draw(stored: StoredTree, setting: Setting, rows: Sequence[str], notify: Notify) -> Tree:
    """The branch after `rows`, which needs no word file. Raises `InvalidTreeError`."""
    tree, rules, lexicon = stored.tree, setting.rules, setting.lexicon
    if stored.states_game:
        if rules != tree.rules or setting.words_chosen:
            notify("A JSON tree keeps its own words and rules, whatever the options say.")
        stored.refuse_if_wrong(check_alone(tree))
        return branch_after(tree, rows)
    if rules.max_guesses and tree.worst > rules.max_guesses and not setting.cap_chosen:
        notify(f"The tree takes up to {tree.worst} guesses, so it is written without a cap.")
        rules = rules.without_cap()
    tree = replace(tree, rules=rules)
    stored.refuse_if_wrong(check_alone(tree))
    tree = with_words(branch_after(tree, rows), lexicon)
    if tree.words == WordSource.of(lexicon):
        return tree
    stored.refuse_if_cut_off()
    if setting.words_chosen:
        stored.refuse_if_wrong(check_tree(tree, position_of(tree, lexicon)))
    notify(
        f"This tree of {counted(tree.root.remaining, 'answer')} does not match the default list, "
        "so its own words serve as its list. To name another, give `name` or `answers`."
    )
    return tree
