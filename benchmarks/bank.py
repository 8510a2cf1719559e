"""each NumPy problem's solution over HTTP, against that problem's own subprocess."""

import time
from statistics import median

from benchmarks.harness import (
    PAUSE_SECONDS,
    Learner,
    baseline,
    memory_megabytes,
    numpy_problems,
    report,
    report_speed,
    running_server,
    seconds,
)

RUNS, SHOWN = 7, 3


def main() -> None:
    times, first_times = {}, []
    with running_server() as server:
        learner = Learner(server.port)
        for problem in numpy_problems():

            def submit(problem=problem) -> None:
                assert learner.submit(problem.solution, problem.slug)["passed"]

            first_times.append(seconds(submit))
            times[problem.slug] = median(
                time.sleep(PAUSE_SECONDS) or seconds(submit) for _ in range(RUNS)
            )
        time.sleep(1)
        memory = memory_megabytes(server.process.pid)
    fresh = {slug: baseline(slug, runs=3) for slug in times}
    by_time = sorted(times, key=times.__getitem__)
    by_ratio = sorted(times, key=lambda slug: fresh[slug] / times[slug])
    report_speed(
        f"the median of {len(times)} problems", median(times.values()), median(fresh.values())
    )
    report_speed(f"slowest: {by_time[-1]}", times[by_time[-1]], fresh[by_time[-1]])
    for slug in by_ratio[:SHOWN]:
        report_speed(f"least ahead: {slug}", times[slug], fresh[slug])
    report(
        "a problem's first verdict after a start, median", f"{median(first_times) * 1000:.0f} ms"
    )
    report("idle afterwards, with its children (PSS)", f"{memory:.0f} MB")
