"""`wordlekit filter`: the words that fit some clues."""

import click

from wordlekit.cli.options import absent_option, json_option
from wordlekit.cli.output import Status, notice, notice_stand_ins, print_json
from wordlekit.cli.word_options import word_options
from wordlekit.game.clues.constraints import Constraints, Count, compile_constraints
from wordlekit.game.clues.parsing import bare_word_hint, parse_turns
from wordlekit.game.position import locate
from wordlekit.game.rules import Rules
from wordlekit.support.wording import counted
from wordlekit.words.lexicon import Lexicon


@click.command("filter", short_help="List the words that fit some clues.")
@click.argument("clues", nargs=-1, metavar="[TEMPLATE|ROW]...")
@absent_option
@click.option("--explain", is_flag=True, help="Show the regex, the counts and a grep command.")
@word_options
@json_option
def command(
    clues: tuple[str, ...], absent: str, explain: bool, lexicon: Lexicon, as_json: bool
) -> None:
    """List the words that fit some clues, one a line.

    A ROW is a word and its colours: G for green, Y for yellow, B for grey. In a TEMPLATE, a
    capital is green, a small letter is yellow, and _ says nothing.

    \b
    Examples:
      wordlekit filter salet:BBBGY
      wordlekit filter __ApE --absent trins --explain
    """
    turns = parse_turns(clues, lexicon)
    position = locate(lexicon, Rules(), turns, absent)
    constraints = position.constraints or compile_constraints(turns, lexicon)
    words = position.candidates
    if explain:
        notice(_explanation(constraints))
    notice_stand_ins(position)
    if as_json:
        counts = {c: {"min": n.least, "max": n.most} for c, n in constraints.counts.items()}
        print_json(
            {
                "words": words,
                "regex": constraints.regex,
                "counts": counts,
                "stand_ins": position.stand_ins,
            }
        )
    elif words:
        click.echo("\n".join(words))
    if not words:
        remedy = bare_word_hint(turns) or "Check them, or try a larger word list."
        notice(f"No word fits these clues. {remedy}")
        raise click.exceptions.Exit(Status.NOTHING_FOUND)
    notice(counted(len(words), "word"))


def _explanation(constraints: Constraints) -> str:
    letters_by_count: dict[Count, list[str]] = {}
    for letter, count in constraints.counts.items():
        letters_by_count.setdefault(count, []).append(letter)
    counts = "; ".join(
        f"{_in_words(count, constraints.length)} {', '.join(letters)}"
        for count, letters in sorted(letters_by_count.items(), reverse=True)
    )
    return (
        f"Regex:   {constraints.regex}\n"
        f"Counts:  {counts or 'any'}\n"
        f"Grep:    {constraints.grep_command()}"
    )


def _in_words(count: Count, length: int) -> str:
    if count.most == 0:
        return "no"
    if count.most == length:
        return f"at least {count.least}"
    return f"exactly {count.least}"  # Whatever caps a letter also shows that many copies.
