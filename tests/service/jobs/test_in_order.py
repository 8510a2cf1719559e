import threading
import time
from itertools import count, islice

from mlkata.grading.verdict import Verdict
from mlkata.limits import MIB
from mlkata.service.jobs.capacity import Capacity, fitting
from mlkata.service.jobs.in_order import grade_in_order
from mlkata.submission import Submission
from mlkata_sandbox.api import report_slow

ROOMY = Capacity(slots=2, slow_slots=8)


class StallingGrader:
    """Slow code does not finish until the last submission has been graded."""

    def __init__(self):
        self.last_graded = threading.Event()

    def grade(self, submission):
        code = submission.code
        if code.startswith("slow"):
            report_slow()
            report_slow()
            assert self.last_graded.wait(10)
        if code == "last":
            self.last_graded.set()
        return Verdict(problem="", problem_version="", status="failed", score=0, summary=code)


def submission(code):
    return Submission(learner=code, problem="log-loss", code=code)


def test_slow_submissions_hold_up_no_others_and_keep_their_place():
    codes = [f"slow {n}" for n in range(6)] + [*map(str, range(50)), "last"]
    results = grade_in_order((submission(code) for code in codes), StallingGrader().grade, ROOMY)
    assert [each.verdict.summary for each in results] == codes


def test_submissions_are_drawn_as_they_are_needed():
    numbers = count()
    results = grade_in_order((submission(str(n)) for n in numbers), StallingGrader().grade, ROOMY)
    assert len(list(islice(results, 10))) == 10
    results.close()
    assert next(numbers) < 2000


def test_a_small_container_runs_one_student_s_problems_one_at_a_time():
    running, most = [], []

    def grade(submission):
        running.append(submission)
        report_slow()
        time.sleep(0.02)
        most.append(len(running))
        running.pop()
        return StallingGrader().grade(submission)

    list(grade_in_order([submission("one")] * 3, grade, fitting(cores=64, memory=768 * MIB)))
    assert most == [1, 1, 1]
