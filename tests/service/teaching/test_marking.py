"""Overrides, written parts, comments and the record of changes."""

import re
from collections import defaultdict

import pytest

from tests.service.teaching.samples import FUTURE, PAST, ok, plan
from tests.web.api.samples import DOUBLE, NOT_SQUARED, refusal, submit

PLUS = "def plus(x):\n    return x + 1\n"
BOTH = PLUS + "def minus(x):\n    return x - 1\n"


def own_mark(student):
    return ok(student.get("/api/v1/me/classes"))["classes"][0]["assignments"][0]["marks"][0]


def test_an_override_outlasts_submissions_and_regrades_until_it_is_taken_back(course):
    student, assistant = course.student(), course.staff("assistant")
    course.assign()
    submit(student, NOT_SQUARED)
    address = f"{course.assignment}/marks/{student.id}/mse"
    ok(assistant.put(address, json={"points": 7.5, "comment": "Nearly"}))
    submit(student)
    course.regrade()
    assert (course.mark()["points"], course.gradebook()[1][-1]) == (7.5, "7.5")
    ok(assistant.delete(address))
    assert course.gradebook()[1][-1] == "10.0"
    changes = ok(assistant.get(f"{course.assignment}/changes"))
    moves = [(it["before"], it["after"], it["why"]) for it in changes if it["before"] is not None]
    assert moves == [
        (7.5, 10, "Took back the mark for the problem"),
        (0, 7.5, "Gave the problem 7.5 of 10: Nearly"),
    ]
    [staff] = ok(course.instructor.get(course.address))["staff"]
    assert changes[0]["who"] == staff["name"]


@pytest.mark.parametrize(
    ("place", "body", "status"),
    [
        ("mse", {"points": 10.5}, 422),
        ("mse", {"points": -1}, 422),
        ("mse", {"points": "nan"}, 422),
        ("mse", {}, 422),
        ("mse", {"points": 1, "comment": "x" * 10_001}, 422),
        ("double", {"points": 1}, 404),
        ("mse/parts/why", {"points": 1}, 404),
    ],
)
def test_a_bad_override_is_refused_and_changes_nothing(course, place, body, status):
    student = course.student()
    course.assign()
    response = course.instructor.put(f"{course.assignment}/marks/{student.id}/{place}", json=body)
    assert (refusal(response)[0], course.mark()["is_overridden"]) == (status, False)


def test_a_student_of_another_class_cannot_be_marked(course, other_course):
    course.assign()
    address = f"{course.assignment}/marks/{other_course.student().id}/mse"
    assert course.instructor.put(address, json={"points": 1}).status_code == 404


def test_a_written_part_is_blank_until_it_is_marked(course):
    student, _ = course.student("Student One"), course.student("Student Two")
    course.assign(problems={"essay": 12})
    submit(student, PLUS, "essay", answers={"why": "The sign."})
    header, one, two = course.gradebook()
    assert header[3:7] == [
        f"Week 1: essay{it}" for it in (": plus (6)", ": minus (2)", ": why (4)", " (12)")
    ]
    assert (one[3:], two[-1]) == (["6.0", "0.0", "", "", "", "", ""], "0.0")
    address = f"{course.assignment}/marks/{student.id}/essay/parts/why"
    assert ok(course.instructor.put(address, json={"points": 3}))["points"] == 9
    assert course.gradebook()[1][3:] == ["6.0", "0.0", "3.0", "9.0", "9.0", "", "9.0"]


def test_the_latest_answer_is_the_one_to_mark_even_beside_worse_code(course):
    student = course.student()
    course.assign(problems={"essay": 6})
    submit(student, BOTH, "essay", answers={"why": "First thoughts."})
    ok(
        course.instructor.put(
            f"{course.assignment}/marks/{student.id}/essay/parts/why", json={"points": 1}
        )
    )
    submit(student, PLUS, "essay", answers={"why": "Second <b>thoughts</b>."})
    submit(student, PLUS, "essay")
    page = course.instructor.get(
        f"/teach/assignments/{course.assignment_id}/marks/{student.id}/essay"
    ).text
    assert "Second &lt;b&gt;thoughts" in page and "Marked on an earlier submission" in page
    assert course.mark()["points"] == 5


@pytest.mark.parametrize("release", ["release", "comments/release"])
def test_a_student_sees_points_at_once_and_comments_once_they_are_released(course, release):
    student = course.student()
    course.assign()
    submit(student, NOT_SQUARED)
    address = f"{course.assignment}/marks/{student.id}/mse"
    ok(course.instructor.put(address, json={"points": 4, "comment": "Staff words"}))
    ok(course.instructor.post(f"{address}/comments", json={"line": 2, "comment": "Square this"}))
    pages = "/classes", "/problems/mse", "/api/v1/me/classes", "/api/v1/me/export"
    seen = "".join(student.get(page).text for page in pages)
    assert "Staff words" not in seen and "Square this" not in seen
    assert own_mark(student)["points"] == 4
    ok(course.instructor.put(f"{course.assignment}/{release}"))
    page = student.get("/classes").text
    assert all(it in page for it in ("Staff words", "Square this", "abs(y - p)"))


def test_a_form_saves_only_what_its_marker_changed(course):
    student = course.student()
    course.assign(problems={"essay": 6})
    submit(student, BOTH, "essay")
    ok(
        course.instructor.put(
            f"{course.assignment}/marks/{student.id}/essay/parts/why", json={"points": 2}
        )
    )
    stale = {
        "part": ["plus", "why", ""],
        "points-plus": 1,
        "points-why": "",
        "shown-points-why": "",
    }
    course.instructor.post(
        f"/teach/assignments/{course.assignment_id}/marks/{student.id}/essay", data=stale
    )
    assert [part["points"] for part in course.mark()["parts"]] == [1, 1, 2]


def test_extensions_and_changes_to_the_assignment_are_recorded(course):
    student = course.student()
    course.assign(due=PAST)
    extension = {"due": FUTURE, "reason": "Illness"}
    ok(course.instructor.put(f"{course.assignment}/extensions/{student.id}", json=extension))
    ok(course.instructor.put(course.assignment, json=plan(due=PAST, late={"percent_per_day": 5})))
    assert [it["why"] for it in ok(course.instructor.get(f"{course.assignment}/changes"))] == [
        "Changed the late penalty from 100% a day to 5% a day",
        "Gave an extension until 01 Jan 2999, 12:00 UTC: Illness",
        "Created the assignment",
    ]


def test_a_section_filters_the_dashboard(course):
    course.enrol("Name,ID,Section\nStudent One,1,Lab A\nStudent Two,2,Lab B\n")
    course.assign(problems={"double": 1})
    submit(course.student("Student Three"), DOUBLE, "double")
    board = ok(course.instructor.get(course.assignment, params={"section": "Lab B"}))
    assert [row["student"]["name"] for row in board["rows"]] == ["Student Two"]
    assert (board["sections"], board["problems"][0]["tried"]) == (["Lab A", "Lab B"], 0)


def open_sheet(course, student):
    """Saves the marking page as it is now, with whatever is typed into it later."""
    address = f"/teach/assignments/{course.assignment_id}/marks/{student.id}/essay"
    fields = defaultdict(list)
    inputs = r'<input [^>]*name="((?:part|seen|shown|points|outdated)[^"]*)"[^>]* value="([^"]*)"'
    for name, value in re.findall(inputs, course.instructor.get(address).text):
        fields[name].append(value)
    for part in fields["part"]:
        fields[f"comment-{part}"] = fields[f"shown-comment-{part}"]
    return lambda typed: course.instructor.post(address, data=fields | typed)


@pytest.mark.parametrize("order", [1, -1])
def test_one_markers_points_and_anothers_comment_are_both_kept(course, order):
    student = course.student()
    course.assign(problems={"essay": 6})
    submit(student, BOTH, "essay")
    save = open_sheet(course, student)
    for typed in [{"points-why": "2"}, {"comment-why": "Clear"}][::order]:
        save(typed)
    mark = course.mark()
    assert (mark["points"], [it["text"] for it in mark["comments"]]) == (6, ["Clear"])


def test_points_belong_to_the_answer_that_their_marker_saw(course):
    student = course.student()
    course.assign(problems={"essay": 6})
    submit(student, BOTH, "essay")
    save = open_sheet(course, student)
    submit(student, BOTH + "# Finished", "essay")
    save({"points-why": "0"})
    assert course.mark()["parts"][2]["is_outdated"]
    open_sheet(course, student)({})
    assert not course.mark()["parts"][2]["is_outdated"]


def test_what_a_request_leaves_out_stays_and_null_takes_it_back(course):
    student = course.student()
    course.assign()

    def give(**body):
        mark = ok(course.instructor.put(f"{course.assignment}/marks/{student.id}/mse", json=body))
        return mark["points"], [it["text"] for it in mark["comments"]]

    assert give(points=7) == (7, [])
    assert give(comment="Nearly") == (7, ["Nearly"])
    assert give(points=8) == (8, ["Nearly"])
    assert give(points=None) == (0, ["Nearly"])
    assert give(comment=None) == (0, [])


def test_a_removed_students_work_is_regraded_with_the_rest(course):
    student = course.student()
    course.assign()
    submit(student)
    ok(course.instructor.delete(f"/api/v1/students/{student.id}"))
    assert course.regrade() == 1
