"""A learner's whole way through a problem."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import answer, expect_code, press, submit, write
from tests.servers import serve
from tests.web.pages import samples

with_and_without_scripts = pytest.mark.parametrize("scripts", [True, False], ids=["js", "no-js"])


@with_and_without_scripts
def test_derive_fail_take_a_hint_pass_and_return_after_a_restart(open_page, tmp_path, scripts):
    with serve(tmp_path) as server:
        page = open_page(server, java_script_enabled=scripts)
        page.goto("/")
        page.get_by_role("link", name="Deriving the log loss").click()

        write(page, "# not submitted")
        expect(answer(page, "likelihood", samples.WRONG_LIKELIHOOD)).to_contain_text("added them")
        for step_id, maths in samples.DERIVATION.items():
            expect(answer(page, step_id, maths)).to_contain_text("That is right.")
        expect_code(page, "# not submitted")

        submit(page, samples.ONE_TERM, "Not right yet")
        result = page.locator("#result")
        expect(result).to_contain_text("samples labelled 0 cost nothing")
        press(result, "Another hint")
        expect(result).to_contain_text("Hint 2 of 3")
        expect(page.locator("#hints")).to_contain_text("nothing takes its place")

        submit(page, samples.RIGHT, "Passed")
        expect(page.locator("#solution")).to_contain_text("maximum likelihood")
        if not scripts:
            press(page, "Plot your function")
        expect(page.locator("#plot")).to_contain_text("Yours matches")

        server.restart()
        page.goto("/")
        page.get_by_role("link", name="Passed Deriving the log loss").click()
        expect_code(page, samples.RIGHT)
        expect(page.locator(".derived .katex" if scripts else ".derived math")).to_have_count(3)
        expect(page.locator("#submissions tbody tr")).to_have_count(2)


@with_and_without_scripts
def test_markup_in_code_prints_exceptions_and_values_stays_text(open_page, server, scripts):
    page = open_page(server, java_script_enabled=scripts)
    page.goto(samples.PROBLEM)

    def expect_text(selector):
        expect(page.locator(selector).first).to_contain_text(samples.MARKUP)
        expect(page.locator("#planted")).to_have_count(0)

    submit(page, samples.RETURNS_MARKUP, "Not right yet")
    expect_text("#result dd.bad")
    submit(page, samples.PRINTS_AND_RAISES_MARKUP, "Your code raised an error")
    expect_text(".printed")
    expect_text(".raised")
    expect(page.locator("#submissions tbody tr")).to_have_count(2)
    press(page.locator("#submissions tbody tr").first, "View")
    expect(page.get_by_text("Restore this code")).to_be_visible()
    expect_text("#result pre")
    answer(page, "loss", samples.MARKUP)
    expect_text("#reading-loss")


def test_the_list_is_filtered_while_typing(page):
    page.goto("/")
    page.get_by_role("searchbox").fill("deriving log loss")
    expect(page.locator(".track li")).to_have_count(1)
    page.get_by_label("Difficulty").select_option("easy")
    expect(page.get_by_text("No problem matches")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Difficulty")).to_have_value("easy")


def test_the_chosen_theme_is_remembered(page):
    page.goto("/")
    press(page, "Dark theme")
    page.goto(samples.PROBLEM)
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


@pytest.mark.parametrize("encodings", ["gzip, br", "gzip"])
def test_a_first_visit_moves_at_most_400_kb_and_the_next_only_html(open_page, server, encodings):
    page = open_page(server, extra_http_headers={"Accept-Encoding": encodings})
    moved = []
    for _ in range(2):
        page.goto(samples.PROBLEM, wait_until="networkidle")
        moved.append(page.evaluate("performance.getEntries().map(e => e.transferSize || 0)"))
    first, second = moved
    assert 200_000 < sum(first) <= 400_000
    assert len([size for size in second if size]) == 1
