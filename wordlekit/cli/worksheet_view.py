"""What `solve` shows of a game: its board, the words left, advice, and a review."""

import math
from collections import Counter
from collections.abc import Mapping

from wordlekit.advice.assistant import Advice, Adviser, describe_left
from wordlekit.advice.review import review_game
from wordlekit.advice.worksheet import Worksheet
from wordlekit.cli.output import notice_stand_ins
from wordlekit.cli.progress import TerminalWatcher
from wordlekit.cli.screen import Screen
from wordlekit.game.position import Position
from wordlekit.search import Limits, RankedGuess, Source
from wordlekit.support.errors import WordlekitError
from wordlekit.support.wording import as_chance, counted
from wordlekit.words.letters import letters_of

_NO_WORD = "No word fits these rows."
_MOST_LETTERS = 65
_COMMONEST = 8


class WorksheetView:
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

    def show(self, sheet: Worksheet) -> str | None:
        """Show the game as it stands. Return the word that colours alone would belong to."""
        self._say()
        if sheet.rows:
            self._show_board(sheet)
            self._say()
        if sheet.won:
            self._say(f"Solved in {counted(len(sheet.rows), 'guess')}: {sheet.rows[-1].guess}.")
        elif sheet.stuck:
            self._explain_dead_end(sheet)
            return sheet.rows[-1].guess
        elif sheet.over:
            self._say(f"Out of guesses. {describe_left(sheet.position)}")
        else:
            self._show_position(sheet)
            return self._recommend(sheet)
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
        chances = position.chances
        if not chances:
            self._say(_NO_WORD)
            return
        bits = sum(chance * math.log2(1 / chance) for chance in chances.values())
        self._say(f"{counted(len(chances), 'word')} left: {bits:.1f} bits still to learn.")
        anywhere: Counter[str] = Counter()
        squares: list[Counter[str]] = [Counter() for _ in range(position.lexicon.length)]
        for word, weight in position.weights.items():
            anywhere.update(dict.fromkeys(letters_of(word), weight))
            for square, letter in zip(squares, letters_of(word), strict=True):
                square[letter] += weight
        names = ["Anywhere:", *(f"Square {place}:" for place, _ in enumerate(squares, 1))]
        for name, weights in zip(names, [anywhere, *squares], strict=True):
            self._say(f"{name:<10} {_likeliest_letters(weights, position.weight)}")

    def show_review(self, sheet: Worksheet) -> None:
        with self._watcher as watcher:
            review = review_game(
                sheet.rows, None, sheet.lexicon, sheet.rules, self._limits, watcher
            )
        self._say()
        self._screen.show_report(review.report())

    def _show_board(self, sheet: Worksheet) -> None:
        stages = [sheet.with_rows(sheet.rows[:turn]) for turn in range(1, len(sheet.rows))]
        notes = [
            "" if stage.won else f"{counted(len(stage.position.candidates), 'word')} left"
            for stage in (*stages, sheet)
        ]
        self._screen.show_board(sheet.rows, notes)

    def _explain_dead_end(self, sheet: Worksheet) -> None:
        self._say(sheet.contradiction or _NO_WORD)
        if sheet.slip:
            self._say(f"The likeliest slip: {sheet.slip}.")
            self._say("Type fix to accept that, the last row again, fix N ROW, or undo.")
        else:
            self._say("No single square explains it. Type the last row again, fix N ROW, or undo.")

    def _show_position(self, sheet: Worksheet) -> None:
        notice_stand_ins(sheet.position)
        if sheet.slip:
            self._say(f"If that is a slip, the likeliest: {sheet.slip}. Type fix to accept it.")
        self._say(describe_left(sheet.position))
        letters = sorted({it for word in sheet.position.candidates for it in letters_of(word)})
        if sheet.rows and not sheet.answer and len(letters) <= _MOST_LETTERS:
            self._say(f"Letters still possible: {' '.join(letters)}")

    def _recommend(self, sheet: Worksheet) -> str | None:
        if word := sheet.opening_word:
            self._say(f"\nPlay {word}, from your opening, then type its colours.", style="bold")
            return word
        try:
            advice = self._advice_for(sheet.position)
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


def _likeliest_letters(weights: Mapping[str, int], whole: int) -> str:
    likeliest = sorted(weights, key=lambda letter: (-weights[letter], letter))[:_COMMONEST]
    return "  ".join(f"{letter} {weights[letter] / whole:.0%}" for letter in likeliest)
