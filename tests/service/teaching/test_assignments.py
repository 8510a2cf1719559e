from contextlib import contextmanager
from datetime import datetime, timedelta

import pytest

from tests.service.teaching.samples import FUTURE, PAST, ok, plan
from tests.web.api.samples import DOUBLE, NOT_SQUARED, RIGHT, refusal, submit
from tests.web.pages.test_forms import form

SUMMED = RIGHT.replace("mean", "sum")


@contextmanager
def edited(path, old, new):
    text = path.read_text()
    path.write_text(text.replace(old, new))
    try:
        yield
    finally:
        path.write_text(text)


def test_the_best_submission_counts_and_not_the_last(course):
    student = course.student()
    course.assign(problems={"mse": 7.5, "double": 2})
    best = [submit(student, code) for code in (NOT_SQUARED, RIGHT, NOT_SQUARED)][1]
    [row] = course.board()["rows"]
    assert (row["points"], row["marks"][0]["submission_id"]) == (7.5, best["id"])
    assert [(mark["attempts"], mark["hints_used"]) for mark in row["marks"]] == [(3, 0), (0, 0)]


@pytest.mark.parametrize(("microseconds", "score", "late"), [(0, 1, 0), (-1, 0, 1)])
def test_the_time_of_receipt_decides_what_is_late(course, microseconds, score, late):
    received = datetime.fromisoformat(submit(course.student())["created_at"])
    course.assign(due=(received + timedelta(microseconds=microseconds)).isoformat())
    assert (course.mark()["score"], course.mark()["late_attempts"]) == (score, late)


def test_an_extension_is_for_one_student_and_can_be_taken_back(course):
    one, two = course.student("Student One"), course.student("Student Two")
    course.assign(due=PAST)
    submit(one), submit(two)
    extension = f"{course.assignment}/extensions/{one.id}"
    ok(course.instructor.put(extension, json={"due": FUTURE}))
    assert [row[3:] for row in course.gradebook()[1:]] == [
        ["10.0", "10.0", "", "10.0"],
        ["0.0", "0.0", "mse", "0.0"],
    ]
    ok(course.instructor.delete(extension))
    assert (course.mark()["score"], course.mark()["late_score"]) == (0, 1)


def test_an_extension_is_refused_for_an_outsider_or_an_earlier_time(course, other_course):
    course.assign()
    for student, due, status in [
        (other_course.student(), FUTURE, 404),
        (course.student(), PAST, 422),
    ]:
        address = f"{course.assignment}/extensions/{student.id}"
        assert refusal(course.instructor.put(address, json={"due": due}))[0] == status


@pytest.mark.parametrize(
    ("due", "zone", "meant"),
    [
        ("2030-07-01T17:00", "Europe/London", "2030-07-01T17:00:00+01:00"),
        ("2030-01-01 17:00", "America/New_York", "2030-01-01T17:00:00-05:00"),
        ("2030-01-01T17:00Z", "Asia/Kolkata", "2030-01-01T22:30:00+05:30"),
    ],
)
def test_a_due_time_is_read_in_its_zone(course, due, zone, meant):
    assert course.assign(due=due, zone=zone)["assignment"]["due"] == meant


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"title": " "}, "1 to 200 characters"),
        ({"problems": {}}, "at least one problem"),
        ({"problems": {"gone": 1}}, "no problem called"),
        ({"problems": {"mse": -1}}, "from 0 to"),
        ({"problems": {"mse": "nan"}}, "from 0 to"),
        ({"zone": "../etc"}, "not a time zone"),
        ({"due": "2030-01-01"}, "a date and a time"),
        ({"due": "0001-01-01T00:00+05:00"}, "a date and a time"),
        ({"due": "2030-03-31T01:30", "zone": "Europe/London"}, "skip or repeat"),
        ({"due": "2030-10-27T01:30", "zone": "Europe/London"}, "skip or repeat"),
    ],
)
def test_a_bad_assignment_is_refused_with_the_cause(course, changes, cause):
    response = course.instructor.post(f"{course.address}/assignments", json=plan(**changes))
    assert cause in refusal(response)[1]


def test_a_refused_form_keeps_what_was_typed(course):
    typed = {"title": "Week 9", "due": FUTURE, "zone": "UTC", "problem": "mse", "points-mse": ""}
    browser = course.instructor
    save = form(browser, browser.get(f"/teach/classes/{course.id}/assign"), "Save the assignment")
    response = browser.get(save(**typed).headers["Location"])
    assert response.status_code == 422
    assert 'value="Week 9"' in response.text and 'value="mse" checked' in response.text


def test_mistakes_are_ranked_by_students_and_not_by_submissions(server, course):
    one, two = course.student("Student One"), course.student("Student Two")
    course.assign()
    for client, code in [*[(one, NOT_SQUARED)] * 3, (one, SUMMED), (two, SUMMED), (two, RIGHT)]:
        submit(client, code)
    submit(server.client(), NOT_SQUARED)
    [problem] = course.board()["problems"]
    counts = [(it["name"], it["students"], it["submissions"]) for it in problem["mistakes"]]
    assert counts == [("sum-not-mean", 2, 2), ("other", 1, 3)]
    assert [example["code"] for example in problem["mistakes"][0]["examples"]] == [SUMMED] * 2
    assert (problem["tried"], problem["passed"]) == (2, 1)


def test_names_stay_text_in_the_gradebook_and_on_pages(course):
    course.student("=1+1 <b>É</b>")
    course.assign(title="@Week")
    header, row = course.gradebook()
    assert (header[3], row[0]) == ("'@Week: mse (10)", "'=1+1 <b>É</b>")
    assert "<b>" not in course.instructor.get(f"/teach/assignments/{course.assignment_id}").text


def test_a_fault_of_ours_is_blank_until_it_is_regraded(course, problems):
    student = course.student()
    course.assign(problems={"double": 5})
    submit(student, "def double(x): return 0", "double")
    with edited(problems / "double.yaml", "2 * x", "1 / 0"):
        assert submit(student, DOUBLE, "double")["status"] == "grader_error"
    assert course.gradebook()[1][3:] == ["", "", "", ""]
    course.regrade()
    assert course.gradebook()[1][3:] == ["5.0", "5.0", "", "5.0"]


def test_regrading_moves_the_class_s_marks_and_keeps_the_old_verdicts(server, course, problems):
    student, outsider = course.student(), server.client()
    course.assign(problems={"double": 5})
    old, untouched = submit(student, DOUBLE, "double"), submit(outsider, DOUBLE, "double")
    with edited(problems / "double.yaml", "2 * x", "3 * x"):
        assert course.regrade() == 1
    review = ok(course.instructor.get(f"/api/v1/submissions/{old['id']}/review"))
    [earlier] = review["earlier"]
    assert earlier == old | {"replaced_at": earlier["replaced_at"]}
    assert review["submission"]["created_at"] == old["created_at"]
    progress = ok(student.get("/api/v1/problems/double/progress"))
    assert (course.mark()["score"], progress["status"], progress["attempts"]) == (0, "started", 1)
    assert ok(outsider.get(f"/api/v1/submissions/{untouched['id']}")) == untouched
    assert "Before regrading" in course.instructor.get(f"/teach/submissions/{old['id']}").text


def test_a_broken_file_regrades_nothing_and_loses_no_mark(course, problems):
    submit(course.student(), DOUBLE, "double")
    course.assign(problems={"double": 5})
    with edited(problems / "double.yaml", "title:", "titel:"):
        assert refusal(course.instructor.post(f"{course.assignment}/regrade"))[0] == 500
        assert (course.board()["pending"], course.mark()["score"]) == (0, 1)


def test_assigning_a_bundled_problem_says_that_its_solution_is_public(course):
    assert course.assign()["warnings"] == []
    [warning] = course.assign(problems={"log-loss": 1, "mse": 1})["warnings"]
    assert "solution is public" in warning
    assert (
        "solution is public"
        in course.instructor.get(f"/teach/assignments/{course.assignment_id}").text
    )
