"""every bundled problem's solution over HTTP, against that problem's own subprocess."""

import time
from statistics import median

from benchmarks.harness import (
    CATALOG,
    Learner,
    baseline,
    memory_megabytes,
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
        for problem in CATALOG.problems():

            def submit(problem=problem) -> None:
                assert learner.submit(problem.solution, problem.slug)["passed"]

            first_times.append(seconds(submit))
            times[problem.slug] = median(time.sleep(0.015) or seconds(submit) for _ in range(RUNS))
        time.sleep(1)
        memory = memory_megabytes(server.process.pid)
    fresh = {slug: baseline(slug, runs=3) for slug in times}
    by_time = sorted(times, key=times.__getitem__)
    by_ratio = sorted(times, key=lambda slug: fresh[slug] / times[slug])
    report_speed(
        f"the median of {len(times)} problems", median(times.values()), median(fresh.values())
    )
    report_speed(f"slowest: {by_time[-1]}", times[by_time[-1]], fresh[by_time[-1]], "5 times")
    for slug in by_ratio[:SHOWN]:
        report_speed(f"least ahead: {slug}", times[slug], fresh[slug], "5 times")
    report(
        "a problem's first verdict after a start, median", f"{median(first_times) * 1000:.0f} ms"
    )
    report("idle afterwards, with its children (PSS)", f"{memory:.0f} MB", target="under 300 MB")
