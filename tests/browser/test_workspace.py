"""The editor, and the promise that work is never lost."""

import pytest
from playwright.sync_api import expect

from mlkata.limits import CODE_BYTES
from mlkata.web.pages.rendering import TEMPLATES
from tests.browser.actions import editor, expect_code, press, submit, write
from tests.pages import samples
from tests.servers import serve


@pytest.fixture
def page(page):
    page.goto(samples.PROBLEM)
    return page


def test_the_editor_indents_closes_brackets_and_completes_numpy(page):
    write(page, "def f(x):")
    page.keyboard.type("\nreturn np.logadd")
    page.get_by_role("option", name="logaddexp").click()
    page.keyboard.type("(x")
    expect_code(page, "def f(x):\n    return np.logaddexp(x)")


def test_shortcuts_run_and_submit_and_the_result_is_announced(page):
    write(page, samples.RIGHT)
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("status")).to_contain_text("The examples pass")
    page.keyboard.press("Control+Shift+Enter")
    expect(page.get_by_role("status")).to_contain_text("Passed")
    expect(editor(page)).to_be_focused()
    expect_code(page, samples.RIGHT)


def test_escape_then_tab_leaves_the_editor(page):
    write(page, "pass")
    page.keyboard.press("Tab")
    expect_code(page, "    pass")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_text("Your own call")).to_be_focused()


def test_the_failing_line_is_marked_until_the_code_changes(page):
    submit(page, samples.RAISES_ON_LINE_6, "Your code raised an error")
    expect(page.locator(".cm-failing")).to_contain_text("1 - y_pred")
    editor(page).press("Space")
    expect(page.locator(".cm-failing")).to_have_count(0)


def test_a_learners_own_call_shows_its_value_and_prints(page):
    write(page, "def log_loss(y, p):\n    print('given', p)\n    return 6 * 7")
    page.get_by_text("Your own call").click()
    page.locator("#call").fill("log_loss([1], [0.25])")
    page.keyboard.press("Enter")
    expect(page.locator("#result .case dd")).to_have_text("42")
    expect(page.locator(".printed")).to_have_text("given [0.25]")


def test_a_step_is_previewed_while_typing_and_checked_by_enter(page):
    step = page.locator("#step-likelihood")
    step.get_by_role("textbox").fill(samples.WRONG_LIKELIHOOD)
    expect(step.locator(".preview annotation")).to_contain_text(r"\sum")
    page.keyboard.press("Enter")
    expect(step).to_contain_text("Not right yet")
    expect(step.get_by_role("textbox")).to_be_focused()


def test_drafts_survive_navigation_and_a_server_that_is_down(open_page, tmp_path):
    with serve(tmp_path) as server:
        page = open_page(server)
        page.goto(samples.PROBLEM)
        page.locator("#answer-loss").fill("-mean(")
        server.stop()
        write(page, samples.SUMS)
        press(page, "Submit")
        expect(page.locator("#result")).to_contain_text("cannot be reached")
        server.restart()
        page.goto("/")
        page.goto(samples.PROBLEM)
        expect_code(page, samples.SUMS)
        expect(page.locator("#answer-loss")).to_have_value("-mean(")


def test_reset_can_be_undone_even_after_a_reload(page, catalog):
    write(page, samples.SUMS)
    press(page, "Reset")
    press(page, "Reset")
    page.reload()
    expect_code(page, catalog.get("log-loss").starter_code)
    press(page, "Undo")
    expect_code(page, samples.SUMS)


def test_an_earlier_submission_is_restored(page):
    submit(page, samples.SUMS, "Not right yet")
    write(page, "# newer")
    press(page, "View")
    press(page, "Restore this code")
    expect_code(page, samples.SUMS)


def test_a_busy_server_is_tried_again(page):
    busy = TEMPLATES.get_template("error.html").render(
        status=503, title="Busy", message="The queue is full.", typed=[], path="/"
    )
    reply = {"status": 503, "headers": {"Retry-After": "1"}, "body": busy}
    page.route(samples.PROBLEM, lambda route: route.fulfill(**reply), times=1)
    write(page, samples.RIGHT)
    press(page, "Submit")
    expect(page.locator("#result")).to_contain_text("The queue is full.")
    expect(page.locator(".verdict h3")).to_have_text("Passed")


def test_a_refusal_is_explained_and_keeps_the_code(page):
    code = "# a line\n" * (CODE_BYTES // 8)
    page.evaluate("code => localStorage.setItem(`draft:${location.pathname}:code`, code)", code)
    page.reload()
    press(page, "Submit")
    expect(page.locator("#result")).to_contain_text("256 KiB")
    expect_code(page, code)


def test_leaving_a_shared_computer_takes_the_drafts_too(page, catalog):
    submit(page, samples.SUMS, "Not right yet")
    page.goto("/progress")
    page.get_by_label("I am sure: leave").check()
    press(page, "Leave")
    expect(page.get_by_text("You have left this computer")).to_be_visible()
    page.go_back()
    page.go_back()
    expect_code(page, catalog.get("log-loss").starter_code)
