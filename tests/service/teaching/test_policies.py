"""Opening times, late penalties and limits on attempts, and what students are told of them."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from tests.servers import eventually, serve
from tests.service.teaching.samples import FUTURE, PAST, Course, ok, plan
from tests.web.api.samples import (
    MSE,
    NOT_SQUARED,
    OPTIONS,
    RIGHT,
    finished,
    refusal,
    start_batch,
    submit,
)

SLOW_AND_RIGHT = """import time
def mse(y, p, begun=[]):
    begun or time.sleep(1)
    begun.append(1)
    return ((y - p) ** 2).mean()
"""


def ago(**span):
    return (datetime.now(UTC) - timedelta(**span)).isoformat()


def text_of(response):
    return " ".join(response.text.split())


@pytest.mark.parametrize(
    ("late_by", "points", "told"),
    [
        ({"minutes": 2}, 10, "counts for up to 10 points"),
        ({"minutes": 20}, 8, "loses 20%, and counts for up to 8 of 10"),
        ({"hours": 25}, 6, "loses 40%"),
        ({"days": 9}, 0, "earns no points"),
    ],
)
def test_late_work_loses_a_share_for_each_day_begun_and_the_student_is_told(
    course, late_by, points, told
):
    student = course.student()
    course.assign(due=ago(**late_by), late={"percent_per_day": 20, "grace_minutes": 15})
    assert told in text_of(student.get("/problems/mse"))
    remarks = " ".join(submit(student)["remarks"])
    assert (course.mark()["points"], "after the due time" in remarks) == (points, points < 10)


def test_until_it_opens_a_private_problem_is_hidden_and_work_does_not_count(course):
    student = course.student()
    course.assign(problems={"mse": 1, "exam": 1}, opens="2998-01-01T00:00")
    assert student.get("/api/v1/problems/exam").status_code == 404
    seen = "".join(student.get(it).text for it in ("/", "/classes", "/api/v1/me/classes"))
    assert "Midterm" not in seen and '"exam"' not in seen
    assert "does not count" in student.get("/problems/mse").text
    submit(student)
    ok(
        course.instructor.put(
            course.assignment, json=plan(problems={"mse": 1, "exam": 1}, opens=ago())
        )
    )
    assert (course.mark()["points"], course.mark()["attempts"]) == (0, 0)
    assert submit(student, RIGHT, "exam")["passed"]


def test_attempts_run_out_even_when_they_are_sent_together(course):
    student = course.student()
    course.assign(problems={"exam": 10, "mse": 1}, max_attempts=2)
    assert "2 attempts left" in text_of(student.get("/problems/exam"))

    def send(code):
        return student.post("/api/v1/problems/exam/submissions", json={"code": code})

    with ThreadPoolExecutor() as threads:
        statuses = sorted(it.status_code for it in threads.map(send, [NOT_SQUARED] * 4))
    assert statuses == [201, 201, 403, 403]
    assert "no attempts left" in refusal(send(RIGHT))[1]
    assert [submit(student)["passed"] for _ in range(3)] == [True] * 3
    ok(course.instructor.put(f"{course.assignment}/release"))
    assert ok(send(RIGHT))["passed"]
    assert course.mark()["points"] == 0


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"max_attempts": 3}, "private problems only"),
        ({"max_attempts": 0, "problems": {"exam": 1}}, "from 1 to"),
        ({"opens": FUTURE}, "open before"),
        ({"opens": "soon"}, "opening time"),
        ({"late": {"percent_per_day": 101}}, "0 to 100"),
        ({"late": {"grace_minutes": -1}}, "minutes of grace"),
        ({"late": {"percent": 10}}, "percent"),
    ],
)
def test_a_bad_policy_is_refused_with_the_cause(course, changes, cause):
    response = course.instructor.post(f"{course.address}/assignments", json=plan(**changes))
    assert cause in refusal(response)[1]


def test_a_submission_is_late_only_for_the_assignments_that_were_due(course):
    student = course.student()
    course.assign(title="Earlier", due=PAST), course.assign(title="Later")
    assert submit(student)["remarks"] == []
    [listed] = ok(course.instructor.get(f"/api/v1/students/{student.id}"))["submissions"]
    assert (listed["is_late"], listed["late_for"]) == (False, ["Earlier"])


def test_a_release_shows_the_solution_to_a_student_who_failed(server, course):
    student = course.student()
    course.assign()
    submit(student, NOT_SQUARED)
    ok(course.instructor.put(f"{course.assignment}/release"))
    assert student.get(f"{MSE}/solution").status_code == 200
    assert server.client().get(f"{MSE}/solution").status_code == 403


def test_a_release_names_the_assignment_that_blocks_it_to_those_who_teach_it(course, other_course):
    course.assign(), other_course.assign(title="Resit")
    ok(course.instructor.put(f"{course.assignment}/release"))
    assert "“Resit” in Class B" in course.board()["warnings"][0]
    [warning] = ok(course.staff("instructor").get(course.assignment))["warnings"]
    assert "still withheld" in warning and "Resit" not in warning


def test_a_withheld_solution_is_not_offered_for_comparison(server, course):
    def after_passing():
        sent = {"data": {"code": RIGHT}, "headers": {"X-Part": "result"}}
        return server.client().post("/problems/mse", **sent).text

    assert "Compare with our solution" in after_passing()
    course.assign()
    assert "Compare with our solution" not in after_passing()


@pytest.mark.parametrize(
    ("address", "body"),
    [(f"{MSE}/submissions", "json"), ("/problems/mse", "data")],
    ids=["API", "page"],
)
def test_homework_keeps_its_first_time_when_the_server_is_killed(tmp_path, address, body):
    with serve(tmp_path, *OPTIONS) as server, ThreadPoolExecutor() as threads:
        course = Course(server, server.client(server.create_key()))
        student = course.student()
        course.assign()
        first_try = threads.submit(student.post, address, **{body: {"code": SLOW_AND_RIGHT}})
        eventually(lambda: server.jobs(course.instructor, "slow"))
        server.kill()
        assert first_try.exception()
        server.start()
        ok(course.instructor.put(course.assignment, json=plan(due=ago())))
        submit(student, RIGHT)
        assert course.mark()["points"] == 0
        assert student.post(address, **{body: {"code": SLOW_AND_RIGHT}}).is_success
        assert (course.mark()["points"], course.mark()["attempts"]) == (10, 2)


def test_a_released_solution_cannot_be_handed_in_for_late_credit(course):
    before, after = course.student("Student One"), course.student("Student Two")
    course.assign(due=ago(hours=1), late={"percent_per_day": 10})
    submit(before)
    ok(course.instructor.put(f"{course.assignment}/release"))
    assert "earns no points" in submit(after)["remarks"][0]
    assert [row[-1] for row in course.gradebook()[1:]] == ["9.0", "0.0"]


def test_work_that_a_key_hands_in_for_a_student_reaches_the_gradebook(course):
    course.student("Student One"), course.student("Student Two")
    one, two = (row["student"]["learner"] for row in course.assign()["rows"])
    submit(course.instructor, learner=one)
    entries = [{"learner": two, "problem": "mse", "code": RIGHT}]
    finished(course.instructor, start_batch(course.instructor, entries))
    assert [row[-1] for row in course.gradebook()[1:]] == ["10.0", "10.0"]


@pytest.mark.parametrize("by_adding_a_problem", [False, True])
def test_withholding_again_gives_no_credit_for_a_copied_solution(course, by_adding_a_problem):
    during, after = course.student("Student One"), course.student("Student Two")
    terms = {"due": ago(hours=1), "late": {"percent_per_day": 10}}
    course.assign(**terms)
    ok(course.instructor.put(f"{course.assignment}/release"))
    submit(during)
    if by_adding_a_problem:
        more = plan(problems={"mse": 10, "double": 5}, **terms)
        ok(course.instructor.put(course.assignment, json=more))
    else:
        ok(course.instructor.delete(f"{course.assignment}/release"))
    submit(after)
    ok(course.instructor.put(f"{course.assignment}/release"))
    assert [row[-1] for row in course.gradebook()[1:]] == ["0.0", "9.0"]
