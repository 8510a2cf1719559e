"""The loop shared by the queues that live in the database."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field


@dataclass(kw_only=True)
class LeasingLoop:
    """Looks for work to lease when it is woken, and now and then in case another replica added it.

    `_held` has a task for each row that is leased, by the row's id.
    """

    _held: dict[str, asyncio.Task[None]] = field(default_factory=dict)
    _wanted: asyncio.Event = field(default_factory=asyncio.Event)
    _is_stopping: bool = False

    def wake(self) -> None:
        self._wanted.set()

    def stop(self) -> None:
        self._is_stopping = True
        self.wake()

    async def _rounds(self, poll_seconds: float) -> AsyncIterator[list[str]]:
        """Gives the ids that are held, each time that it is worth looking, until stopped."""
        while not self._is_stopping:
            self._wanted.clear()
            yield list(self._held)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wanted.wait(), poll_seconds)
