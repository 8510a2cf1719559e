"""A part's score: the weighted share of credit on its hidden tests, unless the code earns none."""

import ast
import hashlib
import math
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from mlkata.catalog.problem import Problem
from mlkata.catalog.signatures import definitions
from mlkata.code import Code
from mlkata.grading.comparison import Flat, flatten, joined
from mlkata.grading.learner_process import LearnerProcess
from mlkata.grading.suite.author_process import AuthorProcess
from mlkata.grading.suite.judging import JudgedCall
from mlkata.grading.suite.suite import Suite
from mlkata_sandbox.protocol import CallResult, PackedCalls

_ENOUGH_TO_TELL = 3
_FRESH_CASES = 32  # A guess between two answers gets them all right once in four billion times.
_STUB_RESULTS = ("given[0]", "given[1]", "given[2]", "0 * np.asarray(given[0])")
_STUB = """
import numpy as np
def _function(*given, **named): return {returned}
class _Class:
    def __init__(self, *given, **named): pass
    def __getattr__(self, name): return _function
"""


def share_earned(calls: Sequence[JudgedCall]) -> float:
    weights = sum(call.case.input.weight for call in calls)
    return sum(call.case.input.weight * call.credit for call in calls) / weights


def is_stub(suite: Suite, calls: Sequence[JudgedCall], seed: int) -> bool:
    """Whether failing code computes nothing: it only raises, hands an input back or is constant.

    Such code passes the odd test by accident, such as one that expects a `ValueError`.
    """
    results = [call.result for call in calls if call.result]
    if all(result.failure for result in results):
        return True
    if is_constant(results):
        return any(call.status == "failed" for call in calls)
    if all(call.status == "passed" for call in calls):
        return False
    stubs = results_of_stubs(suite, seed)
    return len(calls) >= _ENOUGH_TO_TELL and any(all(map(_agrees, calls, stub)) for stub in stubs)


def is_constant(results: Sequence[CallResult]) -> bool:
    """Every result is the same number, or is filled with it."""
    flats = [flatten(result.value) for result in results if not result.failure]
    if len(flats) < _ENOUGH_TO_TELL:
        return False
    numbers = joined(flats)
    is_filled = numbers.size > 0 and bool((numbers == numbers[0]).all())
    return is_filled or all(_are_equal(each, flats[0]) for each in flats)


def share_on_fresh_inputs(suite: Suite, code: Code, seed: int) -> float:
    """The share that the code earns on inputs which are drawn for this code alone.

    Where a test has few possible answers, its status gives the answer away, and the next
    submission could replay it. These inputs change with every edit, so no status helps with them.
    """
    calls: list[JudgedCall] = []
    for fresh_seed in _fresh_seeds(suite, code, seed):
        drawn = suite.drawn(fresh_seed)
        with LearnerProcess(suite.sandbox, suite.problem, code) as process:
            results = process.call(drawn.packed)
        calls += suite.judged(drawn.cases, results)
        if not process.is_alive:
            break
    return share_earned(calls)


def _fresh_seeds(suite: Suite, code: Code, seed: int) -> Iterator[int]:
    per_draw = sum(len(test.sizes) for test in suite.problem.tests if test.generate)
    for draw in range(math.ceil(_FRESH_CASES / per_draw)):
        label = f"{seed} {draw} {code.model_dump_json()}"
        yield int.from_bytes(hashlib.sha256(label.encode()).digest())


def results_of_stubs(suite: Suite, seed: int) -> list[list[CallResult]]:
    """What each stub gives. They are run, because a test's call may work on what it returns."""
    if suite.problem.is_variable:
        return []
    scored = suite.hidden(seed) if suite.hidden(seed).cases else suite.examples()
    return suite.once(("stubs", seed), partial(_run_stubs, suite.problem, scored.packed))


def _run_stubs(
    problem: Problem, packed: PackedCalls, author: AuthorProcess
) -> list[list[CallResult]]:
    defined = definitions(problem.solution)
    results = []
    for returned in _STUB_RESULTS:
        code = _STUB.format(returned=returned)
        for name in problem.function:
            is_class = isinstance(defined.get(name), ast.ClassDef)
            code += f"{name} = {'_Class' if is_class else '_function'}\n"
        results.append(author.run(code, problem.function, packed))
    return results


def _agrees(call: JudgedCall, stub: CallResult) -> bool:
    if call.case.input.raises:
        return True
    if not call.result or call.result.failure or stub.failure:
        return call.status != "passed" and bool(stub.failure)
    return _are_equal(flatten(call.result.value), flatten(stub.value))


def _are_equal(one: Flat, other: Flat) -> bool:
    return one.layout == other.layout and np.array_equal(one.numbers, other.numbers)
