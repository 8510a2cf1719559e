import secrets

import pytest

from mlkata.limits import CLASS_STUDENTS
from tests.servers import mlkata
from tests.service.teaching.samples import ROSTER, ok
from tests.web.api.samples import DOUBLE, refusal, submit


def students(course):
    return [
        (student["name"], student["student_id"], student["email"])
        for student in ok(course.instructor.get(course.address))["students"]
    ]


def own_classes(client):
    return ok(client.get("/api/v1/me/classes"))["classes"]


@pytest.mark.parametrize("end", ["sign out", "revoke", "revoke and use the name again"])
def test_a_session_ends_on_the_server(server, end):
    name = secrets.token_hex(4)
    browser = server.client()
    browser.post("/teach/sign-in", data={"key": f" {server.create_key(name)}\n"})
    copy = server.client(cookies=dict(browser.cookies))
    assert copy.get("/teach").status_code == 200
    if end == "sign out":
        browser.post("/teach/sign-out")
    else:
        mlkata("keys", "revoke", name, "--data-dir", server.data_dir)
    if end.endswith("again"):
        server.create_key(name)
    assert copy.get("/teach").status_code == 401


def test_a_wrong_key_gets_the_form_again(server):
    response = server.client().post("/teach/sign-in", data={"key": "mlk_wrong"})
    assert response.status_code == 401
    assert "unknown or revoked" in response.text and 'name="key"' in response.text


@pytest.mark.parametrize(
    ("then", "lands"), [("/teach/uploads", "/teach/uploads"), ("//example.org", "/teach")]
)
def test_signing_in_leads_only_to_our_own_pages(server, then, lands):
    form = {"key": server.create_key(secrets.token_hex(4))}
    response = server.client().post("/teach/sign-in", params={"then": then}, data=form)
    assert response.headers["location"] == lands


def test_a_reissued_link_replaces_the_old_one_and_keeps_the_work(server, course):
    [invitation] = course.enrol("Student One")
    course.assign()
    first, second = server.client(), server.client()
    assert first.post(f"/link/{invitation['token']}").headers["location"] == "/classes"
    verdict = submit(first)
    new = ok(course.instructor.post(f"/api/v1/students/{invitation['student']['id']}/link"))
    assert second.post(f"/link/{invitation['token']}").status_code == 404
    second.post(f"/link/{new['token']}")
    assert second.get(f"/api/v1/submissions/{verdict['id']}").status_code == 200


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("Student One", "Student One", [("Student One", "", "")]),
        ("Student One", "Name,ID\nStudent One,7", [("Student One", "7", "")]),
        ("Name,ID\nStudent One,7", "Student One", [("Student One", "7", "")]),
        ("Name,ID\nStudent On,7", "Name,ID\nStudent One,7", [("Student One", "7", "")]),
        ("ID,Name,Email\n7,A,a@x.org", "ID,Name,Email\n7,A,b@x.org", [("A", "7", "b@x.org")]),
        ("Name,ID\nA,7", "Name,ID\nA,8", [("A", "7", ""), ("A", "8", "")]),
        ("A", "B", [("A", "", ""), ("B", "", "")]),
    ],
)
def test_importing_again_updates_those_it_recognises(course, first, second, expected):
    course.enrol(first)
    [invitation] = course.enrol(second)
    assert sorted(students(course)) == expected
    assert (invitation["token"] is None) == (len(expected) == 1)


def test_one_browser_gathers_the_classes_of_one_email_address(server, course, other_course):
    student = server.client()
    for each in (course, other_course):
        [invitation] = each.enrol("Student One, one@example.org")
        student.post(f"/link/{invitation['token']}")
    assert {each["name"] for each in own_classes(student)} == {"Class A", "Class B"}


@pytest.mark.parametrize(
    ("roster", "status"),
    [(ROSTER + "Another,2,", 422), ("\n".join(f"S{n}x" for n in range(CLASS_STUDENTS + 1)), 413)],
    ids=["clash", "too many"],
)
def test_a_refused_roster_adds_nobody(course, roster, status):
    assert refusal(course.instructor.post(f"{course.address}/roster", content=roster))[0] == status
    assert students(course) == []


def test_a_join_link_admits_each_learner_once_until_it_is_closed(server, course):
    link, student = f"/join/{course.join_token()}", server.client()
    for name in ("Student One", "student one"):
        assert student.post(link, data={"name": name}).status_code == 303
    ok(course.instructor.delete(f"{course.address}/join-link"))
    assert server.client().post(link, data={"name": "Student Two"}).status_code == 404
    assert students(course) == [("Student One", "", "")]


def test_joining_under_a_name_does_not_claim_its_place_on_the_roster(server, course):
    server.client().post(f"/join/{course.join_token()}", data={"name": "Student One"})
    course.enrol("Student One")
    assert len(students(course)) == 2


def test_a_student_sees_only_their_own_work(course):
    one, two = course.student("Student One"), course.student("Student Two")
    course.assign()
    verdict = submit(one)
    assert [own_classes(it)[0]["assignments"][0]["points"] for it in (one, two)] == [10, 0]
    for address in ("/classes", "/api/v1/me/classes", "/api/v1/me/export"):
        text = two.get(address).text
        assert "Student Two" in text and "Student One" not in text and verdict["id"] not in text


def test_a_student_can_delete_everything_but_their_homework(server, course):
    student = course.student()
    course.assign()
    homework, practice = submit(student), submit(student, DOUBLE, "double")
    student.post("/api/v1/problems/mse/hints")
    token = ok(student.post("/api/v1/me/link"))["token"]
    ok(student.delete("/api/v1/me"))
    assert (course.mark()["submission_id"], course.mark()["hints_used"]) == (homework["id"], 1)
    assert course.instructor.get(f"/api/v1/submissions/{practice['id']}").status_code == 404
    assert server.client().post(f"/link/{token}").status_code == 303


def test_a_removed_student_who_is_imported_again_gets_their_marks_back(course):
    student = course.student()
    course.assign()
    submit(student)
    ok(course.instructor.delete(f"/api/v1/students/{student.id}"))
    assert course.board()["rows"] == [] and own_classes(student) == []
    course.enrol("Student One")
    assert course.mark()["score"] == 1
