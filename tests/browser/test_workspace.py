"""The editor, and the promise that work is never lost."""

import pytest
from playwright.sync_api import expect

from mlkata.limits import CODE_BYTES
from mlkata.web.pages.rendering import TEMPLATES
from tests.browser.actions import editor, expect_code, press, submit, write
from tests.servers import serve
from tests.web.pages import samples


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


@pytest.mark.parametrize("line", ["e = np.e", "x = np.pi", "r = np.r_", "# like np.s"])
def test_enter_starts_a_new_line_and_completes_nothing(page, line):
    write(page, "\n")
    page.keyboard.type(line, delay=30)
    page.wait_for_timeout(300)  # A list of names may be chosen from only after a moment.
    page.keyboard.press("Enter")
    expect_code(page, f"\n{line}\n")


def test_tab_takes_the_first_completion(page):
    write(page, "x = ")
    page.keyboard.type("np.logadd")
    expect(page.get_by_role("option", name="logaddexp")).to_be_visible()
    page.wait_for_timeout(300)
    page.keyboard.press("Tab")
    expect_code(page, "x = np.logaddexp")


def test_the_caret_stays_where_it_was_after_a_step_is_checked(page):
    page.locator("#answer-loss").press_sequentially("mean(y)")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    expect(page.locator("#step-loss")).to_contain_text("Not right yet")
    page.keyboard.type("*p")
    expect(page.locator("#answer-loss")).to_have_value("mean(y*p)")


@pytest.mark.parametrize("scripts", [True, False], ids=["js", "no-js"])
def test_undo_reaches_unsent_code_after_a_restore_and_a_reset(open_page, server, scripts):
    page = open_page(server, java_script_enabled=scripts)
    page.goto(samples.PROBLEM)
    submit(page, samples.SUMS, "Not right yet")
    write(page, "# unsent")
    press(page, "View")
    press(page, "Restore this code")
    expect_code(page, samples.SUMS)
    press(page, "Reset")
    expect(page.locator("#code")).not_to_have_value(samples.SUMS)
    for code in (samples.SUMS, "# unsent"):
        press(page, "Undo")
        expect_code(page, code)


def test_code_that_was_pasted_over_is_listed_and_brought_back(page):
    write(page, samples.RIGHT)
    write(page, "# pasted")
    page.reload()
    page.get_by_text("Earlier drafts").click()
    press(page, "Bring back")
    expect_code(page, samples.RIGHT)


@pytest.mark.parametrize("scripts", [True, False], ids=["js", "no-js"])
def test_running_the_failing_input_or_plotting_keeps_the_diagnosis(open_page, server, scripts):
    page = open_page(server, java_script_enabled=scripts)
    page.goto(samples.PROBLEM)
    submit(page, samples.ONE_TERM, "Not right yet")
    call = page.locator("[data-copy]").get_attribute("data-copy")
    press(page, "Run it")
    expect(page.locator("#own-result")).to_contain_text("Your call ran")
    expect(page.locator("#call")).to_be_visible()
    expect(page.locator("#call")).to_have_value(call)
    if not scripts:
        press(page, "Plot your function")
    expect(page.locator(".plot")).to_be_visible()
    expect(page.locator(".diagnosis")).to_contain_text("cost nothing")


def test_progress_follows_while_its_section_has_the_focus(page):
    write(page, samples.RIGHT)
    page.locator("#solution").focus()
    page.keyboard.press("Control+Shift+Enter")
    expect(page.locator("#solution")).to_contain_text("maximum likelihood")
    write(page, samples.SUMS)
    page.get_by_role("button", name="View").focus()
    page.keyboard.press("Control+Shift+Enter")
    expect(page.locator("#submissions tbody tr")).to_have_count(2)


def test_on_a_short_screen_the_editor_grows_with_long_code(page):
    page.set_viewport_size({"width": 1280, "height": 650})
    write(page, "".join(f"x = {number}\n" for number in range(20)))
    editor(page).press("Control+Home")
    expect(editor(page).get_by_text("x = 12", exact=True)).to_be_in_viewport(ratio=1)
    assert page.locator("#result").bounding_box()["height"] > 180


def test_a_short_screen_leaves_room_for_a_result_and_the_panes_can_be_resized(page):
    def size(selector, side):
        return page.locator(selector).bounding_box()[side]

    page.set_viewport_size({"width": 1366, "height": 650})
    page.get_by_text("Your own call").click()
    height, width = size("#result", "height"), size("#workspace", "width")
    assert height > 200
    page.get_by_role("separator", name="Height of the editor").press("ArrowUp")
    page.get_by_role("separator", name="Width of the text").hover()
    page.mouse.down()
    page.mouse.move(483, 300)
    page.mouse.up()
    assert size("#result", "height") > height
    page.reload()
    assert size("#workspace", "width") == pytest.approx(width + 200, abs=20)
