"""Marks reach the gradebook, whatever changes them and whatever fails on the way."""

import re
import threading
from contextlib import closing
from datetime import datetime

import pytest

from tests.lti.stand_ins import Moodle
from tests.lti.visits import add, command, launch, teach
from tests.servers import eventually, serve
from tests.service.teaching.samples import FUTURE, PAST, ok
from tests.web.api.samples import DOUBLE, NOT_SQUARED, RIGHT, submit

ESSAY = """
title: Essay
statement: Double a number, and say why.
solution: |
  def double(x):
      return 2 * x
parts:
  - id: code
    function: double
    examples:
      - call: double(3)
    tests:
      - name: a negative number
        call: double(-4)
  - id: why
    written: true
    statement: Why?
"""


def arrives(platform, user, percent, **where):
    eventually(lambda: platform.mark(user, **where) == pytest.approx(percent, abs=0.01))


def override(taught, assignment, user, points, slug="mse"):
    student = taught.members()[f"Name of {user}"]["id"]
    address = f"/api/v1/assignments/{assignment}/marks/{student}/{slug}"
    ok(taught.client.put(address, json={"points": points, "comment": ""}))
    return address


def test_a_problem_link_sends_the_best_score(server, platform):
    student = launch(server, platform, "one", problem="mse")
    arrives(platform, "one", 100 * submit(student, NOT_SQUARED)["score"])
    submit(student, RIGHT)
    submit(student, NOT_SQUARED)
    arrives(platform, "one", 100)
    taught = teach(server, platform)
    eventually(lambda: re.search(r"Name of one 100 / 100 .* Sent", taught.status()))
    assert len(platform.scores) == 2
    assert "conflicts" not in platform.gradebook["course-1", "link-1", "one"]


def test_extensions_and_overrides_are_sent_and_blanks_are_not(server, platform):
    platform.enrol("idle")
    taught = teach(server, platform)
    assignment = taught.assign(problems={"mse": 10, "double": 10}, due=PAST)
    submit(launch(server, platform, "one", assignment=assignment))
    submit(launch(server, platform, "teacher", assignment=assignment))
    arrives(platform, "one", 0)
    student = taught.members()["Name of one"]["id"]
    extension = f"/api/v1/assignments/{assignment}/extensions/{student}"
    ok(taught.client.put(extension, json={"due": FUTURE}))
    arrives(platform, "one", 50)
    address = override(taught, assignment, "one", 4)
    arrives(platform, "one", 20)
    ok(taught.client.delete(address))
    arrives(platform, "one", 50)
    assert {score["userId"] for score in platform.scores} == {"one"}
    override(taught, assignment, "idle", 0)
    arrives(platform, "idle", 0)


def test_a_regrade_is_sent_though_it_lowers_the_mark(server, moodle, problems):
    (file := problems / "changing.yaml").write_text((problems / "double.yaml").read_text())
    taught = teach(server, moodle)
    assignment = taught.assign(problems={"changing": 10})
    launch(server, moodle, "one", link="practice", problem="changing")
    submit(launch(server, moodle, "one", assignment=assignment), DOUBLE, "changing")
    arrives(moodle, "one", 100)
    arrives(moodle, "one", 100, link="practice")
    file.write_text(file.read_text().replace("double", "twice"))
    ok(taught.client.post(f"/api/v1/assignments/{assignment}/regrade"))
    arrives(moodle, "one", 0)
    arrives(moodle, "one", 0, link="practice")


def test_an_upload_into_the_assignment_is_sent(server, moodle):
    moodle.enrol("one", email="one@example.org", lis_person_sourcedid="1001")
    taught = teach(server, moodle)
    assignment = taught.assign()
    launch(server, moodle, "teacher", assignment=assignment)
    eventually(taught.members)
    entries = [{"learner": "Name of one", "problem": "mse", "code": RIGHT}]
    into = {"assignment": assignment}
    ok(taught.client.post("/api/v1/batches", params=into, json={"submissions": entries}))
    arrives(moodle, "one", 100)


def test_work_from_before_a_merge_reaches_the_gradebook(server, moodle):
    taught = teach(server, moodle)
    assignment = taught.assign()
    launch(server, moodle, "one", assignment=assignment)
    [listed] = ok(taught.client.post(f"/api/v1/classes/{taught.id}/roster", content="Earlier"))[
        "invitations"
    ]
    earlier = server.client()
    ok(earlier.post("/api/v1/me/session", json={"token": listed["token"]}))
    submit(earlier)
    launched = taught.members()["Name of one"]["id"]
    into = {"into": listed["student"]["id"]}
    ok(taught.client.post(f"/api/v1/students/{launched}/merge", json=into))
    arrives(moodle, "one", 100)


def test_a_mark_waits_for_its_written_part(server, moodle, problems):
    (problems / "essay.yaml").write_text(ESSAY)
    taught = teach(server, moodle)
    assignment = taught.assign(problems={"essay": 10})
    launch(server, moodle, "one", link="practice", problem="essay")
    submit(launch(server, moodle, "one", assignment=assignment), DOUBLE, "essay")
    eventually(lambda: moodle.scores and "Waiting" not in taught.status())
    assert moodle.mark("one") is None
    override(taught, assignment, "one", 7, "essay")
    arrives(moodle, "one", 70)


def test_canvas_gets_one_attempt_and_keeps_a_teachers_mark(server, canvas):
    student = launch(server, canvas, "one", problem="mse")
    first = submit(student, NOT_SQUARED)
    arrives(canvas, "one", 100 * first["score"])
    canvas.teacher_marks("one", 85)
    submit(student, RIGHT)
    taught = teach(server, canvas)
    eventually(lambda: "A teacher gave 85.0%" in taught.status())
    assert canvas.mark("one") == 85
    page = taught.client.get(taught.page).text
    taught.update(**dict(re.findall(r'name="(link|account)" value="(\w+)"', page)))
    arrives(canvas, "one", 100)
    cell = canvas.gradebook["course-1", "link-1", "one"]
    assert cell["attempts"] == 1
    lag = datetime.fromisoformat(first["created_at"]) - datetime.fromisoformat(cell["submitted_at"])
    assert abs(lag.total_seconds()) < 0.001
    assert all(re.search(r"\.\d{3}\+00:00$", score["timestamp"]) for score in canvas.scores)


def test_a_refused_mark_is_shown_with_its_cause_and_holds_up_no_other(server, platform):
    taught = teach(server, platform)
    eventually(lambda: "last read" in taught.status())
    one, two = (launch(server, platform, it, problem="mse") for it in ("one", "two"))
    platform.enrol("one", "Mentor")
    submit(one)
    submit(two)
    arrives(platform, "two", 100)
    eventually(lambda: re.search(r"Name of one .* Stuck .* answered (400|422)", taught.status()))
    platform.enrol("one")
    platform.tokens.clear()
    taught.update()
    arrives(platform, "one", 100)


def test_a_slow_platform_delays_neither_a_verdict_nor_another_platform(server, canvas, moodle):
    student = launch(server, moodle, "one", problem="mse")
    reached, released = threading.Event(), threading.Event()

    def hang(request):
        if request.path.endswith("scores"):
            reached.set()
            released.wait()

    moodle.before = hang
    submit(student, NOT_SQUARED)
    assert reached.wait(30)
    submit(student, RIGHT)
    submit(launch(server, canvas, "one", problem="mse"))
    arrives(canvas, "one", 100)
    assert moodle.scores == []
    released.set()
    arrives(moodle, "one", 100)


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_every_final_mark_arrives_after_an_outage_and_a_kill(request, tmp_path, problems, database):
    url = request.getfixturevalue("database_url") if database == "postgres" else None
    options = ("--problems", problems, "--rate-limit", 0, *(("--database-url", url) if url else ()))
    with serve(tmp_path, *options) as server, closing(Moodle(server.url)) as moodle:
        server.database_url = url
        taught = teach(server, add(server, moodle))
        assignment = taught.assign()
        users = [f"student {number}" for number in range(10)]
        launch(server, moodle, "teacher", link="practice", problem="double")
        students = [launch(server, moodle, it, assignment=assignment) for it in users]
        moodle.before = lambda request: (503, "Down for maintenance")
        for student in students:
            submit(student, NOT_SQUARED)
        eventually(lambda: "503: Down for maintenance" in taught.status())
        for student in students:
            submit(student, RIGHT)
        submit(students[1], DOUBLE, "double")
        override(taught, assignment, users[0], 3)
        server.kill()
        moodle.before = lambda request: None
        server.start()
        for user in users:
            arrives(moodle, user, 30 if user == users[0] else 100)
        arrives(moodle, users[1], 100, link="practice")


def test_an_upload_that_changes_hands_is_taken_back_from_a_problem_link(server, moodle):
    moodle.enrol("one"), moodle.enrol("two")
    taught = teach(server, moodle)
    assignment = taught.assign()
    launch(server, moodle, "teacher", problem="mse")
    eventually(lambda: len(taught.members()) == 2)
    entries = [{"learner": "Name of one", "problem": "mse", "code": RIGHT}]
    into = {"assignment": assignment}
    ok(taught.client.post("/api/v1/batches", params=into, json={"submissions": entries}))
    arrives(moodle, "one", 100)
    uploads = f"/api/v1/assignments/{assignment}/uploads"
    [work] = ok(taught.client.get(uploads))
    other = {"students": [taught.members()["Name of two"]["id"]]}
    ok(taught.client.put(f"{uploads}/{work['id']}", json=other))
    arrives(moodle, "two", 100)
    arrives(moodle, "one", 0)


def test_a_link_that_is_pointed_elsewhere_replaces_its_marks(server, platform):
    taught = teach(server, platform)
    first = taught.assign()
    submit(launch(server, platform, "one", assignment=first))
    arrives(platform, "one", 100)
    for problems, percent in [({"mse": 10, "double": 10}, 50), ({"double": 10}, 0)]:
        launch(server, platform, "teacher", assignment=taught.assign(problems=problems))
        arrives(platform, "one", percent)


def test_marks_flow_again_after_a_platform_returns_with_another_client(server, moodle):
    assignment = teach(server, moodle).assign()
    submit(launch(server, moodle, "one", assignment=assignment))
    arrives(moodle, "one", 100)
    command(server, "remove", moodle.name)
    moodle.client_id += "-new"
    override(teach(server, add(server, moodle)), assignment, "one", 4)
    arrives(moodle, "one", 40)


def test_canvas_gets_its_attempt_though_an_override_came_first(server, canvas):
    taught = teach(server, canvas)
    assignment = taught.assign()
    student = launch(server, canvas, "one", assignment=assignment)
    address = override(taught, assignment, "one", 4)
    arrives(canvas, "one", 40)
    ok(taught.client.delete(address))
    submit(student)
    arrives(canvas, "one", 100)
    override(taught, assignment, "one", 9)
    arrives(canvas, "one", 90)
    assert canvas.gradebook["course-1", "link-1", "one"]["attempts"] == 1


def test_staff_are_told_when_a_mark_that_was_sent_is_blank_again(server, moodle, problems):
    (problems / "essay.yaml").write_text(ESSAY)
    taught = teach(server, moodle)
    assignment = taught.assign(problems={"essay": 10})
    submit(launch(server, moodle, "one", assignment=assignment), DOUBLE, "essay")
    address = override(taught, assignment, "one", 7, "essay")
    arrives(moodle, "one", 70)
    ok(taught.client.delete(address))
    eventually(lambda: "Out of date" in taught.status())
    override(taught, assignment, "one", 7, "essay")
    eventually(lambda: re.search(r"Name of one 7 / 10 .* Sent", taught.status()))
