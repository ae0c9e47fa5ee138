"""What the grids of a chat give away about one puzzle, and how its players did in all of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from wordlekit.advice.share.deduction import answers_behind, words_behind
from wordlekit.advice.share.grids import Grid, read_grids
from wordlekit.advice.share.standings import (
    PlayerScores,
    PuzzleScores,
    player_scores,
    player_table,
    puzzle_scores,
    puzzle_table,
)
from wordlekit.game.clues.parsing import played_word
from wordlekit.game.rules import Mode, Rules
from wordlekit.reports import Column, GridRow, Json, Part, Report, Result, Table
from wordlekit.support.errors import InvalidClueError
from wordlekit.support.watcher import SILENT, Watcher
from wordlekit.support.wording import counted, some_of
from wordlekit.words.lexicon import Lexicon

_WORDS_SHOWN = 7
_ANSWERS_SHOWN = 60


@dataclass(frozen=True, repr=False)
class ShareReview(Result):
    """Either `answers` or `words` is filled in, according to whether the answer was given."""

    lexicon: Lexicon
    grids: tuple[Grid, ...]
    """All the sound grids of the game, in the order of the text."""
    studied: tuple[Grid, ...]
    """Those of the one puzzle that `answers` and `words` are about."""
    number: int | None = None
    """The puzzle that was asked for. Without one, people see the standings too."""
    answers: list[str] | None = None
    """The answers that could have given the studied grids."""
    words: Mapping[Grid, list[list[str]]] = field(default_factory=dict)
    """For each row of each studied grid, the words that could have made it."""
    explained: bool = True
    """Whether listed words can make the studied grids. One grid may fail, if a notice names it."""
    notices: tuple[str, ...] = ()

    @property
    def puzzles(self) -> list[PuzzleScores]:
        return puzzle_scores(self.grids)

    @property
    def players(self) -> list[PlayerScores]:
        return player_scores(self.grids)

    def to_json(self) -> Json:
        columns = [
            *map(Column, ("number", "hard", "won", "player", "skill", "luck", "patterns")),
            Column("words", value=self.words.get),
        ]
        return Table(self.studied, columns).records()[0] | {
            "answers": self.answers,
            "grids": Table(self.grids, columns).records(),
            "puzzles": puzzle_table(self.puzzles).records(),
            "players": player_table(self.players).records(),
        }

    def report(self) -> Report:
        parts: list[Part] = [self._grid_table(grid) for grid in self.studied]
        if answers := self.answers or []:
            fit = counted(len(answers), "answer fits", "answers fit")
            parts.append(f"{fit}: {self._likeliest(answers, _ANSWERS_SHOWN)}")
        if self.number is None and len(puzzles := self.puzzles) > 1:
            parts += [puzzle_table(puzzles), player_table(self.players)]
        is_cut = len(answers) > _ANSWERS_SHOWN or any(
            len(words) > _WORDS_SHOWN for rows in self.words.values() for words in rows
        )
        return Report(parts, self.notices, hints=["`to_json()` lists them all."] * is_cut)

    def _grid_table(self, grid: Grid) -> Table:
        words = [self._likeliest(it, _WORDS_SHOWN) or "no word" for it in self.words.get(grid, ())]
        columns = [Column(None, "", GridRow, left=True), Column(None, "", words, left=True)]
        return Table(grid.patterns, columns, _title(grid))

    def _likeliest(self, words: Sequence[str], most: int) -> str:
        weight_of = self.lexicon.weight_of
        return some_of(sorted(words, key=lambda word: -weight_of.get(word, 0)), most)


def _title(grid: Grid) -> str:
    facts = [
        "A game" if grid.number is None else f"Puzzle {grid.number:,}",
        f"{'won' if grid.won else 'not won'} in {len(grid.patterns)}",
        *["hard mode"] * grid.hard,
        *[f"skill {grid.skill}"] * (grid.skill is not None),
        *[f"luck {grid.luck}"] * (grid.luck is not None),
    ]
    return f"{grid.player}: " * bool(grid.player) + ", ".join(facts)


def review_shares(
    texts: str | Mapping[str, str],
    answer: str | None,
    lexicon: Lexicon,
    rules: Rules,
    *,
    number: int | None = None,
    game: str | None = None,
    watcher: Watcher = SILENT,
) -> ShareReview:
    """Read a text, or texts by name, and study puzzle `number`, which by default is the first."""
    answer = None if answer is None else played_word(answer, lexicon)
    paste = read_grids(texts, lexicon.length, game)
    studied, notices = _one_puzzle(paste.grids, number)
    review = ShareReview(lexicon, paste.grids, studied, number, notices=(*paste.notices, *notices))
    as_played = [replace(it, hard=it.hard or rules.mode is not Mode.NORMAL) for it in studied]
    if answer is None:
        review = _with_answers(review, as_played, lexicon, watcher)
    else:
        review = _with_words(review, as_played, answer, lexicon)
    if review.explained:
        return review
    cause = f"With the answer '{answer}', no listed word" if answer else "No listed answer"
    rule = " by the hard-mode rule" * any(grid.hard for grid in as_played)
    remedy = "Check them, or try a larger word list."
    return _noting(review, f"{cause} gives some of these rows{rule}. {remedy}")


def _one_puzzle(grids: Sequence[Grid], number: int | None) -> tuple[tuple[Grid, ...], list[str]]:
    numbers = list(dict.fromkeys(grid.number for grid in grids if grid.number is not None))
    if number is not None and number not in numbers:
        span = f"from {min(numbers):,} to {max(numbers):,}" if numbers else "missing"
        raise InvalidClueError(
            f"No grid is of puzzle {number:,}: their numbers are {span}. Leave out `number` to "
            "list the puzzles."
        )
    if len(numbers) <= 1:  # Only then can a grid without a number be placed.
        return tuple(grids), []
    chosen = numbers[0] if number is None else number
    studied = tuple(grid for grid in grids if grid.number == chosen)
    notice = (
        f"Using puzzle {chosen:,}, and leaving out {counted(len(grids) - len(studied), 'grid')} "
        "of others. Choose another with `number`."
    )
    return studied, [notice] * (number is None)


def _with_answers(
    review: ShareReview, grids: Sequence[Grid], lexicon: Lexicon, watcher: Watcher
) -> ShareReview:
    listed = answers_behind(grids, lexicon.answers, lexicon.guesses, watcher)
    if None in listed:
        return replace(review, answers=listed[None])
    others = sorted(lexicon.allowed.difference(lexicon.answers))
    if stand_ins := answers_behind(grids, others, lexicon.guesses, watcher).get(None):
        notice = "No listed answer fits these grids. These are the allowed guesses that would."
        return _noting(replace(review, answers=stand_ins), notice)
    # A grid is blamed only if it is the only one without which some answer fits.
    if len(grids) > 1 and len(listed) == 1 and (odd := next(iter(listed))) is not None:
        notice = f"Left out the grid on {grids[odd].place}: no answer fits it with the others."
        return _noting(replace(review, answers=listed[odd]), notice)
    return replace(review, answers=[], explained=False)


def _with_words(
    review: ShareReview, grids: Sequence[Grid], answer: str, lexicon: Lexicon
) -> ShareReview:
    words = [words_behind(grid, answer, lexicon.guesses) for grid in grids]
    review = replace(review, words=dict(zip(review.studied, words, strict=True)))
    odd = [grid for grid, rows in zip(grids, words, strict=True) if not all(rows)]
    if len(odd) == 1 < len(grids):
        return _noting(review, f"No listed words give the grid on {odd[0].place} for '{answer}'.")
    return replace(review, explained=not odd)


def _noting(review: ShareReview, notice: str) -> ShareReview:
    return replace(review, notices=(*review.notices, notice))
