"""Showing the run, through the API and on the page without JavaScript."""

import html
import re

import pytest

from mlkata.web.pages.traces import passages
from tests.classroom.samples import notebook
from tests.handing_in import answer_problem, read
from tests.web.pages.samples import MARKUP, NAN_ABOVE_HALF, PROBLEM, RETURNS_MARKUP, RIGHT, SUMS

RUNS = "/api/v1/problems/log-loss/runs"


def action_on(page, verb):
    return html.unescape(re.search(rf'value="({verb}:[^"]*)"', page.text)[1])


def words_of_trace(page):
    region = page.text.partition('<div id="trace"')[2].partition('<div id="own-result"')[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", region)).split())


def test_a_run_has_a_trace_only_on_request_and_is_otherwise_the_same(learner):
    plain = learner.post(RUNS, json={"code": NAN_ABOVE_HALF}).json()
    traced = learner.post(RUNS, json={"code": NAN_ABOVE_HALF, "trace": True}).json()
    assert traced.keys() - plain.keys() == {"trace", "traced_test", "trace_is_cut"}
    assert plain.items() <= traced.items()
    assert all(entry.keys() >= {"line", "name", "shape", "value"} for entry in traced["trace"])
    assert [entry["line"] for entry in traced["trace"] if entry["kind"] == "nan"] == [7]


def test_a_form_with_a_notebook_is_traced(learner):
    fields = {"trace": "true", "call": "log_loss([1], [0.5])"}
    reply = learner.post(RUNS, data=fields, files={"file": ("hw.ipynb", notebook(RIGHT))})
    last = reply.json()["trace"][-1]
    assert [last[key] for key in ("file", "cell", "line", "value")] == ["hw.ipynb", 2, 8, "0.6931"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"trace": True, "example": 99}, "There is no example 99"),
        ({"trace": True, "example": 0}, "There is no example 0"),
        ({"trace": True, "example": 1, "call": "1"}, "either `call` or `example`"),
        ({"example": 1}, "needs `trace`"),
    ],
)
def test_a_trace_of_no_one_call_is_refused(learner, options, reason):
    reply = learner.post(RUNS, json={"code": RIGHT, **options})
    assert reply.status_code == 422
    assert reason in reply.json()["detail"]


def test_a_form_with_a_wrong_option_is_refused(learner):
    reply = learner.post(RUNS, data={"trace": "perhaps"}, files={"file": ("hw.py", RIGHT)})
    assert reply.status_code == 422
    assert "trace" in reply.json()["detail"]


@pytest.mark.parametrize("code", ["", "def log_loss(:", "x = 1\nraise SystemExit"])
def test_code_that_does_not_load_gets_its_error(learner, code):
    traced = learner.post(RUNS, json={"code": code, "trace": True}).json()
    assert (traced["status"], traced["trace_is_cut"]) == ("error", False)


def test_the_page_offers_the_run_only_once_there_is_one(learner):
    assert "Show the run" not in learner.get(PROBLEM).text


@pytest.mark.parametrize(
    ("first", "verb"),
    [("run", "trace-example"), ("call:log_loss([1], [0.5])", "trace"), ("submit", "trace-failure")],
)
def test_each_line_is_listed_with_its_values(learner, first, verb):
    page = learner.post(PROBLEM, data={"code": SUMS, "action": first})
    page = learner.post(PROBLEM, data={"code": SUMS, "action": action_on(page, verb)})
    assert re.search(
        r"y = np.array\(y_true, dtype=float\) y \(\d,\) float64 \[", words_of_trace(page)
    )


def test_the_failing_input_of_files_is_traced_in_those_files(learner):
    sent = {"file": ("hw.ipynb", notebook(SUMS))}
    page = learner.post(PROBLEM, data={"code": RIGHT, "action": "hand-in"}, files=sent)
    page = learner.post(PROBLEM, data={"code": RIGHT, "action": action_on(page, "trace-failure")})
    assert re.search(r"hw.ipynb, cell 2 .* costs.sum\(\) return", words_of_trace(page))
    assert "data-beside" not in page.text


def test_a_cell_that_writes_a_module_is_listed_once(grader):
    cells = notebook("%%writefile util.py\ndef answer():\n    return 42", "%matplotlib inline")
    code = read({"hw.ipynb": cells}).code
    [passage] = passages(code, grader.trace(answer_problem(), code).trace)
    assert passage.heading == "hw.ipynb, cell 2"
    assert [line.text for line in passage.lines if line.values] == ["    return 42"]


def test_another_learners_submission_is_not_traced(server, learner):
    page = learner.post(PROBLEM, data={"code": SUMS, "action": "submit"})
    with server.client() as other:
        fields = {"code": "", "action": action_on(page, "trace-failure")}
        assert other.post(PROBLEM, data=fields).status_code == 404


def test_values_stay_text(learner):
    page = learner.post(PROBLEM, data={"code": RETURNS_MARKUP, "action": "trace-example:1"})
    assert MARKUP in words_of_trace(page)
    assert '<img id="planted"' not in page.text
