"""Small trees, and ways to look at their pages."""

from playwright.sync_api import expect

from tests.helpers.sample_trees import VERSION_1
from wordlekit.formats import read_tree

TREE = read_tree(VERSION_1)
PHONE = {"viewport": {"width": 320, "height": 640}, "is_mobile": True, "has_touch": True}


def expect_advice(page, text):
    expect(page.locator("#advice")).to_have_text(text)


def branch(page, guess):
    return page.locator(".branch", has=page.get_by_text(guess, exact=True))


def fits_its_width(page, selector):
    return page.eval_on_selector(selector, "box => box.scrollWidth <= box.clientWidth")


def board(page):
    """The rows that have been entered, such as `SALET:BGBBY`."""
    return page.eval_on_selector_all(
        "#board .tiles",
        """rows => rows.map(row =>
            `${row.textContent}:${[...row.children].map(tile => tile.classList[1]).join("")}`)""",
    )


def paste(page, text):
    page.evaluate(
        """text => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            const event = new ClipboardEvent("paste", {clipboardData, bubbles: true});
            document.body.dispatchEvent(event);
        }""",
        text,
    )
