"""Verifies a tree: replays every answer, and on request sets it beside the optimum."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from wordlekit.formats.captions import percent
from wordlekit.formats.jsontree import ODDS, odds_of
from wordlekit.formats.judging import Judgement, judge
from wordlekit.formats.reading import read_stored
from wordlekit.formats.setting import Setting
from wordlekit.formats.stored import StoredTree
from wordlekit.game.rules import Objective, Rules
from wordlekit.search import Limits, Solver
from wordlekit.support.errors import TreeFileError, WordlekitWarning
from wordlekit.support.watcher import Watcher
from wordlekit.trees.comparison import Loss, is_better, losses
from wordlekit.trees.tree import Tree
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.loading import BUILT_IN, load_lexicon


@dataclass(frozen=True, kw_only=True)
class Verification(Judgement):
    """Replay's verdict on `tree`, and what a search for the optimum found."""

    against_optimal: bool = False
    best: Tree | None = field(default=None, repr=False)
    """The proven best tree with the same opening, if one was sought and found in time."""

    @property
    def losses(self) -> list[Loss]:
        return losses(self.tree, self.best) if self.best else []

    @property
    def optimal(self) -> bool:
        """Whether this verification has itself shown that no tree with the opening is better."""
        best = self.best
        if best is None or self.past_cap:
            return bool(self.proof_holds)
        return not is_better(best, self.tree)

    def to_json(self) -> dict[str, Any]:
        value = {
            "valid": self.valid,
            "opener": self.tree.opener,
            "answers": self.answers,
            "total": self.total,
            "mean": round(self.tree.mean, 4) if self.valid else None,
            "worst": self.worst,
            "past_cap": self.past_cap,
            "problem": self.problem,
            "path": [str(row) for row in self.path],
            **(odds_of(self.tree) if self.valid else dict.fromkeys(ODDS)),
            "objective": str(self.tree.rules.objective),
            "optimal": self.optimal,
            "stated_optimal": self.valid and self.tree.optimal and not self.optimal,
        }
        if self.proof_holds is not None:
            value |= {"proof_holds": self.proof_holds, "proof_problem": self.proof_problem}
        comparison = {
            "optimal_total": self.best and self.best.total,
            "optimal_worst": self.best and self.best.worst,
            "optimal_wins": self.best and self.best.wins,
            "losses": [loss.to_json() for loss in self.losses],
        }
        return value | comparison if self.against_optimal else value


def verify_tree(
    tree: Tree | str | Path,
    *,
    lexicon: Lexicon | None = None,
    rules: Rules | None = None,
    limits: Limits | None = None,
    against_optimal: bool = False,
    proof: str | Path | None = None,
) -> Verification:
    """Replay every answer through a tree or a tree file, and check its figures.

    `lexicon` and `rules` replace those that the tree names. A wrong tree is not an error: the
    result says what is wrong with it. Its `optimal` is true only if the file `proof`, or the search
    that `against_optimal` runs, has shown that.
    """
    if isinstance(tree, Tree):
        stored = StoredTree(tree, states_game=True)
    elif not isinstance(tree, str | Path):
        raise TreeFileError(f"A {type(tree).__name__} is no tree. Give a Tree, or a file's path.")
    else:
        stored = read_stored(tree, lexicon.spelling if lexicon else None)
    words = stored.tree.words
    if lexicon is None and words.name in BUILT_IN:
        named = load_lexicon(
            words.name,
            familiar=words.familiar,
            no_repeats=words.no_repeats,
            spelling=words.spelling,
        )
    else:
        named = lexicon or load_lexicon()
    setting = Setting(
        named,
        rules or (stored.tree.rules if stored.states_game else Rules()),
        words_chosen=lexicon is not None,
        cap_chosen=rules is not None,
    )
    watcher = _Warner()
    for message in stored.notices:
        watcher.notice(message)
    return verify_stored(stored, setting, (), proof, against_optimal, limits or Limits(), watcher)


class _Warner(Watcher):
    def notice(self, message: str) -> None:
        warnings.warn(message, WordlekitWarning, stacklevel=2)


def verify_stored(
    stored: StoredTree,
    setting: Setting,
    rows: Sequence[str],
    proof: str | Path | None,
    against_optimal: bool,
    limits: Limits,
    watcher: Watcher,
) -> Verification:
    """Verify the branch that follows `rows`."""
    result = Verification(
        **vars(judge(stored, setting, rows, proof, watcher.notice)), against_optimal=against_optimal
    )
    if not (result.valid and against_optimal):
        return result
    tree = result.tree
    # Only without the cap is the optimum a floor under a tree that plays on past it.
    position = result.position.without_cap() if tree.past_cap else result.position
    found = Solver(limits, watcher).best_tree(position, tree.opening)
    best = found.tree if found.proven else None
    if best and tree.optimal and is_better(best, tree):
        problem = f"The file calls the tree optimal, but one {_achievement(best)}."
        return Verification(
            problem, tree=tree, position=result.position, against_optimal=True, best=best
        )
    return replace(result, best=best)


def _achievement(best: Tree) -> str:
    if best.rules.objective is Objective.WINS:
        return f"wins {percent(best.win_chance)} of its games"
    is_worst = best.rules.objective is Objective.WORST
    return f"totals {best.total:,}" + (f" with a worst case of {best.worst}" if is_worst else "")
