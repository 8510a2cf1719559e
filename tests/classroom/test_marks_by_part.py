import csv
import io
import json
from xml.etree import ElementTree

import pytest

from mlkata.classroom.points import PointsError, PointsScheme
from mlkata.classroom.reports import formats
from mlkata.classroom.reports.feedback import feedback_page
from mlkata.classroom.reports.gradebook import GradebookError
from mlkata.classroom.reports.tally import Tally
from mlkata.grading.verdict import PartVerdict
from tests.classroom.samples import result

PARTS = [
    PartVerdict(id=name, title=name, points=points, status=status, score=score, summary=summary)
    for name, points, status, score, summary in [
        ("forward", 3, "passed", 1, "Right."),
        ("backward", 1, "failed", 0.5, "Half right."),
        ("why", 2, "unmarked", None, "Staff mark this part."),
    ]
]


def lab(points=None):
    return result(problem="lab", score=3.5 / 4, parts=PARTS, next_part="backward", points=points)


def tally_of(*results):
    tally = Tally()
    list(tally.counted(results))
    return tally


@pytest.mark.parametrize(
    ("points", "cells"),
    [(None, ["3.5", "6.0", "3.0", "0.5", ""]), (12.0, ["7.0", "12.0", "6.0", "1.0", ""])],
)
def test_a_table_has_a_column_for_each_part_and_a_written_one_is_blank(points, cells):
    header, plain, in_parts = csv.reader(
        io.StringIO("".join(formats.csv_report([result(), lab(points)])))
    )
    assert header[-5:] == ["points", "max_points", "lab: forward", "lab: backward", "lab: why"]
    assert (plain[-5:], in_parts[-5:]) == (["0.25", "1.0", "", "", ""], cells)


def test_json_gives_the_points_of_each_part():
    [entry] = json.loads("".join(formats.json_report([lab()])))
    assert entry["points_by_part"] == {"forward": 3, "backward": 0.5, "why": None}


def test_gradescope_gets_a_test_for_each_part():
    report = json.loads("".join(formats.gradescope_report([lab()])))
    assert report["score"] == 3.5
    assert [(it["name"], it.get("score"), it["output"]) for it in report["tests"]] == [
        ("lab: forward", 3, "Right."),
        ("lab: backward", 0.5, "Half right."),
        ("lab: why", None, "Staff mark this part."),
    ]


def test_junit_skips_a_written_part():
    [suite] = ElementTree.fromstring("".join(formats.junit_report([lab()])))
    assert (suite.get("tests"), suite.get("skipped")) == ("3", "1")


def test_a_page_of_feedback_explains_every_part():
    page = feedback_page([lab()])
    assert "3.5 of 6 points, with 2 still to be marked" in page
    assert "<td>why</td><td>To be marked</td><td></td><td>2</td>" in page
    assert "backward · Failed 50%" in page


def test_a_gradebook_s_share_is_weighted_by_points():
    tally = tally_of(result(score=1, points=30), result(problem="mse", score=0, points=10))
    assert list(tally.shares().values()) == [0.75]


def test_a_written_part_never_counts_as_zero_in_a_gradebook():
    with pytest.raises(GradebookError, match="written parts"):
        tally_of(lab()).shares()
    assert list(tally_of(lab()).shares(without_written=True).values()) == [3.5 / 4]


def test_points_are_given_for_all_problems_or_for_one(catalog):
    points = PointsScheme(["log-loss=2.5", "10"])
    problems = [catalog.get("log-loss"), catalog.get("gini-split")]
    assert points.of(problems) == {"log-loss": 2.5, "gini-split": 10}
    assert PointsScheme().of(problems) == {"log-loss": 1, "gini-split": 1}
    assert PointsScheme().of(problems[1:]) == {"gini-split": 4}
    with pytest.raises(PointsError, match="'log-loss', which is not being graded"):
        points.check(["gini-split"])


@pytest.mark.parametrize("text", ["nan", "inf", "-1", "log-loss", "log-loss="])
def test_points_that_are_no_number_are_refused(text):
    with pytest.raises(PointsError, match="finite number"):
        PointsScheme([text])
