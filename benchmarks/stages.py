"""where a right log-loss answer's time goes; medians."""

import json
import sys
import tempfile
import time
from bisect import bisect
from functools import wraps
from pathlib import Path
from statistics import median
from unittest.mock import patch

from benchmarks.harness import RIGHT, Learner, report, running_server
from benchmarks.verdicts import PAUSE_SECONDS
from tests import servers

RUNS = 400

# What happens between one mark and the next. A mark is made on entering and leaving each call.
JUDGING = "taking a child, reading its replies and judging them"
STAGES = [
    "client, HTTP, routing, validation and the hop to a thread",
    JUDGING,
    "the child loads the code",
    JUDGING,
    "the child runs the examples",
    JUDGING,
    "the child runs the hidden tests",
    JUDGING,
    "SQL and serialising",
    "the durable commit",
    "the hop back, HTTP and client",
]


def serve_with_marks(output: str) -> None:
    from sqlalchemy import Connection

    from mlkata.cli.main import main
    from mlkata.grading.grader import Grader
    from mlkata_sandbox.supervisor.locked_child import LockedChild

    marks = []

    def marked(method):
        @wraps(method)
        def call(*arguments):
            marks.append(time.perf_counter())
            result = method(*arguments)
            marks.append(time.perf_counter())
            return result

        return call

    for owner, name in (Grader, "grade"), (LockedChild, "_exchange"), (Connection, "commit"):
        setattr(owner, name, marked(getattr(owner, name)))
    try:
        main()
    finally:
        Path(output).write_text(json.dumps(sorted(marks)))


def main() -> None:
    with tempfile.NamedTemporaryFile() as file:
        start = f"from {__name__} import serve_with_marks; serve_with_marks({file.name!r})"
        with (
            patch.object(servers, "MLKATA", [sys.executable, "-c", start]),
            running_server() as server,
        ):
            learner, spans = Learner(server.port), []
            for _ in range(RUNS):
                time.sleep(PAUSE_SECONDS)
                started = time.perf_counter()
                learner.submit(RIGHT)
                spans.append((started, time.perf_counter()))
        marks = json.load(file)
    runs = [[a, *marks[bisect(marks, a) : bisect(marks, b)], b] for a, b in spans]
    runs = [run for run in runs if len(run) == len(STAGES) + 1]
    totals = dict.fromkeys(STAGES, 0.0)
    for index, stage in enumerate(STAGES):
        totals[stage] += median(run[index + 1] - run[index] for run in runs)
    for stage, total in totals.items():
        report(stage, f"{total * 1000:.2f} ms", f"{total / sum(totals.values()):.0%}")
