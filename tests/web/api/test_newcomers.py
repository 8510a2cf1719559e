"""Requests that come without a cookie."""

import secrets

from tests.web.api.samples import MSE, NOT_SQUARED, RIGHT


def send(client, key, code=RIGHT):
    return client.post(f"{MSE}/submissions", json={"code": code}, headers={"Idempotency-Key": key})


def test_a_retry_gets_the_first_verdict_with_or_without_the_cookie_that_it_earned(server):
    key, first = secrets.token_hex(), server.client()
    verdict = send(first, key).json()
    assert send(server.client(), key).json() == verdict == send(first, key).json()


def test_the_same_key_gives_nobody_a_stranger_s_record(server):
    first, second, third = server.client(), server.client(), server.client()
    verdict = send(first, "1").json()
    send(second, "1")
    assert second.get(f"/api/v1/submissions/{verdict['id']}").status_code == 404
    assert send(third, "1", NOT_SQUARED).json()["learner"] != verdict["learner"]
