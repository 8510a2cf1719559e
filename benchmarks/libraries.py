"""right answers that use a large library, against a subprocess that imports it; medians."""

import time
from statistics import median

from benchmarks.harness import (
    CATALOG,
    OWN_PROBLEMS,
    PAUSE_SECONDS,
    Learner,
    baseline,
    memory_megabytes,
    report,
    report_speed,
    running_server,
    seconds,
)

RUNS, READING_SECONDS = 40, 5
PROBLEMS = {
    "PyTorch, with an optimiser": "torch-steps",
    "pandas": "pandas-means",
    "scikit-learn": "sklearn-ridge",
}


def main() -> None:
    for name, slug in PROBLEMS.items():
        with running_server("--problems", OWN_PROBLEMS) as server:
            learner = Learner(server.port)

            def submit(learner=learner, slug=slug) -> None:
                assert learner.submit(CATALOG.get(slug).solution, slug)["passed"]

            page = seconds(lambda learner=learner, slug=slug: learner.open(slug))
            time.sleep(READING_SECONDS)
            first = seconds(submit)
            later = median(time.sleep(PAUSE_SECONDS) or seconds(submit) for _ in range(RUNS))
            memory = memory_megabytes(server.process.pid)
        fresh = baseline(slug, runs=5)
        report_speed(name, later, fresh)
        report_speed("  its page, on a new server", page, fresh)
        report_speed(f"  its first verdict, {READING_SECONDS} s after the page", first, fresh)
        report("  the server and its children (PSS)", f"{memory:.0f} MB")
