"""The mode, the cap and the aim of a game, and which guesses they allow."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from wordlekit.game.feedback import GREEN, Clue, feedback, revealed_letters
from wordlekit.support.checks import whole_number
from wordlekit.support.errors import RulesError
from wordlekit.words.letters import letters_of


class Mode(StrEnum):
    NORMAL = "normal"
    HARD = "hard"
    """Greens stay in place, and revealed letter counts are minimums."""
    ULTRA = "ultra"
    """Every guess fits every clue."""


class Objective(StrEnum):
    """What the best play is best at."""

    TOTAL = "total"
    """The least total of guesses."""
    WINS = "wins"
    """The most answers, by weight, found within the cap."""
    WORST = "worst"
    """The least worst case, and then the least total."""


MOST_LOSS_COST = 1000


@dataclass(frozen=True)
class Rules:
    """`max_guesses` is None where there is no cap.

    `candidates_only` allows at each turn only the answers that are still possible. With a
    `loss_cost`, play may give answers up, and each of those counts as that many guesses. Only the
    objective `total` uses one.
    """

    mode: Mode = Mode.NORMAL
    max_guesses: int | None = 6
    candidates_only: bool = False
    loss_cost: int | None = None
    objective: Objective = Objective.TOTAL

    def __post_init__(self) -> None:
        for name, kind in ("mode", Mode), ("objective", Objective):
            if (value := getattr(self, name)) not in tuple(kind):
                raise RulesError(f"There is no {name} {value!r}. Choose {', '.join(kind)}.")
            object.__setattr__(self, name, kind(value))  # A caller may pass the member's name.
        if self.max_guesses == 0:
            raise RulesError("A cap of 0 allows no guess. For no cap, give None.")
        for name in "max_guesses", "loss_cost":
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, whole_number(name, value))
        if self.objective is not Objective.TOTAL:
            object.__setattr__(self, "loss_cost", None)
        if self.max_guesses is None and self.may_lose:
            raise RulesError(
                "Without a cap no game is lost, so there are no losses to weigh. Set a cap."
            )
        if self.loss_cost and not (self.max_guesses or 0) < self.loss_cost <= MOST_LOSS_COST:
            raise RulesError(
                f"A loss cannot cost {self.loss_cost:,} guesses. Choose a cost above the cap of "
                f"{self.max_guesses}, up to {MOST_LOSS_COST:,}."
            )

    @property
    def limits_guesses(self) -> bool:
        """Whether the clues so far decide what may be played."""
        return self.mode is not Mode.NORMAL or self.candidates_only

    @property
    def may_lose(self) -> bool:
        """Whether a tree may give answers up."""
        return self.loss_cost is not None or self.objective is Objective.WINS

    @property
    def surcharge(self) -> int:
        """What a lost game costs on top of the guesses that it used up."""
        return self.loss_cost - self.max_guesses if self.loss_cost and self.max_guesses else 0

    def with_default_loss_cost(self, loss_cost: int | None) -> "Rules":
        """These rules with a word list's own loss cost, unless they have one or need none."""
        if (
            not (loss_cost and self.max_guesses)
            or self.loss_cost
            or self.max_guesses >= MOST_LOSS_COST
        ):
            return self
        return replace(self, loss_cost=max(loss_cost, self.max_guesses + 1))

    def without_cap(self) -> "Rules":
        objective = Objective.TOTAL if self.objective is Objective.WINS else self.objective
        return replace(self, max_guesses=None, loss_cost=None, objective=objective)

    def objection(self, guess: str, clues: Iterable[Clue], left: Container[str]) -> str | None:
        """Why `guess` is forbidden after these clues, with these answers left, or None."""
        if self.candidates_only and guess not in left:
            return "only answers that are still possible are allowed"
        reason = broken_rule(self.mode, guess, clues)
        return reason and f"in {self.mode} mode {reason}"


def broken_rule(mode: Mode, guess: str, clues: Iterable[Clue]) -> str | None:
    """Why `mode` forbids `guess` after these clues, or None if it is legal."""
    if mode is Mode.NORMAL:
        return None
    for clue in clues:
        if reason := _unused_hint(guess, clue):
            return reason
        if mode is Mode.ULTRA and feedback(clue.guess, guess) != clue.pattern:
            return f"it does not fit {clue}"
    return None


def _unused_hint(guess: str, clue: Clue) -> str | None:
    played = list(letters_of(guess))
    squares = zip(letters_of(clue.guess), clue.pattern, strict=True)
    for place, (letter, mark) in enumerate(squares):
        if mark == GREEN and played[place] != letter:
            return f"letter {place + 1} must be '{letter}'"
    revealed = revealed_letters(clue)
    for letter in revealed:
        if played.count(letter) < (copies := revealed.count(letter)):
            return f"it must contain '{letter}'" + (f" {copies} times" if copies > 1 else "")
    return None
