"""Ranking the openings of a game, on this machine or on a cluster."""

import contextlib
from collections.abc import Iterator, Sequence

from wordlekit.game.position import Position
from wordlekit.search.branches import grow_opening
from wordlekit.search.limits import Limits
from wordlekit.search.ranking import Contest
from wordlekit.search.results import RankedGuess, Ranking
from wordlekit.search.runtime.pool import Crew
from wordlekit.search.runtime.saved import SavedResults
from wordlekit.support.watcher import SILENT, Watcher


def rank_openings(
    position: Position,
    openings: Sequence[tuple[str, ...]],
    top: int,
    limits: Limits,
    watcher: Watcher = SILENT,
    scheduler: str | None = None,
) -> Ranking:
    """The best `top` of some openings of one or two words, or of all legal guesses.

    Equal totals go alphabetically. An opening that has no tree is left out.
    """
    words = [first for first, *rest in openings if not rest] if openings else position.legal_guesses
    with _crew(position, limits, watcher, scheduler) as crew:
        with SavedResults("openers", position, limits.cache, watcher) as store:
            rankings = [Contest(crew, store, words, top, alphabetical=True).run()]
        pairs = dict.fromkeys(opening for opening in openings if len(opening) > 1)
        rankings += [_rank_pair(crew, pair) for pair in pairs]
    guesses = sorted(
        (guess for ranking in rankings for guess in ranking.guesses),
        key=lambda guess: (guess.total, guess.word),
    )
    return Ranking(
        tuple(guesses[:top]),
        proven=all(ranking.proven for ranking in rankings),
        lower_bound=min((it.lower_bound for it in rankings if it.lower_bound), default=None),
        nodes=crew.nodes,
    )


def _rank_pair(crew: Crew, pair: tuple[str, ...]) -> Ranking:
    (node, floor, exact), _ = grow_opening(crew, pair)
    if node is None:
        return Ranking((), exact, None if exact else floor, crew.nodes)
    guess = RankedGuess(",".join(pair), node.total, node.worst, node.remaining, exact)
    return Ranking((guess,), exact, floor, crew.nodes)


@contextlib.contextmanager
def _crew(
    position: Position, limits: Limits, watcher: Watcher, scheduler: str | None
) -> Iterator[Crew]:
    if scheduler is None:
        yield Crew(position, limits, watcher)
        return
    from wordlekit.search.runtime.cluster import ClusterCrew

    with contextlib.closing(ClusterCrew(position, limits, watcher, scheduler)) as crew:
        yield crew
