"""a problem's first wrong answer, two seconds after its page is opened on a new server."""

import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

from benchmarks.harness import (
    RIGHT,
    Learner,
    baseline,
    memory_megabytes,
    numpy_problems,
    report,
    report_speed,
    running_server,
    seconds,
)
from mlkata.catalog.problem import Problem

READING_SECONDS, SKIMMING_SECONDS, THINKING_SECONDS = 2, 0.4, 0.2
EVERY = 3


def first_wrong_answer(problem: Problem, port: int) -> tuple[float, float]:
    """The seconds that the page and the verdict take. The answer is its first listed mistake."""
    learner, code = Learner(port), problem.mistakes[0].programs(problem.solution)[0]
    page = seconds(lambda: learner.open(problem.slug))
    time.sleep(READING_SECONDS)
    started = time.perf_counter()
    assert learner.submit(code, problem.slug)["diagnoses"]
    return page, time.perf_counter() - started


def main() -> None:
    pages, verdicts, fresh = {}, {}, {}
    for problem in numpy_problems()[::EVERY]:
        with running_server() as server:
            pages[problem.slug], verdicts[problem.slug] = first_wrong_answer(problem, server.port)
        fresh[problem.slug] = baseline(problem.slug, runs=3)
    ranked = sorted(verdicts, key=lambda slug: fresh[slug] / verdicts[slug])
    for name, slug in (f"median of {len(ranked)}", ranked[len(ranked) // 2]), ("worst", ranked[0]):
        report_speed(f"{name}: {slug}", verdicts[slug], fresh[slug])
    report("the page itself, median", f"{median(pages.values()) * 1000:.0f} ms")
    beside_a_visitor()


def beside_a_visitor() -> None:
    """One learner submits, first alone and then while another opens every page in turn."""
    with running_server() as server, ThreadPoolExecutor(1) as pool:
        learner, visitor = Learner(server.port), Learner(server.port)

        def verdict() -> float:
            time.sleep(THINKING_SECONDS)
            return seconds(lambda: learner.submit(RIGHT))

        def skim() -> None:
            for problem in numpy_problems():
                visitor.open(problem.slug)
                time.sleep(SKIMMING_SECONDS)

        alone, beside = [verdict() for _ in range(40)], []
        skimming = pool.submit(skim)
        while not skimming.done():
            beside.append(verdict())
        skimming.result()
        time.sleep(READING_SECONDS)
        memory = memory_megabytes(server.process.pid)
    for name, times in ("alone", alone), ("while pages are prepared", beside):
        slow = f"95th percentile {quantiles(times, n=20)[-1] * 1000:.1f} ms"
        report(f"a right verdict, {name}", f"{median(times) * 1000:.1f} ms", slow)
    report(f"idle after {len(numpy_problems())} pages, with its children (PSS)", f"{memory:.0f} MB")
