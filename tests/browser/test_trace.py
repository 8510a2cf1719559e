"""Showing the run in the editor."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import editor, expect_code, press, submit, write
from tests.web.pages.samples import NAN_ABOVE_HALF, PROBLEM, SUMS


@pytest.fixture
def beside(page):
    """What is beside the editor's lines, once the first example has been traced."""
    page.goto(PROBLEM)
    write(page, NAN_ABOVE_HALF)
    press(page, "Run")
    page.get_by_role("button", name="Show the run").first.click()
    beside = page.locator(".cm-line .computed")
    expect(beside).to_have_count(5)
    return beside


def test_values_are_beside_their_lines_and_not_in_the_code(page, beside):
    marked = page.locator(".cm-line", has=page.locator(".mark.nan"))
    expect(marked).to_contain_text("costs = ")
    expect(marked).to_contain_text("The first nan appears in np.log(1 - 2 * q).")
    expect(beside.first).to_have_css("display", "inline-grid")
    expect_code(page, NAN_ABOVE_HALF)


@pytest.mark.parametrize("how", ["edit", "Reset", "Hide", "Run"])
def test_values_go(page, beside, how):
    if how == "edit":
        editor(page).press("x")
    else:
        press(page, how)
    expect(beside).to_have_count(0)
    expect(page.locator("#trace")).to_be_hidden()


def test_the_verdict_stays_while_its_failing_input_is_traced(page):
    page.goto(PROBLEM)
    submit(page, SUMS, "Not right yet")
    press(page, "Show the run")
    expect(page.locator(".cm-line .computed").last).to_contain_text("return")
    expect(page.locator(".verdict h3")).to_have_text("Not right yet")
