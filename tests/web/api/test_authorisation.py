"""Every route and page against every role, in one's own class and in another.

A new route fails here until it has a row in `ROUTES`: who is let in, and what to send.
"""

from contextlib import closing
from functools import cached_property

import pytest
from fastapi.routing import iter_route_contexts

from mlkata.web import api, pages
from tests.classroom.samples import CANVAS, zipped
from tests.servers import mlkata
from tests.service.teaching.samples import FUTURE, PAST, Course, ok, plan
from tests.web.api.samples import DOUBLE, PROBLEMS, RIGHT, submit

# The owner and the classmate are students of the class that each route is tried on.
OWNER = {"owner"}
ADMINISTRATORS = {"key", "administrator's session"}
INSTRUCTORS = ADMINISTRATORS | {"instructor"}
STAFF = INSTRUCTORS | {"assistant"}
ANY_INSTRUCTOR = INSTRUCTORS | {"instructor elsewhere"}
ANY_STAFF = STAFF | {"instructor elsewhere", "assistant elsewhere"}
ANYONE = ANY_STAFF | OWNER | {"stranger", "classmate", "former instructor"}
# These routes do not look at a key.
ANYONE_UNCHECKED = ANYONE | {"revoked key"}

CODE = {"json": {"code": "pass"}}
ANSWER = {"json": {"answer": "n"}}
PLAN = {"json": plan(problems={"double": 1})}
PLAN_FORM = {"data": plan(problems="") | {"problem": "double", "points-double": 1}}
API_MARK = "/api/v1/assignments/{id}/marks/{student}/{slug}"
POINTS = {"json": {"points": 1}}
NAME = {"name": "A name"}
ASSISTANT = NAME | {"role": "assistant"}
PROBLEM = {"files": {"file": ("own.yaml", (PROBLEMS / "double.yaml").read_bytes())}}
CAP = {"cpu_seconds": 5, "memory_mib": 512}

ROUTES = {
    "GET /healthz": (ANYONE_UNCHECKED, {}),
    "GET /metrics": (ADMINISTRATORS, {}),
    "GET /api/v1/problems": (ANYONE, {}),
    "GET /api/v1/problems/{slug}": (ANYONE, {}),
    "GET /api/v1/problems/{slug}/starter": (ANYONE, {}),
    "POST /api/v1/problems/{slug}/submissions": (ANYONE, CODE),
    "POST /api/v1/problems/{slug}/runs": (ANYONE, CODE),
    "POST /api/v1/problems/{slug}/plots": (ANYONE, CODE),
    "POST /api/v1/problems/{slug}/hints": (ANYONE, {}),
    "POST /api/v1/problems/{slug}/steps/{step}": (ANYONE, ANSWER),
    "POST /api/v1/problems/{slug}/steps/{step}/preview": (ANYONE, ANSWER),
    "POST /api/v1/problems/{slug}/steps/{step}/hints": (ANYONE, {}),
    "GET /api/v1/problems/{slug}/solution": (OWNER, {}),
    "POST /api/v1/problems/{slug}/give-up": (ANYONE, {}),
    "GET /api/v1/problems/{slug}/progress": (ANYONE, {}),
    "GET /api/v1/progress": (ANYONE, {}),
    "GET /api/v1/submissions": (ANYONE, {}),
    "GET /api/v1/submissions/{id}": (OWNER | STAFF, {}),
    "POST /api/v1/submissions/{id}/location": (OWNER | STAFF, {}),
    "GET /api/v1/submissions/{id}/location": (OWNER | STAFF, {}),
    "PUT /api/v1/assignments/{id}/locating": (INSTRUCTORS, {}),
    "DELETE /api/v1/assignments/{id}/locating": (INSTRUCTORS, {}),
    "GET /api/v1/assignments/{id}/wrong-answers": (STAFF, {}),
    "POST /teach/assignments/{id}/locating": (INSTRUCTORS, {}),
    "POST /api/v1/batches": (ANY_INSTRUCTOR, {"json": {"submissions": []}}),
    "GET /api/v1/batches/{id}": (STAFF, {}),
    "GET /api/v1/batches": (ANY_STAFF, {}),
    "GET /api/v1/batches/{id}/reports/{name}": (STAFF, {}),
    "POST /api/v1/batches/{id}/gradebook": (STAFF, {"content": CANVAS}),
    "GET /api/v1/submissions/{id}/review": (STAFF, {}),
    "GET /api/v1/classes": (ANY_STAFF, {}),
    "POST /api/v1/classes": (ADMINISTRATORS, {"json": NAME}),
    "GET /api/v1/classes/{id}": (STAFF, {}),
    "DELETE /api/v1/classes/{id}": (INSTRUCTORS, {}),
    "POST /api/v1/classes/{id}/roster": (INSTRUCTORS, {"content": "Student Two"}),
    "POST /api/v1/classes/{id}/roster/preview": (INSTRUCTORS, {"content": "Student Two"}),
    "POST /api/v1/classes/{id}/links": (INSTRUCTORS, {}),
    "POST /api/v1/classes/{id}/join-link": (INSTRUCTORS, {}),
    "DELETE /api/v1/classes/{id}/join-link": (INSTRUCTORS, {}),
    "GET /api/v1/classes/{id}/gradebook": (STAFF, {}),
    "POST /api/v1/classes/{id}/assignments": (INSTRUCTORS, PLAN),
    "POST /api/v1/classes/{id}/staff": (INSTRUCTORS, {"json": ASSISTANT}),
    "POST /api/v1/staff/{id}/link": (INSTRUCTORS, {}),
    "DELETE /api/v1/staff/{id}": (INSTRUCTORS, {}),
    "PATCH /api/v1/students/{id}": (INSTRUCTORS, {"json": NAME}),
    "POST /api/v1/students/{id}/merge": (INSTRUCTORS, {"json": {"into": "{classmate}"}}),
    "GET /api/v1/students/{id}": (STAFF, {}),
    "DELETE /api/v1/students/{id}": (INSTRUCTORS, {}),
    "POST /api/v1/students/{id}/link": (INSTRUCTORS, {}),
    "GET /api/v1/assignments/{id}": (STAFF, {}),
    "PUT /api/v1/assignments/{id}": (INSTRUCTORS, PLAN),
    "DELETE /api/v1/assignments/{id}": (INSTRUCTORS, {}),
    "PUT /api/v1/assignments/{id}/release": (INSTRUCTORS, {}),
    "DELETE /api/v1/assignments/{id}/release": (INSTRUCTORS, {}),
    "PUT /api/v1/assignments/{id}/extensions/{student}": (STAFF, {"json": {"due": FUTURE}}),
    "DELETE /api/v1/assignments/{id}/extensions/{student}": (STAFF, {}),
    "POST /api/v1/assignments/{id}/regrade": (INSTRUCTORS, {}),
    "GET /api/v1/me/classes": (ANYONE, {}),
    "POST /api/v1/me/classes": (ANYONE, {"json": NAME | {"token": "{join_token}"}}),
    "POST /api/v1/me/link": (ANYONE, {}),
    "POST /api/v1/me/session": (ANYONE_UNCHECKED, {"json": {"token": "{token}"}}),
    "DELETE /api/v1/me/session": (ANYONE_UNCHECKED, {}),
    "DELETE /api/v1/me/sessions": (ANYONE_UNCHECKED, {}),
    "GET /api/v1/me/export": (ANYONE, {}),
    "DELETE /api/v1/me": (ANYONE, {}),
    "GET /": (ANYONE, {}),
    "GET /docs": (ANYONE_UNCHECKED, {}),
    "GET /static/{version}/{name:path}": (ANYONE_UNCHECKED, {}),
    "GET /problems/{slug}": (ANYONE, {}),
    "POST /problems/{slug}": (ANYONE, {"data": {"code": "pass"}}),
    "GET /progress": (ANYONE, {}),
    "POST /progress": (ANYONE, {}),
    "POST /progress/leave": (ANYONE, {}),
    "POST /progress/sessions": (ANYONE_UNCHECKED, {}),
    "POST /progress/delete": (OWNER | {"classmate", "key"}, {}),
    "GET /link/{token}": (ANYONE_UNCHECKED, {}),
    "POST /link/{token}": (ANYONE_UNCHECKED, {}),
    "GET /classes": (ANYONE, {}),
    "GET /join/{token}": (ANYONE_UNCHECKED, {}),
    "POST /join/{token}": (ANYONE_UNCHECKED, {"data": NAME}),
    "POST /teach/sign-in": (ANYONE_UNCHECKED, {"data": {"key": "{key}"}}),
    "POST /teach/sign-out": (ANYONE_UNCHECKED, {}),
    "GET /teach": (ANY_STAFF, {}),
    "POST /teach/classes": (ADMINISTRATORS, {"data": NAME}),
    "GET /teach/classes/{id}": (STAFF, {}),
    "POST /teach/classes/{id}/delete": (INSTRUCTORS, {}),
    "POST /teach/classes/{id}/roster": (INSTRUCTORS, {"data": {"names": "Student Two"}}),
    "POST /teach/classes/{id}/links": (INSTRUCTORS, {}),
    "POST /teach/classes/{id}/join-link": (INSTRUCTORS, {}),
    "GET /teach/classes/{id}/gradebook": (STAFF, {}),
    "GET /teach/classes/{id}/assign": (INSTRUCTORS, {}),
    "POST /teach/classes/{id}/assign": (INSTRUCTORS, PLAN_FORM),
    "POST /teach/classes/{id}/staff": (INSTRUCTORS, {"data": ASSISTANT}),
    "POST /teach/staff/{id}/link": (INSTRUCTORS, {}),
    "POST /teach/staff/{id}/remove": (INSTRUCTORS, {}),
    "POST /teach/students/{id}": (INSTRUCTORS, {"data": NAME}),
    "POST /teach/students/{id}/merge": (INSTRUCTORS, {"data": {"into": "{classmate}"}}),
    "GET /teach/students/{id}": (STAFF, {}),
    "POST /teach/students/{id}/link": (INSTRUCTORS, {}),
    "POST /teach/students/{id}/remove": (INSTRUCTORS, {}),
    "GET /teach/submissions/{id}": (STAFF, {}),
    "GET /teach/assignments/{id}": (STAFF, {}),
    "GET /teach/assignments/{id}/edit": (INSTRUCTORS, {}),
    "POST /teach/assignments/{id}/edit": (INSTRUCTORS, PLAN_FORM),
    "POST /teach/assignments/{id}/delete": (INSTRUCTORS, {}),
    "POST /teach/assignments/{id}/release": (INSTRUCTORS, {}),
    "POST /teach/assignments/{id}/extensions": (
        STAFF,
        {"data": {"student": "{student}", "due": FUTURE}},
    ),
    "POST /teach/assignments/{id}/regrade": (INSTRUCTORS, {}),
    f"PUT {API_MARK}": (STAFF, POINTS),
    f"DELETE {API_MARK}": (STAFF, {}),
    f"PUT {API_MARK}/parts/{{part}}": (STAFF, POINTS),
    f"DELETE {API_MARK}/parts/{{part}}": (STAFF, {}),
    f"POST {API_MARK}/comments": (STAFF, {"json": {"line": 1, "comment": "Why?"}}),
    f"DELETE {API_MARK}/comments/{{comment}}": (STAFF, {}),
    "PUT /api/v1/assignments/{id}/comments/release": (INSTRUCTORS, {}),
    "DELETE /api/v1/assignments/{id}/comments/release": (INSTRUCTORS, {}),
    "GET /api/v1/assignments/{id}/changes": (STAFF, {}),
    "GET /teach/assignments/{id}/marks/{student}/{slug}": (STAFF, {}),
    "POST /teach/assignments/{id}/marks/{student}/{slug}": (
        STAFF,
        {"data": {"part": "", "points-": 1}},
    ),
    "POST /teach/assignments/{id}/comments": (INSTRUCTORS, {}),
    "GET /teach/assignments/{id}/changes": (STAFF, {}),
    "GET /teach/lti": (ADMINISTRATORS, {}),
    "POST /teach/lti": (ADMINISTRATORS, {"data": NAME}),
    "GET /teach/classes/{id}/course": (STAFF, {}),
    "POST /teach/classes/{id}/course": (STAFF, {}),
    # No role opens these. They need a platform, and what it signs: see tests/lti.
    "GET /lti/jwks": (set(), {}),
    "GET /lti/login": (set(), {}),
    "POST /lti/login": (set(), {}),
    "POST /lti/launch": (set(), {}),
    "POST /lti/choose": (set(), {}),
    "POST /lti/ticket": (set(), {}),
    "POST /lti/window": (set(), {}),
    "GET /lti/register": (set(), {}),
    "GET /api/v1/assignments/{id}/uploads": (STAFF, {}),
    "PUT /api/v1/assignments/{id}/uploads/{work}": (INSTRUCTORS, {"json": {"students": []}}),
    "POST /api/v1/assignments/{id}/gradebook": (STAFF, {"content": CANVAS}),
    "GET /api/v1/assignments/{id}/code": (STAFF, {}),
    "GET /api/v1/classes/{id}/code": (STAFF, {}),
    "GET /teach/assignments/{id}/uploads": (STAFF, {}),
    "POST /teach/assignments/{id}/uploads": (INSTRUCTORS, {"files": {"file": ("one.py", RIGHT)}}),
    "GET /teach/assignments/{id}/uploads/{work}": (INSTRUCTORS, {}),
    "POST /teach/assignments/{id}/uploads/{work}": (
        INSTRUCTORS,
        {"data": {"student": "{student}"}},
    ),
    "POST /teach/assignments/{id}/gradebook": (STAFF, {"files": {"file": CANVAS.encode()}}),
    "GET /teach/assignments/{id}/code": (STAFF, {}),
    "GET /teach/classes/{id}/code": (STAFF, {}),
    "GET /api/v1/classes/{id}/problems": (INSTRUCTORS, {}),
    "POST /api/v1/classes/{id}/problems": (INSTRUCTORS, PROBLEM),
    "DELETE /api/v1/classes/{id}/problems/{slug}": (INSTRUCTORS, {}),
    "GET /api/v1/classes/{id}/problem-settings": (INSTRUCTORS, {}),
    "PUT /api/v1/classes/{id}/problem-settings": (ADMINISTRATORS, {"json": CAP}),
    "GET /api/v1/versions/{id}": (INSTRUCTORS, {}),
    "GET /api/v1/versions/{id}/files": (INSTRUCTORS, {}),
    "POST /api/v1/versions/{id}/preview": (INSTRUCTORS, {}),
    "POST /api/v1/versions/{id}/publish": (INSTRUCTORS, {}),
    "GET /teach/model-problem": (ANY_INSTRUCTOR, {}),
    "GET /teach/classes/{id}/problems": (INSTRUCTORS, {}),
    "POST /teach/classes/{id}/problems": (INSTRUCTORS, PROBLEM),
    "POST /teach/classes/{id}/problems/{slug}/delete": (INSTRUCTORS, {}),
    "POST /teach/classes/{id}/problem-settings": (ADMINISTRATORS, {"data": CAP}),
    "GET /teach/versions/{id}": (INSTRUCTORS, {}),
    "GET /teach/versions/{id}/files": (INSTRUCTORS, {}),
    "POST /teach/versions/{id}/preview": (INSTRUCTORS, {}),
    "POST /teach/versions/{id}/publish": (INSTRUCTORS, {}),
    "GET /teach/uploads": (ANY_INSTRUCTOR, {}),
    "POST /teach/uploads": (ANY_INSTRUCTOR, {"files": {"file": ("one.py", RIGHT)}}),
    "GET /teach/uploads/{id}": (STAFF, {}),
    "GET /teach/uploads/{id}/{name}": (STAFF, {}),
    "POST /teach/uploads/{id}/gradebook": (STAFF, {"files": {"file": CANVAS.encode()}}),
}

# Without a record there is nothing to delete.
REFUSED_WITH = {"POST /progress/delete": (401, 409)}
MARK = "only the owner wrote this"


class Scene:
    """A class with a caller in every role, and one of each thing that a path can name."""

    def __init__(self, server, keys, other_course):
        revoked, key = keys
        self.course = course = Course(server, server.client(key), "The class")
        course.assign(problems={"double": 1, "essay": 3}, due=PAST)
        ok(course.instructor.put(f"{course.assignment}/locating"))
        owner, classmate = course.student("The owner"), course.student("A classmate")
        submit(classmate, "pass")
        submit(owner, RIGHT)
        self.verdict = submit(owner, f"{DOUBLE}# {MARK}", "double")
        former = course.staff("instructor")
        ok(course.instructor.delete(f"/api/v1/staff/{former.id}"))
        self.callers = {
            "stranger": server.client(),
            "owner": owner,
            "classmate": classmate,
            "revoked key": server.client(revoked),
            "former instructor": former,
            "assistant": course.staff("assistant"),
            "instructor": course.staff("instructor"),
            "key": course.instructor,
            "administrator's session": server.client(),
            "assistant elsewhere": other_course.staff("assistant"),
            "instructor elsewhere": other_course.staff("instructor"),
        }
        self.callers["administrator's session"].post("/teach/sign-in", data={"key": key})
        empty = {"params": {"class": course.id}, "json": {"submissions": []}}
        batch = ok(course.instructor.post("/api/v1/batches", **empty))["id"]
        # It holds no code, so there is no wait for its grading.
        files = {"file": ("work.zip", zipped({"nobody.pdf": "%PDF"}))}
        ok(
            course.instructor.post(
                f"/api/v1/batches?assignment={course.assignment_id}", files=files
            )
        )
        [work] = ok(course.instructor.get(f"{course.assignment}/uploads"))
        # What `{id}` stands for, by the word before it.
        self.ids = {
            "classes": course.id,
            "assignments": course.assignment_id,
            "students": owner.id,
            "staff": self.callers["assistant"].id,
            "batches": batch,
            "uploads": batch,
            "submissions": self.verdict["id"],
        }
        # What other names in braces stand for, in a path or as a field's value.
        self.names = {
            "slug": "mse",
            "step": "mean",
            "part": "why",
            "comment": "any",
            "work": work["id"],
            "student": owner.id,
            "classmate": classmate.id,
            "name": "grades.csv",
            "version": "any",
            "key": key,
            "token": ok(classmate.post("/api/v1/me/link"))["token"],
            "join_token": course.join_token(),
        }

    def send(self, route, caller):
        method, pattern = route.split()
        names = self.names | {"id": self.ids.get(pattern.partition("/{id}")[0].rpartition("/")[2])}
        if pattern.startswith("/join"):
            names["token"] = names["join_token"]
        if "/marks/" in pattern:
            names["slug"] = "essay" if "{part}" in pattern else "double"
        if "/versions/" in pattern:
            names["id"] = self.version["id"]
        if "{id}/problems/{slug}" in pattern:
            names["slug"] = self.version["slug"]
        path = pattern.replace("{name:path}", "icons.svg").format(**names)
        return self.callers[caller].request(method, path, **filled(ROUTES[route][1], names))

    @cached_property
    def version(self):
        return self.course.upload(dict([PROBLEM["files"]["file"]]))

    def state(self):
        return ok(self.course.instructor.get(self.course.address)), self.course.board()

    def close(self):
        self.course.delete()
        for client in self.callers.values():
            client.close()


def filled(parts, names):
    if isinstance(parts, dict):
        return {key: filled(value, names) for key, value in parts.items()}
    is_name = isinstance(parts, str) and parts.startswith("{")
    return parts.format(**names) if is_name else parts


@pytest.fixture(scope="module")
def new_scene(server):
    revoked, key = server.create_key("revoked"), server.create_key("active")
    assert server.client(revoked).get("/metrics").status_code == 200
    assert mlkata("keys", "revoke", "revoked", "--data-dir", server.data_dir).returncode == 0
    other = Course(server, server.client(key), "Another class")
    return lambda: closing(Scene(server, (revoked, key), other))


def test_every_route_has_a_row():
    routers = [*api.ROUTERS, pages.router]
    routes = iter_route_contexts([route for router in routers for route in router.routes])
    assert {f"{method} {route.path}" for route in routes for method in route.methods} == set(ROUTES)


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_lets_in_only_those_it_should(new_scene, route):
    allowed = ROUTES[route][0]
    # A change by one member of staff may leave the next with nothing to change.
    is_repeatable = route.startswith("GET") or not allowed or not allowed <= ANY_STAFF
    turns = [sorted(allowed)] if is_repeatable else [[caller] for caller in sorted(allowed)]
    refused = ANYONE_UNCHECKED - allowed
    for turn in turns:
        with new_scene() as scene:
            before = scene.state()
            for caller in refused:
                reply = scene.send(route, caller)
                assert reply.status_code in REFUSED_WITH.get(route, (401, 403, 404)), caller
                check_discretion(scene, route, caller, reply)
            assert scene.state() == before
            refused = ()
            for caller in turn:
                reply = scene.send(route, caller)
                assert reply.status_code < 400, (caller, reply.text)
                check_discretion(scene, route, caller, reply)


def check_discretion(scene, route, caller, reply):
    assert "secret_test" not in reply.text
    if caller not in OWNER | STAFF:
        text = reply.text.replace(reply.url.path, "")
        secrets = [MARK, "The owner", scene.verdict["id"], scene.ids["batches"]]
        assert [secret for secret in secrets if secret in text] == [], caller
        assert "secret_solution" not in text or route.endswith("give-up")


@pytest.mark.parametrize("route", [route for route in ROUTES if ROUTES[route][0] is ANYONE])
def test_only_a_key_holder_may_name_a_learner(learner, route):
    method, pattern = route.split()
    path = pattern.format(slug="mse", step="mean", token="any")
    response = learner.request(method, path, params={"learner": "Student One"}, **ROUTES[route][1])
    assert response.status_code == 401
