"""Homework's solutions, and private problems, are kept from every route."""

import pytest

from tests.servers import serve
from tests.service.teaching.samples import PAST, ok, plan
from tests.web.api.samples import MSE, RIGHT, submit
from tests.web.api.test_authorisation import ANYONE, OWNER, ROUTES

LEARNERS_ROUTES = [
    (*route.split(), parts)
    for route, (allowed, parts) in ROUTES.items()
    if allowed in (ANYONE, OWNER)
    and not route.endswith(("/me", "leave", "delete", "{token}", "classes"))
]
ACTIONS = [("POST", "/problems/{slug}", {"data": {"action": it}}) for it in ("give-up", "show")]


def replies(client, slug):
    return {
        (method, path, str(parts)): client.request(
            method, path.format(slug=slug, step="mean"), **parts
        )
        for method, path, parts in LEARNERS_ROUTES + ACTIONS
    }


def leaks(client):
    texts = "".join(reply.text for reply in replies(client, "mse").values())
    return "secret_solution" in texts or "secret explanation" in texts


@pytest.mark.parametrize("is_student", [True, False])
@pytest.mark.parametrize("before", ["nothing", "passed", "gave up"])
def test_no_route_gives_a_solution_until_it_is_released(server, course, is_student, before):
    learner = course.student() if is_student else server.client()
    if before == "passed":
        submit(learner, RIGHT)
    if before == "gave up":
        ok(learner.post(f"{MSE}/give-up"))
    course.assign(due=PAST)
    assert not leaks(learner)
    assert (ok(learner.get(f"{MSE}/progress"))["status"] == "gave_up") == (before == "gave up")
    ok(course.instructor.put(f"{course.assignment}/release"))
    assert leaks(learner)


def test_a_solution_waits_for_every_class_that_has_it(server, course, other_course):
    course.assign(), other_course.assign()
    ok(course.instructor.put(f"{course.assignment}/release"))
    assert server.client().post(f"{MSE}/give-up").status_code == 403


def test_adding_a_problem_withholds_the_solutions_again(server, course):
    course.assign(problems={"double": 1})
    ok(course.instructor.put(f"{course.assignment}/release"))
    ok(course.instructor.put(course.assignment, json=plan()))
    assert server.client().post(f"{MSE}/give-up").status_code == 403


def test_another_replica_withholds_a_solution_at_once(server, course, problems):
    with serve(server.data_dir, "--problems", problems) as replica:
        learner = replica.client()
        assert learner.post(f"{MSE}/give-up").status_code == 200
        course.assign()
        assert learner.get(f"{MSE}/solution").status_code == 403


@pytest.mark.parametrize("who", ["stranger", "another class", "removed"])
def test_a_private_problem_does_not_exist_for_others(server, course, other_course, who):
    course.assign(problems={"exam": 1})
    other_course.assign()
    learner = {"stranger": server.client, "another class": other_course.student}.get(
        who, course.student
    )()
    if who == "removed":
        ok(course.instructor.delete(f"/api/v1/students/{learner.id}"))
    for (_, path, _), reply in replies(learner, "exam").items():
        assert "Midterm" not in reply.text
        assert reply.status_code == 404 if "{slug}" in path else 'exam"' not in reply.text
    assert "Midterm" not in learner.get("/problems/double").text


def test_a_private_problem_is_shown_to_its_class_once_assigned(course):
    student = course.student()
    assert student.get("/problems/exam").status_code == 404
    course.assign(problems={"exam": 1})
    assert "Midterm" in student.get("/").text
    assert submit(student, RIGHT, "exam")["passed"]


def test_a_signed_in_instructor_can_try_a_private_problem(server):
    browser = server.client()
    browser.post("/teach/sign-in", data={"key": server.create_key("previewing")})
    assert browser.get("/problems/exam").status_code == 200
