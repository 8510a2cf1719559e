"""log-loss through PostgreSQL, Redis and one worker, all on this machine."""

import os
import tempfile
import time
from pathlib import Path
from statistics import median
from types import SimpleNamespace

import pytest

from benchmarks.harness import RIGHT, Learner, distinct, report, seconds
from benchmarks.throughput import CLIENTS, rate
from tests.cluster.faults import FAULTS, running_cluster
from tests.servers import children
from tests.web.api.samples import batch_state, finished, start_batch

RUNS, BATCH = 200, 1000


def cpu_seconds(pid: int) -> float:
    """Of a process and all its descendants, including those that have ended."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        own = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
        return own + sum(map(cpu_seconds, children(pid)))
    except OSError:
        return 0


def cost(cluster: SimpleNamespace) -> None:
    learners = [Learner(cluster.server.port) for _ in range(CLIENTS)]
    latency = median(seconds(lambda: learners[0].submit(RIGHT)) for _ in range(RUNS))
    report("right answer, median", f"{latency * 1000:.2f} ms")

    parts = {"server": cluster.server, "worker": cluster.worker}
    parts |= {"PostgreSQL": cluster.postgres, "Redis": cluster.broker}
    before = {name: cpu_seconds(part.process.pid) for name, part in parts.items()}
    started = time.perf_counter()
    pace = rate([lambda each=each: each.submit(RIGHT)["passed"] for each in learners])
    count = pace * (time.perf_counter() - started)
    report(f"right answers, {CLIENTS} clients", f"{pace:.0f} /s")
    for name, part in parts.items():
        used = cpu_seconds(part.process.pid) - before[name]
        report(f"CPU for each of them: {name}", f"{used / count * 1000:.2f} ms")


def pauses(cluster: SimpleNamespace) -> None:
    """The longest time without a new verdict, from the fault to the end of a batch."""
    instructor = cluster.server.client(cluster.server.create_key())
    for name, fault in FAULTS.items():
        entries = [
            {"problem": "log-loss", "learner": n, "code": distinct(RIGHT)} for n in range(BATCH)
        ]
        batch_id = start_batch(instructor, entries)
        time.sleep(0.5)
        graded, moved_at, longest = 0, time.perf_counter(), 0.0
        fault(cluster)
        while graded < BATCH:
            time.sleep(0.1)
            longest = max(longest, time.perf_counter() - moved_at)
            if graded != (graded := batch_state(instructor, batch_id)["graded"]):
                moved_at = time.perf_counter()
        passed = sum(result["passed"] for result in finished(instructor, batch_id)["results"])
        report(f"pause when {name}", f"{longest:.1f} s", f"{passed} of {BATCH} passed")


def main() -> None:
    try:
        with (
            tempfile.TemporaryDirectory() as folder,
            running_cluster(folder, "--rate-limit", 0) as cluster,
        ):
            cost(cluster)
            pauses(cluster)
    except pytest.skip.Exception as missing:
        print(f"  Skipped: {missing}.")
