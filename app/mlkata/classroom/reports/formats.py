"""Results as JSON, CSV, JUnit XML and Gradescope's results.json."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from xml.etree.ElementTree import Element, SubElement, tostring

from mlkata.classroom.points import EarnedPoints, mark_of
from mlkata.classroom.reports.explanation import explanation_text
from mlkata.classroom.reports.plain_text import printable
from mlkata.grading.verdict import PartVerdict
from mlkata.submission import GradedSubmission

# In many countries Excel starts a new cell after a semicolon.
_FORMULA_START = re.compile(r"(?:^|(?<=[;\t\n]))(?=[ \t\n\"]{0,20}[=+@-])")
_CSV_HEADER = (
    "learner", "student_id", "problem", "status", "score", "late", "mistakes", "summary",
    "remarks", "file", "points", "max_points",
)  # fmt: skip


def json_report(
    results: Iterable[GradedSubmission], *, with_locations: bool = False
) -> Iterator[str]:
    yield "["
    for index, result in enumerate(results):
        entry = result.verdict.model_dump(mode="json")
        entry |= {"student_id": result.student_id, "late": result.late}
        mark = mark_of(result)
        entry |= {"points": mark.earned, "max_points": mark.maximum}
        entry["points_by_part"] = {it.part.id: it.earned for it in mark.parts}
        if with_locations:
            entry["location"] = result.located and result.located.model_dump(mode="json")
        yield (",\n" if index else "\n") + json.dumps(entry)
    yield "\n]\n"


def csv_report(results: Iterable[GradedSubmission]) -> Iterator[str]:
    """A row for each student and problem. The last columns hold the points of each part."""
    rows, part_titles = [], {}
    for result in results:
        mark = mark_of(result)
        by_part = {f"{result.problem}: {it.part.id}": it.earned for it in mark.parts}
        part_titles.update(by_part)
        rows.append((_csv_row(result, mark), by_part))
    filled = ([*row, *map(by_part.get, part_titles)] for row, by_part in rows)
    yield from csv_lines(chain([[*_CSV_HEADER, *part_titles]], filled))


def csv_lines(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Any table. Excel reads its accents rightly, and takes no cell for a formula."""
    yield "\N{BYTE ORDER MARK}"
    for row in rows:
        line = io.StringIO()
        csv.writer(line).writerow(_inert(cell) if isinstance(cell, str) else cell for cell in row)
        yield line.getvalue()


def junit_report(results: Iterable[GradedSubmission]) -> Iterator[str]:
    """A suite for each student, and a test case for each problem, or for each of its parts."""
    yield '<?xml version="1.0" encoding="utf-8"?>\n<testsuites name="mlkata">\n'
    for student, own in groupby(results, lambda result: result.student):
        suite = Element("testsuite", name=printable(student.label))
        suite.extend([_junit_case(result, part) for result in own for part in _parts(result)])
        suite.set("tests", str(len(suite)))
        suite.set("failures", str(len(suite.findall("*/failure"))))
        suite.set("errors", str(len(suite.findall("*/error"))))
        suite.set("skipped", str(len(suite.findall("*/skipped"))))
        yield tostring(suite, encoding="unicode") + "\n"
    yield "</testsuites>\n"


def gradescope_report(results: Iterable[GradedSubmission]) -> Iterator[str]:
    """A test for each problem, or for each of its parts. Gradescope expects one student's work.

    A test that staff mark, or that met a fault of ours, has no score. The total is always given,
    since without one Gradescope shows the student nothing but an error.
    """
    rows = list(results)
    has_many_students = len({result.student for result in rows}) > 1
    tests, total = [], 0.0
    for result in rows:
        mark = mark_of(result)
        total += mark.earned or 0
        owner = f"{result.student.label}: " if has_many_students else ""
        whole = [(None, mark.earned, mark.maximum)]
        for part, earned, maximum in mark.parts or whole:
            test: dict[str, object] = {
                "name": owner + _test_name(result, part),
                "output": explanation_text(result.verdict, part),
                "output_format": "text",
                "visibility": "visible",
            }
            if earned is not None:
                status = "passed" if (part or result.verdict).passed else "failed"
                test |= {"score": earned, "max_score": maximum, "status": status}
            tests.append(test)
    report = {"score": round(total, 4), "tests": tests}
    if faulty := [result.problem for result in rows if result.verdict.score is None]:
        report["output"] = (
            f"This score is not final: {', '.join(faulty)} could not be graded, through a fault "
            "of the autograder. Submit again, or ask the course staff to run it again."
        )
    yield json.dumps(report, indent=2) + "\n"


def _parts(result: GradedSubmission) -> Sequence[PartVerdict | None]:
    """None stands for the whole of a problem that has only one part."""
    return result.verdict.parts if len(result.verdict.parts) > 1 else [None]


def _test_name(result: GradedSubmission, part: PartVerdict | None) -> str:
    return f"{result.problem}: {part.id}" if part else result.problem or "unrecognised"


def _csv_row(result: GradedSubmission, mark: EarnedPoints) -> Sequence[object]:
    verdict = result.verdict
    return (
        result.student.name,
        result.student.id,
        verdict.problem,
        verdict.status,
        None if verdict.score is None else round(verdict.score, 4),
        "late" if result.late else "",
        " ".join(dict.fromkeys(diagnosis.name for diagnosis in verdict.diagnoses)),
        verdict.summary,
        " ".join(verdict.remarks),
        result.file,
        mark.earned,
        mark.maximum,
    )


def _inert(cell: str) -> str:
    return _FORMULA_START.sub("'", printable(cell))


def _junit_case(result: GradedSubmission, part: PartVerdict | None) -> Element:
    verdict, text = part or result.verdict, explanation_text(result.verdict, part)
    case = Element(
        "testcase",
        classname=printable(result.student.label),
        name=_test_name(result, part),
        file=printable(result.file),
    )
    if verdict.status == "unmarked":
        SubElement(case, "skipped", message=verdict.summary)
    elif verdict.passed:
        SubElement(case, "system-out").text = text
    else:
        tag = "error" if verdict.status == "grader_error" else "failure"
        SubElement(case, tag, type=verdict.status, message=printable(verdict.summary)).text = text
    return case
