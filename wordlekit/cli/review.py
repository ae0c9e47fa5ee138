"""`wordlekit review`: the skill and the luck of a played game, or what share grids give away."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any

import click

from wordlekit.advice.review import Review, review_game
from wordlekit.cli.options import WORD_FILE, json_option, limit_options, rule_options
from wordlekit.cli.output import Status, notice, print_json
from wordlekit.cli.progress import TerminalWatcher
from wordlekit.cli.screen import Screen, high_contrast_option
from wordlekit.cli.share_grids import review_grids
from wordlekit.cli.word_options import word_options
from wordlekit.game.clues.played import parse_played
from wordlekit.game.rules import Rules
from wordlekit.search.limits import Limits
from wordlekit.support.errors import NoWordFitsError, UndecidedError
from wordlekit.support.wording import counted
from wordlekit.words.lexicon import Lexicon

_DECIMALS = 3
_TOTALS = ("optimum", "skill", "luck", "length")


@click.command("review", short_help="Grade a played game, or read share grids.")
@click.argument("words", nargs=-1, metavar="[WORD|ROW]...")
@click.option("--answer", metavar="WORD", help="The hidden word.  [default: the last word played]")
@click.option(
    "--share",
    "shares",
    type=WORD_FILE,
    multiple=True,
    metavar="FILE",
    help="Read the share grids in this file, or in standard input for -.",
)
@high_contrast_option
@word_options
@rule_options
@limit_options
@json_option
def command(
    words: tuple[str, ...],
    answer: str | None,
    shares: tuple[str, ...],
    high_contrast: bool,
    lexicon: Lexicon,
    rules: Rules,
    limits: Limits,
    as_json: bool,
) -> None:
    """Grade each guess of a played game, or read share grids.

    Skill is the expected guesses that your word cost beside the best one. Luck is what the colours
    then added. For both, less is better, and with the optimum they add up to the game's length.
    For a lost game give --answer, or rows such as crane:BYYGG. Each search stops after 20 seconds
    (--time-limit), and the review says if one did.

    With --share and --answer, it lists the words that could have made each row of squares. With
    --share alone, it lists the answers that fit all the grids.

    \b
    Examples:
      wordlekit review crane sleep place
      wordlekit review crane moist --answer place --hard
      wordlekit review --share chat.txt --answer place
    """
    if bool(words) == bool(shares):
        raise click.UsageError("Give either the words that were played, or --share FILE.")
    if shares:
        screen = None if as_json else Screen(lexicon, high_contrast)
        raise click.exceptions.Exit(review_grids(shares, answer, lexicon, rules, screen))

    played = parse_played(words, lexicon)
    try:
        with TerminalWatcher("Reviewing") as watcher:
            review = review_game(played, answer, lexicon, rules, limits, watcher)
    except (NoWordFitsError, UndecidedError) as error:
        if as_json:
            print_json({"rows": [], **dict.fromkeys(("answer", "won", *_TOTALS, "optimal"))})
        notice(str(error))
        status = Status.UNDECIDED if isinstance(error, UndecidedError) else Status.NOTHING_FOUND
        raise click.exceptions.Exit(status) from None
    if as_json:
        print_json(_as_value(review))
    else:
        _show(Screen(lexicon, high_contrast), review)
    for caveat in _caveats(review, lexicon):
        notice(caveat)


def _as_value(review: Review) -> dict[str, Any]:
    """The figures are not rounded, so that they still add up."""
    rows = [
        {
            "guess": row.clue.guess,
            "colours": row.clue.pattern,
            "remaining": row.remaining,
            "remaining_after": row.remaining_after,
            "best": row.best,
            "skill": float(row.skill),
            "luck": float(row.luck),
            "guaranteed": row.guaranteed,
            "optimal": row.proven,
        }
        for row in review.rows
    ]
    totals = {name: float(getattr(review, name)) for name in _TOTALS}
    outcome = {"answer": review.answer, "won": review.won}
    return {"rows": rows, **outcome, **totals, "optimal": review.proven}


def _show(screen: Screen, review: Review) -> None:
    rows = review.rows
    # Rounding the running sum, and not each term, makes the printed figures add up too.
    terms = [review.optimum, *(term for row in rows for term in (row.skill, row.luck))]
    sums = [round(running, _DECIMALS) for running in accumulate(terms)]
    steps = [after - before for before, after in pairwise(sums)]
    skills, lucks = steps[::2], steps[1::2]
    screen.show_columns(
        {
            "guess": [screen.row(row.clue) for row in rows],
            "words": [f"{row.remaining:,}" for row in rows],
            "left": [f"{row.remaining_after:,}" for row in rows],
            "best": [row.best + "?" * (not row.proven) for row in rows],
            "skill": list(map(_signed, skills)),
            "luck": list(map(_signed, lucks)),
        },
        left=("guess", "best"),
    )
    guesses = counted(len(rows), "guess")
    if review.won:
        result = guesses
    else:
        still_needed = _plain(sums[-1] - len(rows))
        result = f"{_plain(sums[-1])}: {guesses} played, and {still_needed} still needed on average"
    start = "Optimum" if rows[0].proven else "Best found"
    skill, luck = (_signed(sum(part, Fraction())) for part in (skills, lucks))
    screen.say(f"\n{start} {_plain(sums[0])}, skill {skill}, luck {luck} = {result}.")


def _plain(figure: Fraction) -> str:
    return f"{float(figure):.{_DECIMALS}f}"


def _signed(figure: Fraction) -> str:
    return "+" * (figure > 0) + _plain(figure)


def _caveats(review: Review, lexicon: Lexicon) -> Iterator[str]:
    guesses = dict.fromkeys(row.clue.guess for row in review.rows)
    for word in guesses:
        if word not in lexicon.allowed and word != review.answer:
            yield f"'{word}' is not in the word list. It is graded as typed."
    if review.answer and review.answer not in lexicon.answers:
        yield f"'{review.answer}' is not a listed answer, so the figures did not expect it."
    elif any(row.stand_ins for row in review.rows):
        yield "No listed answer fits these rows, so allowed guesses stand in."
    for turn, row in enumerate(review.rows, 1):
        if row.sure_word and not row.guaranteed and row.proven:
            yield f"Guess {turn} gave up a sure win, which {row.sure_word} would have kept."
    unsure = [str(turn) for turn, row in enumerate(review.rows, 1) if not row.guaranteed]
    if unsure:
        which = f"Guess {unsure[0]} is" if len(unsure) == 1 else f"Guesses {', '.join(unsure)} are"
        yield f"{which} graded as if the game had no cap, for want of a sure win."
    if not review.proven:
        yield "A search ran out of time, so some figures are not proven (?). Raise --time-limit."
