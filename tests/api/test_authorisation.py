"""Who may do what, on every route. A new route fails here until it is given a row."""

import pytest
from fastapi.routing import iter_route_contexts

from mlkata.web import api, pages
from tests.api.samples import RIGHT, start_batch, submit
from tests.classroom.samples import CANVAS
from tests.servers import mlkata
from tests.teaching.samples import FUTURE, PAST, Course, plan

CALLERS = ("stranger", "owner", "another learner", "revoked key", "key holder")

# Whether each of those callers is let in. A revoked key is refused wherever the caller matters.
ANYONE = (True, True, True, False, True)
ANYONE_UNCHECKED = (True, True, True, True, True)
OWNER_AND_KEY = (False, True, False, False, True)
OWNER = (False, True, False, False, False)
KEY = (False, False, False, False, True)

CODE = {"json": {"code": "pass"}}
ANSWER = {"json": {"answer": "n"}}
PLAN = {"json": plan(problems={"double": 1})}
PLAN_FORM = {"data": plan(problems="") | {"problem": "double", "points-double": 1}}
NAME = {"name": "A name"}

ROUTES = {
    "GET /healthz": (ANYONE_UNCHECKED, {}),
    "GET /metrics": (KEY, {}),
    "GET /api/v1/problems": (ANYONE, {}),
    "GET /api/v1/problems/{slug}": (ANYONE, {}),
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
    "GET /api/v1/submissions/{id}": (OWNER_AND_KEY, {}),
    "POST /api/v1/batches": (KEY, {"json": {"submissions": []}}),
    "GET /api/v1/batches/{id}": (KEY, {}),
    "GET /api/v1/batches": (KEY, {}),
    "GET /api/v1/batches/{id}/reports/{name}": (KEY, {}),
    "POST /api/v1/batches/{id}/gradebook": (KEY, {"content": CANVAS}),
    "GET /api/v1/submissions/{id}/review": (KEY, {}),
    "GET /api/v1/classes": (KEY, {}),
    "POST /api/v1/classes": (KEY, {"json": NAME}),
    "GET /api/v1/classes/{id}": (KEY, {}),
    "DELETE /api/v1/classes/{id}": (KEY, {}),
    "POST /api/v1/classes/{id}/roster": (KEY, {"content": "Student Two"}),
    "POST /api/v1/classes/{id}/links": (KEY, {}),
    "POST /api/v1/classes/{id}/join-link": (KEY, {}),
    "DELETE /api/v1/classes/{id}/join-link": (KEY, {}),
    "GET /api/v1/classes/{id}/gradebook": (KEY, {}),
    "POST /api/v1/classes/{id}/assignments": (KEY, PLAN),
    "GET /api/v1/students/{id}": (KEY, {}),
    "DELETE /api/v1/students/{id}": (KEY, {}),
    "POST /api/v1/students/{id}/link": (KEY, {}),
    "GET /api/v1/assignments/{id}": (KEY, {}),
    "PUT /api/v1/assignments/{id}": (KEY, PLAN),
    "DELETE /api/v1/assignments/{id}": (KEY, {}),
    "PUT /api/v1/assignments/{id}/release": (KEY, {}),
    "DELETE /api/v1/assignments/{id}/release": (KEY, {}),
    "PUT /api/v1/assignments/{id}/extensions/{student}": (KEY, {"json": {"due": FUTURE}}),
    "DELETE /api/v1/assignments/{id}/extensions/{student}": (KEY, {}),
    "POST /api/v1/assignments/{id}/regrade": (KEY, {}),
    "GET /api/v1/me/classes": (ANYONE, {}),
    "POST /api/v1/me/classes": (ANYONE, {}),
    "POST /api/v1/me/link": (ANYONE, {}),
    "POST /api/v1/me/session": (ANYONE_UNCHECKED, {}),
    "DELETE /api/v1/me/session": (ANYONE_UNCHECKED, {}),
    "GET /api/v1/me/export": (ANYONE, {}),
    "DELETE /api/v1/me": (ANYONE, {}),
    "GET /": (ANYONE, {}),
    "GET /docs": (ANYONE_UNCHECKED, {}),
    "GET /static/{version}/{name:path}": (ANYONE_UNCHECKED, {}),
    "GET /problems/{slug}": (ANYONE, {}),
    "POST /problems/{slug}": (ANYONE, {"data": {"code": "pass"}}),
    "GET /progress": (ANYONE, {}),
    "POST /progress": (ANYONE, {}),
    "POST /progress/leave": (ANYONE_UNCHECKED, {}),
    "POST /progress/delete": (ANYONE, {}),
    "GET /link/{token}": (ANYONE_UNCHECKED, {}),
    "POST /link/{token}": (ANYONE_UNCHECKED, {}),
    "GET /classes": (ANYONE, {}),
    "GET /join/{token}": (ANYONE_UNCHECKED, {}),
    "POST /join/{token}": (ANYONE_UNCHECKED, {"data": NAME}),
    "POST /teach/sign-in": (ANYONE_UNCHECKED, {}),
    "POST /teach/sign-out": (ANYONE_UNCHECKED, {}),
    "GET /teach": (KEY, {}),
    "POST /teach/classes": (KEY, {"data": NAME}),
    "GET /teach/classes/{id}": (KEY, {}),
    "POST /teach/classes/{id}/delete": (KEY, {}),
    "POST /teach/classes/{id}/roster": (KEY, {"data": {"names": "Student Two"}}),
    "POST /teach/classes/{id}/links": (KEY, {}),
    "POST /teach/classes/{id}/join-link": (KEY, {}),
    "GET /teach/classes/{id}/gradebook": (KEY, {}),
    "GET /teach/classes/{id}/assign": (KEY, {}),
    "POST /teach/classes/{id}/assign": (KEY, PLAN_FORM),
    "GET /teach/students/{id}": (KEY, {}),
    "POST /teach/students/{id}/link": (KEY, {}),
    "POST /teach/students/{id}/remove": (KEY, {}),
    "GET /teach/submissions/{id}": (KEY, {}),
    "GET /teach/assignments/{id}": (KEY, {}),
    "GET /teach/assignments/{id}/edit": (KEY, {}),
    "POST /teach/assignments/{id}/edit": (KEY, PLAN_FORM),
    "POST /teach/assignments/{id}/delete": (KEY, {}),
    "POST /teach/assignments/{id}/release": (KEY, {}),
    "POST /teach/assignments/{id}/extensions": (KEY, {}),
    "POST /teach/assignments/{id}/regrade": (KEY, {}),
    "GET /teach/uploads": (KEY, {}),
    "POST /teach/uploads": (KEY, {"files": {"file": ("one.py", RIGHT)}}),
    "GET /teach/uploads/{id}": (KEY, {}),
    "GET /teach/uploads/{id}/{name}": (KEY, {}),
    "POST /teach/uploads/{id}/gradebook": (KEY, {"files": {"file": CANVAS.encode()}}),
}

MARK = "only the owner wrote this"


@pytest.fixture(scope="module")
def keys(server):
    revoked = server.create_key("revoked")
    assert server.client(revoked).get("/metrics").status_code == 200
    assert mlkata("keys", "revoke", "revoked", "--data-dir", server.data_dir).returncode == 0
    return revoked, server.create_key("active")


@pytest.fixture
def course(server, keys):
    course = Course(server, server.client(keys[1]))
    course.assign(problems={"double": 1}, due=PAST)
    yield course
    course.delete()


def test_every_route_has_a_row():
    routers = [*api.ROUTERS, pages.router]
    routes = iter_route_contexts([route for router in routers for route in router.routes])
    assert {f"{method} {route.path}" for route in routes for method in route.methods} == set(ROUTES)


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_lets_in_only_those_it_should(server, keys, course, route):
    allowed, parts = ROUTES[route]
    stranger, owner, other, revoked, holder = map(server.client, (None, None, None, *keys))
    submit(other, "pass")
    verdict = submit(owner, f"{RIGHT}# {MARK}")
    token = owner.post("/api/v1/me/link").json()["token"]
    joining = {"token": course.join_token(), "name": "The owner"}
    owner.post("/api/v1/me/classes", json=joining)
    student = course.board()["rows"][0]["student"]["id"]
    batch = start_batch(holder, [])
    ids = {"classes": course.id, "assignments": course.assignment_id, "students": student}
    ids |= {"batches": batch, "uploads": batch, "submissions": verdict["id"]}
    method, pattern = route.split()
    path = pattern.replace("{name:path}", "icons.svg").format(
        slug="mse",
        step="mean",
        id=ids.get(pattern.partition("/{id}")[0].rpartition("/")[2]),
        student=student,
        name="grades.csv",
        token=joining["token"] if "join" in route else token,
        version="any",
    )
    parts = {
        "POST /api/v1/me/session": {"json": {"token": token}},
        "POST /api/v1/me/classes": {"json": joining | NAME},
        "POST /teach/sign-in": {"data": {"key": keys[1]}},
        "POST /teach/assignments/{id}/extensions": {"data": {"student": student, "due": FUTURE}},
    }.get(route, parts)

    clients = dict(zip(CALLERS, (stranger, owner, other, revoked, holder), strict=True))
    responses = {name: client.request(method, path, **parts) for name, client in clients.items()}

    for (name, response), is_allowed in zip(responses.items(), allowed, strict=True):
        assert response.status_code in (range(200, 400) if is_allowed else (401, 403, 404)), name
    for name in ("stranger", "another learner", "revoked key"):
        assert MARK not in responses[name].text
        assert "The owner" not in responses[name].text
        assert verdict["id"] not in responses[name].text.replace(path, "")
        assert "secret_solution" not in responses[name].text or route.endswith("give-up")
        assert "secret_test" not in responses[name].text


@pytest.mark.parametrize("route", [route for route in ROUTES if ROUTES[route][0] is ANYONE])
def test_only_a_key_holder_may_name_a_learner(learner, route):
    method, pattern = route.split()
    path = pattern.format(slug="mse", step="mean", token="any")
    response = learner.request(method, path, params={"learner": "Student One"}, **ROUTES[route][1])
    assert response.status_code == 401
