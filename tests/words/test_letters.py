import json
import unicodedata

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from wordlekit.support.errors import WordListError
from wordlekit.words.letters import Spelling, is_letters, letters_of, written_letters


@pytest.mark.parametrize(
    ("word", "letters"),
    [
        ("größe", "g r ö ß e"),
        ("їжак", "ї ж а к"),
        ("οδος", "ο δ ο σ"),
        ("מלך", "מ ל כ"),
        ("அம்மா", "அ ம் மா"),
        ("한국어", "한 국 어"),
        ("ẹ̀kọ́", "ẹ̀ k ọ́"),
        ("1+2=3", "1 + 2 = 3"),
    ],
)
def test_a_letter_is_what_a_reader_calls_one(word, letters):
    assert list(letters_of(word)) == letters.split()


def test_the_shortcut_for_simple_scripts_agrees_with_grapheme_clusters():
    for character in filter(str.isalpha, map(chr, range(0x600))):
        word = f"a{character}{character}a"
        assert list(written_letters(word)) == regex.findall(r"\X", word)


@pytest.mark.parametrize(
    ("spelling", "text", "word"),
    [
        (Spelling(), "SEN\u0303OR", "señor"),
        (Spelling(), "GRÖẞE", "größe"),
        (Spelling(), "ΟΔΟΣ", "οδος"),
        (Spelling(), "cra\u00adne\u200b", "crane"),
        (Spelling(), "ISI", "isi"),
        (Spelling("tr"), "IŞIK", "ışık"),
        (Spelling("tr_TR.UTF-8"), "I\u0307SİM", "isim"),
        (Spelling(fold_accents=True), "CAÑÓN", "canon"),
        (Spelling("es", fold_accents=True), "CAÑÓN", "cañon"),
        (Spelling("sv", fold_accents=True), "idéås", "ideås"),
        (Spelling(fold_accents=True), "ёжий", "ежий"),
        (Spelling(fold_accents=True), "λόγος", "λογος"),
        (Spelling(fold_accents=True), "שָׁלוֹם", "שלום"),
        (Spelling(fold_accents=True), "பாடம்", "பாடம்"),
        (Spelling(fold_accents=True), "1≠2", "1≠2"),
    ],
)
def test_normalising(spelling, text, word):
    assert spelling.normalise(text) == word


spellings = st.builds(Spelling, st.sampled_from([None, "tr", "es"]), st.booleans())
texts = st.text("aAiIıİñÑßẞςΣάйЙபாம்\u0301\u0303\u0307\u0323") | st.text()


@given(spellings, texts)
def test_a_word_is_normalised_once_and_for_all(spelling, text):
    word = spelling.normalise(text)
    assert spelling.normalise(word) == word


@given(spellings, texts)
def test_composed_and_decomposed_typing_agree(spelling, text):
    decomposed = unicodedata.normalize("NFD", text)
    assert spelling.normalise(decomposed) == spelling.normalise(text)


@pytest.mark.parametrize(
    ("language", "letter", "capital"),
    [
        (None, "ß", "ẞ"),
        (None, "ς", "Σ"),
        (None, "i", "I"),
        ("tr", "i", "İ"),
        ("tr", "ı", "I"),
        (None, "ı", None),
        (None, "מ", None),
        (None, "7", None),
    ],
)
def test_a_capital_reads_back_as_its_letter(language, letter, capital):
    assert Spelling(language).capital(letter) == capital


def test_marks_belong_to_letters_and_signs_do_not():
    assert all(map(is_letters, ["crane", "பாடம்", "ẹ̀kọ́"]))
    assert not any(map(is_letters, ["", "it's", "r2d2", "\u0301a", "a b"]))


def test_a_language_is_a_code():
    with pytest.raises(WordListError, match="two letters, such as tr"):
        Spelling("turkish")


@pytest.mark.parametrize(
    ("words", "opener", "total"),
    [
        ("größe grüße grube", "GRO\u0308ẞE", 5),
        ("שלום חלום מלכה", "מלכה", 6),
        ("படம் பாடம் பழம்", "படம்", 5),
        ("12+35=47 56/7+1=9 10+20=30", "56/7+1=9", 5),
    ],
)
def test_the_search_the_game_and_tree_files_share_these_letters(
    run, word_file, words, opener, total
):
    answers = "--answers", word_file(words)
    built = run("tree", "--opener", opener, "--format", "json", "--json", *answers)
    [tree] = json.loads(built.stdout)["files"]
    replayed = json.loads(run("verify", tree, "--json", *answers).stdout)
    assert (replayed["valid"], replayed["total"]) == (True, total)
    game = run("play", "--answer", opener, *answers, stdin=opener + "\n")
    assert game.stdout.split()[-1] == "🟩" * len(letters_of(words.split()[0]))
