"""One bound on the CPU time of a whole job, however many children it uses."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class AllowanceSpentError(Exception):
    """The job is abandoned. No child is blamed, so nothing is concluded from it."""


class Allowance:
    """Counts this thread's own time, and what its children report to `charge`."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._began = time.thread_time()
        self._children_seconds = 0.0
        self._enclosing = current_allowance.get()

    @property
    def spent_seconds(self) -> float:
        return self._children_seconds + time.thread_time() - self._began

    def charge(self, seconds: float) -> None:
        self._children_seconds += seconds
        if self.spent_seconds > self._seconds:
            raise AllowanceSpentError
        if self._enclosing:
            self._enclosing.charge(seconds)

    def withdraw(self) -> None:
        """Lets another thread abandon the job."""
        self._seconds = 0.0


current_allowance: ContextVar[Allowance | None] = ContextVar("allowance", default=None)


@contextmanager
def allowing(seconds: float) -> Iterator[Allowance]:
    """Inside the block, using a child raises AllowanceSpentError once the time is spent."""
    allowance = Allowance(seconds)
    token = current_allowance.set(allowance)
    try:
        yield allowance
    finally:
        current_allowance.reset(token)
