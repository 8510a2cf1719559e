"""Homework as students hand it in."""

import io
import json
import zipfile

from mlkata.code import Code
from mlkata.grading.verdict import Verdict
from mlkata.submission import Submission

RIGHT = """\
import numpy as np

def log_loss(y_true, y_pred):
    y, p = np.array(y_true), np.clip(y_pred, 1e-15, 1 - 1e-15)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))
"""
SUMMED = RIGHT.replace("np.mean", "np.sum")
UNPARSABLE = RIGHT.replace("y_pred):", "y_pred)")

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (501),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,20.00,(read only)
"Óne, Student",11,007,one,A,,90
"Two, Student",12,008,two,A,,80
"Three, Student",13,009,three,A,4.00,70
"""
MOODLE = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed"
"Participant 11","Student Óne",one@example.org,Submitted,,20.00,Yes
"Participant 12","Student Two",two@example.org,Submitted,,20.00,Yes
"Participant 13","Student Three",three@example.org,"No submission",4.00,20.00,Yes
"""


def notebook(*cells):
    """A Markdown cell, then these code cells, so the first of them is cell 2."""
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    title = {"cell_type": "markdown", "source": ["# Homework\n", "def log_loss(): no code"]}
    return json.dumps({"nbformat": 4, "cells": [title, *code]}, indent=1)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def result(name="Student One", code="", points=None, **fields):
    verdict = {"problem": "log-loss", "problem_version": "1", "status": "failed", "score": 0.25}
    verdict = Verdict(**verdict | {"summary": "Not yet."} | fields)
    submission = Submission(
        learner=name, problem=verdict.problem, points=points, file=f"{name}.py", code=Code.of(code)
    )
    return submission.graded(verdict)
