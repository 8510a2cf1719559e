"""A marker goes from student to student by keyboard, and students read the result."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import assert_accessible
from tests.servers import serve
from tests.service.teaching.samples import Course, ok
from tests.service.teaching.test_marking import BOTH
from tests.web.api.samples import OPTIONS, submit

SCROLLING_SIDEWAYS = """[...document.querySelectorAll("html, .card")]
  .filter((it) => it.scrollWidth > it.clientWidth).length"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("marking"), *OPTIONS) as running:
        yield running


@pytest.mark.parametrize("has_scripts", [True, False])
def test_written_parts_are_marked_from_the_keyboard(open_page, server, has_scripts):
    def visit(client, address):
        page = open_page(server, java_script_enabled=has_scripts)
        cookies = client.cookies.items()
        page.context.add_cookies([{"name": n, "value": v, "url": server.url} for n, v in cookies])
        page.goto(address)
        return page

    course = Course(server, server.client(server.create_key(f"scripts {has_scripts}")))
    students = [course.student(name) for name in ("Student One", "Student Two")]
    course.assign(problems={"essay": 6}, max_attempts=3)
    for student in students:
        submit(student, BOTH, "essay", answers={"why": "The sign differs."})

    page = visit(course.staff("assistant"), f"/teach/assignments/{course.assignment_id}")
    page.get_by_role("link", name="Mark Signs").click()
    expect(page.locator("blockquote")).to_have_text("The sign differs.")
    expect(page.locator("#points-why")).to_be_focused()
    for text in ("1.5", "Say more.", "", "", "2"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    page.keyboard.type("Add a docstring.")
    if has_scripts:
        assert_accessible(page)
        page.keyboard.press("Control+Enter")
    else:
        page.press("#line", "Enter")
    expect(page.locator("h1")).to_contain_text("Student Two")
    expect(page.locator("#points-why")).to_be_focused()
    page.keyboard.type("2\n")
    expect(page.locator("h1")).to_have_text("Week 1")
    assert [row[-1] for row in course.gradebook()[1:]] == ["5.5", "6.0"]
    expect(page.get_by_text("Marked:")).to_have_text(["Marked: 5.5", "Marked: 6"])

    ok(course.instructor.put(f"{course.assignment}/comments/release"))
    page = visit(students[0], "/classes")
    expect(page.locator(".comment")).to_contain_text(["Say more.", "Add a docstring."])
    if has_scripts:
        assert_accessible(page)
    page.get_by_role("link", name="Signs").click()
    expect(page.locator("#homework")).to_contain_text("2 attempts left")
    page.click("#submit-code")
    expect(page.locator("#homework")).to_contain_text("1 attempt left")


def test_on_a_phone_the_work_comes_before_the_marks_and_lists_fit(open_page, server):
    course = Course(server, server.client(server.create_key("phone")))
    student = course.student()
    course.assign(problems={"essay": 6})
    submit(student, BOTH + "\n# More.\n" * 20, "essay", answers={"why": "The sign differs."})
    page = open_page(server, viewport={"width": 390, "height": 844})
    cookies = course.staff("instructor").cookies.items()
    page.context.add_cookies([{"name": n, "value": v, "url": server.url} for n, v in cookies])

    page.goto(f"/teach/assignments/{course.assignment_id}/marks/{student.id}/essay")
    expect(page.locator("blockquote")).to_be_in_viewport()
    expect(page.locator("#points-why")).not_to_be_in_viewport()

    roster = "Name,ID,Email,Section\nStudent Two,20260012,student.two@students.example.org,Lab A"
    course.enrol(roster)
    page.goto(f"/teach/classes/{course.id}")
    assert page.evaluate(SCROLLING_SIDEWAYS) == 0
    page.get_by_label("Or paste a list").fill(roster.replace("Lab A", "Lab B"))
    with page.expect_navigation():
        page.get_by_role("button", name="Import").click()
    expect(page.locator("ins")).to_have_text("Lab B")
    assert page.evaluate(SCROLLING_SIDEWAYS) == 0
