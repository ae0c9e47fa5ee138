import json

import pytest


def test_the_headline_example(run):
    result = run("filter", "__ApE", "--absent", "trins")
    assert (result.exit_code, result.stdout, result.stderr) == (0, "peace\nplace\n", "2 words\n")
    everything = run("filter", "__ApE", "--absent", "trins", "--list", "all").stdout.split()
    assert len(everything) == 10


@pytest.mark.parametrize(
    ("clues", "kept", "dropped"),
    [
        # Repeated letters
        ("llama:YYBBB", "dolly skill", "blimp lolly"),
        ("allee:BYBBB", "lobby pupil", "dolly blunt"),
        ("sassy:BBBGB", "ghost moist", "gloss shush"),
        ("error:BGBGB", "brook proof", "prior crown"),
        ("eerie:YBBBB zoned:BBBYB", "check sweat", "cheek beach"),
        # Templates
        ("_O___ --absent o", "moist mould", "moody block"),
        ("s____ ____S --absent s", "minus focus", "gloss sinus"),
        ("--absent a --absent e,i", "moody", "crane moist"),
        # Other letters and lengths
        ("ВЕСНА:BGBBG", "мечта щепка", "книга сетка"),
        ("AN\u0303_", "año aña", "ano"),
        ("___ẞ_", "große", "grose"),
        ("____Σ", "λόγος", "σοφία"),
        ("מלכה:YGBB", "שלום חלום", "מלים"),
        ("பாடம்:BGG", "படம் தடம்", "பாடம் மரம்"),
        ("I___ --language tr", "ışık", "isim"),
        ("CÔTÉ --fold-accents", "cote", "cite"),
        ("no:YY", "on", "no of"),
        ("abbreviation:GBBBYBYBBBYB", "accomplished", "abbreviation"),
        ("10+20=30:GBGBBGYB", "13+46=59", "10+20=30 9*8-2=70"),
    ],
)
def test_which_words_are_kept(run, word_file, clues, kept, dropped):
    result = run("filter", *clues.split(), "--answers", word_file(f"{kept} {dropped}"))
    assert result.stdout.split() == sorted(kept.split())


def test_allowed_guesses_stand_in_with_a_notice(run):
    result = run("filter", "GUAN_", "--absent", "asy", "--json")
    assert result.exit_code == 0
    reply = json.loads(result.stdout)
    assert (reply["words"], reply["stand_ins"]) == (["guano"], True)
    assert "No listed answer fits" in result.stderr


def test_when_no_word_fits_the_status_is_1_and_json_is_still_printed(run):
    result = run("filter", "QQ___", "--absent", "z", "--json")
    assert result.exit_code == 1
    assert json.loads(result.stdout) == {
        "words": [],
        "regex": "^qq[^z][^z][^z]$",
        "counts": {"q": {"min": 2, "max": 5}, "z": {"min": 0, "max": 0}},
        "stand_ins": False,
    }


def test_a_word_without_colours_gets_a_hint(run):
    result = run("filter", "plumb")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "plumb was read as a template" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("llama:BYBBB", ["llama"]),
        ("moist:BBBBB plant:BBBBG", ["moist", "plant"]),
        ("plant:BYG", ["plant"]),
        ("--answers missing.txt", ["missing.txt"]),
    ],
)
def test_bad_input_has_status_2_and_prints_no_result(run, arguments, named):
    result = run("filter", *arguments.split(), "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert all(name in result.stderr for name in named)


def test_explain_leaves_the_words_alone_on_standard_output(run):
    result = run("filter", "speed:BBYBY", "A____", "--explain")
    assert result.stdout == run("filter", "speed:BBYBY", "A____").stdout
    assert result.stderr.splitlines()[:3] == [
        "Regex:   ^a[^ps][^eps][^eps][^dps]$",
        "Counts:  at least 1 a, d; exactly 1 e; no p, s",
        "Grep:    grep -E '^a[^ps][^eps][^eps][^dps]$' words.txt"
        " | grep -E d | grep -E e | grep -vE 'e.*e'",
    ]


def test_words_from_standard_input_with_notices_on_standard_error(run):
    result = run("filter", "--answers", "-", stdin="plant\nhouse\ncat\n")
    assert result.stdout == "house\nplant\n"
    assert "standard input: skipped 1 entry" in result.stderr
