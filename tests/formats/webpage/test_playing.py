"""The web page, as a player uses it in a headless Chromium with no network."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.formats.webpage.page import (
    PHONE,
    TREE,
    board,
    branch,
    expect_advice,
    fits_its_width,
    paste,
)
from tests.helpers.sample_trees import ODD_WORDS, SALET, chain_of, tree_of
from wordlekit.formats import read_tree
from wordlekit.formats.captions import capitals
from wordlekit.formats.texttree import games, to_text
from wordlekit.game.feedback import Clue
from wordlekit.game.rules import Rules
from wordlekit.trees.comparison import branch_of
from wordlekit.trees.tree import Standing
from wordlekit.words.letters import Spelling

pytestmark = pytest.mark.browser


def test_clicked_colours_give_the_next_guess_and_the_words_left(visit):
    page = visit()
    expect_advice(page, "Play SALET")
    for place in 1, 1, 4:
        page.locator("#draft .tile").nth(place).click()
    expect(page.locator("#preview")).to_have_text("Then play CLIMB (4 answers left)")
    page.get_by_role("button", name="Next").click()
    expect_advice(page, "Play CLIMB")
    expect(page.locator("#left-words button")).to_have_text(["catch", "match", "batch", "hatch"])
    page.get_by_role("button", name="Undo").click()
    expect_advice(page, "Play SALET")


def test_colours_can_be_pasted_in_any_form(visit):
    page = visit()
    titled = ["Wordle 1,201 3/6*\n\n⬛️🟩⬛️⬛️🟨", "Wordle 210 X/6 BGBBY"]
    for colours in ["bgbby", "02001", "⬜🟧⬜⬜🟦", "salet:BGBBY", "SALET:xg.-y", *titled]:
        for put in lambda text: page.fill("#colours", text), lambda text: paste(page, text):
            put(colours)
            assert board(page) == ["SALET:BGBBY"], colours
            page.dispatch_event("#restart", "click")
    paste(page, "Wordle 1,201 3/6")
    expect(page.locator("#notice")).to_have_text("The pasted text has no colours.")


def test_a_pasted_game_adds_its_new_rows_and_leaves_the_win_to_the_player(visit):
    page = visit(address="#BGBBY")
    paste(page, "Wordle 1,201 3/6\n\n⬛🟩⬛⬛🟨\n🟨⬛⬛🟨⬛\n🟩🟩🟩🟩🟩")
    assert board(page) == ["SALET:BGBBY", "CLIMB:YBBYB"]
    page.keyboard.press("Enter")
    expect_advice(page, "Solved: MATCH")
    paste(page, "crane:YBYBB hatch:BGGGG")
    assert board(page) == ["CRANE:YBYBB", "HATCH:BGGGG"]
    page.click("#bring-back")
    expect_advice(page, "Solved: MATCH")


def test_enter_after_a_typed_row_changes_nothing(visit):
    page = visit(tree_of("aa bb cc dd"))
    page.keyboard.type("bb\n")
    expect_advice(page, "Play BB")
    page.keyboard.type("bb\nbb\n")
    expect_advice(page, "Play DD")


def test_the_address_keeps_the_position(visit):
    page = visit()
    page.keyboard.type("bgbbyybbyb")
    expect(page).to_have_url(re.compile("#BGBBY-YBBYB$"))
    page.reload()
    expect_advice(page, "Play MATCH")
    page.go_back()
    expect_advice(page, "Play CLIMB")
    page.get_by_role("button", name="Start over").click()
    expect_advice(page, "Play SALET")


def test_an_address_that_cannot_be_read_says_so(visit):
    page = visit(address="#BGBBY-<b>")
    expect_advice(page, "Play CLIMB")
    expect(page.locator("#notice")).to_contain_text("not a row of this game")


def test_branches_open_and_close(visit):
    page = visit()
    branch(page, "climb").click()
    expect(branch(page, "HATCH")).to_be_visible()
    page.get_by_role("button", name="Close all").click()
    expect(branch(page, "HATCH")).to_be_hidden()
    page.get_by_role("button", name="Open all").click()
    branch(page, "HATCH").get_by_text("Play").click()
    expect_advice(page, "Play HATCH")


def test_a_search_shows_the_path_to_a_word(visit):
    page = visit()
    for typed, found in [
        ("ATC", "The tree has 5 words like that."),
        ("zebra", "The tree has no such word."),
        ("climb", "CLIMB is not one of the tree's answers. The tree first plays it as guess 2."),
        (" Match", "MATCH is found in 3 guesses."),
    ]:
        page.get_by_label("Find a word").fill(typed)
        expect(page.locator("#found")).to_have_text(found)
    expect(page.locator("#found-path .tiles")).to_have_text(["SALET", "CLIMB", "MATCH"])


def test_the_keyboard_alone_is_enough(visit):
    page = visit()

    def press(keys):
        for key in keys.split():
            page.keyboard.press(key)

    press("Tab Tab Space Space Tab Tab Tab Space Tab Tab Tab Enter")
    expect_advice(page, "Play CLIMB")
    press("Backspace")
    expect_advice(page, "Play SALET")
    press("/ c l i Enter Tab Enter g b b b b")
    expect_advice(page, "Play CATCH")
    for _ in range(30):
        if not page.locator("[role=treeitem]:focus").count():
            press("Tab")
    press("ArrowLeft ArrowLeft")
    expect(branch(page, "CATCH")).to_be_hidden()
    press("ArrowRight ArrowDown Enter")
    expect_advice(page, "Play HATCH")


def test_a_real_tree_fits_a_phone(visit):
    tree = read_tree(SALET)
    page = visit(tree, **PHONE)
    expect(page.locator("#next")).to_be_in_viewport(ratio=1)
    page.tap("#next")
    expect_advice(page, f"Play {tree.root.children['BBBBB'].guess.upper()}")
    page.tap("#undo")
    longest = max(games(tree), key=len)
    page.keyboard.type("".join(row.pattern for row in longest))
    expect(page.locator("#advice")).to_contain_text(longest[-1].guess.upper())
    assert fits_its_width(page, "html")
    assert fits_its_width(page, "#branches")
    page.fill("#word", "atc")
    small = page.eval_on_selector_all(
        "button, input, select, summary, .branch, .go",
        """all => all.filter(each => each.offsetParent)
            .filter(each => Math.min(each.offsetWidth, each.offsetHeight) < 44)
            .map(each => each.outerHTML)""",
    )
    assert small == []


def test_open_all_works_in_slices_that_close_all_can_stop(visit):
    page = visit(read_tree(SALET))
    lines = page.evaluate(
        """async () => {
            const count = () => document.querySelectorAll(".branch").length;
            const pause = () => new Promise(done => setTimeout(done, 50));
            document.getElementById("open-all").click();
            const first = count();
            document.getElementById("close-all").click();
            await pause();
            return [first, count()];
        }"""
    )
    assert lines[0] == lines[1] < 400
    page.click("#open-all")
    expect(page.locator(".branch")).to_have_count(len(list(read_tree(SALET).root.walk())))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_stands_out_in_both_colour_schemes(scheme, visit):
    def lightness(selector, colour):
        css = page.eval_on_selector(selector, f"each => getComputedStyle(each).{colour}")
        parts = [int(part) / 255 for part in css.removeprefix("rgb(").removesuffix(")").split(",")]
        red, green, blue = (((part + 0.055) / 1.055) ** 2.4 for part in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    page = visit(color_scheme=scheme)
    assert (lightness("body", "backgroundColor") < 0.1) == (scheme == "dark")
    pairs = [(own, own) for own in ("body", ".primary", ".tile.B", ".tile.Y", ".tile.G")]
    for text, ground in [*pairs, (".muted", ".card"), (".go", ".card")]:
        low, high = sorted([lightness(text, "color"), lightness(ground, "backgroundColor")])
        assert (high + 0.05) / (low + 0.05) >= 4.5, text  # The least contrast that WCAG allows.


@pytest.mark.parametrize("kind", ODD_WORDS)
def test_any_words_stay_text_and_can_be_played_and_found(kind, visit):
    tree = tree_of(ODD_WORDS[kind])
    tree = replace(tree, standing=Standing.HEURISTIC, strategy="<img src=x onerror=alert(1)>")
    page = visit(tree, **PHONE)
    page.get_by_role("button", name="Open all").tap()
    words = [capitals(node.guess, tree) for _, node in tree.root.walk()]
    assert page.locator(".branch .word").all_text_contents() == words
    assert f"From {words[0]}," in page.text_content("header")
    game = max(games(tree), key=len)
    page.keyboard.type("".join(row.pattern for row in game))
    shown = [capitals(row.guess, tree) for row in game]
    assert page.locator("#board .tiles").all_text_contents() == shown
    assert page.locator("#board .tile").count() == len(game) * len(game[0].pattern)
    page.fill("#word", game[-1].guess)
    assert page.locator("#found-path .tiles").all_text_contents() == shown
    assert fits_its_width(page, "#branches")
    assert fits_its_width(page, "html")


def test_hebrew_runs_from_the_right_and_turkish_keeps_its_dots(visit):
    tiles = visit(tree_of(ODD_WORDS["hebrew"])).locator("#draft .tile")
    assert tiles.first.bounding_box()["x"] > tiles.last.bounding_box()["x"]
    turkish = tree_of("ilık kıyı")
    turkish = replace(turkish, words=replace(turkish.words, spelling=Spelling("tr")))
    expect_advice(visit(turkish), "Play İLIK")


def test_a_branch_starts_with_its_rows_on_the_board(visit):
    page = visit(branch_of(TREE, [Clue("salet", "BGBBY")]))
    expect(page.locator("#board .tiles")).to_have_text(["SALET"])
    expect(page.locator("#turn")).to_have_text("Guess 2 of 6")
    expect_advice(page, "Play CLIMB")
    page.fill("#word", "match")
    expect(page.locator("#found-path .tiles")).to_have_text(["SALET", "CLIMB", "MATCH"])
    page.fill("#word", "salet")
    expect(page.locator("#found")).to_have_text("SALET is ruled out by row 1.")


def test_a_turn_past_the_cap_is_named(visit):
    page = visit(chain_of(9, rules=Rules(), standing=Standing.HEURISTIC, strategy="alphabetical"))
    page.keyboard.type("gb" * 8)
    expect(page.locator("#turn")).to_have_text("Guess 9, past the limit of 6")


def test_without_scripts_the_tree_can_still_be_read(visit):
    tree = tree_of(ODD_WORDS["closing tags"])
    assert visit(tree, java_script_enabled=False).locator("pre").text_content() == to_text(tree)
