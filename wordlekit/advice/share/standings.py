"""How a group did over many days: puzzle by puzzle, and player by player."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from wordlekit.advice.share.grids import Grid
from wordlekit.reports import Column, Table
from wordlekit.support.wording import some_of

_NAMES_SHOWN = 3


@dataclass(frozen=True)
class PuzzleScores:
    """`best` is the shortest win, and `best_players` are those who had it, where named."""

    number: int
    games: int
    wins: int
    mean: float
    best: int | None
    best_players: tuple[str, ...]


@dataclass(frozen=True)
class PlayerScores:
    """A streak is a run of wins in puzzles with consecutive numbers."""

    name: str
    games: int
    wins: int
    mean: float
    streak: int
    """The run up to the chat's last puzzle, or up to the one before if they have not posted it."""
    longest_streak: int
    skill: float | None
    """The mean of WordleBot's marks, where any were posted, like `luck`."""
    luck: float | None


_RESULT_COLUMNS = [
    Column("games", "games"),
    Column("wins", "won"),
    Column("mean", "mean", show=lambda it: f"{it.mean:.2f}"),
]


def puzzle_table(puzzles: Sequence[PuzzleScores]) -> Table:
    names = [some_of(it.best_players, _NAMES_SHOWN, ", ") for it in puzzles]
    best = Column("best", "best"), Column("best_players", "", show=names, left=True)
    return Table(puzzles, [Column("number", "puzzle"), *_RESULT_COLUMNS, *best])


def player_table(players: Sequence[PlayerScores]) -> Table:
    columns = [
        Column("name", "player", left=True),
        *_RESULT_COLUMNS,
        Column("streak", "streak"),
        Column("longest_streak", "longest"),
        Column("skill", "skill", show=lambda it: None if it.skill is None else round(it.skill)),
        Column("luck", "luck", show=lambda it: None if it.luck is None else round(it.luck)),
    ]
    return Table(players, columns)


def puzzle_scores(grids: Iterable[Grid]) -> list[PuzzleScores]:
    """Each numbered puzzle, in order."""
    by_number: dict[int, list[Grid]] = {}
    for grid in _first_posts(grids):
        if grid.number is not None:
            by_number.setdefault(grid.number, []).append(grid)
    scores = []
    for number, games in sorted(by_number.items()):
        won = [grid for grid in games if grid.won]
        best = min((len(grid.patterns) for grid in won), default=None)
        names = tuple(grid.player for grid in won if grid.player and len(grid.patterns) == best)
        scores.append(PuzzleScores(number, len(games), len(won), _mean_length(games), best, names))
    return scores


def player_scores(grids: Sequence[Grid]) -> list[PlayerScores]:
    """Each named player, the least mean first."""
    by_name: dict[str, list[Grid]] = {}
    for grid in _first_posts(grids):
        if grid.player:
            by_name.setdefault(grid.player, []).append(grid)
    last = max((grid.number or 0 for grid in grids), default=0)
    scores = [_player(name, games, last) for name, games in by_name.items()]
    return sorted(scores, key=lambda player: (player.mean, -player.games, player.name))


def _player(name: str, games: Sequence[Grid], last_puzzle: int) -> PlayerScores:
    won = {grid.number: grid.won for grid in games if grid.number is not None}
    streak_at: dict[int, int] = {}
    for number in sorted(won):
        streak_at[number] = streak_at.get(number - 1, 0) + 1 if won[number] else 0
    return PlayerScores(
        name,
        games=len(games),
        wins=sum(grid.won for grid in games),
        mean=_mean_length(games),
        streak=streak_at.get(last_puzzle, streak_at.get(last_puzzle - 1, 0)),
        longest_streak=max(streak_at.values(), default=0),
        skill=_mean_mark(grid.skill for grid in games),
        luck=_mean_mark(grid.luck for grid in games),
    )


def _first_posts(grids: Iterable[Grid]) -> list[Grid]:
    """A player's later grids of one puzzle are repeats or quotations, and do not count."""
    posts: dict[object, Grid] = {}
    for index, grid in enumerate(grids):
        is_known = grid.player and grid.number is not None
        posts.setdefault((grid.player, grid.number) if is_known else index, grid)
    return list(posts.values())


def _mean_length(games: Iterable[Grid]) -> float:
    """A lost game counts as one guess more than it had."""
    return fmean(len(grid.patterns) + (not grid.won) for grid in games)


def _mean_mark(marks: Iterable[int | None]) -> float | None:
    given = [mark for mark in marks if mark is not None]
    return fmean(given) if given else None
