"""Lets a strategy play: one game, many games, or all of them as a tree."""

from collections.abc import Iterable, Sequence

from wordlekit.game.feedback import Clue, Pattern, feedback, is_win
from wordlekit.game.play import GameRecord, advance, playable_answer
from wordlekit.game.position import Position
from wordlekit.game.rules import Rules
from wordlekit.search.limits import Limits
from wordlekit.strategies.optimal import Optimal
from wordlekit.strategies.protocol import Strategy, is_deterministic
from wordlekit.strategies.registry import StrategySpec, strategy_maker, strategy_name
from wordlekit.support.errors import IllegalGuessError, StrategyError
from wordlekit.support.watcher import SILENT, Watcher
from wordlekit.trees.tree import Node, Standing, Tree, WordSource, make_node
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.loading import load_lexicon

DEEPEST_TREE = 100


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

        self._start = IndexedPosition.of(position)
        self._seed = seed
        self._make = strategy_maker(spec, limits, watcher)
        self._strategy = self._make(seed)
        self._shares_choices = as_tree or is_deterministic(self._strategy)
        self._choices: dict[tuple[Clue, ...], str] = {}
        self.opening = opening_words(position, opening)
        self.searched: Tree | None = None
        """The tree that the optimal strategy follows, if it found one."""
        if isinstance(self._strategy, Optimal):
            self.searched = self._strategy.plan(position, self.opening)

    def play(self, answer: str) -> GameRecord:
        strategy = self._strategy if self._shares_choices else self._make(f"{self._seed}:{answer}")
        position: Position = self._start
        clues: tuple[Clue, ...] = ()
        while True:
            guess = self._choices.get(clues) or self._guess(strategy, position, len(clues))
            if self._shares_choices:
                self._choices[clues] = guess
            clues += (Clue(guess, feedback(guess, answer)),)
            if is_win(clues[-1].pattern):
                caveats = tuple(strategy.caveats) if isinstance(strategy, Optimal) else ()
                return GameRecord(answer, clues, position.turns_left != 0, caveats)
            position = advance(position, clues[-1])

    def play_all(self, answers: Sequence[str], watcher: Watcher = SILENT) -> list[GameRecord]:
        records = []
        for answer in answers:
            records.append(self.play(answer))
            watcher.progress(len(records), len(answers))
        return records

    def _guess(self, strategy: Strategy, position: Position, turn: int) -> str:
        return fixed_guess(self.opening, position, turn) or strategy.choose(position)


def fixed_guess(opening: Sequence[str], position: Position, turn: int) -> str | None:
    """The opening's word for this turn, counted from 0.

    A second word is skipped where the answer is certain or the rules forbid it.
    """
    if turn >= len(opening):
        return None
    due = turn == 0 or (len(position.candidates) > 1 and opening[turn] in position.legal_guesses)
    return opening[turn] if due else None


def opening_words(position: Position, opening: str | Sequence[str]) -> tuple[str, ...]:
    """The checked words of an opening, such as `salet` or `salet,crony`."""
    words = opening.split(",") if isinstance(opening, str) else opening
    if not words:
        return ()
    if len(words) > 2:
        raise IllegalGuessError("An opening is one word or two, as in salet or salet,crony.")
    first, *second = (word.strip() for word in words)
    return position.legal_guess(first), *map(position.lexicon.allowed_guess, second)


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
    return Player(strategy, start, opener, seed, limits).play_all(hidden)


def strategy_tree(
    position: Position,
    spec: StrategySpec,
    opening: Sequence[str] = (),
    seed: int = 0,
    watcher: Watcher = SILENT,
    limits: Limits | None = None,
) -> Tree:
    """What the strategy plays for every candidate. The tree runs past the cap where it must."""
    if not position.candidates:
        raise StrategyError("No word fits the clues, so there is no tree to build. Check them.")
    player = Player(spec, position, opening, seed, limits, watcher, as_tree=True)
    if player.searched:
        return player.searched
    games = player.play_all(position.candidates, watcher)
    name = strategy_name(spec)
    longest = max(games, key=lambda game: game.length)
    if longest.length > DEEPEST_TREE:
        raise StrategyError(
            f"The strategy {name} takes {longest.length:,} guesses to find '{longest.answer}', "
            f"and a tree holds at most {DEEPEST_TREE}. Measure it with `wordlekit compare`."
        )
    return Tree(
        _merged([game.clues for game in games]),
        position.rules,
        WordSource.of(position.lexicon),
        after=position.clues,
        fixed_guesses=player.opening[1:],
        standing=Standing.HEURISTIC,
        strategy="best-effort" if longest.caveats else name,
    )


def _merged(games: Sequence[tuple[Clue, ...]]) -> Node:
    """The tree of games that all begin with the same guess."""
    branches: dict[Pattern, list[tuple[Clue, ...]]] = {}
    for game in games:
        if len(game) > 1:
            branches.setdefault(game[0].pattern, []).append(game[1:])
    return make_node(
        games[0][0].guess,
        wins=any(len(game) == 1 for game in games),
        children={pattern: _merged(branch) for pattern, branch in branches.items()},
    )
