import os
import shutil
import subprocess
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers.small_games import CASED, every_string, games, replayed
from wordlekit.game.clues.constraints import compile_constraints
from wordlekit.game.clues.parsing import parse_turns, template_of
from wordlekit.game.feedback import Clue, feedback
from wordlekit.support.errors import ImpossibleCluesError
from wordlekit.words.letters import letters_of
from wordlekit.words.lexicon import Lexicon
from wordlekit.words.loading import load_lexicon

ENGLISH = Lexicon.of(["crane"])


def compiled(text, absent="", lexicon=ENGLISH):
    return compile_constraints(parse_turns([text], lexicon), lexicon, absent)


@settings(max_examples=400)
@given(games())
def test_the_filter_keeps_exactly_what_replay_keeps(game):
    words = game.lexicon.answers
    kept = compile_constraints(game.clues, game.lexicon).filter(words)
    assert kept == replayed(words, game.clues)
    assert game.answer in kept


def test_the_filter_equals_replay_on_real_games():
    lexicon, random = load_lexicon(), Random(1)
    for answer in random.sample(lexicon.answers, 30):
        guesses = random.sample(lexicon.guesses, random.randint(1, 3))
        clues = [Clue(guess, feedback(guess, answer)) for guess in guesses]
        kept = compile_constraints(clues, lexicon).filter(lexicon.answers)
        assert kept == replayed(lexicon.answers, clues)


@given(games(CASED))
def test_templates_keep_all_that_their_rows_keep(game):
    lexicon = game.lexicon
    templates = [parse_turns([template_of(clue)], lexicon)[0] for clue in game.clues]
    greys = [
        letter
        for clue in game.clues
        for letter, mark in zip(letters_of(clue.guess), clue.pattern, strict=True)
        if mark == "B"
    ]
    kept = compile_constraints(templates, lexicon, " ".join(greys)).filter(lexicon.answers)
    assert set(kept) >= set(replayed(lexicon.answers, game.clues))


def is_possible(clues, lexicon):
    try:
        compile_constraints(clues, lexicon)
    except ImpossibleCluesError:
        return False
    return True


@pytest.mark.parametrize("guess", ["abcd", "aabc", "abab", "abba", "aaab", "aaaa"])
def test_a_row_is_refused_exactly_if_no_string_gives_it(guess):
    strings = every_string("abcdz", 4)
    given_by_some = {feedback(guess, answer) for answer in strings.answers}
    patterns = map("".join, product("BYG", repeat=4))
    assert {p for p in patterns if is_possible([Clue(guess, p)], strings)} == given_by_some


@settings(max_examples=300)
@given(st.lists(st.tuples(*[st.text("abc", min_size=4, max_size=4)] * 2), min_size=2, max_size=3))
def test_rows_of_different_games_are_refused_exactly_if_no_string_gives_them(turns):
    strings = every_string("abcz", 4)
    clues = [Clue(guess, feedback(guess, answer.replace("c", "z"))) for guess, answer in turns]
    assert is_possible(clues, strings) == bool(replayed(strings.answers, clues))


@pytest.mark.parametrize(
    ("text", "absent", "message"),
    [
        ("llama:BYBBB", "", "give llama:BYBBB: a grey 'l' never comes before a yellow"),
        ("slate:YGGGG", "", "give slate:YGGGG: no place is left for 's'"),
        ("moist:BBBBB hurry:BBBBB plant:BBBBG", "", "^moist:BBBBB and plant:BBBBG contradict"),
        ("A____ B____", "", "letter 1 cannot be both 'a' and 'b'"),
        ("A____ a____", "", "letter 1 cannot both be 'a' and not be 'a'"),
        ("speed:BBYBB _E__E", "", "2 copies of 'e' and at most 1"),
        ("abc__ ___de f____", "", "no place is left"),
        ("plant:GBBBB", "xp", "^plant:GBBBB and `absent` p contradict"),
        ("crane slate", "", "crane was read as a template, all yellow"),
    ],
)
def test_impossible_clues_are_named_and_innocent_ones_are_not(text, absent, message):
    with pytest.raises(ImpossibleCluesError, match=message):
        compiled(text, absent)


@pytest.mark.parametrize(
    ("text", "absent", "count"),
    [
        ("e____", "", (1, 5)),
        ("e____ _e___", "", (1, 5)),
        ("ee___", "", (2, 5)),
        ("E____ ____E", "", (2, 5)),
        ("E____ ____E", "e", (2, 2)),
        ("__e__", "e", (1, 1)),
        ("_____", "e", (0, 0)),
        ("speed:BBYBB", "sped", (1, 1)),
        ("____E geese:BYBBG", "e", (2, 2)),
    ],
)
def test_least_and_greatest_counts(text, absent, count):
    assert compiled(text, absent).counts["e"] == count


def test_the_regex_of_plain_letters_is_plain():
    constraints = compiled("__ApE", "tr")
    assert constraints.regex == "^[^rt][^rt]a[^prt]e$"
    assert constraints.grep_command() == "grep -E '^[^rt][^rt]a[^prt]e$' words.txt | grep -E p"


def test_absent_clusters_do_not_lengthen_the_regex():
    tamil = Lexicon.of(["படம்", "பாடம்"])
    constraints = compiled("பாகல்:BBB", "சா சி சீ", tamil)
    assert constraints.regex == r"^\X\X\X$"
    assert constraints.filter(tamil.answers) == ["படம்"]


def has_unicode_grep():
    probe = r"echo é | LC_ALL=C.UTF-8 grep -qP '^\X$'"
    return shutil.which("sh") and subprocess.run(["sh", "-c", probe]).returncode == 0


@pytest.mark.skipif(not has_unicode_grep(), reason="needs GNU grep and a UTF-8 locale")
@given(games())
def test_the_grep_command_keeps_the_same_words(game):
    constraints = compile_constraints(game.clues, game.lexicon)
    grep = subprocess.run(
        ["sh", "-c", constraints.grep_command("-").encode()],
        input="\n".join(game.lexicon.answers),
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "LC_ALL": "C.UTF-8"},
    )
    assert (grep.stdout.split(), grep.stderr) == (replayed(game.lexicon.answers, game.clues), "")
