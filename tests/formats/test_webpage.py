"""The web page, as a player uses it in a headless Chromium with no network."""

import os
import re
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.helpers.sample_trees import ODD_WORDS, SALET, VERSION_1, chain_of, tree_of
from wordlekit.formats import read_tree, write_tree
from wordlekit.formats.captions import capitals
from wordlekit.formats.game_lines import games
from wordlekit.formats.texttree import to_text
from wordlekit.game.feedback import Clue
from wordlekit.game.rules import Rules
from wordlekit.trees.comparison import branch_of
from wordlekit.trees.tree import Standing
from wordlekit.words.letters import Spelling

pytestmark = pytest.mark.browser

TREE = read_tree(VERSION_1)
PHONE = {"viewport": {"width": 320, "height": 640}, "is_mobile": True, "has_touch": True}
CHROMIUMS = ("chromium", "chromium-browser", "google-chrome", "chrome")
FAULTS = []


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if not program:
        stop = pytest.fail if os.environ.get("WORDLEKIT_REQUIRE_BROWSER") == "1" else pytest.skip
        stop("no Chromium is on the PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def tabs():
    """A tab for each kind of device, since opening one takes longer than most tests."""
    return {}


@pytest.fixture
def visit(browser, tabs, tmp_path):
    """Open a tree's page. Any error, dialog or further request on it fails the test."""

    def open_page(tree=TREE, address="", **device):
        if str(device) not in tabs:
            tabs[str(device)] = page = browser.new_page(offline=True, **device)
            for event in "pageerror", "console", "dialog":
                page.on(event, lambda fault: FAULTS.append(fault))
            page.on("request", lambda sent: sent.is_navigation_request() or FAULTS.append(sent))
        [path] = write_tree(tree, tmp_path, "html").files
        tabs[str(device)].goto(path.as_uri() + address)
        return tabs[str(device)]

    FAULTS.clear()
    yield open_page
    assert FAULTS == []


def expect_advice(page, text):
    expect(page.locator("#advice")).to_have_text(text)


def branch(page, guess):
    return page.locator(".branch", has=page.get_by_text(guess, exact=True))


def fits_its_width(page, selector):
    return page.eval_on_selector(selector, "box => box.scrollWidth <= box.clientWidth")


def test_clicked_colours_give_the_next_guess_and_the_words_left(visit):
    page = visit()
    expect_advice(page, "Play SALET")
    for place in 1, 1, 4:
        page.locator("#draft .tile").nth(place).click()
    expect(page.locator("#preview")).to_have_text("Then play CLIMB (4 words left)")
    page.get_by_role("button", name="Next").click()
    expect_advice(page, "Play CLIMB")
    expect(page.locator("#left-words button")).to_have_text(["batch", "catch", "hatch", "match"])
    page.get_by_role("button", name="Undo").click()
    expect_advice(page, "Play SALET")


@pytest.mark.parametrize("colours", ["bgbby", "02001", "⬛🟩⬛⬛🟨", "salet:BGBBY", "baggy:BGBBY"])
def test_colours_can_be_pasted_in_any_form(colours, visit):
    page = visit()
    page.fill("#colours", colours)
    expect_advice(page, "Play CLIMB")


def test_enter_after_a_typed_row_changes_nothing(visit):
    page = visit(tree_of("aa bb cc dd"))
    page.keyboard.type("bb\n")
    expect_advice(page, "Play BB")
    page.keyboard.type("bb\nbb\n")
    expect_advice(page, "The answer is DD")


def test_impossible_colours_are_refused_and_near_ones_offered(visit):
    page = visit()
    page.keyboard.type("bgbbb\n")
    expect(page.locator("#preview")).to_contain_text("No answer left gives these colours")
    expect_advice(page, "Play SALET")
    page.locator("#near button").click()
    expect_advice(page, "Play CLIMB")


def test_the_address_keeps_the_position(visit):
    page = visit()
    page.keyboard.type("bgbbyybbyb")
    expect(page).to_have_url(re.compile("#BGBBY-YBBYB$"))
    page.reload()
    expect_advice(page, "The answer is MATCH")
    page.go_back()
    expect_advice(page, "Play CLIMB")
    page.get_by_role("button", name="Start over").click()
    expect_advice(page, "Play SALET")


def test_an_address_that_leaves_the_tree_says_so(visit):
    page = visit(address="#BGBBY-<b>")
    expect_advice(page, "Play CLIMB")
    expect(page.locator("#outlook")).to_contain_text("colours that this tree lacks")


def test_branches_open_and_close(visit):
    page = visit()
    branch(page, "climb").click()
    expect(branch(page, "HATCH")).to_be_visible()
    page.get_by_role("button", name="Close all").click()
    expect(branch(page, "HATCH")).to_be_hidden()
    page.get_by_role("button", name="Open all").click()
    branch(page, "HATCH").click()
    expect_advice(page, "The answer is HATCH")


def test_a_search_shows_the_path_to_a_word(visit):
    page = visit()
    for typed, found in [
        ("ATC", "The tree has 5 words like that."),
        ("zebra", "The tree has no such word."),
        ("climb", "CLIMB is not an answer. The tree first plays it as guess 2."),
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

    press("Tab Tab Space Space Tab Tab Tab Space Tab Tab Enter")
    expect_advice(page, "Play CLIMB")
    press("Backspace")
    expect_advice(page, "Play SALET")
    press("/ c l i Enter g b b b b")
    expect_advice(page, "The answer is CATCH")
    for _ in range(20):
        if not page.locator("[role=treeitem]:focus").count():
            press("Tab")
    press("ArrowLeft ArrowLeft")
    expect(branch(page, "CATCH")).to_be_hidden()
    press("ArrowRight ArrowDown Enter")
    expect_advice(page, "The answer is HATCH")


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
    assert page.title() == f"Wordle tree for {words[0]}"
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


def test_a_turn_past_the_cap_is_named(visit):
    page = visit(chain_of(9, rules=Rules(), standing=Standing.HEURISTIC, strategy="alphabetical"))
    page.keyboard.type("gb" * 8)
    expect(page.locator("#turn")).to_have_text("Guess 9, past the limit of 6")


def test_without_scripts_the_tree_can_still_be_read(visit):
    tree = tree_of(ODD_WORDS["closing tags"])
    assert visit(tree, java_script_enabled=False).locator("pre").text_content() == to_text(tree)
