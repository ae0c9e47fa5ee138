"""Users' strategies: from a file, an entry point or Python, and when they misbehave."""

import json
import sys
from dataclasses import dataclass
from functools import partial
from textwrap import dedent

import pytest

import wordlekit
from wordlekit.game.rules import Mode, Rules
from wordlekit.strategies.playing import play_game, play_games
from wordlekit.strategies.registry import load_strategy, strategy_names
from wordlekit.support.errors import StrategyError
from wordlekit.words.lexicon import Lexicon

WORDS = "abide batch hatch match"
LEXICON = Lexicon.of(WORDS.split())
LAST = """
class Last:
    def choose(self, position):
        return position.candidates[-1]
"""


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def write(text, name="mine.py", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(dedent(text).lstrip("\n"), encoding)
        return path

    return write


def choosing(expression):
    return f"class Mine:\n    def choose(self, position):\n        return {expression}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_class_loads_from_a_file(source, encoding):
    spec = f"{source(LAST, 'my folder/mine.py', encoding)}:Last"
    assert play_game(spec, "batch", LEXICON).guesses == ("match", "hatch", "batch")


def test_a_file_may_use_dataclasses_its_neighbours_and_the_seeded_generator(source):
    source("def pick(rng, words):\n    return rng.choice(words)\n", "neighbour_of_mine.py")
    path = source("""
        from __future__ import annotations
        from dataclasses import dataclass
        from neighbour_of_mine import pick

        @dataclass
        class Mine:
            rng: object

            def choose(self, position):
                return pick(self.rng, position.candidates)

        if __name__ == "__main__":
            raise SystemExit("This runs only as a script.")
    """)
    games = [play_games(f"{path}:Mine", None, LEXICON, seed=seed) for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


def test_an_edited_file_is_read_again(source):
    openers = [
        play_game(
            f"{source(choosing(f'position.candidates[{at}]'))}:Mine", "batch", LEXICON
        ).guesses[0]
        for at in (0, -1)
    ]
    assert openers == ["abide", "match"]


def test_a_class_loads_from_an_entry_point(source, tmp_path, monkeypatch):
    source(LAST, "last_strategy.py")
    source("Metadata-Version: 2.1\nName: last\nVersion: 1\n", "last-1.dist-info/METADATA")
    source(
        """
        [wordlekit.strategies]
        last = last_strategy:Last
        entropy = last_strategy:Last
        gone = no_such_module:Last
        """,
        "last-1.dist-info/entry_points.txt",
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert {"last", "gone"} <= set(strategy_names())
    assert play_game("last", "batch", LEXICON).guesses[0] == "match"
    assert type(load_strategy("entropy")).__name__ == "Entropy"
    with pytest.raises(StrategyError, match="'gone' raised ModuleNotFoundError"):
        load_strategy("gone")


def test_each_game_gets_a_fresh_strategy():
    class InOrder:
        def __init__(self):
            self.words = iter(LEXICON.guesses)

        def choose(self, position):
            return next(self.words).upper()

    assert [game.length for game in play_games(InOrder, None, LEXICON)] == [1, 2, 3, 4]


def test_a_deterministic_strategy_is_asked_once_about_each_position():
    asked = []

    class First:
        deterministic = True

        def choose(self, position):
            asked.append(position.clues)
            return position.candidates[0]

    play_games(First, None, LEXICON)
    assert len(asked) == len(set(asked)) == len(LEXICON.answers)


@dataclass
class Nth:
    """As a dataclass that is not frozen, it cannot be hashed."""

    place: int

    def choose(self, position):
        return position.candidates[self.place]


def last(position):
    return position.candidates[-1]


@pytest.mark.parametrize(
    ("strategy", "name"),
    [(Nth(-1), "Nth"), (last, "last"), (lambda it: last(it), "lambda"), (Nth(-1).choose, "choose")],
)
def test_an_instance_or_a_function_will_do_wherever_a_strategy_is_taken(strategy, name):
    assert play_game(strategy, "batch", LEXICON).guesses == ("match", "hatch", "batch")
    assert [game.length for game in play_games(strategy, None, LEXICON)] == [2, 3, 2, 1]
    tree = wordlekit.build_tree(strategy=strategy, lexicon=LEXICON)
    assert (tree.opener, tree.total, tree.strategy) == ("match", 8, name)
    [guess] = wordlekit.suggest(strategy=strategy, lexicon=LEXICON).guesses
    assert (guess.word, guess.total) == ("match", 8)
    [record] = wordlekit.compare_strategies(strategy, lexicon=LEXICON)
    assert (record["strategy"], record["total"]) == (name, 8)


def test_instances_of_one_class_are_numbered():
    first = Nth(0)
    records = wordlekit.compare_strategies([first, Nth(-1), first], lexicon=LEXICON)
    labels = [(record["strategy"], record["opener"]) for record in records]
    assert labels == [("Nth 1", "abide"), ("Nth 2", "match")]


def test_a_function_gets_the_seeded_generator():
    def at_random(position, rng):
        return rng.choice(position.candidates)

    games = [play_games(at_random, None, LEXICON, seed=seed) for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


@pytest.mark.parametrize("maker", [partial(Nth, -1), lambda rng: Nth(-1)])
def test_what_takes_no_position_is_called_to_make_the_strategy(maker):
    assert play_game(maker, "batch", LEXICON).guesses[0] == "match"


def test_a_function_or_an_instance_loads_from_a_file(source):
    path = source(LAST + "one = Last()\ndef last(position): return position.candidates[-1]")
    for name in "one", "last":
        assert play_game(f"{path}:{name}", "batch", LEXICON).guesses[0] == "match"


def test_what_is_no_strategy_is_refused():
    with pytest.raises(StrategyError, match="int is not a strategy"):
        play_game(5, "batch", LEXICON)


def test_hard_mode_binds_a_users_strategy_too(source):
    spec = f"{source(choosing('''['hatch', 'abide'][position.turns_used]'''))}:Mine"
    with pytest.raises(StrategyError, match=r"after hatch:BGGGG.*hard mode letter 2 must be 'a'"):
        play_game(spec, "match", LEXICON, Rules(Mode.HARD))


@pytest.mark.parametrize(
    ("text", "spec", "cause"),
    [
        (LAST, "nowhere.py:Last", "Cannot read the strategy file nowhere.py"),
        (LAST, "mine.py", "as in mine.py:Mine"),
        (LAST, "mine.py:", "as in mine.py:Mine"),
        (LAST, "mine.py:Lost", "has no class 'Lost'. It has Last."),
        ("class Mine(:", "mine.py:Mine", "SyntaxError"),
        ("\0", "mine.py:Mine", "null bytes"),
        ("x = 1\nimport no_such_module", "mine.py:Mine", "ModuleNotFoundError at mine.py, line 2"),
        ("class Mine: pass", "mine.py:Mine", "needs a method choose"),
        ("def Mine(position): pass", "mine.py:Mine", "returned None at the start"),
        ("Mine = 5", "mine.py:Mine", "Mine is not a strategy"),
        (choosing("1 / 0"), "mine.py:Mine", "ZeroDivisionError at mine.py, line 3"),
        (choosing("__import__('sys').exit(0)"), "mine.py:Mine", "SystemExit"),
        (choosing("self.choose(position)"), "mine.py:Mine", "RecursionError"),
        (choosing("None"), "mine.py:Mine", "returned None at the start"),
        (choosing("'zzzzz'"), "mine.py:Mine", "'zzzzz' is not in the word list"),
        (choosing("'abide'"), "mine.py:Mine", "never finishes"),
    ],
)
def test_a_fault_gets_one_line_that_names_it(run, source, word_file, text, spec, cause):
    source(text)
    result = run("compare", "--strategy", spec, "--answers", word_file(WORDS))
    assert result.exit_code == 2
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_what_a_strategy_prints_stays_out_of_the_results(run, source, word_file):
    source(choosing("print('thinking') or position.candidates[0]"))
    result = run("compare", "--strategy", "mine.py:Mine", "--answers", word_file(WORDS), "--json")
    assert json.loads(result.stdout)[0]["total"] == 8
    assert "thinking" in result.stderr


def test_classes_of_the_same_name_are_told_apart_by_their_files(run, source, word_file):
    specs = [f"{source(LAST, name).name}:Last" for name in ("old.py", "new.py")]
    options = [f"--strategy={spec}" for spec in specs]
    result = run("compare", *options, "--answers", word_file(WORDS), "--json")
    assert [card["strategy"] for card in json.loads(result.stdout)] == specs


def test_a_rank_method_gives_the_reasons(run, source, word_file):
    source(
        LAST + "\n    def rank(self, position, top):\n        return [('match', '[red]a hunch')]\n"
    )
    options = "--answers", word_file(WORDS), "--answer", "match", "--auto", "--debug"
    assert "match  [red]a hunch" in run("play", "--strategy", "mine.py:Last", *options).stdout


def test_a_rank_method_must_give_pairs(run, source, word_file):
    source(LAST + "\n    def rank(self, position, top):\n        return position.candidates\n")
    result = run("play", "--strategy", "mine.py:Last", "--answers", word_file(WORDS), "--auto")
    assert result.exit_code == 2
    assert "pairs of a word and a reason" in result.stderr


def test_a_player_goes_on_when_the_strategy_fails(run, source, word_file):
    source(choosing("1 / 0"))
    options = "--answers", word_file(WORDS), "--answer", "match", "--strategy", "mine.py:Mine"
    result = run("play", *options, stdin="\nmatch\n")
    assert "ZeroDivisionError" in result.stderr
    assert "Solved in 1 guess" in result.stdout
