"""`wordlekit review --share`: what share grids give away, and how a chat's players did."""

import sys
from collections.abc import Sequence

from wordlekit.advice.share.grids import Grid
from wordlekit.advice.share.review import ShareReview, review_shares
from wordlekit.advice.share.standings import PlayerScores, PuzzleScores
from wordlekit.cli.output import Status, end_of_input_keys, is_terminal, notice, print_json
from wordlekit.cli.progress import TerminalWatcher
from wordlekit.cli.screen import Screen
from wordlekit.game.rules import Rules
from wordlekit.support.wording import counted, some_of
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.reading import STANDARD_INPUT, name_of, read_text

_WORDS_SHOWN = 7
_ANSWERS_SHOWN = 60
_NAMES_SHOWN = 3


def review_grids(
    paths: Sequence[str],
    answer: str | None,
    lexicon: Lexicon,
    rules: Rules,
    screen: Screen | None,
    number: int | None = None,
    game: str | None = None,
) -> Status:
    """Print the review of these files, as JSON where there is no screen."""
    if STANDARD_INPUT in paths and is_terminal(sys.stdin):
        notice(f"Paste the grids, then press Enter and {end_of_input_keys()}.")
    texts = {name_of(path): read_text(path) for path in dict.fromkeys(paths)}
    with TerminalWatcher("Trying each answer") as watcher:
        review = review_shares(
            texts, answer, lexicon, rules, number=number, game=game, watcher=watcher
        )
    if screen is None:
        print_json(review.to_json())
    else:
        _show_puzzle(screen, review, lexicon)
        if number is None and len(review.puzzles) > 1:
            _show_puzzles(screen, review.puzzles)
            _show_players(screen, review.players)
    for message in review.notices:
        notice(message)
    return Status.DONE if review.explained else Status.NOTHING_FOUND


def _show_puzzle(screen: Screen, review: ShareReview, lexicon: Lexicon) -> None:
    weight_of = lexicon.weight_of
    for index, grid in enumerate(review.studied):
        screen.say("\n" * (index > 0) + _title(grid), style="bold")
        for turn, pattern in enumerate(grid.patterns):
            line = screen.squares(pattern)
            if review.words:
                words = sorted(review.words[grid][turn], key=lambda word: -weight_of.get(word, 0))
                line += f"  {some_of(words, _WORDS_SHOWN) or 'no word'}"
            screen.say(line)
    answers = sorted(review.answers or (), key=lambda word: -weight_of.get(word, 0))
    if answers:
        fit = "fits" if len(answers) == 1 else "fit"
        screen.say(f"\n{counted(len(answers), 'answer')} {fit}: {some_of(answers, _ANSWERS_SHOWN)}")
    most_words = max((len(words) for rows in review.words.values() for words in rows), default=0)
    if most_words > _WORDS_SHOWN or len(answers) > _ANSWERS_SHOWN:
        notice("--json lists them all.")


def _title(grid: Grid) -> str:
    parts = [
        "A game" if grid.number is None else f"Puzzle {grid.number:,}",
        f"{'won' if grid.won else 'not won'} in {len(grid.patterns)}",
        *["hard mode"] * grid.hard,
        *[f"skill {grid.skill}"] * (grid.skill is not None),
        *[f"luck {grid.luck}"] * (grid.luck is not None),
    ]
    return f"{grid.player}: " * bool(grid.player) + ", ".join(parts)


def _show_puzzles(screen: Screen, puzzles: Sequence[PuzzleScores]) -> None:
    columns = {
        "puzzle": [f"{it.number:,}" for it in puzzles],
        **_results(puzzles),
        "best": [str(it.best or "-") for it in puzzles],
        "": [some_of(it.best_players, _NAMES_SHOWN, ", ") for it in puzzles],
    }
    screen.say()
    screen.show_columns(columns, left=("",))


def _show_players(screen: Screen, players: Sequence[PlayerScores]) -> None:
    if not players:
        return
    columns = {
        "player": [it.name for it in players],
        **_results(players),
        "streak": [f"{it.streak:,}" for it in players],
        "longest": [f"{it.longest_streak:,}" for it in players],
    }
    for name in "skill", "luck":
        marks = [getattr(it, name) for it in players]
        if any(mark is not None for mark in marks):
            columns[name] = ["-" if mark is None else f"{mark:.0f}" for mark in marks]
    screen.say()
    screen.show_columns(columns, left=("player",))


def _results(scores: Sequence[PuzzleScores | PlayerScores]) -> dict[str, list[str]]:
    return {
        "games": [f"{it.games:,}" for it in scores],
        "won": [f"{it.wins:,}" for it in scores],
        "mean": [f"{it.mean:.2f}" for it in scores],
    }
