"""Cookies, cross-site requests, headers and proxies."""

import pytest

from tests.servers import serve
from tests.web.api.samples import MSE, OPTIONS, PROBLEMS, RIGHT, refusal, submit

COOKIE = "mlkata_learner"


def test_the_cookie_comes_with_the_first_thing_stored_and_is_renewed_on_use(learner):
    assert "set-cookie" not in learner.get("/api/v1/progress").headers
    issued = learner.post(f"{MSE}/hints").headers["set-cookie"]
    assert issued.split("; ")[1:] == ["Max-Age=31536000", "Path=/", "HttpOnly", "SameSite=Lax"]
    assert learner.get("/api/v1/problems").headers["set-cookie"] == issued


@pytest.mark.parametrize(
    "alter", [lambda c: c[:-3], lambda c: "x" + c[1:], lambda c: c.partition(".")[0], lambda c: "é"]
)
def test_an_altered_cookie_makes_a_newcomer(server, learner, alter):
    submit(learner)
    headers = {"Cookie": f"{COOKIE}={alter(learner.cookies[COOKIE])}".encode()}
    assert server.client().get("/api/v1/progress", headers=headers).json()["learner"] is None


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "{own}"}, 200),
        ({"Authorization": "Basic cHJveHk6cHJveHk="}, 200),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Origin": "{own}"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "{own}.example.org"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_posts_from_other_sites_are_refused(server, learner, headers, status):
    headers = {name: value.format(own=server.url) for name, value in headers.items()}
    assert learner.post(f"{MSE}/hints", headers=headers).status_code == status
    assert learner.get(MSE, headers=headers).status_code == 200


@pytest.mark.parametrize("path", ["/", "/missing", MSE, "/api/v1/problems/missing", "/metrics"])
def test_every_response_has_a_strict_policy(learner, path):
    headers = learner.get(path).headers
    assert headers["content-security-policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["x-content-type-options"] == "nosniff"
    assert headers["content-type"].startswith("text/html") == (path in {"/", "/missing"})


def test_a_trusted_proxy_says_that_the_request_came_over_https(learner):
    headers = {"X-Forwarded-Proto": "https", "Host": "kata.example.org"}
    response = learner.post("/api/v1/me/link", headers=headers)
    assert response.json()["url"].startswith("https://kata.example.org/link/")
    assert response.headers["set-cookie"].endswith("; Secure")


def test_the_public_url_stands_in_for_what_a_proxy_hides(tmp_path):
    public = "https://kata.example.org"
    with serve(tmp_path, *OPTIONS, "--public-url", public) as server:
        response = server.client().post("/api/v1/me/link", headers={"Origin": public})
    assert response.json()["url"].startswith(f"{public}/link/")
    assert response.headers["set-cookie"].endswith("; Secure")


def test_neither_a_dropped_cookie_nor_a_forged_address_dodges_the_limit(tmp_path):
    def send(client, **headers):
        return client.post(f"{MSE}/submissions", json={"code": RIGHT}, headers=headers)

    options = "--problems", PROBLEMS, "--rate-limit", 2, "--trusted-proxies", "192.0.2.1"
    with serve(tmp_path, *options) as server:
        learner, classmate = server.client(), server.client()
        assert [send(learner).status_code for _ in range(3)] == [201, 201, 429]
        assert 0 < int(send(learner).headers["retry-after"]) <= 30
        assert "2 submissions a minute" in refusal(send(learner))[1]
        submit(classmate)
        dodges = [send(server.client(), **{"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(25)]
        assert [response.status_code for response in dodges] == [201] * 18 + [429] * 7
        submit(classmate)
