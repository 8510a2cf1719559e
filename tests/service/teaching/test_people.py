"""Links that can be taken back, claimed and merged work, and how far staff can reach."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.servers import eventually
from tests.service.teaching.samples import FUTURE, PAST, ok, plan
from tests.web.api.samples import (
    DOUBLE,
    MSE,
    NOT_SQUARED,
    RIGHT,
    finished,
    refusal,
    start_batch,
    submit,
)

ONE = "Name,ID,Email\nStudent One,1,one@example.org"


def follow(client, token, **fields):
    ok(client.post("/api/v1/me/session", json={"token": token, **fields}))
    return client


def join(client, token, name):
    ok(client.post("/api/v1/me/classes", json={"token": token, "name": name}))
    return client


def classes_of(client):
    return {
        it["name"]: it["student_name"] for it in ok(client.get("/api/v1/me/classes"))["classes"]
    }


def codes_of(client):
    return [it["code"] for it in ok(client.get("/api/v1/submissions"))["submissions"]]


def rows(course):
    return {row["student"]["name"]: row for row in course.board()["rows"]}


@pytest.mark.parametrize("how", ["reissue", "reissue all", "remove", "delete the class"])
def test_a_link_sent_to_the_wrong_person_can_be_taken_back(server, course, how):
    [invitation] = course.enrol(ONE)
    course.assign(problems={"exam": 1})
    student = f"/api/v1/students/{invitation['student']['id']}"
    wrong = follow(server.client(), invitation["token"])
    spare_link = ok(wrong.post("/api/v1/me/link"))["token"]
    earlier = submit(follow(server.client(), invitation["token"]), RIGHT, "exam")
    if how == "reissue":
        token = ok(course.instructor.post(f"{student}/link"))["token"]
    elif how == "reissue all":
        token = ok(course.instructor.post(f"{course.address}/links"))["invitations"][0]["token"]
    else:
        ok(course.instructor.delete(student if how == "remove" else course.address))
        if how != "remove":
            course.__init__(server, course.instructor)
            course.assign(problems={"exam": 1})
        token = course.enrol(ONE)[0]["token"]
    later = submit(follow(server.client(), token), RIGHT, "exam")

    for browser in (wrong, follow(server.client(), spare_link)):
        assert classes_of(browser) == {} and codes_of(browser) == []
        assert browser.get("/api/v1/problems/exam").status_code == 404
        for verdict in (earlier, later):
            assert browser.get(f"/api/v1/submissions/{verdict['id']}").status_code == 404
        ok(browser.post("/api/v1/me/link"))
    assert server.client().get(f"/link/{invitation['token']}").status_code == 404
    assert server.client().get(f"/link/{token}").status_code == 200


def test_the_link_page_says_whose_it_is(server, course):
    [invitation] = course.enrol(ONE)
    page = server.client().get(f"/link/{invitation['token']}").text
    assert "Continue as Student One?" in page and "Class A" in page


def test_reissuing_in_one_class_leaves_the_link_and_session_of_another(
    server, course, other_course
):
    [first], [second] = course.enrol(ONE), other_course.enrol(ONE)
    student = follow(follow(server.client(), first["token"]), second["token"])
    ok(course.instructor.post(f"/api/v1/students/{first['student']['id']}/link"))
    assert classes_of(student) == {"Class B": "Student One"}
    assert classes_of(follow(server.client(), second["token"])) == {"Class B": "Student One"}


def test_an_instructor_who_takes_a_students_link_sees_that_class_alone(
    server, course, other_course
):
    [first], [second] = course.enrol(ONE), other_course.enrol(ONE)
    course.assign(), other_course.assign(problems={"exam": 1})
    student = follow(follow(server.client(), first["token"]), second["token"])
    homework = submit(student, f"{RIGHT}# for A")
    others = submit(student, f"{RIGHT}# for B", "exam"), submit(student, DOUBLE, "double")
    instructor = course.staff("instructor")
    token = ok(instructor.post(f"/api/v1/students/{first['student']['id']}/link"))["token"]
    follow(instructor, token)

    assert codes_of(instructor) == [f"{RIGHT}# for A"]
    assert instructor.get(f"/api/v1/submissions/{homework['id']}/review").status_code == 200
    assert instructor.get("/api/v1/problems/exam").status_code == 404
    for verdict in others:
        assert instructor.get(f"/api/v1/submissions/{verdict['id']}").status_code == 404
        assert verdict["id"] not in instructor.get("/api/v1/me/export").text


def test_a_student_keeps_their_own_work_when_the_class_goes(course):
    student = course.student()
    course.assign()
    homework, _ = submit(student), submit(student, DOUBLE, "double")
    assert codes_of(student) == [DOUBLE, RIGHT]
    course.delete()
    assert codes_of(student) == [DOUBLE, RIGHT]
    assert ok(student.get(f"{MSE}/progress"))["status"] == "passed"
    ok(student.delete("/api/v1/me"))
    assert course.instructor.get(f"/api/v1/submissions/{homework['id']}").status_code == 404


def test_work_from_before_an_assignment_counts_once_however_often_it_is_set(course):
    student = course.student()
    submit(student, NOT_SQUARED)
    course.assign()
    ok(course.instructor.put(course.assignment, json=plan(title="Renamed")))
    assert course.mark()["attempts"] == 1
    ok(course.instructor.delete(course.assignment))
    submit(student)
    course.assign()
    assert (course.mark()["attempts"], course.mark()["score"]) == (2, 1)


def test_a_submission_counts_though_it_was_being_graded_when_it_was_assigned(server, course):
    student = course.student()
    with ThreadPoolExecutor() as pool:
        sent = pool.submit(submit, student, f"import time\ntime.sleep(0.3)\n{RIGHT}")
        eventually(lambda: sent.done() or server.jobs(course.instructor, "running"))
        course.assign()
    assert (course.mark()["attempts"], course.mark()["score"]) == (1, 1)


def test_one_submission_counts_in_two_classes_and_each_regrades_its_own(
    server, course, other_course
):
    student = server.client()
    for each in (course, other_course):
        follow(student, each.enrol(ONE)[0]["token"])
        each.assign()
    verdict = submit(student)
    assert (course.mark()["score"], other_course.mark()["score"]) == (1, 1)
    assert course.regrade() == 1
    reviews = [
        f"/api/v1/submissions/{it.mark()['submission_id']}/review" for it in (course, other_course)
    ]
    assert [len(ok(course.instructor.get(it))["earlier"]) for it in reviews] == [1, 0]
    assert codes_of(student) == [RIGHT]
    everyones = ok(course.instructor.get("/api/v1/submissions"))["submissions"]
    assert [it["created_at"] for it in everyones].count(verdict["created_at"]) == 1


@pytest.mark.parametrize(("claim", "attempts"), [("true", 2), ("false", 0)])
def test_anonymous_work_is_offered_and_keeps_its_times(server, course, claim, attempts):
    [invitation] = course.enrol(ONE)
    course.assign()
    learner, link = server.client(), f"/link/{invitation['token']}"
    verdicts = submit(learner, NOT_SQUARED), submit(learner)
    ok(learner.post(f"{MSE}/steps/mean", json={"answer": "sum((y_i - p_i)^2) / n"}))
    assert "2 submissions, with 2 to this class" in learner.get(link).text
    for _ in range(2):
        learner.post(link, data={"claim": claim})
    work = ok(course.instructor.get(f"/api/v1/students/{invitation['student']['id']}"))
    times = [it["created_at"] for it in reversed(work["submissions"])]
    assert times == [it["created_at"] for it in verdicts][:attempts]
    assert course.mark()["attempts"] == attempts
    assert ok(learner.get(f"{MSE}/progress"))["steps"]["mean"]["done"] == bool(attempts)


def test_claiming_again_after_a_reissue_counts_nothing_twice(course):
    student = course.student()
    course.assign()
    submit(student)
    token = ok(course.instructor.post(f"/api/v1/students/{student.id}/link"))["token"]
    follow(student, token, claim=True)
    assert course.mark()["attempts"] == 1


def test_a_classmates_work_cannot_be_claimed(course):
    browser = course.student("Student One")
    course.assign()
    submit(browser)
    [invitation] = course.enrol("Student Two")
    assert "signed in as Student One" in browser.get(f"/link/{invitation['token']}").text
    follow(browser, invitation["token"], claim=True)
    assert classes_of(browser) == {"Class A": "Student Two"} and codes_of(browser) == []


def test_joining_in_a_classmates_browser_makes_a_new_student(server, course):
    token = course.join_token()
    course.assign()
    browser = join(server.client(), token, "Student One")
    submit(browser)
    assert "has joined as Student One" in browser.get(f"/join/{token}").text
    join(browser, token, "Student Two")
    assert classes_of(browser) == {"Class A": "Student Two"} and codes_of(browser) == []
    assert {name: row["points"] for name, row in rows(course).items()} == {
        "Student One": 10,
        "Student Two": 0,
    }


def test_merging_two_rows_loses_no_work_extension_or_device(server, course):
    [invitation] = course.enrol(ONE)
    course.assign(due=PAST)
    laptop = follow(server.client(), invitation["token"])
    phone = join(server.client(), course.join_token(), "one")
    submit(laptop, NOT_SQUARED)
    passed = submit(phone)
    ok(phone.post(f"{MSE}/hints"))
    kept, dropped = (rows(course)[name]["student"]["id"] for name in ("Student One", "one"))
    for student, due in ((kept, "2002-01-01T12:00"), (dropped, FUTURE)):
        ok(course.instructor.put(f"{course.assignment}/extensions/{student}", json={"due": due}))
    ok(course.instructor.post(f"/api/v1/students/{dropped}/merge", json={"into": kept}))

    [row] = course.board()["rows"]
    [mark] = row["marks"]
    assert (row["student"]["id"], row["points"], row["due"][:4]) == (kept, 10, "2999")
    assert (mark["attempts"], mark["hints_used"], mark["submission_id"]) == (2, 1, passed["id"])
    assert codes_of(laptop) == codes_of(phone) == [RIGHT, NOT_SQUARED]


def test_a_merge_stays_inside_the_class(course, other_course):
    own, other = course.student(), other_course.student()
    for into in (other.id, own.id, course.staff("instructor").id, "nobody"):
        reply = course.instructor.post(f"/api/v1/students/{own.id}/merge", json={"into": into})
        assert refusal(reply)[0] == 422


def test_a_correction_changes_only_the_details_and_refuses_anothers(server, course):
    course.enrol(ONE)
    course.assign()
    student = join(server.client(), course.join_token(), "two")
    submit(student)
    address = f"/api/v1/students/{rows(course)['two']['student']['id']}"
    for taken in ({"email": "One@example.org"}, {"student_id": "1"}):
        status, message = refusal(course.instructor.patch(address, json=taken))
        assert status == 409 and "Student One already has" in message
    ok(course.instructor.patch(address, json={"name": "Student Two", "student_id": "2"}))
    assert classes_of(student) == {"Class A": "Student Two"}
    assert rows(course)["Student Two"]["points"] == 10


def test_removing_and_importing_a_student_keeps_their_extension(course):
    student = course.student(ONE)
    course.assign(due=PAST, problems={"mse": 46})
    ok(course.instructor.put(f"{course.assignment}/extensions/{student.id}", json={"due": FUTURE}))
    submit(student)
    ok(course.instructor.delete(f"/api/v1/students/{student.id}"))
    course.enrol(ONE)
    assert course.mark()["points"] == 46


def test_an_instructor_cannot_assign_or_upload_to_another_class_private_problem(
    course, other_course
):
    other_course.assign(problems={"exam": 1})
    instructor = course.staff("instructor")
    refused = instructor.post(f"{course.address}/assignments", json=plan(problems={"exam": 1}))
    assert refusal(refused)[0] == 404
    assert "Midterm" not in instructor.get(f"/teach/classes/{course.id}/assign").text
    course.assign(problems={"exam": 1})
    assert instructor.get("/problems/exam").status_code == 200


def test_an_instructors_batch_reaches_their_own_students_alone(course, other_course):
    instructor = course.staff("instructor")
    course.assign(), other_course.assign()

    def send(target):
        learner = target.enrol(ONE)[0]["student"]["learner"]
        entries = [{"problem": "mse", "learner": learner, "code": RIGHT}]
        return instructor.post("/api/v1/batches", json={"submissions": entries})

    assert refusal(send(other_course))[0] == 403
    finished(instructor, ok(send(course))["id"])
    assert (course.mark()["score"], other_course.mark()["score"]) == (1, 0)


def test_nobody_is_invited_as_an_administrator(course):
    invited = {"name": "A name", "role": "administrator"}
    assert refusal(course.instructor.post(f"{course.address}/staff", json=invited))[0] == 422


def test_a_keys_own_link_carries_no_authority(server, instructor):
    browser = follow(server.client(), ok(instructor.post("/api/v1/me/link"))["token"])
    assert browser.get("/api/v1/classes").status_code == 401


def test_teaching_in_a_learners_browser_gives_that_learner_no_role(server, course):
    shared = server.client()
    elsewhere = follow(server.client(), ok(shared.post("/api/v1/me/link"))["token"])
    invited = {"name": "A name", "role": "instructor"}
    follow(shared, ok(course.instructor.post(f"{course.address}/staff", json=invited))["token"])
    assert [it.get(course.address).status_code for it in (shared, elsewhere)] == [200, 401]


def test_each_class_gives_its_own_role_in_one_browser(course, other_course):
    browser = course.staff("instructor")
    invited = {"name": "A name", "role": "assistant"}
    follow(
        browser, ok(course.instructor.post(f"{other_course.address}/staff", json=invited))["token"]
    )
    assert len(ok(browser.get("/api/v1/classes"))["classes"]) == 2
    assert [browser.delete(it.address).status_code for it in (other_course, course)] == [403, 204]


def test_a_learner_can_end_their_sessions_on_the_server(server):
    first = server.client()
    token = ok(first.post("/api/v1/me/link"))["token"]
    second, third = follow(server.client(), token), follow(server.client(), token)
    ok(third.delete("/api/v1/me/sessions"))
    copy = server.client(cookies=dict(third.cookies))

    def signed_in():
        return [bool(ok(it.get("/api/v1/progress"))["learner"]) for it in (first, second, copy)]

    assert signed_in() == [False, False, True]
    ok(third.delete("/api/v1/me/session"))
    assert signed_in() == [False, False, False]


@pytest.mark.parametrize(
    ("address", "body"),
    [
        ("/api/v1/classes", {"name": "A name", "nmae": "x"}),
        ("{course}/assignments", plan(max_tries=3)),
        ("{course}/staff", {"name": "A name", "role": "assistant", "is_administrator": True}),
        (f"{MSE}/submissions", {"code": RIGHT, "student": "Student One"}),
        ("/api/v1/batches", {"submissions": [], "problem": "mse"}),
        (f"{MSE}/steps/mean", {"answer": "n", "answers": []}),
    ],
)
def test_an_unknown_field_is_refused_by_name(course, address, body):
    reply = course.instructor.post(address.format(course=course.address), json=body)
    status, message = refusal(reply)
    assert status == 422 and list(body)[-1] in message


def test_an_unknown_field_in_a_batch_fails_its_item(instructor):
    entries = [{"problem": "mse", "code": RIGHT, name: "One"} for name in ("leaner", "learner")]
    first, second = finished(instructor, start_batch(instructor, entries))["results"]
    assert "`leaner` is not known" in first["summary"] and second["passed"]
