"""`wordlekit verify`: replay every answer through a stored tree."""

import click

from wordlekit.advice.verification import Verification, verify_stored
from wordlekit.cli.flags import with_flags
from wordlekit.cli.options import json_option, limit_options
from wordlekit.cli.output import Status, echo, notice_stand_ins, print_json
from wordlekit.cli.progress import TerminalWatcher
from wordlekit.cli.screen import Screen
from wordlekit.cli.tree_argument import after_option, proof_option, tree_file_options
from wordlekit.formats import captions
from wordlekit.formats.setting import Setting
from wordlekit.formats.stored import StoredTree
from wordlekit.game.feedback import as_typed
from wordlekit.game.rules import Objective
from wordlekit.search import Limits
from wordlekit.support.wording import counted
from wordlekit.trees.comparison import Loss
from wordlekit.trees.tree import Tree


@click.command()
@click.option(
    "--against-optimal",
    is_flag=True,
    help="Find the best tree for the same opener, and list the branches that lose to it.",
)
@proof_option
@after_option
@tree_file_options
@limit_options
@json_option
def command(
    stored: StoredTree,
    against_optimal: bool,
    proof: str | None,
    rows: tuple[str, ...],
    setting: Setting,
    limits: Limits,
    as_json: bool,
) -> None:
    """Replay every answer through a tree, and check its figures.

    TREE is wordlekit's JSON, nested JSON, indented text, or comma-separated guesses. The first
    names its own rules and built-in list, and an option that you give replaces them. The exit
    status is 1 if the tree is invalid, or if the proof does not show it to be optimal.

    \b
    Examples:
      wordlekit verify salet.json
      wordlekit verify salet.json --proof salet.proof.json.gz
      wordlekit verify theirs.txt --hard --against-optimal
    """
    with TerminalWatcher("Searching") as watcher:
        result = verify_stored(stored, setting, rows, proof, against_optimal, limits, watcher)
    if result.position.candidates:
        notice_stand_ins(result.position)
    if as_json:
        print_json(result.to_json())
    else:
        lines = _verdict_lines(result)
        if result.proof_problem:
            lines.append(f"Not proven optimal. {with_flags(result.proof_problem)}")
        lines += _comparison_lines(result)
        echo("\n".join(lines))
        if lost := result.losses:
            _show_losses(Screen(setting.lexicon), lost)
    if not result.valid or result.proof_problem:
        raise click.exceptions.Exit(Status.NOTHING_FOUND)
    if against_optimal and not (result.best or result.optimal):
        raise click.exceptions.Exit(Status.UNDECIDED)


def _verdict_lines(result: Verification) -> list[str]:
    if not result.valid:
        return [f"Invalid. {result.problem} {with_flags(result.remedy or '')}".rstrip()]
    proviso = ", though not always in time" if result.past_cap else ""
    if result.tree.given_up:
        proviso = ", or given up after the last turn"
    return [
        f"Valid. Every guess is allowed and legal, and each answer is found once{proviso}.",
        captions.describe_rules(result.tree),
        f"{captions.describe_words(result.tree)} {captions.describe_history(result.tree)}".rstrip(),
        captions.describe_figures(result.tree),
    ]


def _comparison_lines(result: Verification) -> list[str]:
    tree, best, lost = result.tree, result.best, result.losses
    if best and lost:
        return [f"{_shortfall(tree, best)} in {counted(len(lost), 'branch')}:\n"]
    if best:
        return [captions.describe_proof(best)]
    if result.proof_holds:
        return [f"The proof holds. {captions.describe_proof(tree)}"]
    if not result.valid or result.proof_problem:
        return []
    if result.against_optimal:
        return ["The time ran out before the optimum was proven. Raise --time-limit."]
    is_total = tree.rules.objective is Objective.TOTAL
    figure = "this total, not that it is the least" if is_total else "these figures, and no more"
    return [f"Replay confirms {figure}.", *[captions.describe_proof(tree)] * tree.optimal]


def _shortfall(tree: Tree, best: Tree) -> str:
    gap, by_weight = tree.cost - best.cost, ", by weight," if tree.words.weighted else ""
    if tree.rules.objective is Objective.WINS:
        wins = f"{counted(best.wins, 'game')} ({captions.percent(best.win_chance)})"
        return f"The best tree for this opening wins {wins}. This one wins {gap:,} fewer{by_weight}"
    if tree.rules.objective is Objective.WORST and tree.worst > best.worst:
        return f"The least worst case for this opening is {best.worst}. This tree passes it"
    uncapped = " without the cap" if best.rules != tree.rules else ""
    return (
        f"The optimum for this opening{uncapped} is {best.total:,}. "
        f"This tree loses {counted(gap, 'guess')}{by_weight}"
    )


def _show_losses(screen: Screen, lost: list[Loss]) -> None:
    columns = {
        "loses": [str(loss.cost) for loss in lost],
        "words": [str(loss.played.remaining) for loss in lost],
        "plays": [loss.played.guess for loss in lost],
        "best": [loss.best.guess for loss in lost],
        "after": [as_typed(loss.path) for loss in lost],
    }
    screen.show_columns(columns, left=("plays", "best", "after"))
