"""Who may do what, on every route. A new route fails here until it is given a row."""

import pytest
from fastapi.routing import iter_route_contexts

from app.web import api, pages
from tests.api.samples import RIGHT, start_batch, submit
from tests.servers import mlkata

CALLERS = ("stranger", "owner", "another learner", "revoked key", "key holder")

# Whether each of those callers is let in. A revoked key is refused wherever the caller matters.
ANYONE = (True, True, True, False, True)
ANYONE_UNCHECKED = (True, True, True, True, True)
OWNER_AND_KEY = (False, True, False, False, True)
OWNER = (False, True, False, False, False)
KEY = (False, False, False, False, True)

CODE = {"json": {"code": "pass"}}
ANSWER = {"json": {"answer": "n"}}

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
    "GET /link/{token}": (ANYONE, {}),
    "POST /link/{token}": (ANYONE_UNCHECKED, {}),
}

MARK = "only the owner wrote this"


@pytest.fixture(scope="module")
def keys(server):
    revoked = server.create_key("revoked")
    assert server.client(revoked).get("/metrics").status_code == 200
    assert mlkata("keys", "revoke", "revoked", "--data-dir", server.data_dir).returncode == 0
    return revoked, server.create_key("active")


def test_every_route_has_a_row():
    routers = [*api.ROUTERS, pages.router]
    routes = iter_route_contexts([route for router in routers for route in router.routes])
    assert {f"{method} {route.path}" for route in routes for method in route.methods} == set(ROUTES)


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_lets_in_only_those_it_should(server, keys, route):
    allowed, parts = ROUTES[route]
    stranger, owner, other, revoked, holder = map(server.client, (None, None, None, *keys))
    submit(other, "pass")
    verdict = submit(owner, f"{RIGHT}# {MARK}")
    token = owner.post("/api/v1/me/link").json()["token"]
    method, pattern = route.split()
    path = pattern.replace("{name:path}", "icons.svg").format(
        slug="mse",
        step="mean",
        id=start_batch(holder, []) if "batches" in route else verdict["id"],
        token=token,
        version="any",
    )
    if route == "POST /api/v1/me/session":
        parts = {"json": {"token": token}}

    clients = dict(zip(CALLERS, (stranger, owner, other, revoked, holder), strict=True))
    responses = {name: client.request(method, path, **parts) for name, client in clients.items()}

    for (name, response), is_allowed in zip(responses.items(), allowed, strict=True):
        assert response.status_code in (range(200, 400) if is_allowed else (401, 403, 404)), name
    for name in ("stranger", "another learner", "revoked key"):
        assert MARK not in responses[name].text
        assert verdict["id"] not in responses[name].text
        assert "secret_solution" not in responses[name].text or route.endswith("give-up")
        assert "secret_test" not in responses[name].text


@pytest.mark.parametrize("route", [route for route in ROUTES if ROUTES[route][0] is ANYONE])
def test_only_a_key_holder_may_name_a_learner(learner, route):
    method, pattern = route.split()
    path = pattern.format(slug="mse", step="mean", token="any")
    response = learner.request(method, path, params={"learner": "Student One"}, **ROUTES[route][1])
    assert response.status_code == 401
