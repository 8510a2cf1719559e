import asyncio
import queue
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest

from mlkata.service.errors import BusyError
from mlkata.service.jobs.capacity import Capacity
from mlkata.service.jobs.scheduler import BATCHES, CROWD, Scheduler, reserve_memory
from mlkata_sandbox.api import report_slow
from tests.problem_making import mse_problem


class Bench:
    """Drives a scheduler with jobs that run until they are told to end."""

    def __init__(self, **capacity):
        self.scheduler = Scheduler(Capacity(**{"slots": 1, "slow_slots": 4, **capacity}))
        self.started, self._jobs, self._running = [], {}, set()
        self._runner = asyncio.Runner()

    def add(self, *names, memory_mib=512):
        """A job's owner is its name without the digit. `b` is a batch, and `n` a crowd."""
        problem = mse_problem(limits={"memory_mib": memory_mib})
        for name in names:
            owner = {"b": BATCHES, "n": CROWD}.get(name[0], name[0])
            orders = queue.Queue()
            work = partial(self._work, name, orders, problem)
            task = self._runner.get_loop().create_task(self.scheduler.run(owner, work))
            self._jobs[name] = task, orders
            self._settle()

    def slow(self, name):
        _, orders = self._jobs[name]
        orders.put("slow")
        self._runner.run(asyncio.to_thread(orders.join))
        self._settle()

    def end(self, name):
        task, orders = self._jobs.pop(name)
        orders.put("end")
        self._runner.get_loop().run_until_complete(task)
        self._settle()

    def drain(self):
        while self._jobs:
            self.end(next(name for name in self.started if name in self._running))
        return self.started

    def close(self):
        self.drain()
        self.scheduler.close()
        self._runner.close()

    def _work(self, name, orders, problem):
        reserve_memory(problem)
        self.started.append(name)
        self._running.add(name)
        try:
            while orders.get() == "slow":
                report_slow()
                orders.task_done()
        finally:
            self._running.remove(name)
            orders.task_done()

    def _settle(self):
        async def all_started():
            await asyncio.sleep(0)
            while len(self._running) != self.scheduler.fast + self.scheduler.slow:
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


def test_a_job_that_finds_the_slow_lane_full_frees_its_slot_and_starts_again_later(bench_with):
    bench = bench_with(slow_slots=1)
    bench.add("w1", "x1", "y1", "z1", "x2")
    for name in ("w1", "x1", "y1"):
        bench.slow(name)
    assert bench.started == ["w1", "x1", "y1", "z1"]
    assert (bench.scheduler.fast, bench.scheduler.slow, bench.scheduler.waiting) == (1, 1, 3)
    bench.end("z1")
    bench.end("w1")
    bench.slow("x1")
    assert bench.started[4:] == ["x1"]
    assert sorted(bench.drain()[5:]) == ["x2", "y1"]


def test_the_slow_lane_takes_a_first_slow_job_before_a_repeat_and_a_batch_last(bench_with):
    bench = bench_with(slow_slots=1)
    bench.add("x1")
    bench.slow("x1")
    bench.end("x1")
    for name in ("w1", "b1", "x2", "y1"):
        bench.add(name)
        bench.slow(name)
    assert bench.drain()[5:] == ["y1", "x2", "b1"]


def test_a_batch_of_slow_jobs_cannot_fill_the_slow_lane(bench_with):
    bench = bench_with()
    bench.add("b1", "b2", "b3")
    bench.slow("b1")
    bench.add("x1")
    assert bench.started == ["b1", "x1"]


@pytest.mark.parametrize("capacity", [{"queue": 2}, {"queue_per_learner": 2}])
def test_a_full_queue_refuses_and_says_when_to_retry(bench_with, capacity):
    bench = bench_with(**capacity)
    bench.add("x1", "x2", "x3", "x4")
    with pytest.raises(BusyError, match="Try again in 2 s"):
        bench.end("x4")
    assert bench.drain() == ["x1", "x2", "x3"]


def test_a_job_that_raises_frees_its_slot():
    async def scenario():
        scheduler = Scheduler(Capacity(slots=1, slow_slots=1))
        with pytest.raises(ZeroDivisionError):
            await scheduler.run("x", lambda: 1 / 0)
        return await scheduler.run("x", lambda: "next")

    assert asyncio.run(scenario()) == "next"


def test_a_crowd_takes_one_turn_and_half_of_the_slow_lane(bench_with):
    bench = bench_with(queue_per_learner=2)
    bench.add("n1", "n2", "n3", "n4", "n5", "x1")
    bench.slow("n1")
    assert bench.started == ["n1", "x1"]
    bench.slow("x1")
    for name in ("n2", "n3", "n4", "n5"):
        bench.slow(name)
    bench.add("y1")
    bench.slow("y1")
    assert bench._running == {"n1", "n2", "x1", "y1"}


def test_jobs_with_a_high_memory_limit_run_only_as_many_at_once_as_fit(bench_with):
    bench = bench_with(slots=4, slow_slots=4, memory_mib=4 * 512 + 3072)
    bench.add("v1", "w1", "x1", "y1", memory_mib=2048)
    bench.add("z1")
    assert bench.started == ["v1", "w1", "z1"]
    bench.end("v1")
    bench.end("w1")
    assert bench._running == {"x1", "z1"}


def test_a_job_that_could_never_fit_runs_alone_and_is_not_overtaken(bench_with):
    bench = bench_with(slots=2, slow_slots=4)
    bench.add("w1")
    bench.slow("w1")
    bench.add("x1", memory_mib=8192)
    bench.add("y1")
    bench.slow("y1")
    assert bench._running == {"w1"}
    bench.end("w1")
    assert bench._running == {"x1"}


@pytest.mark.parametrize(("other", "is_waited_for"), [("c1", True), ("b1", False)])
def test_slow_work_pauses_for_a_persons_fresh_job_but_not_for_ever(
    monkeypatch, other, is_waited_for
):
    clock = SimpleNamespace(now=0.0)
    clock.monotonic = lambda: clock.now
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr("mlkata.service.jobs.scheduler.time", clock)
    with closing(Bench(slots=2)) as bench:
        bench.add("a1")
        bench.slow("a1")
        bench.scheduler.wait_for_fresh_jobs()
        assert clock.now == 0
        bench.add(other)
        bench.scheduler.wait_for_fresh_jobs()
        waited = clock.now
        assert (waited > 0) == is_waited_for
        bench.scheduler.wait_for_fresh_jobs()  # By now that job may be waiting for the caller.
        assert clock.now == waited
