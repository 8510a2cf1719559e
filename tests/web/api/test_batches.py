import json

import pytest

from mlkata.limits import ARCHIVE_FILES, CODE_BYTES, UPLOAD_BYTES
from tests.web.api.samples import (
    DOUBLE,
    ENDLESS,
    NOT_SQUARED,
    RIGHT,
    finished,
    refusal,
    start_batch,
    zipped,
)

BATCHES = "/api/v1/batches"
HOMEWORK = zipped(
    {
        "studentone_1001_5001_work.py": RIGHT + DOUBLE,
        "studenttwo_1002_5002_work.ipynb": json.dumps(
            {"cells": [{"cell_type": "code", "source": f"%matplotlib inline\n{NOT_SQUARED}"}]}
        ),
        "studentthree_1003_5003_work.ipynb": "not a notebook",
    }
)


def test_results_come_in_the_order_sent_and_a_bad_item_fails_alone(instructor):
    table = [
        ({"problem": "double", "learner": "a", "code": ENDLESS}, "timeout", ""),
        ({"problem": "mse", "learner": "b", "code": RIGHT}, "passed", ""),
        ({"problem": "no\0\ud800", "learner": "c", "code": RIGHT}, "error", "no problem called"),
        ({"problem": "mse", "learner": "d"}, "error", "needs `problem` and `code`"),
        ({"problem": "mse", "learner": "e", "code": "#" * (CODE_BYTES + 1)}, "error", "256 KiB"),
        ({"problem": "mse", "learner": "f", "code": f"{NOT_SQUARED}#\ud800"}, "failed", ""),
        ({"problem": "mse", "learner": "\0", "code": RIGHT}, "error", "name of a learner"),
        (7, "error", "needs `problem` and `code`"),
    ]
    body = json.dumps({"submissions": [entry for entry, _, _ in table]})
    accepted = instructor.post(BATCHES, content=body, headers={"Content-Type": "application/json"})
    batch = finished(instructor, accepted.json()["id"])
    assert (batch["total"], batch["graded"]) == (len(table), len(table))
    assert [result["learner"] for result in batch["results"][:6]] == list("abcdef")
    for result, (_, status, cause) in zip(batch["results"], table, strict=True):
        assert result["status"] == status
        assert cause in result["summary"]
    window = instructor.get(accepted.headers["location"], params={"offset": 1, "limit": 2})
    assert window.json()["results"] == batch["results"][1:3]


def test_an_empty_batch_is_done_at_once(instructor):
    assert finished(instructor, start_batch(instructor, []))["results"] == []


@pytest.mark.parametrize(
    "request_parts",
    [
        {"content": HOMEWORK, "params": {"problem": ["mse", "double"]}},
        {"files": {"file": ("class.zip", HOMEWORK)}, "data": {"problem": ["mse", "double"]}},
    ],
    ids=["raw", "multipart"],
)
def test_every_student_in_a_zip_gets_a_row_for_every_problem(instructor, request_parts):
    results = finished(instructor, instructor.post(BATCHES, **request_parts).json()["id"])[
        "results"
    ]
    assert [(row["learner"], row["problem"], row["status"]) for row in results] == [
        ("studentone (1001)", "mse", "passed"),
        ("studentone (1001)", "double", "passed"),
        ("studenttwo (1002)", "mse", "failed"),
        ("studenttwo (1002)", "double", "error"),
        ("studentthree (1003)", "mse", "error"),
        ("studentthree (1003)", "double", "error"),
    ]
    assert results[2]["file"] == "studenttwo_1002_5002_work.ipynb"
    assert not any("matplotlib" in remark for remark in results[2]["remarks"])


def test_problems_in_a_zip_are_recognised_by_their_functions(instructor):
    accepted = instructor.post(BATCHES, content=zipped({"one.py": DOUBLE, "two.py": RIGHT}))
    results = finished(instructor, accepted.json()["id"])["results"]
    assert [(row["problem"], row["passed"]) for row in results] == [("double", True), ("mse", True)]


def test_odd_characters_in_a_zip_spoil_nothing(instructor):
    cell = {"cell_type": "code", "source": f"%magic \ud800\0\nopen('\ud800')\n{RIGHT}# \udfff"}
    archive = zipped(
        {"a\n\x7f" + "é" * 300 + ".ipynb": json.dumps({"cells": [cell]}), "\x01.py": RIGHT}
    )
    results = finished(instructor, instructor.post(BATCHES, content=archive).json()["id"])[
        "results"
    ]
    assert [row["passed"] for row in results] == [True, True]


def test_a_retry_with_an_idempotency_key_is_the_same_batch(instructor):
    def send(archive):
        files = {"file": ("class.zip", archive)}
        return instructor.post(BATCHES, files=files, headers={"Idempotency-Key": "week 1"})

    archive = zipped({"retried.py": RIGHT})
    first = finished(instructor, send(archive).json()["id"])
    assert send(archive).json()["id"] == first["id"]
    listed = instructor.get("/api/v1/submissions", params={"learner": "retried"}).json()
    assert len(listed["submissions"]) == 1
    assert "different batch" in refusal(send(HOMEWORK))[1]


def test_deleting_a_learner_leaves_what_was_handed_in(instructor):
    batch = finished(instructor, start_batch(instructor, [{"problem": "mse", "code": RIGHT}]))
    instructor.delete("/api/v1/me")
    assert finished(instructor, batch["id"]) == batch


@pytest.mark.parametrize(
    ("make", "status", "cause"),
    [
        (lambda: {"content": b"plain text"}, 422, "zip"),
        (lambda: {"content": '{"submissions": []}'}, 422, "Content-Type: application/json"),
        (lambda: {"json": {"submissions": {}}}, 422, "needs `submissions`"),
        (
            lambda: {"content": "[" * 100_000, "headers": {"Content-Type": "application/json"}},
            422,
            "not JSON",
        ),
        (lambda: {"files": {"file": (None, "text")}}, 422, "Attach a zip"),
        (lambda: {"content": HOMEWORK, "params": {"problem": "nothing"}}, 404, "no problem called"),
        (lambda: {"content": bytes(UPLOAD_BYTES + 1)}, 413, "50 MiB"),
        (lambda: {"json": {"submissions": [0] * 100_001}}, 413, "100,000"),
        (
            lambda: {"content": zipped({f"{n}.py": "" for n in range(ARCHIVE_FILES + 1)})},
            413,
            "20,000",
        ),
    ],
)
def test_a_batch_that_cannot_be_read_is_refused_with_its_cause(instructor, make, status, cause):
    code, detail = refusal(instructor.post(BATCHES, **make()))
    assert code == status
    assert cause in detail
