"""Made-up work, done early so that the real job finds everything ready."""

import os
from io import BufferedReader, BytesIO

import numpy as np

from mlkata_sandbox.inside.runner import Runner
from mlkata_sandbox.program import Program
from mlkata_sandbox.protocol import EVERYTHING, Call, PackedCalls, load_request

_CODE = '''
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
_REQUESTS = (
    load_request(Program.of(_CODE), ["rehearsal"], EVERYTHING).request
    + PackedCalls.of([Call(_CALL, _SMALL, watch_bindings=True), Call(_CALL, _LARGE)]).request
)


def rehearse(runner: Runner, replies: int) -> None:
    """In a child, this copies the pages that a job writes to, before anyone is waiting."""
    requests = BufferedReader(BytesIO(_REQUESTS))
    runner.answer(requests, replies)
    runner.answer(requests, replies)
    runner.forget()
    os.lseek(replies, 0, os.SEEK_SET)
