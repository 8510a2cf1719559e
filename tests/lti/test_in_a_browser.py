"""Inside a course's frame in Chromium, with third-party cookies blocked."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser import actions
from tests.lti.stand_ins import INSTRUCTOR, Canvas
from tests.lti.visits import command, teach, write_in_frame
from tests.servers import eventually
from tests.web.api.samples import RIGHT


def framed(page, address):
    page.goto(address)
    return page.frame_locator("[name=tool]")


def test_the_editor_drafts_and_forms_work_in_the_frame(canvas, open_page):
    page = open_page("partitioned")
    frame = framed(page, canvas.page("one", problem="mse"))
    write_in_frame(page, frame, RIGHT)
    actions.expect_code(framed(page, canvas.page("one", problem="mse")), RIGHT)
    expect(frame.get_by_text("Open in a new window")).to_have_count(0)
    actions.press(frame, "Submit")
    eventually(lambda: canvas.mark("one") == 100)
    ours = [it for it in page.context.cookies() if it["name"].startswith("mlkata")]
    assert {it.get("partitionKey") for it in ours} == {"http://127.0.0.3"}

    frame.get_by_role("link", name="Progress", exact=True).click()
    frame.get_by_label("I am sure: leave").check()
    actions.press(frame, "Leave")
    expect(frame.get_by_text("You have left this computer")).to_be_visible()
    assert "mlkata_learner" not in [it["name"] for it in page.context.cookies()]


def test_staff_forms_work_in_the_frame(moodle, open_page):
    moodle.enrol("teacher", INSTRUCTOR)
    frame = framed(open_page("partitioned"), moodle.page("teacher"))
    frame.get_by_label("Their name").fill("An assistant")
    actions.press(frame, "Create their link")
    expect(frame.locator("input[readonly]")).to_be_visible()


def test_with_no_cookies_in_frames_one_click_opens_a_window(platform, open_page):
    page = open_page("none")
    frame = framed(page, platform.page("one", problem="mse"))
    kind = "button" if isinstance(platform, Canvas) else "link"
    with page.context.expect_page() as opened:
        frame.get_by_role(kind, name="Open in a new window").click()
    opened.value.wait_for_url("**/problems/mse")
    actions.write(opened.value, RIGHT)
    actions.press(opened.value, "Submit")
    eventually(lambda: platform.mark("one") == 100)


def test_with_no_storage_in_frames_one_click_carries_on_in_a_window(moodle, open_page):
    page = open_page("only cookies")
    frame = framed(page, moodle.page("one", problem="mse"))
    with page.context.expect_page() as opened:
        actions.press(frame, "Open in a new window")
    opened.value.wait_for_url("**/problems/mse")
    actions.write(opened.value, RIGHT)
    expect(opened.value.get_by_text("Draft saved")).to_be_visible()
    actions.press(opened.value, "Submit")
    eventually(lambda: moodle.mark("one") == 100)


@pytest.mark.parametrize("cookies", ["partitioned", "none"])
def test_choosing_ends_in_the_frame(server, canvas, open_page, cookies):
    assignment = teach(server, canvas).assign()
    frame = framed(open_page(cookies), canvas.page("teacher", choosing="one"))
    frame.get_by_label("Week 1").check()
    actions.press(frame, "Add to the course")
    expect(frame.get_by_text("Saved in the course")).to_be_visible()
    assert [it["custom"] for it in canvas.chosen] == [{"assignment": assignment}]


def test_registration_in_a_frame_tells_the_platform_when_it_is_done(
    server, new_platform, open_page
):
    canvas, page = new_platform(Canvas), open_page("none")
    pasted = command(server, "invite", canvas.name, "--public-url", server.url).stdout.strip()
    frame = framed(page, f"{canvas.school}/registering?{urlencode({'pasted': pasted})}")
    actions.press(frame, "Finish")
    expect(page).to_have_title("org.imsglobal.lti.close")
