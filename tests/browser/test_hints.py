"""A hint that was asked for can be read where it appears."""

from playwright.sync_api import expect

from tests.browser.actions import press, submit
from tests.web.pages.samples import PROBLEM, SUMS


def test_another_hint_is_in_sight_on_a_short_screen(page):
    page.set_viewport_size({"width": 1366, "height": 650})
    page.goto(PROBLEM)
    submit(page, SUMS, "Not right yet")
    press(page, "Another hint")
    hint = page.locator("#result .hint", has_text="Hint 2 of")
    expect(hint).to_be_in_viewport(ratio=0.9)


def test_the_faulty_line_stands_below_its_title_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(PROBLEM)
    submit(page, SUMS, "Not right yet")
    press(page, "Where is the fault?")
    press(page, "Show the line")
    expect(page.locator("#location pre")).to_be_visible()
    title = page.locator("#location .notice-title").bounding_box()
    line = page.locator("#location pre").bounding_box()
    assert line["y"] > title["y"] + title["height"]
    assert line["x"] == title["x"]
