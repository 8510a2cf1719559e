"""one server on deadline night: endless loops, a crowd, and a long run."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles

from benchmarks.harness import (
    RIGHT,
    WRONG,
    Learner,
    baseline,
    memory_megabytes,
    report,
    report_speed,
    running_server,
    seconds,
)

LOOPERS, LOOPING_SECONDS, PAUSE_SECONDS = 8, 20, 0.02
CROWD = 500
SUBMISSIONS, CLIENTS, STAGES = 50_000, 10, 5
ENDLESS = "def log_loss(labels, predictions):\n    while True:\n        pass\n"


def beside_endless_loops() -> None:
    fresh, times, is_over = baseline(), [], threading.Event()

    def keep_looping(learner: Learner) -> None:
        while not is_over.is_set():
            assert learner.submit(ENDLESS)["status"] == "timeout"

    with running_server() as server, ThreadPoolExecutor(LOOPERS) as threads:
        learner = Learner(server.port)
        learner.submit(RIGHT)
        loops = threads.map(keep_looping, [Learner(server.port) for _ in range(LOOPERS)])
        threading.Timer(LOOPING_SECONDS, is_over.set).start()
        while not is_over.wait(PAUSE_SECONDS):
            times.append(seconds(lambda: submit_checked(learner, RIGHT)))
        list(loops)
    report("fresh subprocess on the idle machine", f"{fresh * 1000:.1f} ms")
    what = f"right answer beside {LOOPERS} endless loops, 95th percentile"
    report_speed(what, quantiles(times, n=20)[-1], fresh)


def in_the_same_second() -> None:
    together = threading.Barrier(CROWD + 1)

    def is_judged_rightly(code: str) -> bool:
        together.wait()
        return Learner(server.port).submit(code)["status"] == status_of(code)

    # The default limits are on, and everyone is a newcomer at one address.
    with running_server("--rate-limit", 60) as server, ThreadPoolExecutor(CROWD) as threads:
        verdicts = threads.map(is_judged_rightly, mixed(CROWD))
        together.wait()
        started = time.perf_counter()
        right = sum(verdicts)
        waited = f"the last after {time.perf_counter() - started:.1f} s"
    report(f"right verdicts for {CROWD} learners at once", str(right), waited)


def over_a_long_run() -> None:
    each = SUBMISSIONS // STAGES // CLIENTS

    def practise(_client: int) -> None:
        for number, code in enumerate(mixed(each)):
            if number % 10 == 0:
                learner = Learner(server.port)
            submit_checked(learner, code)

    with running_server() as server, ThreadPoolExecutor(CLIENTS) as threads:
        for stage in range(1, STAGES + 1):
            pace = each * CLIENTS / seconds(lambda: list(threads.map(practise, range(CLIENTS))))
            report(
                f"memory after {stage * each * CLIENTS:,} submissions, a fifth wrong",
                f"{memory_megabytes(server.process.pid):.0f} MB",
                f"{pace:.0f} verdicts a second",
            )
        server.stop()
        stored = sum(file.stat().st_size for file in server.data_dir.iterdir())
    report("disk for each submission", f"{stored / SUBMISSIONS / 1000:.1f} KB")


def mixed(count: int) -> list[str]:
    return [RIGHT if number % 5 else WRONG for number in range(count)]


def status_of(code: str) -> str:
    return "passed" if code == RIGHT else "failed"


def submit_checked(learner: Learner, code: str) -> None:
    assert learner.submit(code)["status"] == status_of(code)


def main() -> None:
    beside_endless_loops()
    in_the_same_second()
    over_a_long_run()
