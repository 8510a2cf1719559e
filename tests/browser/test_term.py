"""A whole term in the browser, with two classes and an assistant, on each database."""

import csv
import io
import shutil
import zipfile
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.actions import press, write
from tests.browser.test_accessibility import assert_accessible
from tests.browser.test_teaching import attach, downloaded
from tests.classroom.samples import CANVAS, notebook, zipped
from tests.servers import mlkata, serve
from tests.web.api.samples import PROBLEMS

ROSTER = """\
Name,ID,Email,Section
Student One,11,one@example.org,Lab A
Student Two,12,two@example.org,Lab A
Student Three,13,three@example.org,Lab B
Student Four,14,four@example.org,Lab B
"""
PLUS = "def plus(x):\n    return x + 1\n"
BOTH = f"{PLUS}\ndef minus(x):\n    return x - 1\n"
# The problem's tests miss this mistake until the instructor adds one.
SMALL_ONLY = BOTH.replace("x - 1", "min(x - 1, 9)")
DOWNLOAD = {"threestudent_LATE_13_90_hw.ipynb": notebook(SMALL_ONLY), "emailed.py": SMALL_ONLY}
GRADING_MS = 30_000


@pytest.fixture(params=["sqlite", "postgresql"])
def server(request, tmp_path):
    database = ()
    if request.param == "postgresql":
        database = "--database-url", request.getfixturevalue("database_url")
    problems = shutil.copytree(PROBLEMS, tmp_path / "problems")
    options = "--problems", problems, "--reload", "--rate-limit", 0, *database
    with serve(tmp_path / "data", *options) as running:
        made = mlkata("keys", "create", "head", "--data-dir", running.data_dir, *database)
        running.key, running.problem_file = made.stdout.strip(), problems / "essay.yaml"
        yield running


def go(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).first.click()


def confirm(page, name):
    page.get_by_label(f"I am sure: {name.lower()}").check()
    go(page, name)


def invite(page, name, role):
    page.get_by_label("Their name").fill(name)
    page.get_by_label("Role").select_option(role)
    go(page, "Create their link")
    link = page.get_by_label("Private link").input_value()
    go(page, "Back to the class", "link")
    return link


def enrol(page, roster):
    """The students' links, in the roster's order."""
    attach(page, "A CSV file", "roster.csv", roster.encode())
    go(page, "Import")
    go(page, "Apply the roster")
    links = [row[-1] for row in table(downloaded(page, "Download as CSV"))]
    go(page, "Back to the class", "link")
    return links


def assign(page, title, slug, points, fields):
    go(page, "New assignment", "link")
    page.get_by_label("Time zone").select_option("UTC")
    for closed in page.locator(f"details:not([open]):has([value={slug}]) summary").all():
        closed.click()
    page.locator(f"[name=problem][value={slug}]").check()
    page.locator(f"[name=points-{slug}]").fill(str(points))
    save(page, {"Title": title, **fields})


def save(page, fields):
    for label, value in fields.items():
        page.get_by_label(label).fill(value)
    go(page, "Save the assignment")


def table(text):
    return list(csv.reader(io.StringIO(text)))[1:]


def totals(page):
    return {row[0]: row[-1] for row in table(downloaded(page, "Export the gradebook"))}


def row(page, name):
    return page.get_by_role("row").filter(has_text=name).first


def test_a_whole_term(open_page, server):
    def follow(link):
        page = open_page(server)
        page.goto(link)
        with page.expect_navigation():
            page.locator("main button.primary").click()
        return page

    # An administrator creates two classes, and invites an instructor to each.
    administrator, instructors = open_page(server), []
    administrator.goto("/teach")
    administrator.get_by_label("API key").fill(server.key)
    go(administrator, "Sign in")
    for name in "AB":
        administrator.get_by_label("Name of a new class").fill(f"Class {name}")
        go(administrator, "Create the class")
        instructors.append(follow(invite(administrator, f"Instructor {name}", "instructor")))
        go(administrator, "Teaching", "link")
    teacher, colleague = instructors
    assistant = follow(invite(teacher, "Assistant One", "assistant"))
    one, two = map(follow, enrol(teacher, ROSTER)[:2])

    # Student One is in the other class too.
    [link] = enrol(colleague, "Name,ID,Email\nStudent One,11,one@example.org")
    assign(colleague, "Warm-up", "double", 5, {"Due": "2999-01-01T12:00"})
    one.goto(link)
    one.locator("main button.primary").click()
    go(one, "Double", "link")
    write(one, "def double(x):\n    return 2 * x\n")
    press(one, "Submit")
    expect(one.locator("#homework")).to_contain_text("You have 5", timeout=GRADING_MS)

    # The first class is allowed a private problem, which is hidden until its assignment opens.
    terms = {"Opens": "2998-01-01T12:00", "Due": "2999-01-01T12:00"}
    go(administrator, "Class A", "link")
    go(administrator, "Upload problems", "link")
    administrator.locator("#settings").get_by_label("Signs").check()
    go(administrator, "Save")
    assign(teacher, "Week 1", "essay", 6, terms | {"Attempts": "2", "Late penalty": "10"})
    dashboard = teacher.url
    one.goto("/classes")
    expect(one.locator("main")).to_contain_text("Opens Mon 1 Jan 2998")
    assert one.request.get("/problems/essay").status == 404
    assert colleague.request.get(dashboard).status == 404
    go(teacher, "Edit", "link")
    an_hour_ago = datetime.now(UTC) - timedelta(hours=1)
    save(teacher, {"Opens": "2020-01-01T12:00", "Due": f"{an_hour_ago:%Y-%m-%dT%H:%M}"})

    # Both students are late. One uses up their attempts, the second of them on a notebook.
    for student, code in ((one, PLUS), (two, BOTH)):
        student.goto("/classes")
        go(student, "Signs", "link")
        expect(student.locator("#homework")).to_contain_text("10%")
        write(student, code)
        if student is two:
            student.locator("[name=written-why]").fill("The sign differs.")
        press(student, "Submit")
        expect(student.locator("#homework")).to_contain_text("1 attempt left", timeout=GRADING_MS)
    one.get_by_text("Hand in files").click()
    attach(one, "A notebook, a zip or .py files", "hw.ipynb", notebook(BOTH).encode())
    press(one, "Submit these files")
    expect(one.locator("#homework")).to_contain_text("0 attempts left", timeout=GRADING_MS)
    assert one.request.post("/api/v1/problems/essay/submissions", data={"code": BOTH}).status == 403

    # The assistant grants an extension afterwards.
    assistant.goto(dashboard)
    expect(row(assistant, "Student One")).to_contain_text("Late, \N{MINUS SIGN}10%")
    assistant.get_by_label("Student", exact=True).select_option(label="Student One 11")
    assistant.get_by_label("Until").fill("2999-01-01T12:00")
    go(assistant, "Grant the extension")
    expect(row(assistant, "Student One")).not_to_contain_text("Late")

    # The other two handed in elsewhere. One file does not say whose it is.
    go(teacher, "Upload work", "link")
    attach(teacher, "Files", "submissions.zip", zipped(DOWNLOAD))
    go(teacher, "Upload and grade")
    teacher.get_by_role("link", name="Choose for emailed").wait_for(timeout=GRADING_MS)
    expect(row(teacher, "threestudent")).to_contain_text("Student Three")
    assert_accessible(teacher)
    go(teacher, "Choose for emailed", "link")
    assert_accessible(teacher)
    teacher.get_by_label("Student Four").check()
    go(teacher, "Give it to those ticked")
    go(teacher, "See the marks", "link")
    expect(row(teacher, "Student Three")).to_contain_text("Flagged late")
    assert set(totals(teacher).values()) == {""}

    # The assistant marks the written part by keyboard, and the instructor overrides one mark.
    assistant.reload()
    go(assistant, "Mark Signs", "link")
    typed = {"Four": ["0"], "One": ["1.5", "Say more."], "Three": ["1"], "Two": ["2"]}
    for name, fields in typed.items():
        expect(assistant.locator("h1")).to_contain_text(f"Student {name}")
        assistant.wait_for_load_state()
        expect(assistant.locator("#points-why")).to_be_focused()
        for text in fields:
            assistant.keyboard.type(text)
            assistant.keyboard.press("Tab")
        with assistant.expect_navigation():
            assistant.keyboard.press("Control+Enter")
    row(teacher, "Student Four").get_by_role("link", name="100%").click()
    teacher.get_by_label("Override the whole mark", exact=True).fill("4.5")
    go(teacher, "Save")
    go(teacher, "Week 1", "link")
    marked = {
        "Student Four": "4.5",
        "Student One": "5.5",
        "Student Three": "5.0",
        "Student Two": "5.4",
    }
    assert totals(teacher) == marked

    # A stricter test takes points from uploaded work, but not from the override.
    text = server.problem_file.read_text()
    server.problem_file.write_text(
        text.replace("negative number, call: minus(-7)", "big one, call: minus(70)")
    )
    go(teacher, "Regrade")
    expect(row(teacher, "Student Three")).to_contain_text("75%", timeout=GRADING_MS)
    expect(teacher.get_by_text("Grading is under way")).to_be_hidden(timeout=GRADING_MS)
    assert totals(teacher) == marked | {"Student Three": "4.0"}

    # Comments and the solution appear on release.
    one.goto("/classes")
    expect(one.locator("main")).to_contain_text("5.5 of 6 points")
    expect(one.locator("main")).not_to_contain_text("Say more.")
    assert one.request.get("/api/v1/problems/essay/solution").status == 403
    confirm(teacher, "Release")
    one.reload()
    expect(one.locator("main")).to_contain_text("Say more.")
    assert one.request.get("/api/v1/problems/essay/solution").ok

    # The marks go back to the course system, and the code to a similarity tool.
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="This assignment’s code").click()
    assert zipfile.ZipFile(download.value.path()).namelist() == [
        "Student_Four_14/emailed.py",
        "Student_One_11/hw.py",
        "Student_Three_13/hw.py",
        "Student_Two_12/essay.py",
    ]
    attach(teacher, "Canvas export or Moodle worksheet", "export.csv", CANVAS.encode())
    go(teacher, "Fill in the scores")
    cells = [row[5] for row in table(downloaded(teacher, "Download the gradebook"))]
    assert cells[-3:] == ["18.33", "18.00", "13.33"]
    assert totals(colleague) == {"Student One": "5.0"}
