"""The TREE argument of `export` and `verify`, and the words and rules that go with it."""

import functools
from dataclasses import replace
from typing import Any

import click
from click.core import ParameterSource

from wordlekit.cli.options import WORD_FILE, Callback, rule_options
from wordlekit.cli.output import notice
from wordlekit.cli.word_options import word_options
from wordlekit.formats.reading import read_stored
from wordlekit.formats.setting import Setting
from wordlekit.formats.stored import StoredTree
from wordlekit.game.rules import Mode, Rules
from wordlekit.trees.tree import Tree
from wordlekit.words.letters import Spelling, letters_of
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.loading import BUILT_IN

_WORD_FILE_OPTIONS = ("answers", "weights", "guesses", "exclude")
_LIST_OPTIONS = ("name", "no_repeats", "familiar", "before", "history", *_WORD_FILE_OPTIONS)

after_option = click.option(
    "--after",
    "rows",
    multiple=True,
    metavar="ROW",
    help="Take only the branch after this row, such as salet:BBBGY. Repeat to go deeper.",
)

proof_option = click.option(
    "--proof",
    type=click.Path(readable=False),
    metavar="FILE",
    help="Check this proof that the tree is optimal, as 'tree --format proof' writes it.",
)


def given(*options: str) -> bool:
    """Whether the user typed any of these options."""
    source = click.get_current_context().get_parameter_source
    return any(source(option) is not ParameterSource.DEFAULT for option in options)


def tree_file_options(command: Callback) -> Callback:
    """Pass `stored` and `setting`. What a JSON tree states replaces the options' defaults."""

    @word_options
    @rule_options
    @functools.wraps(command)
    def with_game(stored: StoredTree, lexicon: Lexicon, rules: Rules, **values: Any) -> Any:
        stated = stored.tree.rules
        if rules.max_guesses is None:
            stated = stated.without_cap()
        rules = replace(rules, objective=stated.objective).with_default_loss_cost(stated.loss_cost)
        setting = Setting(lexicon, rules, given(*_LIST_OPTIONS), given("max_guesses"))
        return command(stored=stored, setting=setting, **values)

    @functools.wraps(with_game)
    def run(path: str, **values: Any) -> Any:
        spelling = Spelling(values["language"], values["fold_accents"], values["letters"])
        stored = read_stored(path, spelling, values["encoding"])
        for message in stored.notices:
            notice(message)
        if given(*_WORD_FILE_OPTIONS) and not given("length"):
            values["length"] = len(letters_of(stored.tree.opener))
        if stored.states_game:
            values |= _stated_options(stored.tree)
        if not given(*_LIST_OPTIONS):
            values["letters"] = None  # They have served for the tree, and suit no built-in list.
        return with_game(stored=stored, **values)

    return click.argument("path", metavar="TREE", type=WORD_FILE)(run)


def _stated_options(tree: Tree) -> dict[str, object]:
    words, rules = tree.words, tree.rules
    stated: dict[str, object] = {
        "no_repeats": words.no_repeats,
        "language": words.spelling.language,
        "fold_accents": words.spelling.fold_accents,
        "letters": words.spelling.letters,
        "hard": rules.mode is Mode.HARD,
        "max_guesses": rules.max_guesses or 0,
        "candidates_only": rules.candidates_only,
    }
    if not given("hard"):
        stated["ultra"] = rules.mode is Mode.ULTRA
    if words.name in BUILT_IN and not given("answers", "weights"):
        stated |= {"name": words.name, "familiar": words.familiar and not given("guesses")}
    return {option: value for option, value in stated.items() if not given(option)}
