"""right answers that use a large library, against a subprocess that imports it; medians."""

import time
from statistics import median

from benchmarks.harness import (
    CATALOG,
    OWN_PROBLEMS,
    PAUSE_SECONDS,
    Learner,
    memory_megabytes,
    report,
    report_speed,
    running_server,
    seconds,
    subprocess_seconds,
)

ROUNDS, RUNS, READING_SECONDS = 7, 25, 5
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
            times, baselines = [], []
            for _ in range(ROUNDS):  # Interleaved, so that the machine's moods fall on both alike.
                times += [time.sleep(PAUSE_SECONDS) or seconds(submit) for _ in range(RUNS)]
                baselines.append(subprocess_seconds(slug))
            memory = memory_megabytes(server.process.pid)
        fresh = median(baselines)
        report_speed(name, median(times), fresh)
        report_speed("  its page, on a new server", page, fresh)
        report_speed(f"  its first verdict, {READING_SECONDS} s after the page", first, fresh)
        report("  the server and its children (PSS)", f"{memory:.0f} MB")
