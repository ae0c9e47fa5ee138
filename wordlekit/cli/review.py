"""`wordlekit review`: the skill and the luck of a played game, or what share grids give away."""

from fractions import Fraction
from itertools import accumulate, pairwise

import click

from wordlekit.advice.review import TOTALS, Review, review_game
from wordlekit.cli.advice import mention_current
from wordlekit.cli.options import WORD_FILE, json_option, limit_options, rule_options
from wordlekit.cli.output import Status, notice, print_json
from wordlekit.cli.progress import TerminalWatcher
from wordlekit.cli.screen import Screen, high_contrast_option
from wordlekit.cli.share_grids import review_grids
from wordlekit.cli.word_options import word_options
from wordlekit.game.clues.played import parse_played
from wordlekit.game.rules import Rules
from wordlekit.search import Limits
from wordlekit.support.errors import NoWordFitsError, UndecidedError
from wordlekit.support.wording import counted
from wordlekit.words.lexicon import Lexicon

_DECIMALS = 3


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
@click.option(
    "--number",
    type=click.IntRange(min=0),
    metavar="N",
    help="With --share, the puzzle to study.  [default: the first]",
)
@click.option(
    "--game", metavar="NAME", help="With --share, the game whose grids to read.  [default: Wordle]"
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
    number: int | None,
    game: str | None,
    high_contrast: bool,
    lexicon: Lexicon,
    rules: Rules,
    limits: Limits,
    as_json: bool,
) -> None:
    """Grade each guess of a played game, or read share grids.

    Skill is the expected guesses that your word cost beside the best one. Luck is what the colours
    then added. For both, less is better, and with the optimum they add up to the game's length.
    For a lost game give --answer, or rows such as crane:BYYGG. The review stops searching after 20
    seconds (--time-limit), and says if it did.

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
        raise click.exceptions.Exit(
            review_grids(shares, answer, lexicon, rules, screen, number, game)
        )

    played = parse_played(words, lexicon)
    try:
        with TerminalWatcher("Reviewing") as watcher:
            review = review_game(played, answer, lexicon, rules, limits, watcher)
    except (NoWordFitsError, UndecidedError) as error:
        if as_json:
            print_json({"rows": [], **dict.fromkeys(("answer", "won", *TOTALS, "optimal"))})
        notice(str(error))
        status = Status.UNDECIDED if isinstance(error, UndecidedError) else Status.NOTHING_FOUND
        raise click.exceptions.Exit(status) from None
    if as_json:
        print_json(review.to_json())
    else:
        show_review(Screen(lexicon, high_contrast), review)
    for message in review.notices:
        notice(message)
    if not as_json:
        mention_current(lexicon)


def show_review(screen: Screen, review: Review) -> None:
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
        rest = "for the loss" if review.pays_for_loss else "still needed on average"
        result = f"{_plain(sums[-1])}: {guesses} played, and {still_needed} {rest}"
    start = "Optimum" if rows[0].proven else "Best found"
    skill, luck = (_signed(sum(part, Fraction())) for part in (skills, lucks))
    screen.say(f"\n{start} {_plain(sums[0])}, skill {skill}, luck {luck} = {result}.")


def _plain(figure: Fraction) -> str:
    return f"{float(figure):.{_DECIMALS}f}"


def _signed(figure: Fraction) -> str:
    return "+" * (figure > 0) + _plain(figure)
