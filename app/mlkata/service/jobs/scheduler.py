"""Decides whose code runs next.

Almost every job ends within milliseconds, while an endless loop runs until its time limit, and
nothing tells the two apart beforehand. In one queue, a few loops would hold up everybody. So there
are two lanes:

- Every job starts in one of the few *slots*. Each owner has a queue, and owners take turns, so one
  learner's hundred jobs delay another's by one. Batches go last, and leave a slot free.
- After about 50 ms the sandbox reports a job as slow, and lowers its priority. The job gives up its
  slot and goes on in the *slow lane*. Its owner starts nothing else meanwhile, and is *demoted*
  behind other owners for a while afterwards.
- If the slow lane has no room, the job is *postponed*: its child is stopped, and it starts again
  from the beginning, in the slow lane, once there is room. So a job must change nothing before its
  code has run.

With one slot and one slow slot, suppose that Ann and Bob send loops, and then Cy a right answer.
Ann's starts, and moves to the slow lane at 50 ms. Bob's takes the slot, and is postponed at 100 ms.
Cy has a verdict just after that. Bob's starts again when Ann's has run out of time.

So no number of loops can hold the slots, and waiting never counts towards a time limit. A slow
job also shares the server's interpreter, so between its calls it pauses for fresh jobs.

Each slot has the usual memory limit set aside, so a quick job never waits for memory. The rest is
*spare*: it covers the slow lane, and what a problem's limit has above the usual one. A job that
finds too little spare is postponed. One that needs more than all of it runs when no other uses any.

Requests without a cookie cannot be told apart, so those from one address are one owner, a *crowd*.
It may be a script that drops its cookie, or a class behind one router. A crowd takes one turn and
goes last while it has a slow job, but it is not held up altogether. No learner or crowd gets more
than half of the slow lane, so somebody can train a model beside a script's loops.

The state belongs to the event loop and needs no lock. A job's thread asks the loop for each change.
"""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from mlkata.catalog.parts import coded_parts
from mlkata.catalog.problem import Problem
from mlkata.service.errors import BusyError
from mlkata.service.jobs.capacity import USUAL_MIB, Capacity
from mlkata_sandbox.api import pausing, when_slow

Result = TypeVar("Result")

BATCHES = ""
"""The owner of every batch's jobs. No learner has an empty name."""

CROWD = "\nnewcomers at "
"""Begins the name of a crowd. No learner's name has a line break."""

RETRY_SECONDS = 2
DEMOTED_SECONDS = 10
_FRESH_SECONDS = 0.02
_GLANCE_SECONDS = 0.003


class _Postponed(BaseException):
    """Unwinds a job. Like a cancellation, it must pass through `except Exception`."""

    def __init__(self, memory_mib: int) -> None:
        self.memory_mib = memory_mib


@dataclass(eq=False)
class _Job:
    owner: str
    work: Callable[[], Any]
    future: asyncio.Future[Any]
    is_slow: bool = False
    memory_mib: int = USUAL_MIB
    started_at: float = 0.0


_reserve: ContextVar[Callable[[int], None]] = ContextVar("reserve")


def reserve_memory(problem: Problem) -> None:
    """A job calls this before it runs a problem's code. It may be postponed here."""
    needed = max((own.limits.memory_mib for _, own in coded_parts(problem)), default=0)
    _reserve.get()(needed)


class Scheduler:
    """Runs blocking jobs on threads. `waiting`, `fast` and `slow` count the jobs in each state."""

    def __init__(self, capacity: Capacity) -> None:
        self.capacity = capacity
        self.waiting = 0
        self._queues: dict[str, deque[_Job]] = {}
        self._running: set[_Job] = set()
        self._postponed: list[_Job] = []
        self._slow_owners: Counter[str] = Counter()
        self._demoted_until: dict[str, float] = {}
        self._last_start = time.monotonic()
        self._threads = ThreadPoolExecutor(capacity.slots + capacity.slow_slots, "grading")
        self._threads.submit(time.sleep, 0)  # Starting a thread would add 7% to a first verdict.

    @property
    def slow(self) -> int:
        return sum(job.is_slow for job in list(self._running))  # Metrics ask from another thread.

    @property
    def fast(self) -> int:
        return sum(not job.is_slow for job in list(self._running))

    @property
    def quiet_seconds(self) -> float:
        return time.monotonic() - self._last_start

    async def run(self, owner: str, work: Callable[[], Result]) -> Result:
        """Calls `work` on a thread, when the owner's turn comes.

        If it runs long while the slow lane is full, it is stopped and called again later.
        """
        is_greedy = len(self._queues.get(owner, ())) >= self.capacity.queue_per_learner
        is_full = self.waiting >= self.capacity.queue or (is_greedy and not owner.startswith(CROWD))
        if is_full and owner != BATCHES:
            raise BusyError("The grader has as much work waiting as it can hold.", RETRY_SECONDS)
        future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._queues.setdefault(owner, deque()).append(_Job(owner, work, future))
        self.waiting += 1
        self._dispatch()
        return await future

    def wait_for_fresh_jobs(self) -> None:
        """Blocks briefly while people's jobs are running and all have only just begun.

        One that has run for longer may be waiting for something that the caller is making.
        """
        began = time.monotonic()
        while starts := [
            job.started_at
            for job in list(self._running)
            if not job.is_slow and job.owner != BATCHES
        ]:
            if time.monotonic() > min(began, *starts) + _FRESH_SECONDS:
                return
            time.sleep(_GLANCE_SECONDS)

    def close(self) -> None:
        """Blocks until the running jobs have ended."""
        self._threads.shutdown()

    def _dispatch(self) -> None:
        while (job := self._next_postponed()) and self._has_spare(job, job.memory_mib):
            self._postponed.remove(job)
            self._start(job)
        while self.fast < self.capacity.slots and (owner := self._next_owner()) is not None:
            queue = self._queues.pop(owner)
            job = queue.popleft()
            if queue:
                self._queues[owner] = queue  # Goes to the back of the line.
            self._start(job)

    def _next_postponed(self) -> _Job | None:
        """The first in line that has a place in the slow lane. It may still wait for memory."""
        placed = {owner for owner in self._slow_owners if self._has_slow_slot(owner)}
        waiting = (job for job in self._postponed if job.owner in placed)
        return min(waiting, key=self._precedence, default=None)

    def _has_slow_slot(self, owner: str) -> bool:
        owners = [job.owner for job in self._running if job.is_slow]
        has_share = owner == BATCHES or owners.count(owner) < max(1, self.capacity.slow_slots // 2)
        return has_share and len(owners) < self.capacity.slow_slots

    def _has_spare(self, job: _Job, wanted_mib: int) -> bool:
        others = self._running - {job}
        taken = sum(it.memory_mib if it.is_slow else it.memory_mib - USUAL_MIB for it in others)
        return not taken or taken + wanted_mib <= self.capacity.spare_mib

    def _next_owner(self) -> str | None:
        """A learner starts nothing beside a slow job, and for a while after it goes last."""
        demoted = None
        for owner in self._queues:
            has_slow_job = owner in self._slow_owners
            if owner == BATCHES or (has_slow_job and not owner.startswith(CROWD)):
                continue
            if not has_slow_job and not self._is_demoted(owner):
                return owner
            demoted = demoted or owner
        return demoted or (BATCHES if self._batches_may_start() else None)

    def _precedence(self, job: _Job) -> tuple[bool, int, bool]:
        return job.owner == BATCHES, self._slow_owners[job.owner], self._is_demoted(job.owner)

    def _is_demoted(self, owner: str) -> bool:
        return self._demoted_until.get(owner, 0) > time.monotonic()

    def _batches_may_start(self) -> bool:
        """They leave one slot free, so that a person's job starts at once."""
        share = max(1, self.capacity.slots - 1)
        return BATCHES in self._queues and max(self.fast, self._slow_owners[BATCHES]) < share

    def _start(self, job: _Job) -> None:
        self.waiting -= 1
        if job.future.cancelled():
            self._forget(job)
            return
        job.started_at = self._last_start = time.monotonic()
        self._running.add(job)
        self._threads.submit(self._work, job, asyncio.get_running_loop())

    def _work(self, job: _Job, loop: asyncio.AbstractEventLoop) -> None:
        def on_slow() -> None:
            if not job.is_slow:
                asyncio.run_coroutine_threadsafe(self._offer_slow_lane(job), loop).result()
            if not job.is_slow:
                raise _Postponed(job.memory_mib)

        def reserve(memory_mib: int) -> None:
            if memory_mib > job.memory_mib:
                asking = asyncio.run_coroutine_threadsafe(self._offer_memory(job, memory_mib), loop)
                if not asking.result():
                    raise _Postponed(memory_mib)

        def pause() -> None:
            if job.is_slow:
                self.wait_for_fresh_jobs()

        _reserve.set(reserve)
        try:
            with when_slow(on_slow), pausing(pause):
                after = partial(self._end, job, job.future.set_result, job.work())
        except _Postponed as postponed:
            after = partial(self._postpone, job, postponed.memory_mib)
        except Exception as error:
            after = partial(self._end, job, job.future.set_exception, error)
        loop.call_soon_threadsafe(after)

    async def _offer_slow_lane(self, job: _Job) -> None:
        """A postponed job that waits for memory goes first, or it might wait for ever."""
        has_room = self._has_slow_slot(job.owner) and self._has_spare(job, job.memory_mib)
        if has_room and not self._next_postponed():
            self._mark_slow(job)
            self._dispatch()

    async def _offer_memory(self, job: _Job, memory_mib: int) -> bool:
        wanted = memory_mib if job.is_slow else memory_mib - USUAL_MIB
        is_granted = self._has_spare(job, wanted) and not self._next_postponed()
        if is_granted:
            job.memory_mib = memory_mib
        return is_granted

    def _postpone(self, job: _Job, memory_mib: int) -> None:
        self._running.remove(job)
        job.memory_mib = memory_mib
        self._mark_slow(job)
        self._postponed.append(job)
        self.waiting += 1
        self._dispatch()

    def _mark_slow(self, job: _Job) -> None:
        if not job.is_slow:
            job.is_slow = True
            self._slow_owners[job.owner] += 1

    def _end(self, job: _Job, settle: Callable[[Any], None], value: object) -> None:
        self._running.remove(job)
        self._forget(job)
        if not job.future.cancelled():
            settle(value)
        self._dispatch()

    def _forget(self, job: _Job) -> None:
        if job.is_slow:
            self._slow_owners -= Counter([job.owner])
            now = time.monotonic()
            self._demoted_until = {
                owner: until for owner, until in self._demoted_until.items() if until > now
            } | {job.owner: now + DEMOTED_SECONDS}
