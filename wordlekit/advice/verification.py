"""Verifies a tree: replays every answer, and on request sets it beside the optimum."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from wordlekit.formats.judging import Setting, in_setting, judge
from wordlekit.formats.reading import read_stored
from wordlekit.formats.stored import StoredTree
from wordlekit.game.position import Position
from wordlekit.game.rules import Rules
from wordlekit.search.limits import Limits
from wordlekit.support.errors import WordlekitWarning, WordListError
from wordlekit.support.watcher import Watcher
from wordlekit.trees.comparison import Loss, branch_after, losses
from wordlekit.trees.replay import Verdict, position_of
from wordlekit.trees.tree import Tree
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.loading import BUILT_IN, load_lexicon


@dataclass(frozen=True, kw_only=True)
class Verification(Verdict):
    """Replay's verdict on `tree`, and what a search for the optimum found."""

    tree: Tree = field(repr=False)
    position: Position = field(repr=False)
    against_optimal: bool = False
    best: Tree | None = field(default=None, repr=False)
    """The proven best tree with the same opening, if one was sought and found in time."""

    @property
    def losses(self) -> list[Loss]:
        return losses(self.tree, self.best) if self.best else []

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
        }
        lost = [loss.to_json() for loss in self.losses]
        comparison = {"optimal_total": self.best and self.best.total, "losses": lost}
        return value | comparison if self.against_optimal else value


def verify_tree(
    tree: Tree | str | Path,
    *,
    lexicon: Lexicon | None = None,
    rules: Rules | None = None,
    limits: Limits | None = None,
    against_optimal: bool = False,
) -> Verification:
    """Replay every answer through a tree or a tree file, and check its figures.

    `lexicon` and `rules` replace those that the tree names. A wrong tree is not an error: the
    result says what is wrong with it.
    """
    if isinstance(tree, Tree):
        stored = StoredTree(tree, states_game=True)
    else:
        stored = read_stored(tree, lexicon.spelling if lexicon else None)
    words = stored.tree.words
    name = words.name if words.name in BUILT_IN else None
    setting = Setting(
        lexicon or load_lexicon(name, no_repeats=words.no_repeats, spelling=words.spelling),
        rules or (stored.tree.rules if stored.states_game else Rules()),
        words_chosen=lexicon is not None,
        cap_chosen=rules is not None,
    )
    watcher = _Warner()
    for message in stored.notices:
        watcher.notice(message)
    return verify_stored(stored, setting, (), against_optimal, limits or Limits(), watcher)


class _Warner(Watcher):
    def notice(self, message: str) -> None:
        warnings.warn(message, WordlekitWarning, stacklevel=2)


def verify_stored(
    stored: StoredTree,
    setting: Setting,
    rows: Sequence[str],
    against_optimal: bool,
    limits: Limits,
    watcher: Watcher,
) -> Verification:
    """Verify the branch that follows `rows`."""
    if stored.states_game and stored.tree.words.name not in BUILT_IN and not setting.words_chosen:
        raise WordListError(
            "This tree was made from word files. Give the same `answers`, `guesses`, `exclude` "
            "and `name` as when it was made."
        )
    tree = in_setting(branch_after(stored.tree, rows), setting)
    position = position_of(tree, setting.lexicon)
    verdict = judge(stored, tree, position, setting, watcher.notice)
    best = None
    if verdict.valid and against_optimal:
        from wordlekit.search.solver import Solver

        # Only without the cap is the optimum a floor under a tree that plays on past it.
        start = position.without_cap() if tree.past_cap else position
        result = Solver(start, limits, watcher).best_tree(tree.opening)
        best = result.tree if result.proven else None
    if best and tree.optimal and best.total < tree.total:
        verdict = Verdict(f"The file calls the tree optimal, but one totals {best.total:,}.")
    return Verification(
        **vars(verdict), tree=tree, position=position, against_optimal=against_optimal, best=best
    )
