"""from starting a command to its first verdict; medians."""

import subprocess
import tempfile
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from statistics import median

from benchmarks.harness import RIGHT, Learner, distinct, report, seconds, subprocess_seconds
from mlkata.catalog.catalog import problem_files
from tests.servers import MLKATA, serve

RUNS, PROBLEMS = 9, 600


def compare(what: str, timed: Callable[[], float]) -> None:
    pairs = [(timed(), subprocess_seconds()) for _ in range(RUNS)]
    ours, fresh = map(median, zip(*pairs, strict=True))
    report(what, f"{ours * 1000:.0f} ms", f"{ours / fresh:.1f} subprocesses")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        answer, problems = folder / "answer.py", folder / "problems"
        problems.mkdir()
        bundled = problem_files(["bundled"])
        for number, path in zip(range(PROBLEMS - len(bundled)), cycle(bundled)):
            (problems / f"copy-{number}.yaml").write_bytes(path.read_bytes())

        def grade(*options: str) -> float:
            answer.write_text(distinct(RIGHT))
            command = [*MLKATA, "grade", answer, "--data-dir", folder / "data", *options]
            return seconds(lambda: subprocess.run(command, check=True, capture_output=True))

        def first_verdict() -> float:
            started = time.perf_counter()
            with serve(folder / "data", "--problems", "bundled", "--problems", problems) as server:
                assert Learner(server.port).submit(RIGHT)["passed"]
                return time.perf_counter() - started

        compare("mlkata grade FILE", grade)
        compare("mlkata grade FILE --problem log-loss", lambda: grade("--problem", "log-loss"))
        compare(f"mlkata serve, with {PROBLEMS} problems", first_verdict)
