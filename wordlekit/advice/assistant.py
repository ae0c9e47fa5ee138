"""Turns a player's position into the best next guesses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from wordlekit.game.position import Position
from wordlekit.game.rules import Objective
from wordlekit.game.summary import Ending, Summary
from wordlekit.search import Limits, RankedGuess, Ranking, Source
from wordlekit.strategies import StrategySpec, load_strategy, strategy_name
from wordlekit.strategies.playing import Player
from wordlekit.strategies.registry import OPTIMAL
from wordlekit.support.clock import Clock, StoppedError
from wordlekit.support.records import Json, rounded
from wordlekit.support.watcher import SILENT, StepWatcher, Watcher
from wordlekit.support.wording import counted

ADVICE_SECONDS = 5.0
"""How long a player is kept waiting, unless the limits say otherwise."""
_USUAL_TOP = 5
_MOST_SAMPLED = 1000


@dataclass(frozen=True)
class Advice:
    """The guesses, best first. There are none once the game is over or no word fits."""

    position: Position
    strategy: str
    """What chose the guesses."""
    ranking: Ranking
    time_limit: float | None = None
    """The seconds that ran out, if they did."""

    @property
    def guesses(self) -> tuple[RankedGuess, ...]:
        return self.ranking.guesses

    @property
    def optimal(self) -> bool:
        """It is proven that no guess does better than these."""
        return self.ranking.proven

    @property
    def words(self) -> list[str]:
        """The words left: sorted, or the likeliest first where they have weights."""
        position = self.position
        return list(position.weights if position.weighted else position.candidates)

    def to_json(self) -> Json:
        position, ranking = self.position, self.ranking
        value = {
            "remaining": len(position.candidates),
            "guesses": [self._guess_json(guess) for guess in self.guesses],
            "words": self.words,
            "stand_ins": position.stand_ins,
            "turns_left": position.turns_left,
            "strategy": self.strategy,
            "optimal": ranking.proven,
            "guaranteed": ranking.guaranteed,
            "shipped": ranking.source is Source.SHIPPED,
        }
        if position.weighted:
            value |= {"weight": position.weight, "chances": dict(position.chances)}
        return value | ({"proven_for": ranking.proven_for} if ranking.proven_for else {})

    def caveats(self) -> Iterator[str]:
        """Whatever keeps the advice from being a proven, certain win."""
        ranking = self.ranking
        if ranking.proven_for:
            yield (
                f"These openers are proven for the history to {ranking.proven_for}, and the "
                "figures are of that day. For your history the best opener may differ."
            )
        if self.guesses and ranking.guaranteed is False:
            turns = counted(self.position.turns_left or 0, "guess")
            aim = " These guesses win the most answers." * ranking.proven
            yield f"No play is sure to win with {turns} left.{aim}"
        outcome = "before a proof, so these are the best found"
        if ranking.source is Source.ENTROPY:
            outcome = "before the search had a guess, so entropy chose"
        elif ranking.source is Source.STRATEGY:
            yield f"These are the choices and the results of {self.strategy}, not the proven best."
            outcome = "before every word was weighed and played out"
        if self.time_limit is not None:
            yield f"The {self.time_limit:g} s ran out {outcome}. Allow more with `seconds`."

    def _repr_html_(self) -> str:
        from wordlekit.formats.notebook import advice_html

        return advice_html(self.to_json(), self.position.clues, self.position.lexicon.spelling)

    def _guess_json(self, guess: RankedGuess) -> Json:
        position = self.position
        value = {
            "word": guess.word,
            "can_win": guess.can_win,
            "total": guess.total,
            "mean": rounded(guess.mean),
            "worst": guess.worst,
            "wins": guess.wins,
            "exact": guess.exact,
            "reason": guess.reason,
        }
        if position.weighted:
            value["chance"] = position.weights.get(guess.word, 0) / position.weight
        return value | chances_json(guess, position)


def chances_json(guess: RankedGuess, position: Position) -> Json:
    """The chances of winning and losing, where the words or the rules make them matter."""
    if not (
        position.weighted or position.rules.may_lose or position.rules.objective is Objective.WORST
    ):
        return {}
    lose_chance = None if guess.win_chance is None else 1 - guess.win_chance
    return {"wins": guess.wins, "win_chance": guess.win_chance, "lose_chance": lose_chance}


class Adviser:
    """One strategy's advice. What a search learns of a position serves the rest of its game."""

    def __init__(
        self,
        strategy: StrategySpec = OPTIMAL,
        seed: int = 0,
        limits: Limits | None = None,
        watcher: Watcher = SILENT,
    ) -> None:
        self._spec = strategy
        self._seed = seed
        self._given = limits or Limits()
        self._limits = self._given.with_default_seconds(ADVICE_SECONDS)
        self._watcher = watcher
        self._strategy = load_strategy(strategy, seed, self._limits, watcher)

    def advise(self, position: Position, top: int | None = None) -> Advice:
        """Up to `top` next guesses: by default five, or just the candidates once they are two."""
        name, words = strategy_name(self._spec), len(position.candidates)
        if position.won or not words or position.turns_left == 0:
            return Advice(position, name, Ranking(guaranteed=position.won))
        top = top or (words if words <= 2 else _USUAL_TOP)
        if not (ranking := self._strategy.searched_guesses(position, top)):
            return self._by_playing(position, top)
        seconds = None if ranking.proven or ranking.proven_for else self._limits.seconds
        return Advice(
            position, "entropy" if ranking.source is Source.ENTROPY else name, ranking, seconds
        )

    def evaluate(self, position: Position, word: str) -> RankedGuess:
        """What any word comes to, if the advice is followed from then on."""
        if ranking := self._strategy.searched_guesses(position, 1, word):
            return ranking.guesses[0]
        return self._played_out(position, [RankedGuess(word)], Clock(self._limits.seconds))[0]

    def _by_playing(self, position: Position, top: int) -> Advice:
        """A heuristic's choices. Only a time limit that was asked for cuts the choosing short."""
        clock = Clock(self._given.seconds)
        try:
            choices = self._choices(position, top, StepWatcher(self._watcher, clock=clock))
        except StoppedError:
            step = -(-len(position.candidates) // _MOST_SAMPLED)
            sample = replace(position, candidates=position.candidates[::step])
            choices = self._choices(sample, top, SILENT)
        guesses = self._played_out(
            position, choices, clock if clock.seconds else Clock(ADVICE_SECONDS)
        )
        guaranteed = any(guess.win_chance == 1 for guess in guesses) or None
        ranking = Ranking(tuple(guesses), guaranteed=guaranteed, source=Source.STRATEGY)
        is_late = any(guess.total is None for guess in guesses)
        return Advice(
            position, strategy_name(self._spec), ranking, self._limits.seconds if is_late else None
        )

    def _choices(self, position: Position, top: int, watcher: Watcher) -> list[RankedGuess]:
        return load_strategy(self._spec, self._seed, self._limits, watcher).rank(position, top)

    def _played_out(
        self, position: Position, choices: Sequence[RankedGuess], clock: Clock
    ) -> list[RankedGuess]:
        """Each choice with the figures of a game for each candidate, until the time runs out."""
        steps = StepWatcher(self._watcher, len(choices) * len(position.candidates), clock)
        guesses = []
        for choice in choices:
            try:
                figures = self._figures(position, choice.word, steps)
            except StoppedError:
                figures = RankedGuess.of(position, choice.word, exact=False)
            guesses.append(replace(figures, reason=choice.reason))
        return guesses

    def _figures(self, position: Position, word: str, steps: StepWatcher) -> RankedGuess:
        player = Player(self._spec, position, [word], self._seed, self._limits, steps)
        endings = []
        for answer, weight in position.weights.items():
            steps.advance()
            endings.append(Ending(player.play(answer).length, weight))
        games = Summary(tuple(endings), position.rules, position.turns_used)
        return RankedGuess.of(
            position, word, games.total, games.worst, games.wins, games.lost_weight, exact=False
        )
