"""right log-loss answers a second, sustained."""

import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from benchmarks.harness import (
    RIGHT,
    Learner,
    plain_tests,
    report,
    running_server,
    subprocess_seconds,
)

CLIENTS, SECONDS = 16, 6


def rate(workers: list[Callable[[], object]]) -> float:
    def count(work: Callable[[], object]) -> int:
        done = 0
        while time.perf_counter() < started + SECONDS:
            assert work()
            done += 1
        return done

    started = time.perf_counter()
    with ThreadPoolExecutor(len(workers)) as pool:
        return sum(pool.map(count, workers)) / (time.perf_counter() - started)


def main() -> None:
    plain_tests("log-loss")
    fresh = rate([subprocess_seconds] * (os.cpu_count() or 1))
    with running_server() as server:
        learners = [Learner(server.port) for _ in range(CLIENTS)]
        learners[0].submit(RIGHT)
        ours = rate([lambda each=each: each.submit(RIGHT)["passed"] for each in learners])
    report("fresh subprocesses, one on each core", f"{fresh:.1f} /s")
    report(
        f"mlkata, {CLIENTS} clients",
        f"{ours:.0f} /s",
        f"{ours / fresh:.1f} times as many",
    )
