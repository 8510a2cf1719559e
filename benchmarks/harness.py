"""What the sections share: the baseline, a light HTTP client, and the report's lines."""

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

from mlkata.catalog.catalog import Catalog
from mlkata.grading.grader import Grader
from mlkata_sandbox.api import open_sandbox
from tests import servers

CATALOG = Catalog()
RIGHT = CATALOG.get("log-loss").solution
WRONG = RIGHT.replace("np.mean", "np.sum")

_PLAIN_GRADER = """
import pickle, sys
import numpy as np
code, cases = pickle.load(sys.stdin.buffer)
names = {"np": np}
exec(code, names)
for setup, source, bindings, expected in cases:
    if expected is None:
        exec(f"{setup}\\n{source}", names | bindings)
    else:
        assert np.allclose(eval(source, names | bindings), expected)
"""


def distinct(code: str) -> str:
    """No two timed submissions are the same, even once parsed."""
    return f"{code}\nSUBMISSION = {uuid.uuid4().hex!r}\n"


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


@cache
def plain_tests(slug: str) -> bytes:
    """A problem's solution and tests, for the baseline. Only single numbers are compared there."""
    problem = CATALOG.get(slug)
    with open_sandbox() as sandbox:
        suite = Grader(sandbox).suite(problem)
        cases = [*suite.examples().cases, *suite.hidden(0).cases]
    tests = []
    for case in (case for case in cases if not case.input.raises):
        call = case.input.call
        is_simple = case.input.is_direct and isinstance(case.expected, float)
        tests.append((call.setup, call.source, call.bindings, case.expected if is_simple else None))
    return pickle.dumps((problem.solution, tests))


def subprocess_seconds(slug: str = "log-loss") -> float:
    """The baseline: a fresh `python -I` that imports NumPy and runs the same tests."""
    command, tests = [sys.executable, "-I", "-c", _PLAIN_GRADER], plain_tests(slug)
    return seconds(lambda: subprocess.run(command, input=tests, check=True, capture_output=True))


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


def report(what: str, figure: str, comparison: str = "", target: str = "") -> None:
    print(f"  {what:<58}{figure:>12}  {comparison:<24}{target and f'target: {target}'}".rstrip())


def report_speed(what: str, time_taken: float, baseline_time: float, target: str = "") -> None:
    report(
        what,
        f"{time_taken * 1000:.2f} ms",
        f"{baseline_time / time_taken:.1f} times faster",
        target,
    )
