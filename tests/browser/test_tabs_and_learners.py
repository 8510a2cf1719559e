"""Two tabs, two learners in one browser, two devices, a slow connection, and Back."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import back, editor, expect_code, leave, press, submit, write
from tests.web.pages import samples

with_and_without_scripts = pytest.mark.parametrize("scripts", [True, False], ids=["js", "no-js"])
SUBMISSIONS = "/api/v1/submissions"
HOLD_THE_NEWS = """
window.held = [];
window.heardOfOwner = new Promise((resolve) => {
  addEventListener("storage", ({ key }) => key === "owner" && resolve());
});
addEventListener("storage", (event) => {
  if (!event.isTrusted) return;
  held.push(event);
  event.stopImmediatePropagation();
});
"""


@pytest.fixture
def starter(catalog):
    return catalog.get("log-loss").starter_code


def tab(page, address=samples.PROBLEM):
    opened = page.context.new_page()
    opened.goto(address)
    return opened


def private_link(client):
    return client.post("/api/v1/me/link").json()["url"]


def follow(page, link):
    page.goto(link)
    with page.expect_navigation():
        press(page, "Continue here")


def own_link(page):
    return page.request.post("/api/v1/me/link").json()["url"]


def test_a_draft_follows_into_an_older_tab(page):
    older, newer = tab(page), tab(page)
    write(newer, samples.RIGHT)
    newer.locator("#answer-loss").fill("-mean(")
    expect_code(older, samples.RIGHT)
    expect(older.locator("#answer-loss")).to_have_value("-mean(")
    editor(older).press("Control+End")
    older.keyboard.press("Space")
    expect_code(newer, samples.RIGHT + " ")
    newer.reload()
    expect_code(newer, samples.RIGHT + " ")


def test_a_tab_that_slept_through_the_news_overwrites_nothing(page):
    page.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    page.goto(samples.PROBLEM)
    write(tab(page), samples.RIGHT)
    editor(page).press("Space")
    press(page, "Undo")
    expect_code(page, samples.RIGHT)


def test_a_guests_drafts_stay_theirs_when_they_first_submit(page):
    other_problem = tab(page, "/problems/sigmoid")
    write(other_problem, "# before")
    page.goto(samples.PROBLEM)
    submit(page, samples.SUMS, "Not right yet")
    expect(other_problem.locator("html")).not_to_have_attribute("data-owner", "guest")
    editor(other_problem).press_sequentially(" and after")
    other_problem.reload()
    expect_code(other_problem, "# before and after")


def test_what_a_guest_types_before_their_tab_hears_of_the_first_submission_is_kept(page):
    late = page.context.new_page()
    late.add_init_script(HOLD_THE_NEWS)
    late.goto("/problems/sigmoid")
    write(late, "# before")
    page.goto(samples.PROBLEM)
    submit(page, samples.SUMS, "Not right yet")
    late.evaluate("heardOfOwner")
    editor(late).press_sequentially(" and after")
    late.evaluate("held.forEach((event) => dispatchEvent(new StorageEvent('storage', event)))")
    assert not [key for key in late.evaluate("Object.keys(localStorage)") if ":guest:" in key]
    late.reload()
    expect_code(late, "# before and after")


def test_an_open_guest_tab_that_is_claimed_costs_the_learner_no_draft(page, server):
    link = private_link(server.client())
    follow(page, link)
    page.goto(samples.PROBLEM)
    write(page, "# the learner's")
    page.context.clear_cookies()
    page.goto(samples.PROBLEM)
    write(page, "# a guest's")
    claiming = tab(page, link)
    claiming.get_by_label("typed in this browser is mine").check()
    press(claiming, "Continue here")
    expect(page.locator("html")).not_to_have_attribute("data-owner", "guest")
    page.reload()
    expect_code(page, "# a guest's")
    press(page, "Undo")
    expect_code(page, "# the learner's")


def test_a_draft_from_version_0_1_is_kept(page):
    page.goto("/")
    page.evaluate(f"localStorage.setItem('draft:{samples.PROBLEM}:code', '# old')")
    page.goto(samples.PROBLEM)
    expect_code(page, "# old")


def test_two_learners_in_one_browser_each_find_their_own_draft(page, server, starter):
    left_open = tab(page)
    submit(left_open, samples.RIGHT, "Passed")
    write(left_open, "# the first learner's")
    first = own_link(page)
    follow(page, private_link(server.client()))
    expect_code(left_open, starter)
    page.goto(samples.PROBLEM)
    expect_code(page, starter)
    expect(page.locator("#undo")).to_be_hidden()
    write(page, "# the second learner's")
    follow(page, first)
    page.goto(samples.PROBLEM)
    expect_code(page, "# the first learner's")


@pytest.mark.parametrize("is_mine", [False, True])
def test_a_guests_draft_goes_with_a_link_only_when_claimed(page, server, starter, is_mine):
    page.goto(samples.PROBLEM)
    write(page, "# a guest's")
    page.goto(private_link(server.client()))
    page.get_by_label("typed in this browser is mine").set_checked(is_mine)
    with page.expect_navigation():
        press(page, "Continue here")
    page.wait_for_load_state()
    page.goto(samples.PROBLEM)
    expect_code(page, "# a guest's" if is_mine else starter)


def test_newer_code_from_another_device_is_shown_and_the_draft_is_kept(page, open_page, server):
    page.goto(samples.PROBLEM)
    submit(page, samples.SUMS, "Not right yet")
    write(page, "# an old draft")
    other_device = open_page(server)
    follow(other_device, own_link(page))
    other_device.request.post(samples.PROBLEM, form={"code": samples.RIGHT})
    page.reload()
    expect_code(page, samples.RIGHT)
    expect(page.get_by_text("newer code that you submitted elsewhere")).to_be_visible()
    press(page, "Undo")
    page.reload()
    expect_code(page, "# an old draft")


@with_and_without_scripts
def test_after_leaving_back_shows_no_code_answer_or_link(open_page, server, starter, scripts):
    page = open_page(server, java_script_enabled=scripts)
    page.goto(samples.PROBLEM)
    page.locator("#answer-loss").fill("a typed answer")
    submit(page, samples.SUMS, "Not right yet")
    page.goto("/progress")
    press(page, "Create a private link")
    expect(page.get_by_label("Your private link")).to_be_visible()
    leave(page)
    problem_pages = 0
    while problem_pages < (1 if scripts else 2):
        back(page)
        if samples.PROBLEM in page.url:
            problem_pages += 1
            expect_code(page, starter)
            expect(page.locator("#answer-loss")).to_have_value("")
        else:
            expect(page.get_by_text("Nothing is saved yet")).to_be_visible()


def test_without_scripts_back_keeps_ones_own_unsent_code(open_page, server):
    page = open_page(server, java_script_enabled=False)
    page.goto(samples.PROBLEM)
    write(page, "# unsent")
    page.get_by_role("link", name="Progress", exact=True).click()
    expect(page.get_by_text("Nothing is saved yet")).to_be_visible()
    back(page)
    expect_code(page, "# unsent")


@with_and_without_scripts
def test_back_after_a_pass_shows_the_problem_as_passed(open_page, server, scripts):
    page = open_page(server, java_script_enabled=scripts)
    page.goto("/")
    page.get_by_role("link", name="Deriving the log loss").click()
    submit(page, samples.RIGHT, "Passed")
    while samples.PROBLEM in page.url:
        back(page)
    expect(page.get_by_role("link", name="Passed Deriving the log loss")).to_be_visible()


@with_and_without_scripts
@pytest.mark.parametrize("latency_ms", [0, 400])
def test_a_double_click_submits_once(open_page, server, scripts, latency_ms):
    page = open_page(server, java_script_enabled=scripts)
    page.goto(samples.PROBLEM)
    write(page, samples.SUMS)
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", conditions | {"latency": latency_ms})
    page.locator("#submit-code").dblclick(delay=60)
    expect(page.locator("#submissions tbody tr")).to_have_count(1)
    page.reload()
    assert len(page.request.get(SUBMISSIONS).json()["submissions"]) == 1


def test_a_submission_whose_answer_was_lost_is_not_counted_again(page):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.goto(samples.PROBLEM)
    submit(page, samples.ONE_TERM, "Not right yet")
    expect(page.locator(".plot")).to_be_visible()
    expect(page.locator("#submissions tbody tr")).to_have_count(1)
    page.route(samples.PROBLEM, lose_the_answer, times=1)
    write(page, samples.RIGHT)
    press(page, "Submit")
    expect(page.locator("#result")).to_contain_text("cannot be reached")
    press(page, "Submit")
    expect(page.locator(".verdict h3")).to_have_text("Passed")
    assert len(page.request.get(SUBMISSIONS).json()["submissions"]) == 2


def test_typing_before_a_slow_script_arrives_does_not_cost_the_draft(page):
    page.goto(samples.PROBLEM)
    write(page, samples.RIGHT)
    held = []
    page.route("**/codemirror.js", lambda route: held.append(route))
    page.goto(samples.PROBLEM, wait_until="commit")
    page.locator("#code").fill("# typed early")
    held[0].continue_()
    expect(page.get_by_text("You had a different draft here")).to_be_visible()
    expect_code(page, "# typed early")
    press(page, "Undo")
    expect_code(page, samples.RIGHT)


@with_and_without_scripts
def test_back_and_save_again_makes_one_assignment(open_page, server, scripts):
    key = server.create_key(f"back-{scripts}")
    api = server.client(key)
    class_id = api.post("/api/v1/classes", json={"name": "A class"}).json()["id"]
    page = open_page(server, java_script_enabled=scripts)
    page.goto(f"/teach/classes/{class_id}/assign")
    page.get_by_label("API key").fill(key)
    press(page, "Sign in")
    page.get_by_label("Title").fill("Week 1")
    page.get_by_label("Due", exact=True).fill("2999-01-01T12:00")
    page.get_by_label("Time zone").select_option("UTC")
    page.locator("[name=problem]").first.check()
    press(page, "Save the assignment")
    expect(page.get_by_role("heading", name="Week 1")).to_be_visible()
    back(page)
    expect(page.get_by_label("Title")).to_have_value("Week 1")
    press(page, "Save the assignment")
    expect(page.get_by_role("heading", name="Week 1")).to_be_visible()
    assert len(api.get(f"/api/v1/classes/{class_id}").json()["assignments"]) == 1
