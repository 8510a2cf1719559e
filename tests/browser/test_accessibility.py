"""Every page and state passes axe-core in both themes, and fits a phone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.actions import answer, press, submit, write
from tests.web.pages import samples

AXE = (Path(__file__).parent / "vendor" / "axe.min.js").read_text(encoding="utf-8")
SERIOUS_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""


def visit(address):
    return lambda page: page.goto(address)


def failing(page):
    page.goto(samples.PROBLEM)
    expect(answer(page, "likelihood", samples.DERIVATION["likelihood"])).to_contain_text("is right")
    expect(answer(page, "log-likelihood", "sum(y_i log p_i)")).to_contain_text("Not right yet")
    expect(answer(page, "loss", "y + ?").locator("mark")).to_be_visible()
    submit(page, samples.ONE_TERM, "Not right yet")
    expect(page.locator(".plot")).to_be_visible()
    page.locator(".all-tests summary").click()


def raising(page):
    page.goto(samples.PROBLEM)
    page.get_by_text("Your own call").click()
    page.get_by_text("I would like to give up").click()
    write(page, samples.PRINTS_AND_RAISES_MARKUP)
    press(page, "Run")
    expect(page.locator(".raised")).to_be_visible()


def tracing(page):
    page.goto(samples.PROBLEM)
    write(page, samples.NAN_ABOVE_HALF)
    press(page, "Run")
    page.get_by_role("button", name="Show the run").first.click()
    page.get_by_text("The lines with their values").click()


def passing(page):
    page.goto(samples.PROBLEM)
    submit(page, samples.RIGHT, "Passed")
    expect(page.get_by_text("Going further")).to_be_visible()


def with_a_link(page):
    page.request.post(samples.PROBLEM, form={"code": samples.RIGHT})
    page.goto("/progress")
    press(page, "Create a private link")
    return page.get_by_label("Your private link").input_value()


def refused(page):
    page.goto(samples.PROBLEM)
    with page.expect_navigation():
        page.locator("#work").evaluate(
            "f => { f.setAttribute('action', '/problems/gone'); f.submit() }"
        )


STATES = {
    "home": visit("/"),
    "no-match": visit("/?q=nothing+matches"),
    "problem": visit(samples.PROBLEM),
    "failing": failing,
    "raising": raising,
    "tracing": tracing,
    "passing": passing,
    "no-progress": visit("/progress"),
    "progress": with_a_link,
    "link": lambda page: page.goto(with_a_link(page)),
    "reference": visit("/docs"),
    "not-found": visit("/problems/gone"),
    "refused": refused,
}


def assert_accessible(page):
    page.evaluate(AXE)
    for theme, width in [("light", 1280), ("dark", 375)]:
        page.emulate_media(color_scheme=theme)
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(SERIOUS_VIOLATIONS) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("state", STATES)
def test_no_serious_violation_and_no_sideways_scroll(page, state):
    STATES[state](page)
    assert_accessible(page)


@pytest.mark.parametrize("address", ["/", "/progress", "/docs", "/classes", samples.PROBLEM])
def test_large_text_on_a_phone_does_not_scroll_sideways(page, address):
    page.request.post(samples.PROBLEM, form={"code": samples.RIGHT})
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(address)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
