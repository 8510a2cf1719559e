"""A child as its supervisor sees it: somewhere to load code and make calls, within a budget."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from io import FileIO
from typing import Self

from mlkata_sandbox.program import Pack, Program
from mlkata_sandbox.protocol import (
    EVERYTHING,
    REPLY_BYTES,
    CallResult,
    Failure,
    PackedCalls,
    Selection,
    load_request,
    unpack,
)

CRASH = "Crash"
_GARBLED = Failure("error", CRASH, "the code interfered with how results are sent back")


@dataclass(frozen=True, kw_only=True)
class Budget:
    cpu_seconds: float
    blocked_seconds: float = 5
    gives_way: bool = False
    """A child that runs long is moved behind fresh ones, and `report_slow` is called."""


class Child(ABC):
    """Serves one submission. After a crash or a timeout, `is_alive` is false for good."""

    def __init__(self, replies: FileIO) -> None:
        self.is_alive = True
        self.pack: Pack | None = None
        self._replies = replies

    def load(
        self, code: Program | str, names: Sequence[str], selection: Selection = EVERYTHING
    ) -> CallResult:
        """Load code afresh. It must define `names`, which later calls can then use."""
        program = Program.of(code) if isinstance(code, str) else code
        return self.call(load_request(program._replace(pack=self.pack), names, selection))[0]

    def call(self, batch: PackedCalls) -> list[CallResult]:
        """One outcome for each call, up to and including the one that ended the child."""
        if not self.is_alive or not batch.size:
            return []
        ending = self._exchange(batch.request)
        outcomes = unpack(self._take_replies(), batch.size, batch.rooms)
        if ending is None and len(outcomes) == batch.size:
            return outcomes
        self.is_alive = False
        ending = ending or _GARBLED
        last = outcomes[-1] if outcomes else CallResult()
        if last.failure and last.failure.kind == ending.kind == "timeout":
            at = last.failure
            ending = ending._replace(line=at.line, file=at.file, is_needed=at.is_needed)
            outcomes[-1] = last._replace(failure=ending)
        elif not (last.failure and last.failure.kind == "memory"):
            outcomes[batch.size - 1 :] = []  # A child that ended has failed at least one call.
            outcomes.append(CallResult(failure=ending))
        return outcomes

    def _take_replies(self) -> bytes:
        """The child shares our position in the file, which thus says how much it wrote."""
        written = self._replies.tell()
        self._replies.seek(0)
        replies = self._replies.read(min(written, REPLY_BYTES))
        self._replies.seek(0)
        return replies

    @abstractmethod
    def grant(self, budget: Budget) -> None:
        """Start a new account, which all requests share until the next grant."""

    @abstractmethod
    def _exchange(self, request: bytes) -> Failure | None:
        """Send a request and wait for the bell. Returns what ended the child, if anything did."""

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
