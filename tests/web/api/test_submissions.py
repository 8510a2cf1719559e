import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from mlkata.limits import CODE_BYTES, REQUEST_BYTES
from tests.web.api.samples import DOUBLE, MSE, NOT_SQUARED, RIGHT, refusal, submit

JSON = {"Content-Type": "application/json"}


def history(client, **parameters):
    return client.get("/api/v1/submissions", params=parameters).json()


def test_a_verdict_is_recorded_as_it_was_given(learner):
    response = learner.post(f"{MSE}/submissions", json={"code": RIGHT})
    verdict = response.json()
    assert (verdict["passed"], verdict["score"], verdict["hint"]) == (True, 1, None)
    assert learner.get(response.headers["location"]).json() == verdict


def test_problems_are_described_without_their_secrets(learner):
    listed = learner.get("/api/v1/problems").json()["problems"]
    response = learner.get(MSE)
    problem = response.json()
    assert [entry["slug"] for entry in listed] == ["mse", "double"]
    assert (problem["hint_count"], problem["steps"][0]["id"]) == (3, "mean")
    assert problem["examples"][0]["expected"].startswith("0.156")
    assert "secret" not in response.text.lower()
    assert "sum(" not in response.text


def test_runs_and_plots_record_nothing(learner):
    examples = learner.post(f"{MSE}/runs", json={"code": RIGHT}).json()
    own = learner.post(f"{MSE}/runs", json={"code": RIGHT, "call": "print(6 * 7)"}).json()
    picture = learner.post(f"{MSE}/plots", json={"code": NOT_SQUARED}).json()
    assert (examples["status"], own["stdout"]) == ("passed", "42\n")
    assert picture["curves"][0]["expected"]["y"] == [0, 1, 4]
    assert picture["curves"][0]["got"]["y"] == [0, 1, 2]
    assert not learner.cookies


def test_history_is_paged_newest_first_with_the_code(learner):
    codes = [f"{RIGHT}# {number}" for number in range(5)]
    for code in codes:
        submit(learner, code)
    submit(learner, DOUBLE, "double")
    first = history(learner, problem="mse", limit=3)
    second = history(learner, problem="mse", limit=2, before=first["next"])
    assert [entry["code"] for entry in first["submissions"] + second["submissions"]] == codes[::-1]
    assert second["next"] is None
    assert len(history(learner)["submissions"]) == 6


@pytest.mark.parametrize(
    ("code", "passed"),
    [
        ("", False),
        ("\0", False),
        (f"{RIGHT}# \ud800", True),
        (RIGHT.replace("return", "print('\\ud800\\0'); return"), True),
        (RIGHT.replace("return", "raise ValueError('\\udfff'); return"), False),
        (RIGHT + "#" * (CODE_BYTES - len(RIGHT)), True),
    ],
    ids=["empty", "NUL", "surrogate", "prints a surrogate", "raises a surrogate", "at the limit"],
)
def test_any_text_gets_a_stored_verdict(learner, code, passed):
    response = learner.post(f"{MSE}/submissions", content=json.dumps({"code": code}), headers=JSON)
    assert (response.status_code, response.json()["passed"]) == (201, passed)
    assert history(learner)["submissions"][0]["id"] == response.json()["id"]


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        (f"{MSE}/submissions", "{}", 422, "body.code"),
        (f"{MSE}/submissions", '{"code": 1}', 422, "valid string"),
        (f"{MSE}/submissions", '{"code": ', 422, "JSON"),
        (f"{MSE}/submissions", "[" * 100_000, 400, "parsing the body"),
        (f"{MSE}/submissions", json.dumps({"code": "é" * (CODE_BYTES // 2 + 1)}), 413, "256 KiB"),
        (f"{MSE}/submissions", " " * (REQUEST_BYTES + 1), 413, "2 MiB"),
        (f"{MSE}/runs", json.dumps({"code": "", "call": "x" * (CODE_BYTES + 1)}), 413, "256 KiB"),
        (f"{MSE}/steps/mean", json.dumps({"answer": "x" * 2001}), 413, "2,000 characters"),
        (f"{MSE}/steps/other", '{"answer": "1"}', 404, "no step called 'other'"),
        ("/api/v1/problems/nothing/submissions", '{"code": ""}', 404, "no problem called"),
        ("/api/v1/problems/double/plots", '{"code": ""}', 404, "no plot"),
        ("/api/v1/problems/double/hints", "", 404, "no hints"),
        ("/api/v1/problems", "", 405, "Not Allowed"),
        ("/api/v2", "", 404, "Not Found"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_request_is_refused_with_its_cause(learner, path, body, status, cause):
    code, detail = refusal(learner.post(path, content=body, headers=JSON))
    assert code == status
    assert cause in detail
    assert not learner.cookies


def test_a_body_that_is_not_declared_as_json_is_told_so(learner):
    response = learner.post(f"{MSE}/submissions", data={"code": RIGHT})
    assert "Content-Type: application/json" in refusal(response)[1]


def test_a_body_of_undeclared_length_is_cut_off_at_the_limit(learner):
    chunks = (b" " * 2**16 for _ in range(40))
    assert refusal(learner.post(f"{MSE}/submissions", content=chunks, headers=JSON))[0] == 413


def test_retries_with_an_idempotency_key_are_graded_once(instructor):
    def send(code, name="Student One"):
        return instructor.post(
            f"{MSE}/submissions",
            json={"code": code, "learner": name},
            headers={"Idempotency-Key": "homework 1"},
        )

    with ThreadPoolExecutor() as threads:
        replies = [reply.json() for reply in threads.map(send, [RIGHT] * 4)]
    assert replies == [replies[0]] * 4
    assert len(history(instructor, learner="Student One")["submissions"]) == 1
    assert refusal(send(NOT_SQUARED))[0] == 422
    assert send(RIGHT, "Student Two").json()["id"] != replies[0]["id"]


@pytest.mark.parametrize("name", ["Zoë O'Student", "'; DROP TABLE progress; --", 1001])
def test_a_key_holder_acts_for_the_learner_they_name(instructor, name):
    verdict = submit(instructor, NOT_SQUARED, learner=name)
    hint = instructor.post(f"{MSE}/hints", json={"learner": name}).json()
    progress = instructor.get(f"{MSE}/progress", params={"learner": name}).json()
    assert (verdict["learner"], hint["level"], progress["attempts"]) == (str(name), 2, 1)
    assert instructor.get(f"{MSE}/progress").json()["attempts"] == 0
    assert not instructor.cookies


@pytest.mark.parametrize("name", ["", "a\0b", "a\nb", "\ud800", "x" * 201, ["a"], True])
def test_a_name_that_is_no_name_is_refused(instructor, name):
    body = json.dumps({"code": RIGHT, "learner": name})
    assert refusal(instructor.post(f"{MSE}/submissions", content=body, headers=JSON))[0] == 422


def test_a_key_holder_lists_everyone(learner, instructor):
    verdict = submit(learner)
    assert history(instructor, limit=1)["submissions"][0]["id"] == verdict["id"]
