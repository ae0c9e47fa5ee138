"""Decides whether a stored tree is valid, for `verify`, or fit to be drawn, for `export`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from wordlekit.formats.reading import in_game, with_allowed
from wordlekit.formats.setting import Setting
from wordlekit.formats.stored import InvalidTreeError, StoredTree
from wordlekit.game.position import Position
from wordlekit.support.wording import counted
from wordlekit.trees.comparison import branch_after
from wordlekit.trees.proof import ProofError, proven_bound
from wordlekit.trees.replay import Verdict, check_alone, check_tree, position_of
from wordlekit.trees.tree import Standing, Tree, WordSource
from wordlekit.words.reading import Notify


@dataclass(frozen=True, kw_only=True)
class Judgement(Verdict):
    """The verdict on `tree`, which has the words, weights and rules that it was held against."""

    tree: Tree = field(repr=False)
    position: Position = field(repr=False)
    proof_holds: bool | None = None
    """Whether a proof showed the total to be the least. None if no proof was checked."""
    proof_problem: str | None = None


def judge(
    stored: StoredTree,
    setting: Setting,
    rows: Sequence[str],
    proof: str | Path | None,
    notify: Notify,
) -> Judgement:
    """Replay the branch after `rows`, check what the file states, and then check the `proof`.

    The proof of a JSON tree is for the whole of it, and so holds for each branch.
    """
    setting = setting.for_file(stored, notify)
    is_whole_first = proof is not None and stored.states_game
    tree = setting.apply_to(branch_after(stored.tree, () if is_whole_first else rows))
    position = position_of(tree, setting.lexicon)
    verdict = _verdict(stored, tree, position, setting, notify)
    if proof is None or not verdict.valid:
        return Judgement(**vars(verdict), tree=tree, position=position)
    if not (fault := _fault_of_proof(proof, tree, position)):
        tree = replace(
            tree, standing=Standing.OPTIMAL, only_stated=False, strategy=None, lower_bound=None
        )
    if is_whole_first and rows:
        tree = branch_after(tree, rows)
        position = position_of(tree, setting.lexicon)
        verdict = check_tree(tree, position)
    return Judgement(
        **vars(verdict), tree=tree, position=position, proof_holds=not fault, proof_problem=fault
    )


def _fault_of_proof(proof: str | Path, tree: Tree, position: Position) -> str | None:
    """Why the proof does not show this valid tree to be optimal. A damaged one raises."""
    try:
        bound = proven_bound(proof, position, tree.opening)
    except ProofError as error:
        return str(error)
    if tree.past_cap:
        return "The proof is about trees that keep to the cap, and this one does not."
    if bound != tree.total:
        return f"The proof shows that no total is below {bound:,}, but this is {tree.total:,}."
    return None


def _verdict(
    stored: StoredTree, tree: Tree, position: Position, setting: Setting, notify: Notify
) -> Verdict:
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
        if rules != tree.rules or (setting.words_chosen and lexicon.digest != tree.words.digest):
            notify("A JSON tree keeps its own words and rules, whatever the options say.")
        stored.refuse_if_wrong(check_alone(tree))
        return with_allowed(branch_after(tree, rows), lexicon)
    stored.refuse_if_wrong(check_alone(replace(tree, rules=rules.without_cap())))
    tree = in_game(branch_after(tree, rows), lexicon, rules)
    if tree.past_cap and not setting.cap_chosen:
        depth = len(tree.after) + tree.worst
        notify(f"The tree takes up to {depth} guesses, so it is written without a cap.")
        tree = replace(tree, rules=rules.without_cap())
    stored.refuse_if_wrong(check_alone(tree))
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


def proven_tree(
    stored: StoredTree, setting: Setting, rows: Sequence[str], proof: str | Path, notify: Notify
) -> Tree:
    """As `tree_to_draw`, but the proof has to hold too, for which the words are needed."""
    judgement = judge(stored, setting, rows, proof, notify)
    if judgement.problem:
        raise InvalidTreeError(judgement.problem)
    if judgement.proof_problem:
        raise ProofError(judgement.proof_problem)
    return judgement.tree
