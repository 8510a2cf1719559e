"""What the sections share: the baseline, a light HTTP client, and the report's lines."""

import ast
import json
import pickle
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from mlkata.catalog.catalog import BUNDLED, Catalog
from mlkata.catalog.parts import coded_parts
from mlkata.catalog.problem import Problem
from mlkata.grading.grader import Grader
from mlkata.grading.suite.cases import Case
from mlkata_sandbox.api import open_sandbox
from tests import servers

OWN_PROBLEMS = Path(__file__).parent / "problems"
COURSE_PROBLEMS = Path(servers.__file__).parent / "courses" / "problems"
CATALOG = Catalog([BUNDLED, OWN_PROBLEMS, COURSE_PROBLEMS])
PAUSE_SECONDS = 0.04
RIGHT = CATALOG.get("log-loss").solution
WRONG = RIGHT.replace("np.mean", "np.sum")

_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}  # As our children have.
_PLAIN_GRADER = """
import pickle, sys
import numpy as np
code, cases = pickle.load(sys.stdin.buffer)
names = {"np": np}
exec(code, names)
for setup, source, bindings, expected in cases:
    scope = names | bindings
    exec(setup, scope)
    if expected is None:
        exec(source, scope)
    else:
        np.allclose(eval(source, scope), expected)
"""


def distinct(code: str) -> str:
    """No two timed submissions are the same, even once parsed."""
    return f"{code}\nSUBMISSION = {uuid.uuid4().hex!r}\n"


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def numpy_problems() -> list[Problem]:
    """The bundled problems of one part that need NumPy alone."""
    return [each for each in Catalog().problems() if not each.packages and not each.parts]


@cache
def tests_by_part(slug: str) -> dict[str, list[tuple]]:
    """Each test's setup, source, bindings and expected value, for the graders we compare with."""
    tests = {}
    with open_sandbox() as sandbox:
        for part, own in coded_parts(CATALOG.get(slug)):
            suite = Grader(sandbox).suite(own)
            cases = [*suite.examples().cases, *suite.hidden(0).cases]
            tests[part.id] = [_plain(case) for case in cases if not case.input.raises]
    return tests


def _plain(case: Case) -> tuple:
    """Only a number or an array is compared. Other tests are just run, which favours the others."""
    call = case.input.call
    is_one_expression = [type(each) for each in ast.parse(call.source).body] == [ast.Expr]
    is_compared = is_one_expression and type(case.expected) in {float, np.float64, np.ndarray}
    return call.setup, call.source, call.bindings, case.expected if is_compared else None


@cache
def plain_tests(slug: str) -> bytes:
    """A problem's solution and tests, as the baseline reads them."""
    tests = [test for part in tests_by_part(slug).values() for test in part]
    return pickle.dumps((CATALOG.get(slug).solution, tests))


def subprocess_seconds(slug: str = "log-loss") -> float:
    """The baseline: a fresh `python -I` that imports the same libraries and runs the same tests."""
    command, tests = [sys.executable, "-I", "-c", _PLAIN_GRADER], plain_tests(slug)
    return seconds(
        lambda: subprocess.run(
            command, input=tests, env=_ONE_THREAD, check=True, capture_output=True
        )
    )


def baseline(slug: str = "log-loss", runs: int = 15) -> float:
    return median(subprocess_seconds(slug) for _ in range(runs))


@contextmanager
def running_server(*options: object) -> Iterator[Any]:
    with (
        tempfile.TemporaryDirectory() as folder,
        servers.serve(folder, "--rate-limit", 0, *options) as server,
    ):
        yield server


class Learner:
    """One kept-alive connection and its cookie. It shares the cores, so it does little."""

    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection("127.0.0.1", port)
        self._headers = {"Content-Type": "application/json"}

    def post(self, path: str, **body: object) -> Any:
        self._connection.request("POST", f"/api/v1{path}", json.dumps(body).encode(), self._headers)
        response = self._connection.getresponse()
        content = response.read()
        assert response.status < 300, (response.status, content)
        if cookie := response.getheader("Set-Cookie"):
            self._headers["Cookie"] = cookie.partition(";")[0]
        return json.loads(content)

    def open(self, slug: str) -> None:
        self._connection.request("GET", f"/problems/{slug}")
        response = self._connection.getresponse()
        response.read()
        assert response.status == 200

    def submit(self, code: str, slug: str = "log-loss") -> Any:
        return self.post(f"/problems/{slug}/submissions", code=distinct(code))


def memory_megabytes(pid: int) -> float:
    """The proportional set size of a process and all its descendants."""
    try:
        rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
        listings = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")]
    except OSError:
        return 0
    own = int(rollup.split("Pss:")[1].split()[0]) * 1024 / 1e6
    return own + sum(memory_megabytes(int(child)) for child in " ".join(listings).split())


def report(what: str, figure: str, comparison: str = "") -> None:
    print(f"  {what:<58}{figure:>12}  {comparison}".rstrip())


def report_speed(what: str, time_taken: float, baseline_time: float) -> None:
    report(
        what,
        f"{time_taken * 1000:.2f} ms",
        f"{baseline_time / time_taken:.1f} times faster",
    )
