"""A roster is shown before it is applied, and never hands one student's marks to another."""

import html
import re

import pytest

from tests.service.teaching.samples import ok
from tests.web.api.samples import refusal, submit

TITLES = "Name,ID,Email\n"
ONE, TWO = "Student One,1,one@example.org\n", "Student Two,2,two@example.org\n"


def students(course):
    found = ok(course.instructor.get(course.address))["students"]
    return [(it["name"], it["student_id"], it["email"].partition("@")[0]) for it in found]


def preview(course, text, **query):
    return ok(
        course.instructor.post(f"{course.address}/roster/preview", content=text, params=query)
    )


@pytest.mark.parametrize(
    ("rows", "outcomes"),
    [
        (ONE + "Student Three,3,", ["unchanged", "new"]),
        ("Student One,1,uno@example.org", ["changed"]),
        ('"Óne, Student",1,', ["changed"]),
        ("Student One,9,one@example.org", ["changed"]),
        ("A New Name,1,one@example.org", ["changed"]),
        ("Student One,1,two@example.org\nStudent Two,2,one@example.org", ["changed", "changed"]),
        ("Student One,1,uno@example.org\nNewcomer,3,one@example.org", ["changed", "new"]),
        ("Newcomer,1,new@example.org", ["conflict"]),
        ("Student Three,1,", ["conflict"]),
        ("Studnet One,1,", ["changed"]),
        ("Studant One,1,other@example.org", ["conflict"]),
        ("Newcomer,,one@example.org", ["conflict"]),
        ("Student One,1,two@example.org", ["conflict"]),
    ],
)
def test_only_a_roster_without_conflicts_is_applied_at_once(course, rows, outcomes):
    course.enrol(TITLES + ONE + TWO)
    before = students(course)
    assert [row["outcome"] for row in preview(course, TITLES + rows)["rows"]] == outcomes
    assert students(course) == before
    reply = course.instructor.post(f"{course.address}/roster", content=f"{TITLES}{rows}\nLast,4,")
    if "conflict" in outcomes:
        status, message = refusal(reply)
        assert (status, students(course)) == (409, before) and "Row 2" in message
    else:
        assert ("Last", "4", "") in students(course)


@pytest.mark.parametrize(
    ("choice", "after", "points"),
    [
        ("skip", [("Student One", "1", "one")], [10]),
        ("new", [("Newcomer", "1", "new"), ("Student One", "", "one")], [0, 10]),
        ("same", [("Newcomer", "1", "new")], [10]),
    ],
)
def test_a_conflict_is_settled_in_one_of_three_ways(course, choice, after, points):
    student = course.student(TITLES + ONE)
    course.assign()
    submit(student)
    query = {"settle": f"2:{student.id if choice == 'same' else choice}"}
    roster = TITLES + "Newcomer,1,new@example.org"
    ok(course.instructor.post(f"{course.address}/roster", content=roster, params=query))
    assert students(course) == after
    assert [row["points"] for row in course.board()["rows"]] == points


def test_a_conflict_cannot_be_settled_with_another_class_student(course, other_course):
    course.enrol(TITLES + ONE)
    query = {"settle": f"2:{other_course.student().id}"}
    reply = course.instructor.post(
        f"{course.address}/roster", content=TITLES + "X,1,", params=query
    )
    assert refusal(reply)[0] == 409


def test_a_name_that_two_students_have_is_a_conflict(course):
    course.enrol("Name,ID\nStudent One,1\nStudent One,2")
    assert preview(course, "Student One")["rows"][0]["cause"] == "Several students have this name."


def test_a_removed_students_id_does_not_give_their_work_to_a_newcomer(course):
    student = course.student(TITLES + ONE)
    course.assign()
    submit(student)
    ok(course.instructor.delete(f"/api/v1/students/{student.id}"))
    assert preview(course, TITLES + ONE)["rows"][0]["outcome"] == "returning"
    course.enrol(TITLES + "Newcomer,1,")
    assert course.mark()["attempts"] == 0


def test_sections_are_kept_when_a_later_roster_has_none(course):
    course.enrol("Name,ID,Section\nStudent One,1,Lab 2")
    assert course.enrol(TITLES + ONE)[0]["student"]["section"] == "Lab 2"


def test_the_page_applies_only_what_it_has_shown(course):
    address = f"/teach/classes/{course.id}/roster"
    form = {"names": "Naam,Nummer,Post\n" + ONE}
    page = course.instructor.post(address, data=form).text
    assert "row of titles" in page and "Apply the roster" not in page

    form |= {"column": ["name", "id", "email"], "titles": "on"}
    page = course.instructor.post(address, data=form).text
    assert "1 new student" in page and students(course) == []
    form["apply"] = html.unescape(re.search(r'name="apply" value="(\w+)"', page)[1])
    changed = course.instructor.post(address, data=form | {"column": ["name", "other", "email"]})
    assert "nothing was applied" in changed.text and students(course) == []
    assert "/link/" in course.instructor.post(address, data=form).text
    assert students(course) == [("Student One", "1", "one")]


def test_staff_can_bring_back_a_removed_student_who_came_by_the_join_link(server, course):
    student = server.client()
    student.post(f"/join/{course.join_token()}", data={"name": "Student One"})
    course.assign()
    submit(student)
    former = course.board()["rows"][0]["student"]["id"]
    ok(course.instructor.delete(f"/api/v1/students/{former}"))
    [row] = preview(course, "Student One")["rows"]
    assert (row["outcome"], [it["id"] for it in row["rivals"]]) == ("conflict", [former])
    address = f"{course.address}/roster"
    ok(course.instructor.post(address, content="Student One", params={"settle": f"1:{former}"}))
    assert course.mark()["points"] == 10
