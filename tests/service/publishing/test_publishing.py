"""An instructor's own problem, from its upload to a regrade."""

import io
from zipfile import ZipFile

import pytest

from tests.servers import eventually
from tests.service.publishing.samples import (
    FIRST,
    ONLY_SMALL,
    STRICTER,
    UTIL,
    WITH_FILES,
    published,
)
from tests.service.teaching.samples import ok, plan
from tests.web.api.samples import DOUBLE, refusal, submit

CAP = {"cpu_seconds": 10, "memory_mib": 1024}


def slugs(client):
    return {problem["slug"] for problem in ok(client.get("/api/v1/problems"))["problems"]}


def points(course):
    eventually(lambda: not course.board()["pending"])
    return {row["student"]["name"]: row["points"] for row in course.board()["rows"]}


def test_a_problem_reaches_its_class_and_nobody_else(server, course, other_course):
    student, outsider = course.student(), other_course.staff("instructor")
    own, stranger = course.staff("instructor"), server.client()
    slug, theirs = published(course), published(other_course, FIRST.replace("2 * x", "3 * x"))
    assert len({slug, theirs, "double"}) == 3
    assert slug in slugs(own) - slugs(student)

    course.assign(problems={slug: 10})
    assert submit(student, DOUBLE, slug)["passed"] and submit(student, DOUBLE, "double")["passed"]
    assert not submit(outsider, DOUBLE, theirs)["passed"]
    assert course.board()["problems"][0]["title"] == "Double"
    assert student.get(f"/problems/{slug}").status_code == 200
    for client in outsider, stranger:
        assert slug not in slugs(client)
        unknown = 404, f"There is no problem called {slug!r}."
        assert refusal(client.get(f"/api/v1/problems/{slug}")) == unknown
    assert outsider.delete(f"{other_course.address}/problems/{slug}").status_code == 404
    taking = {"url": f"{other_course.address}/assignments", "json": plan(problems={slug: 1})}
    assert [it.post(**taking).status_code for it in (outsider, course.instructor)] == [404, 403]

    assert own.delete(f"{course.address}/problems/{slug}").status_code == 409
    ok(own.delete(course.assignment))
    ok(own.delete(f"{course.address}/problems/{slug}"))
    assert own.get(f"/api/v1/problems/{slug}").status_code == 404


def test_a_change_shows_whose_marks_would_move_before_they_do(course):
    slug = published(course)
    course.assign(problems={slug: 10})
    students = {name: course.student(name) for name in ("Right", "Lucky", "Excused", "Later")}
    for name, code in ("Right", DOUBLE), ("Lucky", ONLY_SMALL), ("Excused", ONLY_SMALL):
        submit(students[name], code, slug)
    excused = f"{course.assignment}/marks/{students['Excused'].id}/{slug}"
    ok(course.instructor.put(excused, json={"points": 9}))

    def moves():
        regrade = course.settled(version)["regrade"]
        moved = {it["student_name"]: (it["before"], it["after"]) for it in regrade["marks"]}
        return moved, regrade["untried"]

    version = course.upload({"double.yaml": STRICTER})
    assert submit(students["Later"], ONLY_SMALL, slug)["passed"]
    assert moves() == ({"Lucky": (10, 5)}, 1)
    assert course.publish(version) == {"queued": 0}
    assert moves() == ({"Lucky": (10, 5), "Later": (10, 5)}, 0)
    assert points(course) == {"Right": 10, "Lucky": 10, "Excused": 9, "Later": 10}

    assert course.publish(version, regrade=True) == {"queued": 4}
    assert points(course) == {"Right": 10, "Lucky": 5, "Excused": 9, "Later": 5}
    assert moves() == ({}, 0)
    course.publish(course.settled(version)["versions"][-1], regrade=True)
    assert points(course)["Lucky"] == 10


def test_an_assignment_with_no_work_yet_takes_on_new_parts_at_once(course):
    course.assign(problems={published(course): 10})
    parts = "parts: [{id: code, function: double}, {id: why, written: true}]"
    slug = published(course, FIRST.replace("function: double", parts))
    submit(course.student(), DOUBLE, slug)
    assert [part["points"] for part in course.mark()["parts"]] == [5, None]


def test_files_that_are_not_sent_again_are_kept(course):
    course.upload({"double.yaml": WITH_FILES, "util.py": UTIL, "factor.txt": "2"})
    version = course.upload({"double.yaml": WITH_FILES, "factor.txt": "3", "notes.txt": ""})
    assert version["report"]["notes"] == [
        "Kept from version 1: util.py.",
        "Left out, as the YAML does not list them: notes.txt.",
    ]
    course.publish(version)
    assert submit(course.instructor, "def double(x): return 3 * x", version["slug"])["passed"]
    packed = course.instructor.get(f"/api/v1/versions/{version['id']}/files").content
    assert ZipFile(io.BytesIO(packed)).read("data/factor.txt") == b"3"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (FIRST.replace("2 * x", "2 * y"), "double.yaml:9: solution"),
        (FIRST + "packages: [yaml]", "yaml is not allowed here"),
        (FIRST.replace("2 * x", "open('made.txt', 'w')"), "solution"),
    ],
    ids=["crash", "package", "writing"],
)
def test_a_version_that_fails_its_check_cannot_be_published(course, text, words):
    version = course.upload({"double.yaml": text})
    assert words in version["report"]["errors"][0]
    assert course.instructor.post(f"/api/v1/versions/{version['id']}/publish").status_code == 409
    assert version["slug"] not in slugs(course.instructor)


def test_a_check_is_bounded_and_holds_up_no_verdict(server, course):
    ok(course.instructor.put(f"{course.address}/problem-settings", json=CAP | {"cpu_seconds": 0.1}))
    slow = FIRST.replace("0.5", "0.1").replace("return", "__import__('time').sleep(2); return")
    version = ok(
        course.instructor.post(f"{course.address}/problems", files={"file": ("slow.yaml", slow)})
    )
    eventually(lambda: server.jobs(course.instructor, "slow"))
    assert server.jobs(course.instructor, "running") == 0
    assert submit(server.client(), DOUBLE, "double")["passed"]
    assert "stopped after 3 s" in course.settled(version)["version"]["report"]["errors"][0]


def test_an_administrator_caps_the_limits(course):
    def cap(seconds):
        address = f"{course.address}/problem-settings"
        return course.instructor.put(address, json=CAP | {"cpu_seconds": seconds}).status_code

    greedy = {"double.yaml": FIRST.replace("0.5", "20")}
    assert "the class may use 10" in course.upload(greedy)["report"]["errors"][0]
    assert (cap(61), cap(20)) == (422, 200)
    version = course.upload(greedy)
    assert cap(10) == 200
    assert course.instructor.post(f"/api/v1/versions/{version['id']}/publish").status_code == 409
    assert cap(20) == 200
    course.publish(version)
    assert cap(10) == 409


def test_an_administrator_says_which_classes_may_use_a_private_file(course, other_course):
    def allow(*allowed):
        body = CAP | {"private_problems": allowed}
        return course.instructor.put(f"{course.address}/problem-settings", json=body).status_code

    def assign(to):
        return both.post(f"{to.address}/assignments", json=plan(problems={"exam": 1})).status_code

    both, student = course.staff("instructor"), course.student()
    invited = {"name": "The same", "role": "instructor"}
    token = ok(course.instructor.post(f"{other_course.address}/staff", json=invited))["token"]
    ok(both.post("/api/v1/me/session", json={"token": token}))
    assert "Midterm" not in both.get(f"/teach/classes/{course.id}/problems").text
    assert (assign(course), allow("mse"), allow("exam")) == (404, 422, 200)
    assert "exam" in slugs(both) - slugs(student)
    assert (assign(other_course), assign(course)) == (403, 201)
    assert allow() == 200
    assert "exam" in slugs(student)
