"""What a child is asked, and what it answers.

A job is a conversation with one `Child`: load some code, then send it packed calls. Each call
gets a `CallResult`, which holds a value or a `Failure`.

Requests are pickled, since we wrote them. Replies are plain data and are read as untrusted.
"""

import ast
import json
import pickle
import struct
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from io import FileIO
from typing import Any, Literal, NamedTuple, Self

from mlkata_sandbox.encoding import Decoder, TooMuchError
from mlkata_sandbox.program import Pack, Program

PRINTED_BYTES = 64 * 1024
REPLY_BYTES = 32 * 1024 * 1024
TREE_BYTES = 1024 * 1024  # Less, because JSON grows many times over when parsed.
MESSAGE_CHARACTERS = 500

# The types of `Failure` that are the sandbox's own, and not Python's.
CRASH = "Crash"
FORBIDDEN = "ForbiddenImportError"
MISSING = "MissingFunction"
OUT_OF_STEPS = "OutOfSteps"

_PATH_BYTES = 2048
_HEADER = struct.Struct("<II")
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_from_json = json.JSONDecoder().raw_decode

FailureKind = Literal["error", "timeout", "memory"]
Definition = tuple[str, int, str]
"""A top-level statement: its file's path, its first line, and its text."""


def site_of(path: str, node: ast.expr) -> str:
    """Names an expression by its position, in the same way on both sides of the sandbox."""
    return f"{path}:{node.lineno}:{node.col_offset}:{node.end_lineno}:{node.end_col_offset}"


class OutOfSteps(BaseException):
    """Ends code that is being traced or tried, once it has used up its steps.

    It is not an Exception, and every later step raises it again, so that a loop which catches
    errors still ends. The server knows it by its name, `OUT_OF_STEPS`.
    """


class Call(NamedTuple):
    """Python to run against the loaded code. Its bare expressions give its value."""

    source: str
    bindings: Mapping[str, Any] = {}
    setup: str = ""
    watch_bindings: bool = False
    """Report which bindings the code changed."""
    count_lines: bool = False
    sees_everything: bool = False
    """Sees all of the loaded code's names, not only the required ones."""
    room: int | None = None
    """What its result may cost the server, in numbers. A larger one arrives as a description."""


class PackedCalls(NamedTuple):
    """Calls packed once, to be sent to any number of children."""

    request: bytes
    size: int
    rooms: Sequence[int | None] = ()

    @classmethod
    def of(cls, calls: Iterable[Call]) -> "PackedCalls":
        calls = list(calls)
        # Bindings are pickled apart, so no two calls ever share an object.
        packed = [
            (tuple(call._replace(bindings={})), pickle.dumps(call.bindings, 5)) for call in calls
        ]
        return cls(pickle.dumps(("call", packed), 5), len(packed), [call.room for call in calls])


class Selection(NamedTuple):
    """Which top-level statements to run. The default is all of them."""

    reach: int = 0
    """Otherwise, only those that `dependencies` finds with this `Reach`."""
    left_out: tuple[tuple[str, int], ...] = ()
    """And of those, not the ones at these paths and lines."""


EVERYTHING = Selection()


def load_request(program: Program, names: Sequence[str], selection: Selection) -> PackedCalls:
    return PackedCalls(pickle.dumps(("load", (program, tuple(names), selection)), 5), 1)


class Failure(NamedTuple):
    """Why a call or a load gave no value: an exception, or a limit that was reached."""

    kind: FailureKind
    type: str
    message: str
    line: int | None = None
    """A line of the loaded code, never one of ours."""
    bases: Sequence[str] = ()
    """The names of the exception's class and its ancestors."""
    is_this_calls_own: bool = True
    """False when earlier calls had used much of the time that ran out."""
    file: str = ""
    """The path of the file that `line` is in."""
    is_needed: bool = False
    """When loading: the required names plainly depend on the statement that failed."""


class CallResult(NamedTuple):
    """What one call or load gave, and what was seen while it ran."""

    value: Any = None
    failure: Failure | None = None
    printed: str = ""
    warnings: Sequence[str] = ()
    changed: Sequence[str] = ()
    lines_run: int = 0
    skipped: Sequence[Failure] = ()
    """When loading: the top-level statements that failed."""


_GARBLED = Failure("error", CRASH, "the code interfered with how results are sent back")
_TOO_LARGE = CallResult(failure=Failure("error", "TooLarge", "the result is too large"))


def pack(result: CallResult, arrays: bytes | bytearray = b"") -> bytes:
    """`result.value` is a tree that `encoding.encode` made."""
    tree = _to_json(result).encode()
    if len(tree) > TREE_BYTES or len(arrays) > REPLY_BYTES // 2:
        return pack(_TOO_LARGE)
    return _HEADER.pack(len(tree), len(arrays)) + tree + arrays


def unpack(replies: bytes, most: int, rooms: Sequence[int | None] = ()) -> list[CallResult]:
    """The sound replies, up to the first that is not."""
    results: list[CallResult] = []
    start = tree_bytes = 0
    decoder = Decoder()
    while len(results) < most and start + _HEADER.size <= len(replies):
        tree_size, arrays_size = _HEADER.unpack_from(replies, start)
        middle = start + _HEADER.size + tree_size
        tree = replies[start + _HEADER.size : middle]
        start = middle + arrays_size
        tree_bytes += tree_size
        try:
            if tree_bytes > 2 * TREE_BYTES:
                raise TooMuchError
            reply = _from_json(tree.decode("ascii"))[0]
            room = rooms[len(results)] if rooms else None
            results.append(_result(reply, replies[middle:start], decoder, room))
        except TooMuchError:
            results.append(_TOO_LARGE)
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
            break
    return results


def _result(reply: Any, arrays: bytes, decoder: Decoder, room: int | None) -> CallResult:
    value, failure, printed, warnings, changed, lines_run, skipped = reply
    return CallResult(
        decoder.decode(value, arrays, room),
        None if failure is None else _failure(failure),
        _text(printed, PRINTED_BYTES + MESSAGE_CHARACTERS) if printed else "",
        _texts(warnings),
        _texts(changed),
        int(lines_run),
        [_failure(item) for item in skipped[:20]] if skipped else (),
    )


def _failure(reply: Any) -> Failure:
    kind, name, message, line, bases, _, file, is_needed = reply
    if kind not in ("error", "timeout", "memory") or not (line is None or 0 <= line < 2**31):
        raise ValueError("not a failure")
    return Failure(
        kind,
        _text(name, 80),
        _text(message),
        int(line or 0) or None,
        _texts(bases),
        file=_text(file, _PATH_BYTES),
        is_needed=bool(is_needed),
    )


def _texts(items: Any) -> Sequence[str]:
    return [_text(item) for item in items[:20]] if items else ()


def _text(text: Any, most: int = MESSAGE_CHARACTERS) -> str:
    """Text that any database or terminal can take: no NUL and no lone surrogate."""
    return str.encode(text, errors="replace")[:most].decode(errors="ignore").replace("\0", "")


@dataclass(frozen=True, kw_only=True)
class Budget:
    """The time that a child may use. Waiting for a core counts as neither kind."""

    cpu_seconds: float
    blocked_seconds: float = 5
    gives_way: bool = False
    """A child that runs long is moved behind fresh ones, and `report_slow` is called."""


class Closing(ABC):
    """Something that holds processes, and gives them up at the end of a `with` block."""

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Child(Closing):
    """A process that serves one job, as the server sees it: code is loaded, and then called.

    After a crash or a timeout, `is_alive` is false for good. Subclasses say how requests reach the
    process and how its time is counted.
    """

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

    def call(self, packed: PackedCalls) -> list[CallResult]:
        """One result for each call, up to and including the one that ended the child."""
        if not self.is_alive or not packed.size:
            return []
        ending = self._exchange(packed.request)
        results = unpack(self._take_replies(), packed.size, packed.rooms)
        if ending is None and len(results) == packed.size:
            return results
        self.is_alive = False
        ending = ending or _GARBLED
        last = results[-1] if results else CallResult()
        if last.failure and last.failure.kind == ending.kind == "timeout":
            at = last.failure
            ending = ending._replace(line=at.line, file=at.file, is_needed=at.is_needed)
            results[-1] = last._replace(failure=ending)
        elif not (last.failure and last.failure.kind == "memory"):
            results[packed.size - 1 :] = []  # A child that ended has failed at least one call.
            results.append(CallResult(failure=ending))
        return results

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
