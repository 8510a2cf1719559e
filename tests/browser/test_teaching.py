"""An instructor runs a class and grades a zip, and every page on the way is accessible."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import assert_accessible
from tests.classroom.samples import CANVAS, notebook, zipped
from tests.servers import serve
from tests.web.pages import samples

ROSTER = "Name,ID,Email\nStudent One,11,one@example.org\nStudent Two,12,two@example.org\n"


@pytest.fixture
def server(tmp_path):
    """Its own, since homework withholds solutions from the whole server."""
    with serve(tmp_path, "--rate-limit", 0) as running:
        yield running


@pytest.fixture(params=["with scripts", "without scripts"])
def visit(request, open_page, server):
    """Opens a new person's page. `page.check()` runs axe, which needs scripts."""
    has_scripts = request.param == "with scripts"

    def visit(address):
        page = open_page(server, java_script_enabled=has_scripts)
        page.check = lambda: has_scripts and assert_accessible(page)
        page.goto(address)
        page.check()
        return page

    return visit


def go(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).first.click()
    page.check()


def attach(page, label, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label(label, exact=True).set_input_files(file)


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    return download.value.path().read_text(encoding="utf-8-sig")


def signed_in(visit, server, address):
    page = visit(address)
    page.get_by_label("API key").fill(server.create_key())
    go(page, "Sign in")
    return page


def test_a_class_from_its_roster_to_its_gradebook(visit, server):
    page = signed_in(visit, server, "/teach")
    page.get_by_label("Name of a new class").fill("Machine Learning 1")
    go(page, "Create the class")
    attach(page, "A CSV file", "roster.csv", ROSTER.encode())
    go(page, "Import")
    expect(page.get_by_text("2 new students")).to_be_visible()
    page.check()
    go(page, "Apply the roster")
    laptop = page.viewport_size
    page.set_viewport_size({"width": 390, "height": 800})
    expect(page.locator("td code").first).to_be_in_viewport(ratio=1)
    page.check()
    page.set_viewport_size(laptop)
    private_link = downloaded(page, "Download as CSV").splitlines()[1].split(",")[-1]
    go(page, "Back to the class", "link")
    go(page, "Create a join link")
    join_link = page.get_by_label("Join link").input_value()

    go(page, "New assignment", "link")
    page.get_by_label("Title").fill("Week 1")
    page.get_by_label("Due").fill("2020-03-16T17:00")
    page.get_by_label("Time zone").select_option("Europe/London")
    page.locator("details:not([open]):has([value=log-loss]) summary").click()
    page.locator("[name=problem][value=log-loss]").check()
    page.locator("[name=points-log-loss]").fill("8")
    go(page, "Save the assignment")
    expect(page.get_by_text("its solution is public")).to_be_visible()

    invited, joined = visit(private_link), visit(join_link)
    go(invited, "Continue here")
    joined.get_by_label("Your name").fill("Student Three")
    go(joined, "Join the class")
    for student in (invited, joined):
        for code in (samples.SUMS, samples.RIGHT):
            student.request.post(samples.PROBLEM, form={"code": code})

    page.reload()
    page.get_by_label("Student", exact=True).select_option(label="Student One 11")
    page.get_by_label("Until").fill("2999-01-01T12:00")
    go(page, "Grant the extension")
    page.get_by_text("Sum not mean").click()
    expect(page.locator(".mistake pre").first).to_contain_text("costs.sum()")
    page.check()
    assert downloaded(page, "Export the gradebook").splitlines()[1:3] == [
        "Student One,11,one@example.org,8.0,8.0,,8.0",
        "Student Three,,,0.0,0.0,log-loss,0.0",
    ]
    invited.reload()
    expect(invited.locator("main")).to_contain_text("8 of 8 points")
    invited.check()

    go(page, "100%", "link")
    go(page, "Student One", "link")
    go(page, "Teaching", "link")
    go(page, "Sign out")
    expect(page.get_by_label("API key")).to_be_visible()


def test_a_zip_from_its_upload_to_a_filled_in_gradebook(visit, server):
    page = signed_in(visit, server, "/teach/uploads")
    files = {"one_11_90_hw.py": samples.RIGHT, "two_LATE_12_91_hw.ipynb": notebook(samples.SUMS)}
    attach(page, "Files", "submissions.zip", zipped(files))
    page.get_by_role("button", name="Upload and grade").click()
    expect(page.get_by_text("1 of 2 answers passed")).to_be_visible(timeout=30_000)
    page.check()
    assert "sum-not-mean" in downloaded(page, "Download the grades")
    attach(page, "Canvas export or Moodle worksheet", "export.csv", CANVAS.encode())
    go(page, "Fill in the scores")
    assert "one,A,20.00" in downloaded(page, "Download the gradebook")
