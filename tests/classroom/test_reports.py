import csv
import io
import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from mlkata.classroom.reports import formats
from mlkata.classroom.reports.explanation import explanation_text, percentage
from mlkata.classroom.reports.feedback import feedback_page, with_feedback_pages
from mlkata.classroom.reports.plain_text import with_plain_maths
from mlkata.cli.grade_table import explanations
from tests.classroom.samples import result

HOSTILE = "<script>[red]\x1b[2J\0\ud800]]>"
OUR_FAULT = result("Student Two", status="grader_error", score=None)
PASSED = result(status="passed", passed=True, score=1)


def hostile_result():
    error = {"type": "ValueError", "message": HOSTILE, "line": 1}
    return result(HOSTILE, HOSTILE, error=error, stdout=HOSTILE, remarks=[HOSTILE])


def csv_rows(*results):
    data = "".join(formats.csv_report(results)).encode()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@x", "'@x"),
        (" -1", "' -1"),
        ("a;+1", "a;'+1"),
        ("\r=1", "\\r=1"),
        ("Óne-Two, Student", "Óne-Two, Student"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(name, cell):
    assert csv_rows(result(name))[0]["learner"] == cell


def test_our_own_fault_exports_as_a_blank():
    assert [row["score"] for row in csv_rows(result(), OUR_FAULT)] == ["0.25", ""]
    report = json.loads("".join(formats.gradescope_report([OUR_FAULT])))
    assert "score" not in report["tests"][0]
    assert report["score"] == 0 and "not final" in report["output"]


def test_gradescope_gets_points_for_each_problem():
    report = json.loads(
        "".join(formats.gradescope_report([replace(PASSED, points=10), result(points=10)]))
    )
    assert report["score"] == 12.5
    assert [(t["score"], t["max_score"], t["status"]) for t in report["tests"]] == [
        (10, 10, "passed"),
        (2.5, 10, "failed"),
    ]


def test_junit_counts_failures_and_survives_any_text():
    xml = "".join(formats.junit_report([PASSED, result(), OUR_FAULT, hostile_result()]))
    suites = ElementTree.fromstring(xml.encode())
    counts = [[suite.get(key) for key in ("tests", "failures", "errors")] for suite in suites]
    assert counts == [["2", "1", "0"], ["1", "0", "1"], ["1", "1", "0"]]


def test_a_learners_text_is_neither_markup_nor_an_escape():
    page, terminal = feedback_page([hostile_result()]), "".join(explanations([hostile_result()]))
    assert "<script>" not in page
    assert b"&lt;script&gt;[red]" in page.encode()
    assert rb"<script>[red]\x1b[2J\x00" in terminal.encode()
    assert "\x1b" not in terminal


def test_each_student_has_a_page_of_their_own_inside_the_folder(tmp_path):
    results = [result("../a"), result("A"), result("A"), result("?"), result("é" * 300)]
    assert list(with_feedback_pages(results, tmp_path)) == results
    names = {path.stem for path in tmp_path.iterdir()}
    assert names == {"a", "A-2", "student", "é" * 50}


def test_a_notebooks_lines_are_given_by_cell():
    error = {"type": "NameError", "message": "no fail", "line": 2, "cell": 5, "line_text": "fail()"}
    text = explanation_text(result(error=error).verdict)
    assert "Error at line 2 of cell 5:\n  fail()\n  NameError: no fail" in text


@pytest.mark.parametrize(
    ("markdown", "plain"),
    [
        (r"Is $1 - \hat{y}_i \le \varepsilon$?", "Is `1 - ŷ_i ≤ ε`?"),
        (r"$\frac{1}{1 + e^{-z}}$", "`1/(1 + e^(-z))`"),
        (r"$\log \left( p \right)$", "`log ( p )`"),
        ("`$a$` costs $5", "`$a$` costs $5"),
    ],
)
def test_maths_is_spelled_in_plain_text(markdown, plain):
    assert with_plain_maths(markdown) == plain


def test_only_a_full_score_reads_as_100_percent():
    assert [percentage(score) for score in (1, 0.999, 0.29, None)] == ["100%", "99%", "29%", ""]
