"""Ranks openers, longer openings, or the guesses that follow some rows."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wordlekit.advice.assistant import chances_json
from wordlekit.game.position import Position
from wordlekit.game.rules import Objective
from wordlekit.search import ANY_WORD, Limits, RankedGuess, Ranking, Solver, Source
from wordlekit.strategies.building import check_unfinished, no_tree_message
from wordlekit.strategies.playing import opening_words
from wordlekit.support.clock import Clock, StoppedError
from wordlekit.support.errors import IllegalGuessError, RulesError, WordListError
from wordlekit.support.records import Json, Records, rounded
from wordlekit.support.watcher import SILENT, StepWatcher, Watcher
from wordlekit.support.wording import counted

DEFAULT_TOP = 10
_TRAPS_SHOWN = 3
_PROVEN = {
    Objective.TOTAL: "exact totals",
    Objective.WINS: "the most wins",
    Objective.WORST: "the least worst cases and their totals",
}


@dataclass(frozen=True)
class OpenerRanking(Records):
    """Openings, best first. One that has no tree is left out."""

    position: Position
    ranking: Ranking
    verdict: str = ""
    """What is proven, and why an opening is missing."""
    bits: Sequence[float] = field(default=(), repr=False)
    """Each word's entropy, in a ranking by that."""

    @property
    def guesses(self) -> tuple[RankedGuess, ...]:
        return self.ranking.guesses

    @property
    def proven(self) -> bool:
        return self.ranking.proven

    def to_json(self) -> list[Json]:
        if self.ranking.source is Source.ENTROPY:
            return [
                {"opener": guess.word, "entropy": rounded(abs(bits)), "total": None, "mean": None}
                for guess, bits in zip(self.guesses, self.bits, strict=True)
            ]
        return [self._entry(guess) for guess in self.guesses]

    def _repr_html_(self) -> str:
        from wordlekit.formats.notebook import ranking_html

        return ranking_html(self.to_json(), self.position.lexicon.spelling)

    def _entry(self, guess: RankedGuess) -> Json:
        best = self.guesses[0].total
        entry = {
            "opener": guess.word,
            "total": guess.total,
            "mean": rounded(guess.mean),
            "worst": guess.worst,
            "gap": guess.total - best if guess.total and best else None,
            "exact": guess.exact,
            "proven": self.proven,
        }
        if self.position.weighted:
            entry["weight"] = self.position.weight
        return entry | chances_json(guess, self.position)


def rank_openers(
    position: Position,
    openers: Sequence[str | Sequence[str]] = (),
    top: int | None = None,
    by: str = "total",
    limits: Limits | None = None,
    watcher: Watcher = SILENT,
    scheduler: str | None = None,
) -> OpenerRanking:
    """The best `top` of `openers`, or of all legal guesses. `by` may be `entropy`, a heuristic."""
    if by not in ("total", "entropy"):
        raise RulesError(f"Openers cannot be ranked by {by!r}. Choose total or entropy.")
    check_unfinished(position)
    if not position.candidates or position.turns_left == 0:
        cause = "No turn is left after" if position.candidates else "No word fits"
        return OpenerRanking(position, Ranking(proven=True), f"{cause} these rows. Check them.")
    named = (opening_words(position, opener, any_last=True) for opener in openers)
    openings = list(dict.fromkeys(filter(None, named))) or [(ANY_WORD,)]
    is_open = any(opening[-1] == ANY_WORD for opening in openings)
    top = top or (DEFAULT_TOP if is_open else len(openings))
    if by == "entropy":
        return _by_entropy(
            position, openings, top, Clock(limits.seconds if limits else None), watcher
        )
    with contextlib.closing(Solver(limits, watcher, scheduler)) as solver, solver.one_clock():
        ranking = solver.rank_openings(position, openings, top)
        verdict = "\n".join(_verdict(solver, position, openings, top, ranking))
    return OpenerRanking(position, ranking, verdict)


def playable_words(
    path: str | Path, position: Position, notify: Callable[[str], None]
) -> list[str]:
    """The words of a file that may be played now."""
    words, legal = position.lexicon.read_words(path, notify), set(position.legal_guesses)
    others = [word for word in words if word not in legal]
    if len(others) == len(words):
        raise WordListError(f"No word of {path} is an allowed guess. Add them with `guesses`.")
    if others:
        skipped = counted(len(others), "word that is", "words that are")
        notify(f"{path}: skipped {skipped} not allowed as a guess, such as {others[0]!r}.")
    return [word for word in words if word in legal]


def _by_entropy(
    position: Position,
    openings: Sequence[tuple[str, ...]],
    top: int,
    clock: Clock,
    watcher: Watcher,
) -> OpenerRanking:
    from wordlekit.game.splits import entropies

    if any(len(opening) > 1 for opening in openings):
        raise IllegalGuessError("Entropy ranks single words. Rank longer openings by their total.")
    words = position.legal_guesses if (ANY_WORD,) in openings else [word for (word,) in openings]
    try:
        bits = entropies(position, words, StepWatcher(watcher, clock=clock).progress).tolist()
    except StoppedError:
        return OpenerRanking(position, Ranking(), "The time limit came first. Raise `seconds`.")
    best = sorted(zip(bits, words, strict=True), key=lambda pair: (-pair[0], pair[1]))[:top]
    guesses = tuple(RankedGuess.of(position, word, exact=False) for _, word in best)
    verdict = "Entropy is a heuristic. Leave out `by` for the proven order."
    return OpenerRanking(
        position, Ranking(guesses, source=Source.ENTROPY), verdict, [it for it, _ in best]
    )


def _verdict(
    solver: Solver,
    position: Position,
    openings: Sequence[tuple[str, ...]],
    top: int,
    ranking: Ranking,
) -> Iterator[str]:
    if not ranking.proven:
        bound = f" No total is below {ranking.lower_bound:,}." if ranking.lower_bound else ""
        resume = "Allow more with `seconds`" + "; finished openers are saved" * solver.limits.cache
        yield f"The time limit came first, so the ranking is not proven.{bound} {resume}."
        return
    fixed = [opening for opening in openings if opening[-1] != ANY_WORD]
    open_ends = {opening[:-1] for opening in openings if opening[-1] == ANY_WORD}
    size = len(open_ends) * len(position.legal_guesses) + sum(
        it[:-1] not in open_ends for it in fixed
    )
    if ranking.guesses:
        field = counted(size, "guess" if position.clues else "opener")
        yield f"Proven: {_PROVEN[position.rules.objective]}, the best of {field}."
    if len(ranking.guesses) == min(top, size):
        return
    # Whatever is missing has no tree.
    if open_ends and ranking.guesses:
        yield "No other opener has a tree within the cap."
    elif open_ends:
        yield f"{no_tree_message(position, None, None)} Try a higher `max_guesses`."
    else:
        ranked = {guess.word for guess in ranking.guesses}
        missing = [opening for opening in fixed if ",".join(opening) not in ranked]
        for opening in missing[:_TRAPS_SHOWN]:
            trap = solver.best_tree(position, opening).trap
            yield no_tree_message(position, ",".join(opening), trap)
        if others := missing[_TRAPS_SHOWN:]:
            yield f"Nor is there a tree for: {' '.join(map(','.join, others))}"
