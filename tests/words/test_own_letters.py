"""A game with letters of its own must play just as one that has a single sign for each."""

import json
import pickle

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers.common import NO_HURRY
from tests.helpers.word_files import reader_in
from wordlekit.game.feedback import feedback
from wordlekit.support.errors import WordListError
from wordlekit.words.letters import Spelling, is_letters, joined, letters_of
from wordlekit.words.loading import load_lexicon
from wordlekit.words.reading import read_weights

OWN = Spelling(letters="ch,ll,'")
CODE_POINTS = Spelling(letters="codepoints")
WORDS = "chile calle chica llano hola cola cole cha'i 'olla lache ollas halle coche leche holi"


def with_single_signs(text):
    return text.replace("ch", "ç").replace("ll", "ł").replace("'", "ʻ")


@pytest.mark.parametrize(
    ("letters", "text", "squares"),
    [
        ("ch,ll", "Chillar", "ch i ll a r"),
        ("ll", "alll", "a ll l"),
        ("dz, DZS", "dzsidz", "dzs i dz"),
        ("o','", "O’ta‘", "o' t a '"),
        ("ng", "ang\u0303a", "a n g\u0303 a"),
        ("ου", "ΟΥΡΑΝΟΣ", "ου ρ α ν ο σ"),
        ("codepoints", "किताब", "क ि त ा ब"),
        ("codepoints", "\u0958e\u0301", "\u0958 e \u0301"),
        ("codepoints", "한", "\u1112 \u1161 \u11ab"),
    ],
)
def test_what_fills_a_square(letters, text, squares):
    word = Spelling(letters=letters).normalise(text)
    assert letters_of(word) == squares.split()
    assert is_letters(word)
    assert letters_of(pickle.loads(pickle.dumps(word))) == squares.split()
    assert letters_of(joined(letters_of(word))) == squares.split()


def test_the_same_letters_in_any_order_or_case_are_one_spelling():
    assert Spelling(letters="’ LL,ch,ch") == OWN


@pytest.mark.parametrize("letters", ["", ",", "graphemes", "ch,_", "a:", "\x1b"])
def test_letters_that_cannot_fill_a_square_are_refused(letters):
    with pytest.raises(WordListError, match="`letters`"):
        Spelling(letters=letters)


@given(
    st.text("chl'a", min_size=1, max_size=8),
    st.sets(st.sampled_from(["c", "ch", "l", "ll"]), min_size=1),
)
def test_the_expressions_for_squares_agree_with_the_letters(text, wanted):
    for place, letter in enumerate(letters_of(OWN.word(text))):
        expression = OWN.any_square * place + OWN.square_with(sorted(wanted))
        assert bool(regex.match(expression, text)) == (letter in wanted)


def test_colours_count_a_digraph_once():
    assert feedback(OWN.normalise("calle"), OWN.normalise("leche")) == "BBBG"
    assert feedback(OWN.normalise("chile"), OWN.normalise("lache")) == "YBYG"


def test_the_same_words_with_other_letters_have_another_digest():
    words = ["chal", "cach"]
    digests = {load_lexicon(answers=words, spelling=it).digest for it in (OWN, Spelling())}
    assert len(digests) == 2


@pytest.mark.parametrize("words", ["किताब\nकविता\nबादाम\n", "사람\n하늘\n구름\n"])
def test_a_length_that_fits_only_the_code_points_points_to_letters(tmp_path, words):
    read = reader_in(tmp_path)
    with pytest.raises(WordListError, match=r"5 code points.*`letters` codepoints"):
        read(words, length=5)
    assert len(read(words, length=5, spelling=CODE_POINTS)[0]) == 3


def test_apostrophes_at_both_ends_are_no_quotes(tmp_path):
    words, content = ["'ama'", "tenak", "ka'ia"], "'ama' 3\ntenak 1\nka’ia 8\n"
    assert reader_in(tmp_path)(content, spelling=OWN)[0] == words
    assert list(reader_in(tmp_path, read_weights)(content, spelling=OWN)[0]) == words


def test_skipped_apostrophes_point_to_letters(tmp_path):
    assert "`letters`" in reader_in(tmp_path)("tenak\nka'ia\nsolak\n")[1]


@pytest.fixture
def both(run, tmp_path):
    """Run a command on the game and on its twin of single signs, and give both outputs."""
    own, twin = tmp_path / "own.txt", tmp_path / "twin.txt"
    own.write_text(WORDS, "utf-8")
    twin.write_text(with_single_signs(WORDS), "utf-8")

    def run_both(command, *arguments):
        results = (
            run(command, *arguments, "--answers", own, "--letters", OWN.letters, "--json"),
            run(command, *map(with_single_signs, map(str, arguments)), "--answers", twin, "--json"),
        )
        assert [result.exit_code for result in results] == [0, 0], results[0].output
        return json.loads(with_single_signs(results[0].stdout)), json.loads(results[1].stdout)

    return run_both


@pytest.mark.parametrize("clue", ["calle:BBBG", "chile:YBYG", "'olla:YBBY", "___E", "ch___"])
def test_filter_keeps_the_same_words(both, clue):
    own, twin = both("filter", clue)
    assert sorted(own["words"]) == sorted(twin["words"])


@pytest.mark.parametrize("mode", [(), ("--hard",)])
def test_every_opener_has_the_same_total_also_from_saved_results(both, mode):
    for _ in range(2):
        own, twin = both("rank", "--top", 20, "--threads", 1, *mode, *NO_HURRY)
        totals = [{row["opener"]: row["total"] for row in it} for it in (own, twin)]
        assert totals[0] == totals[1]
        assert len(totals[0]) == len(WORDS.split())


@pytest.mark.parametrize("ending", ["json", "txt", "csv"])
def test_a_stored_tree_verifies_also_from_saved_results(run, tmp_path, ending):
    (words := tmp_path / "words.txt").write_text(WORDS, "utf-8")
    game = "--answers", words, "--letters", OWN.letters
    for folder in tmp_path / "first", tmp_path / "again":
        built = run(
            "tree", "--opener", "'olla", *game, "--format", ending, "-o", folder, "--threads", 1
        )
        assert built.exit_code == 0, built.output
        (path,) = folder.iterdir()
        verified = run("verify", path, *(game[:2] if ending == "json" else game), "--json")
        assert json.loads(verified.stdout)["valid"]


def test_every_format_can_be_written(run, tmp_path):
    (words := tmp_path / "words.txt").write_text(WORDS, "utf-8")
    game = "--answers", words, "--letters", OWN.letters, "--strategy", "entropy"
    result = run("tree", *game, "--format", "all", "-o", tmp_path / "out")
    assert result.exit_code == 0, result.output
    assert {".graphml", ".html", ".pdf", ".png"} <= {it.suffix for it in tmp_path.glob("out/*")}
