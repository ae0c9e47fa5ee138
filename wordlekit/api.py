"""The stable API, which `wordlekit` exports and docs/api.md describes.

Here text is normalised and checked, and what a command would print as a notice is a warning.
"""

import warnings
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from wordlekit.formats.page_style import PageStyle
from wordlekit.formats.reading import read_tree
from wordlekit.formats.writing import write_file
from wordlekit.game.clues.parsing import parse_turns
from wordlekit.game.feedback import Clue, as_typed, feedback
from wordlekit.game.play import GameRecord
from wordlekit.game.position import Position, locate
from wordlekit.game.rules import Mode, Rules
from wordlekit.search.limits import Limits
from wordlekit.search.results import SearchResult
from wordlekit.strategies import Strategy, StrategySpec, play_game, play_games
from wordlekit.strategies.building import build_checked
from wordlekit.strategies.registry import OPTIMAL
from wordlekit.support.errors import (
    IllegalGuessError,
    NoTreeError,
    UndecidedError,
    WordlekitError,
    WordlekitWarning,
)
from wordlekit.support.wording import quoted
from wordlekit.trees.tree import Node, Tree
from wordlekit.words import loading
from wordlekit.words.letters import Spelling, letters_of
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.reading import WordsOrPath

if TYPE_CHECKING:
    import networkx as nx

__all__ = [
    "Clue", "GameRecord", "Lexicon", "Limits", "Mode", "NoTreeError", "Node", "Position", "Rules",
    "Strategy", "Tree", "WordlekitError", "WordlekitWarning", "build_tree", "filter_words",
    "load_lexicon", "load_tree", "play_game", "play_games", "save_tree", "score", "to_digraph",
]  # fmt: skip

_default_lexicon = cache(loading.load_lexicon)


def score(guess: str, answer: str) -> str:
    """The colours of `guess` against `answer`, such as `BBYBY`. Neither need be a listed word."""
    normalise = Spelling().normalise
    played, hidden = normalise(guess.strip()), normalise(answer.strip())
    if not played or len(letters_of(played)) != len(letters_of(hidden)):
        raise IllegalGuessError(
            f"{quoted(guess)} cannot be scored against {quoted(answer)}. "
            "Give two words of the same length."
        )
    return feedback(played, hidden)


def filter_words(*clues: str | Clue, absent: str = "", lexicon: Lexicon | None = None) -> list[str]:
    """The answers that fit some rows and templates, sorted.

    Where none does, the allowed guesses that fit stand in for them, with a warning.
    """
    lexicon = lexicon or _default_lexicon()
    position = locate(lexicon, Rules(), parse_turns(list(map(str, clues)), lexicon), absent)
    _warn(_stand_ins(position))
    return list(position.candidates)


def load_lexicon(
    name: str | None = None,
    *,
    answers: WordsOrPath | None = None,
    guesses: WordsOrPath | None = None,
    exclude: WordsOrPath | None = None,
    no_repeats: bool = False,
    length: int | None = None,
    language: str | None = None,
    fold_accents: bool = False,
    encoding: str | None = None,
) -> Lexicon:
    """A built-in list (`original`, `nyt` or `all`), with either side replaced by a file or a list.

    The other arguments are the commands' options of the same names. What is skipped is a warning.
    """
    lexicon = loading.load_lexicon(
        name,
        answers=answers,
        guesses=guesses,
        exclude=exclude,
        no_repeats=no_repeats,
        spelling=Spelling(language, fold_accents),
        length=length,
        encoding=encoding,
    )
    _warn(lexicon.notices)
    return lexicon


def build_tree(
    opener: str | Sequence[str] | None = None,
    *,
    after: str | Clue | Iterable[str | Clue] = (),
    strategy: StrategySpec = OPTIMAL,
    lexicon: Lexicon | None = None,
    rules: Rules | None = None,
    limits: Limits | None = None,
    seed: int = 0,
) -> Tree:
    """The tree with the fewest guesses, or else `strategy`'s, from the start or `after` some rows.

    `opener` fixes its first guess, or its first two. Raises `NoTreeError` if no tree exists. A
    time limit gives the best tree found, with a warning, or `TimeoutError` if there is none yet.
    """
    lexicon = lexicon or _default_lexicon()
    rows = [after] if isinstance(after, str | Clue) else after
    position = locate(lexicon, rules or Rules(), parse_turns(list(map(str, rows)), lexicon))
    _warn(_stand_ins(position))
    result = build_checked(position, opener or (), strategy, seed, limits or Limits())
    if result.tree is None:
        raise _why_no_tree(position, result)
    if strategy == OPTIMAL and not result.proven:
        _warn(["The time limit cut the search short, so this is only the best tree found."])
    return result.tree


def load_tree(
    path: str | Path,
    *,
    lexicon: Lexicon | None = None,
    rules: Rules | None = None,
    encoding: str | None = None,
) -> Tree:
    """The tree in a JSON, text or CSV file, once replay has found that it agrees with itself.

    JSON names its own words and rules. The others have `lexicon` and `rules`, or else the words
    in the file, normal mode and no cap.
    """
    notices: list[str] = []
    tree = read_tree(path, lexicon, rules, encoding, notices.append)
    _warn(notices)
    return tree


def save_tree(
    tree: Tree,
    path: str | Path,
    *,
    paper: str = "a4",
    large_print: bool = False,
    depth: int | None = None,
    font: str | Path | None = None,
) -> None:
    """Write or replace one file, in the format that its extension names, such as `salet.pdf`."""
    style = PageStyle(paper, large_print, depth, Path(font).expanduser() if font else None)
    write_file(tree, Path(path).expanduser(), style)


def to_digraph(tree: Tree) -> "nx.DiGraph[str]":
    """The tree as a networkx graph, with a node for each guess. The first is named `root`."""
    from wordlekit.formats import graph

    return graph.to_digraph(tree)


def _warn(notices: Iterable[str]) -> None:
    for message in notices:
        warnings.warn(message, WordlekitWarning, stacklevel=3)


def _stand_ins(position: Position) -> list[str]:
    return ["No listed answer fits these clues, so allowed guesses stand in."] * position.stand_ins


def _why_no_tree(position: Position, result: SearchResult) -> WordlekitError:
    if not result.proven:
        return UndecidedError("The time limit came before any tree was found. Allow more seconds.")
    if not position.candidates:
        return NoTreeError(f"No word fits {as_typed(position.clues)}. Check the rows.")
    if not (trap := result.trap):  # The time ran out while it was being sought.
        return NoTreeError("No tree finds every answer in time. Try a higher max_guesses.")
    return NoTreeError(
        f"No tree finds every answer in time. {trap.describe()} "
        "Try another opener, or a higher max_guesses.",
        rows=tuple(map(str, trap.clues)),
        words=trap.words,
    )
