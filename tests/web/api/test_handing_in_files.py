"""Several files, a notebook or a zip, through the API and the problem's page."""

import pytest

from tests.classroom.samples import RIGHT, notebook, zipped
from tests.servers import serve

ROUTE = "/api/v1/problems/log-loss"
FILES = {
    "hw/main.py": "from lib.maths import loss\ndef log_loss(y, p):\n    return loss(y, p)\n",
    "hw/lib/maths.py": RIGHT.replace("log_loss", "loss"),
}
WITH_OUTPUTS = notebook("%matplotlib inline", RIGHT) + " " * 3_000_000
WAYS = {
    "json": {"json": {"files": FILES}},
    "json notebook": {"json": {"files": {"hw.ipynb": notebook(RIGHT)}}},
    "several": {"files": [("file", (path, text)) for path, text in FILES.items()]},
    "zip": {"files": {"file": ("hw.zip", zipped(FILES | {"venv/x.py": "", "data.csv": "1"}))}},
    "large notebook": {"files": {"file": ("HW.IPYNB", WITH_OUTPUTS)}},
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("data"), "--rate-limit", "0") as running:
        yield running


@pytest.mark.parametrize("request_body", WAYS.values(), ids=WAYS)
def test_files_are_run_and_graded(learner, request_body):
    assert learner.post(f"{ROUTE}/runs", **request_body).json()["status"] == "passed"
    response = learner.post(f"{ROUTE}/submissions", **request_body)
    assert (response.status_code, response.json()["passed"]) == (201, True)


def test_files_are_stored_whole_and_stay_out_of_the_editor(learner):
    learner.post(f"{ROUTE}/submissions", **WAYS["zip"])
    [stored] = learner.get("/api/v1/submissions").json()["submissions"]
    assert stored["files"] == FILES
    assert "lib.maths" not in learner.get("/problems/log-loss").text
    viewing = {"action": f"view:{stored['id']}", "code": ""}
    assert "<code>hw/lib/maths.py</code>" in learner.post("/problems/log-loss", data=viewing).text


def test_a_form_may_hold_an_own_call(learner):
    result = learner.post(f"{ROUTE}/runs", data={"call": "loss([1], [1])"}, **WAYS["several"])
    assert result.json()["summary"] == "Your call ran."


def test_an_error_has_its_file_and_cell(learner):
    files = {"hw.ipynb": notebook("x = 1", "def log_loss(y, p):\n    return 1 / 0")}
    error = learner.post(f"{ROUTE}/submissions", json={"files": files}).json()["error"]
    assert (error["file"], error["cell"], error["line"]) == ("hw.ipynb", 3, 2)


def test_a_retry_with_the_same_files_is_graded_once(learner):
    learner.post(f"{ROUTE}/submissions", json={"code": ""})
    retry = {"headers": {"Idempotency-Key": "one"}, **WAYS["json notebook"]}
    first, second = (learner.post(f"{ROUTE}/submissions", **retry).json() for _ in range(2))
    assert first == second


@pytest.mark.parametrize(
    ("request_body", "cause"),
    [
        ({"json": {}}, "either `code` or `files`"),
        ({"json": {"code": RIGHT, "files": FILES}}, "either `code` or `files`"),
        ({"json": {"files": {}}}, "Choose a .py file"),
        ({"json": {"files": {"hw.py": "#" * 300_000, "other.py": ""}}}, "256 KiB"),
        ({"files": {"file": ("essay.pdf", b"%PDF")}}, "no .py or .ipynb file in `essay.pdf`"),
        ({"files": {"file": ("hw.zip", b"PK")}}, "damaged"),
        ({"files": {"file": ("hw.ipynb", b"{")}}, "damaged"),
        ({"data": {"learner": "ann"}, **WAYS["several"]}, "?learner=NAME"),
    ],
    ids=range(8),
)
def test_files_that_cannot_be_graded_are_refused_and_cost_no_attempt(learner, request_body, cause):
    response = learner.post(f"{ROUTE}/submissions", **request_body)
    assert response.status_code == 422
    assert cause in response.text
    assert learner.get("/api/v1/submissions").json()["submissions"] == []


@pytest.mark.parametrize("way", ["zip", "large notebook"])
def test_the_page_takes_files_and_keeps_what_was_typed(learner, way):
    fields = {"action": "hand-in", "code": "my_draft = 1"}
    page = learner.post("/problems/log-loss", data=fields, **WAYS[way]).text
    assert 'data-status="passed"' in page
    assert "my_draft = 1" in page
