"""Decides each test. Expected values and checkers stay outside the learner's process."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlkata.catalog.problem import Problem
from mlkata.grading.comparison import Flat, flatten
from mlkata.grading.suite.author_process import AuthorProcess, failure_at, with_helpers
from mlkata.grading.suite.cases import Case
from mlkata.grading.verdict import TestStatus
from mlkata_sandbox.protocol import Call, CallResult, PackedCalls
from mlkata_sandbox.values import is_plain

_CHECK = "bool(check(got, expected, *arguments))"


def judge(
    problem: Problem, author: AuthorProcess, cases: Sequence[Case], outcomes: Sequence[CallResult]
) -> list[TestStatus]:
    """A status for every case. Those with no outcome were not run."""
    statuses: list[TestStatus] = ["not_run"] * len(cases)
    to_check: dict[str, list[int]] = {}
    keeps_inputs = "keep-inputs" in problem.rules
    for index, (case, outcome) in enumerate(zip(cases, outcomes, strict=False)):
        if outcome.failure:
            statuses[index] = (
                "passed" if case.input.raises in outcome.failure.bases else outcome.failure.kind
            )
        elif case.accepted is None or (keeps_inputs and outcome.changed):
            statuses[index] = "failed"
        elif case.input.check and _is_checkable(outcome.value, case):
            to_check.setdefault(case.input.check, []).append(index)
        else:
            statuses[index] = (
                "passed" if case.accepted.contains(flatten(outcome.value)) else "failed"
            )
    for checker, indices in to_check.items():
        batch = PackedCalls.of(
            _check_call(cases[index], outcomes[index].value) for index in indices
        )
        answers = author.run(with_helpers(problem, checker), ["check"], batch)
        for index, answer in zip(indices, answers, strict=True):
            if answer.failure:
                place = () if checker == problem.check else cases[index].input.key
                raise failure_at([*place, "check"], "the checker", answer.failure)
            statuses[index] = "passed" if answer.value else "failed"
    return statuses


def _is_checkable(got: Any, case: Case) -> bool:
    """A checker sees only finite results of the right shape, so its own failure is a bug."""
    flat = flatten(got)
    return is_plain(got) and flat.layout == flatten(case.expected).layout and flat.is_finite()


def _check_call(case: Case, got: Any) -> Call:
    bindings = {
        "got": _shaped_like(got, case.expected),
        "expected": case.expected,
        "arguments": tuple(case.bindings.values()),
    }
    return Call(_CHECK, bindings)


def _shaped_like(got: Any, expected: Any) -> Any:
    """The result in the solution's own containers, whichever ones the learner chose."""
    if isinstance(expected, dict):
        return {key: _shaped_like(got[key], item) for key, item in expected.items()}
    if isinstance(expected, list | tuple):
        return type(expected)(map(_shaped_like, got, expected))
    flat: Flat = flatten(got)
    if not isinstance(flat.layout, tuple):
        return got
    values = np.reshape(flat.numbers, flat.layout)
    with np.errstate(invalid="ignore"):
        cast = values.astype(np.asarray(expected).dtype)
    values = cast if np.array_equal(cast, values) else values
    return values if isinstance(expected, np.ndarray) else values.item()
