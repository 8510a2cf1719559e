"""Results as JSON, CSV, JUnit XML and Gradescope's results.json, written as they arrive."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from xml.etree.ElementTree import Element, SubElement, tostring

from mlkata.classroom.reports.explanation import explanation_text
from mlkata.classroom.reports.plain_text import printable
from mlkata.submission import GradedSubmission

# In many countries Excel starts a new cell after a semicolon.
_FORMULA_START = re.compile(r"(?:^|(?<=[;\t\n]))(?=[ \t\n\"]{0,20}[=+@-])")
_CSV_HEADER = (
    "learner", "student_id", "problem", "status", "score", "late", "mistakes", "summary",
    "remarks", "file",
)  # fmt: skip


def json_report(results: Iterable[GradedSubmission]) -> Iterator[str]:
    yield "["
    for index, result in enumerate(results):
        entry = result.verdict.model_dump(mode="json")
        entry |= {"student_id": result.student_id, "late": result.late}
        yield (",\n" if index else "\n") + json.dumps(entry)
    yield "\n]\n"


def csv_report(results: Iterable[GradedSubmission]) -> Iterator[str]:
    return csv_lines(chain([_CSV_HEADER], map(_csv_row, results)))


def csv_lines(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Any table. Excel reads its accents rightly, and takes no cell for a formula."""
    yield "\N{BYTE ORDER MARK}"
    for row in rows:
        line = io.StringIO()
        csv.writer(line).writerow(_inert(cell) if isinstance(cell, str) else cell for cell in row)
        yield line.getvalue()


def junit_report(results: Iterable[GradedSubmission]) -> Iterator[str]:
    """A suite for each student, and a test case for each problem."""
    yield '<?xml version="1.0" encoding="utf-8"?>\n<testsuites name="mlkata">\n'
    for student, own in groupby(results, lambda result: result.student):
        suite = Element("testsuite", name=printable(student.label))
        suite.extend([_junit_case(result) for result in own])
        suite.set("tests", str(len(suite)))
        suite.set("failures", str(len(suite.findall("*/failure"))))
        suite.set("errors", str(len(suite.findall("*/error"))))
        yield tostring(suite, encoding="unicode") + "\n"
    yield "</testsuites>\n"


def gradescope_report(results: Iterable[GradedSubmission], points: float = 1) -> Iterator[str]:
    """A test for each problem, worth `points`. Gradescope expects one student's work."""
    rows = list(results)
    has_many_students = len({result.student for result in rows}) > 1
    tests, scores = [], []
    for result in rows:
        verdict = result.verdict
        owner = f"{result.student.label}: " if has_many_students else ""
        test: dict[str, object] = {
            "name": owner + (verdict.problem or result.file),
            "max_score": points,
            "status": "passed" if verdict.passed else "failed",
            "output": explanation_text(verdict),
            "output_format": "text",
            "visibility": "visible",
        }
        if verdict.score is not None:
            test["score"] = score = round(verdict.score * points, 4)
            scores.append(score)
        tests.append(test)
    # With no total, Gradescope reports a fault of the autograder and records no zero.
    total = {"score": round(sum(scores), 4)} if len(scores) == len(tests) else {}
    yield json.dumps({**total, "tests": tests}, indent=2) + "\n"


def _csv_row(result: GradedSubmission) -> Sequence[object]:
    verdict = result.verdict
    return (
        result.student.name,
        result.student.id,
        verdict.problem,
        verdict.status,
        None if verdict.score is None else round(verdict.score, 4),
        "late" if result.late else "",
        " ".join(diagnosis.name for diagnosis in verdict.diagnoses),
        verdict.summary,
        " ".join(verdict.remarks),
        result.file,
    )


def _inert(cell: str) -> str:
    return _FORMULA_START.sub("'", printable(cell))


def _junit_case(result: GradedSubmission) -> Element:
    verdict = result.verdict
    case = Element(
        "testcase",
        classname=printable(result.student.label),
        name=verdict.problem or "unrecognised",
        file=printable(result.file),
    )
    if verdict.passed:
        SubElement(case, "system-out").text = explanation_text(verdict)
    else:
        tag = "error" if verdict.status == "grader_error" else "failure"
        fault = SubElement(case, tag, type=verdict.status, message=printable(verdict.summary))
        fault.text = explanation_text(verdict)
    return case
