"""one learner's and one class's pages, among 10,000 and among 1,000,000 stored submissions."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, closing
from statistics import median
from typing import Any

from benchmarks.harness import RIGHT, WRONG, distinct, report, running_server, seconds
from mlkata.store.data_dir import database_path
from tests.service.teaching.samples import Course, ok

FEW, MANY = 10_000, 1_000_000
STUDENTS, RUNS = 50, 60

# Other learners' rows, 20 for each. Their code and verdicts are empty, to spare the disk.
_OTHERS = """
WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})
INSERT INTO submissions (id, learner, problem, created_at, status, score, mistakes, verdict, code)
SELECT hex(randomblob(16)), 'other-' || (n % ({count} / 20)), 'log-loss',
       (SELECT created_at FROM submissions LIMIT 1), 'failed', 0, '', '{{}}', '' FROM numbers;
INSERT OR IGNORE INTO progress (learner, problem, attempts, hints_used, updated_at, notes)
SELECT learner, problem, 20, 0, created_at, '{{}}' FROM submissions;
"""


def pages_among(server: Any, stored: int) -> dict[str, Callable[[], object]]:
    instructor = server.client(server.create_key())
    course = Course(server, instructor)
    course.assign(problems={"log-loss": 10})
    for number in range(STUDENTS):
        student = course.student(f"Student {number}")
        for code in WRONG, WRONG, RIGHT:
            ok(student.post("/api/v1/problems/log-loss/submissions", json={"code": distinct(code)}))
    with closing(sqlite3.connect(database_path(server.data_dir))) as database:
        database.executescript(_OTHERS.format(count=stored))
    dashboard = f"/teach/assignments/{course.assignment_id}"
    return {
        "home page": lambda: student.get("/").raise_for_status(),
        "history": lambda: student.get("/api/v1/submissions").raise_for_status(),
        "problem page, with its history": lambda: student.get(
            "/problems/log-loss"
        ).raise_for_status(),
        f"dashboard of {STUDENTS} students": lambda: instructor.get(dashboard).raise_for_status(),
    }


def main() -> None:
    times = defaultdict(list)
    with ExitStack() as stack:
        sites = {n: pages_among(stack.enter_context(running_server()), n) for n in (FEW, MANY)}
        for _ in range(RUNS):
            for stored, pages in sites.items():
                for name, visit in pages.items():
                    times[name, stored].append(seconds(visit))
    for name in sites[FEW]:
        few, many = median(times[name, FEW]), median(times[name, MANY])
        report(name, f"{many * 1000:.1f} ms", f"{many / few:.2f} times as long")
