"""What `solve` shows of a game: its board, the words left, advice, and a review."""

from itertools import islice

from wordlekit.advice.assistant import Advice, Adviser, describe_left
from wordlekit.advice.filtering import bits_to_learn, letter_chances
from wordlekit.advice.review import review_game
from wordlekit.advice.slips import slip_in
from wordlekit.cli.output import notice_stand_ins
from wordlekit.cli.progress import TerminalWatcher
from wordlekit.cli.screen import Screen
from wordlekit.game.play import Game
from wordlekit.game.position import Position
from wordlekit.search import Limits, RankedGuess, Source
from wordlekit.support.errors import WordlekitError
from wordlekit.support.wording import as_chance, counted

_NO_WORD = "No word fits these rows."
_MOST_LETTERS = 65
_COMMONEST = 8


class SolveView:
    """One adviser serves every turn, so that each search builds on the one before."""

    def __init__(
        self,
        screen: Screen,
        adviser: Adviser,
        top: int | None,
        limits: Limits,
        watcher: TerminalWatcher,
    ) -> None:
        self._screen = screen
        self._say = screen.say
        self._warn = screen.warn
        self._adviser = adviser
        self._top = top
        self._limits = limits
        self._watcher = watcher
        self._advice: dict[Position, Advice] = {}
        """Kept so that going back a turn takes no new search."""

    def show(self, game: Game) -> str | None:
        """Show the game as it stands. Return the word that colours alone would belong to."""
        self._say()
        if game.rows:
            self._screen.show_board(game.stages()[1:])
            self._say()
        if game.won:
            self._screen.show_win(game)
        elif game.stuck:
            self._explain_dead_end(game)
            return game.rows[-1].guess
        elif game.over:
            self._say(f"Out of guesses. {describe_left(game.position)}")
        else:
            self._show_position(game)
            return self._recommend(game)
        return None

    def show_figures(self, position: Position, word: str) -> None:
        """What the player's own word comes to, beside the suggested one."""
        advice = self._advice_for(position)
        own = next((guess for guess in advice.guesses if guess.word == word), None)
        if own is None:
            with self._watcher:
                own = self._adviser.evaluate(position, word)
        best = advice.guesses[0]
        self._screen.show(advice.table([own] if own is best else [best, own]))
        if not own.exact and advice.ranking.source is not Source.STRATEGY:
            self._warn(
                f"The time ran out before the figures of {word} were proven. Raise `seconds`."
            )
        elif own is not best and (verdict := _verdict(own, best)):
            self._say(verdict)

    def show_words(self, position: Position) -> None:
        if position.weighted and position.candidates:
            self._say(", ".join(f"{word} {as_chance(it)}" for word, it in position.chances.items()))
        else:
            self._say(" ".join(position.candidates) or _NO_WORD)

    def show_stats(self, position: Position) -> None:
        """The likeliest letters, anywhere and square by square."""
        if not position.candidates:
            self._say(_NO_WORD)
            return
        words = counted(len(position.candidates), "word")
        self._say(f"{words} left: {bits_to_learn(position):.1f} bits still to learn.")
        anywhere, squares = letter_chances(position)
        names = ["Anywhere:", *(f"Square {place}:" for place, _ in enumerate(squares, 1))]
        for name, chances in zip(names, [anywhere, *squares], strict=True):
            likeliest = (f"{it} {chances[it]:.0%}" for it in islice(chances, _COMMONEST))
            self._say(f"{name:<10} {'  '.join(likeliest)}")

    def show_review(self, game: Game) -> None:
        with self._watcher as watcher:
            review = review_game(
                game.rows, None, game.start.lexicon, game.start.rules, self._limits, watcher
            )
        self._say()
        self._screen.show_report(review.report())

    def _explain_dead_end(self, game: Game) -> None:
        self._say(game.contradiction or _NO_WORD)
        if slip := slip_in(game):
            self._say(f"The likeliest slip: {slip}.")
            self._say("Type fix to accept that, the last row again, fix N ROW, or undo.")
        else:
            self._say("No single square explains it. Type the last row again, fix N ROW, or undo.")

    def _show_position(self, game: Game) -> None:
        notice_stand_ins(game.position)
        if slip := slip_in(game):
            self._say(f"If that is a slip, the likeliest: {slip}. Type fix to accept it.")
        self._say(describe_left(game.position))
        letters = sorted(letter_chances(game.position).anywhere)
        if game.rows and not game.known_answer and len(letters) <= _MOST_LETTERS:
            self._say(f"Letters still possible: {' '.join(letters)}")

    def _recommend(self, game: Game) -> str | None:
        if word := game.opening_word:
            self._say(f"\nPlay {word}, from your opening, then type its colours.", style="bold")
            return word
        try:
            advice = self._advice_for(game.position)
        except WordlekitError as error:  # The player can still go on, with words of their own.
            self._warn(str(error))
            return None
        self._say()
        self._screen.show(advice.table(advice.guesses))
        for caveat in advice.report().notes:
            self._warn(caveat)
        self._say(f"\nPlay {advice.guesses[0].word}, then type its colours.", style="bold")
        return advice.guesses[0].word

    def _advice_for(self, position: Position) -> Advice:
        if position not in self._advice:
            with self._watcher:
                self._advice[position] = self._adviser.advise(position, self._top)
        return self._advice[position]


def _verdict(own: RankedGuess, best: RankedGuess) -> str | None:
    if best.win_chance == 1 and own.total is None and own.exact:
        return f"Unlike {best.word}, {own.word} is not sure to win in time."
    if own.mean is None or best.mean is None:
        return None
    if own.total == best.total:
        return f"On average, {own.word} takes as many guesses as {best.word}."
    more = "more" if own.mean > best.mean else "fewer"
    return f"On average, {own.word} takes {abs(own.mean - best.mean):.4f} guesses {more}."
