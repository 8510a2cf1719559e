"""Decides whose code runs next.

Learners take turns, and people go before batches. A job that runs long gives up its slot and moves
to the slow lane, and its owner then waits behind fresh work. The state belongs to the event loop,
so it needs no lock.
"""

import asyncio
import os
import time
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeVar

from app.service.errors import BusyError
from app.service.executor import OnSlow

Result = TypeVar("Result")

BATCHES = ""
"""The owner of every batch's jobs. No learner has an empty name."""

RETRY_SECONDS = 2
DEMOTED_SECONDS = 10


def usual_slots() -> int:
    """Two for each core, since a job also waits for the disk."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return 2 * (cores or 1)


@dataclass(frozen=True, kw_only=True)
class Capacity:
    slots: int
    slow_slots: int
    queue: int = 1024
    queue_per_learner: int = 128


@dataclass(eq=False)
class _Job:
    owner: str
    work: Callable[[OnSlow], Any]
    outcome: asyncio.Future[Any]
    lane: Literal["fast", "slow"] | None = None


class Scheduler:
    def __init__(self, capacity: Capacity) -> None:
        self.capacity = capacity
        self.waiting = 0
        self.fast = 0
        self._slow: Counter[str] = Counter()
        self._queues: dict[str, deque[_Job]] = {}
        self._demoted_until: dict[str, float] = {}
        self._last_start = time.monotonic()
        self._threads = ThreadPoolExecutor(capacity.slots + capacity.slow_slots, "grading")

    @property
    def slow(self) -> int:
        return self._slow.total()

    @property
    def quiet_seconds(self) -> float:
        return time.monotonic() - self._last_start

    async def run(self, owner: str, work: Callable[[OnSlow], Result]) -> Result:
        """Calls `work(on_slow)` on a thread, when the owner's turn comes."""
        if owner != BATCHES and (
            self.waiting >= self.capacity.queue
            or len(self._queues.get(owner, ())) >= self.capacity.queue_per_learner
        ):
            raise BusyError("The grader has as much work waiting as it can hold.", RETRY_SECONDS)
        outcome: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._queues.setdefault(owner, deque()).append(_Job(owner, work, outcome))
        self.waiting += 1
        self._dispatch()
        return await outcome

    def close(self) -> None:
        """Blocks until the running jobs have ended."""
        self._threads.shutdown()

    def _dispatch(self) -> None:
        while self.waiting and self._has_room() and (owner := self._next_owner()) is not None:
            queue = self._queues.pop(owner)
            job = queue.popleft()
            if queue:
                self._queues[owner] = queue  # Goes to the back of the line.
            self.waiting -= 1
            if not job.outcome.cancelled():
                self._start(job)

    def _has_room(self) -> bool:
        """Jobs that turn slow while the lane is full still count against the slots."""
        overflow = max(0, self.slow - self.capacity.slow_slots)
        return self.fast + overflow < self.capacity.slots

    def _next_owner(self) -> str | None:
        now = time.monotonic()
        demoted = None
        lane_has_room = self.slow + self.fast < self.capacity.slow_slots or not self._slow
        for owner in self._queues:
            if owner == BATCHES or owner in self._slow:
                continue
            if self._demoted_until.get(owner, 0) < now:
                return owner
            demoted = demoted or owner
        if demoted and lane_has_room:
            return demoted
        return BATCHES if lane_has_room and self._batches_may_start() else None

    def _batches_may_start(self) -> bool:
        """They leave one slot free, so that a person's job starts at once."""
        share = max(1, self.capacity.slots - 1)
        return BATCHES in self._queues and self.fast < share and self._slow[BATCHES] < share

    def _start(self, job: _Job) -> None:
        job.lane = "fast"
        self.fast += 1
        self._last_start = time.monotonic()
        self._threads.submit(self._work, job, asyncio.get_running_loop().call_soon_threadsafe)

    def _work(self, job: _Job, on_loop: Callable[..., object]) -> None:
        def on_slow() -> None:
            on_loop(self._move_to_slow_lane, job)

        try:
            settle = partial(job.outcome.set_result, job.work(on_slow))
        except Exception as error:
            settle = partial(job.outcome.set_exception, error)
        on_loop(self._end, job, settle)

    def _move_to_slow_lane(self, job: _Job) -> None:
        if job.lane == "fast":
            job.lane = "slow"
            self.fast -= 1
            self._slow[job.owner] += 1
            self._dispatch()

    def _end(self, job: _Job, settle: Callable[[], None]) -> None:
        if job.lane == "slow":
            self._slow -= Counter([job.owner])
            now = time.monotonic()
            self._demoted_until = {
                owner: until for owner, until in self._demoted_until.items() if until > now
            } | {job.owner: now + DEMOTED_SECONDS}
        else:
            self.fast -= 1
        job.lane = None
        if not job.outcome.cancelled():
            settle()
        self._dispatch()
