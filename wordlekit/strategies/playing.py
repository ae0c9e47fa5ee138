"""Lets a strategy play: one game, or many."""

from collections.abc import Iterable, Sequence

from wordlekit.game.feedback import Clue, feedback, is_win
from wordlekit.game.play import Game, GameRecord, playable_answer
from wordlekit.game.position import Position
from wordlekit.game.rules import Rules
from wordlekit.search import ANY_WORD, Limits
from wordlekit.strategies.registry import StrategySpec, strategy_maker
from wordlekit.support.errors import IllegalGuessError
from wordlekit.support.watcher import SILENT, Watcher
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.loading import load_lexicon

LONGEST_OPENING = 5


class Player:
    """Plays games from one position to the end, past the cap if need be.

    Each game gets a fresh strategy, seeded by `seed` and the answer, so no game depends on which
    others are played. A deterministic strategy, or any with `as_tree`, is made once and is asked
    once about each position.
    """

    def __init__(
        self,
        spec: StrategySpec,
        position: Position,
        opening: Sequence[str] = (),
        seed: int = 0,
        limits: Limits | None = None,
        watcher: Watcher = SILENT,
        as_tree: bool = False,
    ) -> None:
        from wordlekit.strategies.indexed import IndexedPosition

        self.opening = tuple(opening)
        self._new_game = Game.at(IndexedPosition.of(position), self.opening)
        self._seed = seed
        self._make = strategy_maker(spec, limits, watcher)
        self._strategy = self._make(seed)
        self._shares_choices = as_tree or self._strategy.deterministic
        self._choices: dict[tuple[Clue, ...], str] = {}

    @property
    def is_proven(self) -> bool:
        """Whether a search has proven every choice so far."""
        return self._strategy.searches and not self._strategy.caveats

    def play(self, answer: str) -> GameRecord:
        strategy = self._strategy if self._shares_choices else self._make(f"{self._seed}:{answer}")
        game = self._new_game
        while True:
            rows = game.rows
            guess = self._choices.get(rows) or game.opening_word or strategy.choose(game.position)
            if self._shares_choices:
                self._choices[rows] = guess
            row = Clue(guess, feedback(guess, answer))
            if is_win(row.pattern):
                in_time = game.position.turns_left != 0
                return GameRecord(answer, (*rows, row), in_time, tuple(strategy.caveats))
            game = game.after(row)

    def play_all(self, answers: Sequence[str]) -> list[GameRecord]:
        if len(answers) > 1:
            self._strategy.expect_games(self._new_game.start, self.opening)
        return list(map(self.play, answers))


def opening_words(
    position: Position, opening: str | Sequence[str], any_last: bool = False
) -> tuple[str, ...]:
    """The checked words of an opening, such as `salet` or `salet,crony`.

    With `any_last`, it may end in `ANY_WORD`.
    """
    if not opening:
        return ()
    words = [word.strip() for word in (opening.split(",") if isinstance(opening, str) else opening)]
    if len(words) > LONGEST_OPENING:
        raise IllegalGuessError(
            f"An opening has up to {LONGEST_OPENING} words, as in salet,crony. Leave some out."
        )
    if any_last and words[-1] == ANY_WORD:
        return *opening_words(position, words[:-1]), ANY_WORD
    if ANY_WORD in words:
        raise IllegalGuessError(
            f"{ANY_WORD} may only end an opening that is being ranked. Put a word in its place."
        )
    return position.legal_guess(words[0]), *map(position.lexicon.allowed_guess, words[1:])


def play_game(
    strategy: StrategySpec,
    answer: str,
    lexicon: Lexicon | None = None,
    rules: Rules | None = None,
    *,
    opener: str | Sequence[str] = (),
    seed: int = 0,
    limits: Limits | None = None,
) -> GameRecord:
    """One game, played until the answer is found. The default is the original list and rules."""
    games = play_games(strategy, [answer], lexicon, rules, opener=opener, seed=seed, limits=limits)
    return games[0]


def play_games(
    strategy: StrategySpec,
    answers: Iterable[str] | None = None,
    lexicon: Lexicon | None = None,
    rules: Rules | None = None,
    *,
    opener: str | Sequence[str] = (),
    seed: int = 0,
    limits: Limits | None = None,
) -> list[GameRecord]:
    """A game for each of `answers`, or for every answer of the lexicon."""
    lexicon = lexicon or load_lexicon()
    answers = answers.split() if isinstance(answers, str) else answers
    hidden = lexicon.answers if answers is None else [playable_answer(a, lexicon) for a in answers]
    start = Position.start(lexicon, rules or Rules())
    return Player(strategy, start, opening_words(start, opener), seed, limits).play_all(hidden)
