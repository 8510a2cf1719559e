"""Inside a child: reads requests, runs them, and writes one reply for each call."""

import ast
import os
import pickle
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from io import BufferedReader, BytesIO, IOBase
from itertools import islice
from types import CodeType, FrameType
from typing import Any, BinaryIO, NoReturn

import numpy as np

from mlkata_sandbox.encoding import encode, snapshot
from mlkata_sandbox.inside import notebook
from mlkata_sandbox.inside.environment import Environment
from mlkata_sandbox.inside.files import Files
from mlkata_sandbox.inside.loader import Loader
from mlkata_sandbox.program import FILENAME, Program
from mlkata_sandbox.protocol import (
    EVERYTHING,
    Call,
    CallResult,
    Failure,
    PackedCalls,
    Selection,
    load_request,
    pack,
)

_MOST_YIELDED = 50_000
_DRAINED_DEPTH = 3
# Made in advance, because there may be no memory left to make it with.
_OUT_OF_MEMORY = pack(CallResult(failure=Failure("memory", "MemoryError", "")))

_REHEARSED_CODE = '''
import numpy as np

def rehearsal(first, second, small=1e-9):
    """Touches the parts of NumPy that most jobs use."""
    a = np.array(first, dtype=float)
    b = np.clip(np.asarray(second), small, 1 - small)
    if len(a) > 1:
        b = np.exp(b - b.max()) / np.sum(b, axis=0)
    costs = a * np.log(b) + np.where(a > 0, 1 - a, b**2)
    return float(-np.mean(costs))
'''
_SMALL = {"first": [1, 0, 1], "second": np.array([0.5, 0.25, 1.0])}
_LARGE = {"first": [1, 0] * 400, "second": [0.5, 0.25] * 400}
_CALL = "rehearsal(first, second)"


def _rehearsal(expressions: Sequence[str]) -> bytes:
    program = Program.of(_REHEARSED_CODE)._replace(has_disk=True)
    load = load_request(program, ["rehearsal"], EVERYTHING)
    calls = [Call(_CALL, _SMALL, watch_bindings=True), Call(_CALL, _LARGE), *map(Call, expressions)]
    return load.request + PackedCalls.of(calls).request


class Runner:
    """Holds the loaded code between requests. The parent makes it, and each child inherits it."""

    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._loader: Loader | None = None
        self._files = Files()
        self._replies = -1
        self._rehearsal = _rehearsal(environment.rehearsed)
        notebook.install()

    def serve(self, requests: BinaryIO, replies: int, bell: int) -> NoReturn:
        """Replies go to a file, so they outlive a crash, and one ring announces them all."""
        self._replies = replies
        try:
            while True:
                self.answer(requests, replies)
                os.write(bell, b".")
        except MemoryError:
            os.write(replies, _OUT_OF_MEMORY)
        finally:
            os._exit(1)

    def answer(self, requests: BinaryIO, replies: int) -> None:
        kind, request = pickle.load(requests)
        if kind == "load":
            os.write(replies, self._load(*request))
        else:
            for call, bindings in request:
                os.write(replies, self._call(Call(*call), bindings))

    def rehearse(self, replies: int) -> None:
        """Does a made-up job. That copies the pages which a job writes to, before anyone waits.

        A log-loss job then takes 79 page faults and 1.5 ms of CPU, in place of 463 and 2.6 ms.
        """
        requests = BufferedReader(BytesIO(self._rehearsal))
        self.answer(requests, replies)
        self.answer(requests, replies)
        self._loader = None
        self._files.start(None)
        os.lseek(replies, 0, os.SEEK_SET)

    def interrupt(self, _signal: int, frame: FrameType | None) -> NoReturn:
        """Time is up. Say where the code was; an exception could be caught, so none is raised."""
        try:
            failure, trace = Failure("timeout", "Timeout", ""), None
            if loader := self._loader:
                failure = loader.timeout(frame)
                trace = loader.tracer.report(is_out_of_time=True) if loader.tracer else None
            os.write(
                self._replies, pack(CallResult(trace, failure, self._environment.take_printed()))
            )
        finally:
            os._exit(1)

    def _load(self, program: Program, names: Sequence[str], selection: Selection) -> bytes:
        if self._loader:  # The first program finds everything as the parent left it.
            self._loader.close()
            self._environment.reset()
        self._files.start(program)
        self._loader = loader = Loader(program, names, selection)
        failure = loader.load()
        self._environment.take_warnings()
        printed = self._environment.take_printed()
        trace = loader.tracer.report() if loader.tracer else None
        return pack(CallResult(trace, failure, printed, skipped=loader.skipped()[:20]))

    def _call(self, call: Call, pickled_bindings: bytes) -> bytes:
        loader = self._loader
        assert loader
        bindings = pickle.loads(pickled_bindings)
        names = self._environment.aliases | (
            loader.namespace if call.sees_everything else loader.required
        )
        self._environment.before_call()
        if loader.tracer:
            loader.tracer.begin_call()
        arrays = bytearray()
        counter = _LineCounter() if call.count_lines else None
        value = failure = None
        changed: list[str] = []
        try:
            if call.setup:
                _run(call.setup, names, bytearray())
            names |= bindings
            if counter:
                sys.settrace(counter.trace)
            value = _run(call.source, names, arrays)
            if call.watch_bindings:
                changed = _changed(bindings, pickle.loads(pickled_bindings))
        except BaseException as error:
            failure = self._environment.explained(loader.describe(error))
        if counter:
            sys.settrace(None)
        if loader.tracer and loader.tracer.is_on:
            value, arrays = loader.tracer.report(), bytearray()
        printed, warnings = self._environment.take_printed(), self._environment.take_warnings()
        lines = counter.lines if counter else 0
        return pack(CallResult(value, failure, printed, warnings, changed, lines), arrays)


def _run(source: str, names: dict[str, Any], arrays: bytearray) -> Any:
    """Each value is encoded at once, since a later statement may change it in place."""
    values = []
    for code, is_expression in _compiled(source):
        value = eval(code, names)
        if is_expression:
            values.append(encode(_drained(value), arrays))
    return values[0] if len(values) == 1 else ["list", values]


def _drained(value: Any, depth: int = 0) -> Any:
    """A generator, `zip` or `map` counts as the list of what it gives, also inside a result."""
    if isinstance(value, Iterator) and not isinstance(value, IOBase):
        items = list(islice(value, _MOST_YIELDED))
        if len(items) == _MOST_YIELDED:  # It may never end, so it stays an object.
            return value
        value = items
    if depth == _DRAINED_DEPTH or type(value) not in (list, tuple, dict):
        return value
    if type(value) is dict:
        return {key: _drained(item, depth + 1) for key, item in value.items()}
    if set(map(type, value)) <= {float, int}:
        return value
    return type(value)(_drained(item, depth + 1) for item in value)


@cache
def _compiled(source: str) -> list[tuple[CodeType, bool]]:
    return [
        (compile(ast.Expression(statement.value), "<call>", "eval"), True)
        if isinstance(statement, ast.Expr)
        else (compile(ast.Module([statement], []), "<call>", "exec"), False)
        for statement in ast.parse(source, "<call>").body
    ]


def _changed(now: dict[str, Any], before: dict[str, Any]) -> list[str]:
    return [name for name in before if snapshot(now[name]) != snapshot(before[name])]


class _LineCounter:
    lines = 0

    def trace(self, frame: FrameType, event: str, _argument: object) -> Any:
        if not frame.f_code.co_filename.startswith(FILENAME):
            return None
        self.lines += event == "line"
        return self.trace
