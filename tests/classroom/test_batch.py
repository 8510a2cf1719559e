import os
import threading
from itertools import count, islice

from mlkata.classroom.batch import grade_all
from mlkata.grading.verdict import Verdict
from mlkata.submission import Submission
from mlkata_sandbox.api import report_slow


class StallingGrader:
    """Slow code does not finish until the last submission has been graded."""

    def __init__(self):
        self.last_graded = threading.Event()

    def grade(self, problem, code, seed):
        if code == "slow":
            report_slow()
            report_slow()
            assert self.last_graded.wait(10)
        if code == "last":
            self.last_graded.set()
        return Verdict(problem="", problem_version="", status="failed", score=0, summary=code)


def submission(code):
    return Submission(learner=code, problem="log-loss", code=code)


def test_slow_submissions_hold_up_no_others_and_keep_their_place(catalog):
    codes = ["slow"] * 3 * os.cpu_count() + [*map(str, range(50)), "last"]
    results = grade_all((submission(code) for code in codes), catalog, StallingGrader(), 0)
    assert [each.verdict.summary for each in results] == codes


def test_submissions_are_drawn_as_they_are_needed(catalog):
    numbers = count()
    results = grade_all((submission(str(n)) for n in numbers), catalog, StallingGrader(), 0)
    assert len(list(islice(results, 10))) == 10
    results.close()
    assert next(numbers) < 2000
