import asyncio
import threading

import pytest

from app.service.errors import BusyError
from app.service.scheduler import BATCHES, Capacity, Scheduler


class Bench:
    """Drives a scheduler with jobs that run until they are told to end."""

    def __init__(self, **capacity):
        self.scheduler = Scheduler(Capacity(**{"slots": 1, "slow_slots": 4, **capacity}))
        self.started, self._jobs, self._on_slow = [], {}, {}
        self._runner = asyncio.Runner()

    def add(self, *names):
        """A job's owner is its name without the digit. Those of `b` are a batch's."""
        for name in names:
            owner = BATCHES if name[0] == "b" else name[0]
            ending = threading.Event()

            def work(on_slow, name=name, ending=ending):
                self._on_slow[name] = on_slow
                self.started.append(name)
                ending.wait()

            task = self._runner.get_loop().create_task(self.scheduler.run(owner, work))
            self._jobs[name] = task, ending
            self._settle()

    def slow(self, name):
        self._on_slow[name]()
        self._settle()

    def end(self, name):
        task, ending = self._jobs.pop(name)
        ending.set()
        self._runner.get_loop().run_until_complete(task)
        self._settle()

    def drain(self):
        while self._jobs:
            self.end(next(name for name in self.started if name in self._jobs))
        return self.started

    def close(self):
        self.drain()
        self.scheduler.close()
        self._runner.close()

    def _settle(self):
        async def all_started():
            await asyncio.sleep(0)
            running = self.scheduler.fast + self.scheduler.slow
            while len(self._jobs.keys() & set(self.started)) < running:
                await asyncio.sleep(0.001)

        self._runner.run(all_started())


@pytest.fixture
def bench_with():
    benches = []
    yield lambda **capacity: benches.append(Bench(**capacity)) or benches[-1]
    for bench in benches:
        bench.close()


def test_learners_take_turns(bench_with):
    bench = bench_with()
    bench.add("x1", "x2", "x3", "x4", "y1", "z1", "y2")
    assert bench.drain() == ["x1", "x2", "y1", "z1", "x3", "y2", "x4"]


def test_people_go_before_batches(bench_with):
    bench = bench_with()
    bench.add("b1", "b2", "b3", "x1", "y1")
    assert bench.drain() == ["b1", "x1", "y1", "b2", "b3"]


def test_a_batch_leaves_a_slot_for_a_person(bench_with):
    bench = bench_with(slots=3)
    bench.add("b1", "b2", "b3", "x1")
    assert bench.started == ["b1", "b2", "x1"]


def test_eight_slow_jobs_leave_the_slots_free(bench_with):
    bench = bench_with(slow_slots=8)
    for learner in "cdefghij":
        bench.add(f"{learner}1")
        bench.slow(f"{learner}1")
    bench.add("x1")
    assert bench.started[-1] == "x1"


def test_a_job_that_says_twice_that_it_is_slow_frees_one_slot(bench_with):
    bench = bench_with()
    bench.add("x1", "y1", "z1")
    bench.slow("x1")
    bench.slow("x1")
    assert bench.started == ["x1", "y1"]


def test_a_learner_starts_nothing_beside_their_slow_job_and_then_waits_behind_others(bench_with):
    bench = bench_with()
    bench.add("x1", "x2")
    bench.slow("x1")
    assert bench.started == ["x1"]
    bench.add("y1", "z1")
    bench.end("x1")
    assert bench.drain() == ["x1", "y1", "z1", "x2"]


def test_running_jobs_never_outnumber_the_slots_and_the_slow_lane(bench_with):
    bench = bench_with(slow_slots=2)
    bench.add("w1", "x1", "y1", "z1")
    for name in ("w1", "x1", "y1"):
        bench.slow(name)
    assert bench.started == ["w1", "x1", "y1"]
    bench.end("w1")
    assert bench.started[-1] == "z1"


def test_a_batch_of_slow_jobs_cannot_fill_the_slow_lane(bench_with):
    bench = bench_with()
    bench.add("b1", "b2", "b3")
    bench.slow("b1")
    bench.add("x1")
    assert bench.started == ["b1", "x1"]


def test_everyone_is_served_without_a_slow_lane(bench_with):
    bench = bench_with(slow_slots=0)
    bench.add("x1", "x2", "b1")
    bench.slow("x1")
    assert bench.drain() == ["x1", "x2", "b1"]


@pytest.mark.parametrize("capacity", [{"queue": 2}, {"queue_per_learner": 2}])
def test_a_full_queue_refuses_and_says_when_to_retry(bench_with, capacity):
    bench = bench_with(**capacity)
    bench.add("x1", "x2", "x3", "x4")
    with pytest.raises(BusyError, match="Try again in 2 s"):
        bench.end("x4")
    assert bench.drain() == ["x1", "x2", "x3"]


def test_a_job_that_raises_frees_its_slot():
    async def scenario():
        scheduler = Scheduler(Capacity(slots=1, slow_slots=0))
        with pytest.raises(ZeroDivisionError):
            await scheduler.run("x", lambda _: 1 / 0)
        return await scheduler.run("x", lambda _: "next")

    assert asyncio.run(scenario()) == "next"
