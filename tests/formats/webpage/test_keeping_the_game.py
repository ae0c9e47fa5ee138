"""No slip of a finger or a key loses the rows that a player has entered."""

import pytest
from playwright.sync_api import expect

from tests.formats.webpage.page import PHONE, board, branch, expect_advice

pytestmark = pytest.mark.browser

ADDRESS = "#BGBBY-YBBYB"
ROWS = ["SALET:BGBBY", "CLIMB:YBBYB"]


def tap_twice(page, selector):
    page.locator(selector).scroll_into_view_if_needed()
    box = page.locator(selector).bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_double_tap_on_next_enters_one_row(visit):
    page = visit(address="#BGBBY", **PHONE)
    for place in 0, 3:
        page.locator("#draft .tile").nth(place).tap()
    tap_twice(page, "#next")
    assert board(page) == ROWS
    page.locator("#draft .tile").evaluate_all("all => [...all, ...all].map(tile => tile.click())")
    tap_twice(page, "#next")
    assert board(page) == [*ROWS, "MATCH:GGGGG"]


def test_looking_around_leaves_the_board_alone(visit):
    page = visit(address=ADDRESS)
    page.keyboard.type("/cra\n\n")
    expect(page.locator("#found")).to_have_text("CRANE is found in 2 guesses.")
    branch(page, "CRANE").click()
    assert board(page) == ROWS


def test_a_game_that_gave_way_to_others_can_be_brought_back(visit):
    page = visit(address=ADDRESS)
    for guess in "CRANE", "PLACE":
        branch(page, guess).get_by_text("Play").click()
        expect_advice(page, f"Play {guess}")
    page.click("#restart")
    page.click("#bring-back")
    assert board(page) == ROWS
    expect(page.locator("#bring-back")).to_be_hidden()


def test_keys_after_clicked_tiles_act_on_that_row_alone(visit):
    page = visit(address="#BGBBY")
    for place in 0, 3, 4:
        page.locator("#draft .tile").nth(place).click()
    page.keyboard.press("Backspace")
    assert board(page) == ROWS[:1]
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    assert board(page) == ROWS


def test_undo_reopens_a_row_with_its_word_and_colours(visit):
    page = visit(address="#crane:YBYBB")
    page.click("#undo")
    assert board(page) == []
    page.click("#next")
    assert board(page) == ["CRANE:YBYBB"]


def test_an_earlier_row_is_edited_in_place_and_the_later_ones_stay(visit):
    page = visit(address="#BGBBB-climb:YBBYB")
    expect_advice(page, "No known word fits")
    page.locator("#board .tile").nth(4).click()
    for key in "Backspace", "Enter":
        page.keyboard.press(key)
    assert board(page) == ROWS
    expect_advice(page, "Play MATCH")
    assert page.url.endswith(ADDRESS)
    page.select_option("#own-row", label="Row 2")
    page.fill("#own-word", "Climp")
    page.keyboard.press("Enter")
    assert board(page) == ["SALET:BGBBY", "CLIMP:YBBYB"]


def test_setting_tiles_shows_no_error_and_moves_no_button(visit):
    page = visit(**PHONE)
    place = page.locator("#next").bounding_box()
    for tile in 1, 1, 4, 0, 2:
        page.locator("#draft .tile").nth(tile).tap()
        assert page.locator(".warning").count() == 0
        assert page.locator("#next").bounding_box() == pytest.approx(place, abs=0.5)
