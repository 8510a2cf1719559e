"""The search for the faulty line: how often it is right, and the CPU time that it takes."""

import resource
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from unittest.mock import patch

from benchmarks.harness import (
    RIGHT,
    distinct,
    plain_tests,
    report,
    running_server,
    seconds,
    subprocess_seconds,
)
from mlkata.grading.grader import Grader
from mlkata.grading.locating import locate
from mlkata_sandbox.allowance import Allowance, allowing
from mlkata_sandbox.api import open_sandbox
from tests.cases.located import SEED, SETS, outcome, programs
from tests.web.api.samples import submit

_VERDICTS = 200
_HOPELESS = RIGHT.replace("np.log(", "np.arctan(3 * ").replace("np.mean", "np.median")


def main() -> None:
    fresh = _subprocess_cpu_seconds()
    report("two fresh subprocesses, in CPU time", f"{2000 * fresh:.0f} ms")
    used: list[float] = []

    @contextmanager
    def counted(most_seconds: float) -> Iterator[Allowance]:
        with allowing(most_seconds) as allowance:
            try:
                yield allowance
            finally:
                used.append(allowance.spent_seconds)

    with open_sandbox() as sandbox, patch.object(locate, "allowing", counted):
        grader = Grader(sandbox)
        for name in SETS:
            outcomes = [
                outcome(case, grader.locate(problem, case["code"], SEED))
                for case, problem in programs(name)
            ]
            labelled, elsewhere, fixed = map(sum, zip(*outcomes, strict=True))
            places = f"{labelled} on a labelled line, {elsewhere} elsewhere"
            report(f"{name}: fixes of at most three lines", f"{fixed} of {len(outcomes)}", places)
    share = f"{median(used) / fresh:.1f} subprocesses"
    report("median search", f"{median(used) * 1000:.0f} ms", share)
    report("longest search", f"{max(used):.2f} s")
    _report_verdicts_beside_searches()


def _subprocess_cpu_seconds(runs: int = 10) -> float:
    plain_tests("log-loss")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    for _ in range(runs):
        subprocess_seconds()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) / runs


def _report_verdicts_beside_searches() -> None:
    with running_server() as server:
        learner, searcher, done = server.client(), server.client(), threading.Event()

        def verdict_ms() -> str:
            times = [
                seconds(lambda: submit(learner, distinct(RIGHT), "log-loss"))
                for _ in range(_VERDICTS)
            ]
            return f"{median(times) * 1000:.1f} ms"

        def search() -> None:
            while not done.is_set():
                verdict = submit(searcher, distinct(_HOPELESS), "log-loss")
                searcher.post(f"/api/v1/submissions/{verdict['id']}/location")

        report("a right verdict", verdict_ms())
        searching = threading.Thread(target=search)
        searching.start()
        report("the same, while someone else searches without pause", verdict_ms())
        done.set()
        searching.join()
