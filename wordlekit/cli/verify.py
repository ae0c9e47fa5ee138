"""`wordlekit verify`: replay every answer through a stored tree."""

from dataclasses import replace

import click

from wordlekit.cli.options import json_option, limit_options
from wordlekit.cli.output import Status, notice, notice_stand_ins, print_json
from wordlekit.cli.progress import TerminalWatcher
from wordlekit.cli.screen import Screen
from wordlekit.cli.tree_argument import (
    LIST_OPTIONS,
    after_option,
    chosen_branch,
    given,
    tree_file_options,
)
from wordlekit.formats import captions
from wordlekit.formats.stored import StoredTree
from wordlekit.game.feedback import as_typed
from wordlekit.game.position import Position
from wordlekit.game.rules import Rules
from wordlekit.search.limits import Limits
from wordlekit.support.errors import WordListError
from wordlekit.support.wording import counted
from wordlekit.trees.comparison import Loss, losses
from wordlekit.trees.replay import Verdict, check_tree, position_of
from wordlekit.trees.tree import Standing, Tree, WordSource
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.loading import BUILT_IN


@click.command()
@click.option(
    "--against-optimal",
    is_flag=True,
    help="Find the best tree for the same opener, and list the branches that lose to it.",
)
@after_option
@tree_file_options
@limit_options
@json_option
def command(
    stored: StoredTree,
    against_optimal: bool,
    rows: tuple[str, ...],
    lexicon: Lexicon,
    rules: Rules,
    limits: Limits,
    as_json: bool,
) -> None:
    """Replay every answer through a tree, and check its figures.

    TREE is wordlekit's JSON, indented text, or comma-separated guesses. JSON names its own rules
    and built-in list, and an option that you give replaces them. The exit status is 1 if the tree
    is invalid.

    \b
    Examples:
      wordlekit verify salet.json
      wordlekit verify theirs.txt --hard --against-optimal
    """
    if stored.states_game and stored.tree.words.name not in BUILT_IN and not given(*LIST_OPTIONS):
        raise WordListError(
            "This tree was made from word files. Give the same --answers, --guesses, --exclude "
            "and --list as when it was made."
        )
    tree = _for_game(chosen_branch(stored.tree, rows), lexicon, rules)
    position = position_of(tree, lexicon)
    if position.candidates:
        notice_stand_ins(position)
    verdict = _judge(stored, tree, position)

    best = None
    if verdict.valid and against_optimal:
        best = _best_tree(tree, position, limits)
    if best and tree.optimal and best.total < tree.total:
        verdict = Verdict(f"The file calls the tree optimal, but one totals {best.total:,}.")
    lost = losses(tree, best) if best else []

    if as_json:
        comparison = _comparison_value(best, lost) if against_optimal else {}
        print_json(_verdict_value(tree, verdict) | comparison)
    else:
        lines = _verdict_lines(tree, verdict)
        if against_optimal and (best or verdict.valid):
            lines += _comparison_lines(tree, best, lost)
        elif verdict.valid:
            lines.append("Replay confirms this total, not that it is the least.")
        click.echo("\n".join(lines))
        if lost:
            _show_losses(Screen(lexicon), lost)
    if not verdict.valid:
        raise click.exceptions.Exit(Status.NOTHING_FOUND)
    if against_optimal and not best:
        raise click.exceptions.Exit(Status.UNDECIDED)


def _for_game(tree: Tree, lexicon: Lexicon, rules: Rules) -> Tree:
    """The tree under the words and rules to check, without claims that were made for others."""
    is_same_game = rules == tree.rules and lexicon.digest == tree.words.digest
    is_void = not is_same_game if tree.optimal else given("max_guesses")  # A typed cap binds all.
    standing = Standing.UNKNOWN if is_void else tree.standing
    return replace(tree, rules=rules, words=WordSource.of(lexicon), standing=standing)


def _judge(stored: StoredTree, tree: Tree, position: Position) -> Verdict:
    """The verdict of replay, once what the file states has been checked too."""
    stated, used = _summary(stored.tree.words), _summary(tree.words)
    if stored.states_game and stated != used:
        mismatch = f"The tree was made for other words ({stated}) than these ({used})."
        if not given(*LIST_OPTIONS):
            return Verdict(mismatch)
        notice(mismatch)
    verdict = check_tree(tree, position)
    problem = stored.first_problem(verdict)
    if not problem:
        return verdict
    stored.refuse_if_cut_off()
    hint = "" if stored.states_game or stored.flaw else _hint(tree, position)
    return Verdict(problem + hint, verdict.path if problem == verdict.problem else ())


def _summary(words: WordSource) -> str:
    guesses = counted(words.guesses, "guess")
    return f"{counted(words.answers, 'answer')}, {guesses}, {words.digest[:23]}"


def _hint(tree: Tree, position: Position) -> str:
    """Why a file that does not name its game may have been held against the wrong one."""
    root, expected = tree.root, len(position.candidates)
    if root.remaining == expected:
        return ""
    remedy = "If it is for other words, give --list or --answers"
    if len(root.children) == 1 and not root.wins:
        [pattern] = root.children
        remedy = f"If it is just one branch, add --after {root.guess}:{pattern}"
    return f" The file has {counted(root.remaining, 'answer')}, not {expected:,}. {remedy}."


def _best_tree(tree: Tree, position: Position, limits: Limits) -> Tree | None:
    """The proven best tree with the same opening, or None if the time runs out."""
    from wordlekit.search.solver import Solver

    if tree.past_cap:  # Only without the cap is the optimum a floor under this tree.
        position = position.without_cap()
    with TerminalWatcher("Searching") as watcher:
        result = Solver(position, limits, watcher).best_tree(tree.opening)
    return result.tree if result.proven else None


def _verdict_value(tree: Tree, verdict: Verdict) -> dict[str, object]:
    return {
        "valid": verdict.valid,
        "opener": tree.opener,
        "answers": verdict.answers,
        "total": verdict.total,
        "mean": round(tree.mean, 4) if verdict.valid else None,
        "worst": verdict.worst,
        "past_cap": verdict.past_cap,
        "problem": verdict.problem,
        "path": [str(row) for row in verdict.path],
    }


def _verdict_lines(tree: Tree, verdict: Verdict) -> list[str]:
    if not verdict.valid:
        return [f"Invalid. {verdict.problem}"]
    late = ", though not always in time" if verdict.past_cap else ""
    return [
        f"Valid. Every guess is allowed and legal, and each answer is found once{late}.",
        captions.describe_rules(tree),
        captions.describe_words(tree),
        captions.describe_figures(tree),
    ]


def _comparison_value(best: Tree | None, lost: list[Loss]) -> dict[str, object]:
    return {
        "optimal_total": best.total if best else None,
        "losses": [
            {
                "path": [str(row) for row in loss.path],
                "remaining": loss.played.remaining,
                "guess": loss.played.guess,
                "total": loss.played.total,
                "best": loss.best.guess,
                "best_total": loss.best.total,
                "loss": loss.guesses,
            }
            for loss in lost
        ],
    }


def _comparison_lines(tree: Tree, best: Tree | None, lost: list[Loss]) -> list[str]:
    if best is None:
        return ["The time ran out before the optimum was proven. Raise --time-limit."]
    if not lost:
        return [captions.describe_proof(best)]
    uncapped = " without the cap" if best.rules != tree.rules else ""
    return [
        f"The optimum for this opening{uncapped} is {best.total:,}. This tree loses "
        f"{counted(tree.total - best.total, 'guess')} in {counted(len(lost), 'branch')}:\n"
    ]


def _show_losses(screen: Screen, lost: list[Loss]) -> None:
    columns = {
        "loses": [str(loss.guesses) for loss in lost],
        "words": [str(loss.played.remaining) for loss in lost],
        "plays": [loss.played.guess for loss in lost],
        "best": [loss.best.guess for loss in lost],
        "after": [as_typed(loss.path) for loss in lost],
    }
    screen.show_columns(columns, left=("plays", "best", "after"))
