"""log-loss, from HTTP request to stored verdict; medians."""

import os
import pickle
import time
from collections import defaultdict
from collections.abc import Callable
from statistics import median

import numpy as np

from benchmarks.harness import (
    PAUSE_SECONDS,
    RIGHT,
    WRONG,
    Learner,
    plain_tests,
    report,
    report_speed,
    running_server,
    seconds,
    subprocess_seconds,
)

ROUNDS, RUNS = 12, 20
UNKNOWN_MISTAKE = RIGHT.replace("np.mean", "np.max")
LOOP = """import math
def log_loss(labels, predictions):
    clipped = [min(max(p, 1e-12), 1 - 1e-12) for p in predictions]
    return -sum(math.log(p if y else 1 - p) for y, p in zip(labels, clipped)) / len(labels)
"""
STEP = r"-\frac{1}{n} \sum_{i=1}^n [y_i \log p_i + (1 - y_i) \log(1 - p_i)]"


def floor() -> None:
    """Fork this warm process, run the tests in it, and hear back. No guard, HTTP or storage."""
    code, cases = pickle.loads(plain_tests("log-loss"))
    if (pid := os.fork()) == 0:
        names = {"np": np}
        exec(code, names)
        os._exit(
            not all(np.isfinite(eval(source, names | values)) for _, source, values, _ in cases)
        )
    assert os.waitpid(pid, 0)[1] == 0


def main() -> None:
    with running_server() as server:
        learner = Learner(server.port)

        def submitting(code: str, passes: bool) -> Callable[[], None]:
            def submit() -> None:
                verdict = learner.submit(code)
                assert verdict["passed"] if passes else verdict["counterexample"]

            return submit

        def check_step() -> None:
            answer = f"{STEP} + 0 * {time.monotonic_ns() % 10**6}"
            assert learner.post("/problems/log-loss/steps/loss", answer=answer)["status"] == "right"

        paths = {
            "right answer": (submitting(RIGHT, True), PAUSE_SECONDS),
            "right answer, sent with no pause": (submitting(RIGHT, True), 0),
            "right answer written as a Python loop": (submitting(LOOP, True), PAUSE_SECONDS),
            "wrong answer, with diagnosis and failing input": (
                submitting(WRONG, False),
                PAUSE_SECONDS,
            ),
            "wrong answer that matches no known mistake": (
                submitting(UNKNOWN_MISTAKE, False),
                PAUSE_SECONDS,
            ),
            "derivation step": (check_step, PAUSE_SECONDS),
            "floor: fork a warm process and run the tests": (floor, PAUSE_SECONDS),
        }
        times, fresh = defaultdict(list), []
        for _ in range(ROUNDS):  # Interleaved, so that the machine's moods fall on all alike.
            fresh += [subprocess_seconds() for _ in range(3)]
            for name, (work, pause) in paths.items():
                for _ in range(RUNS):
                    time.sleep(pause)
                    times[name].append(seconds(work))
    report("fresh subprocess", f"{median(fresh) * 1000:.1f} ms")
    for name in paths:
        report_speed(name, median(times[name]), median(fresh))
