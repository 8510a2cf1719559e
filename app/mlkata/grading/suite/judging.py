"""Decides each test. Expected values and checkers stay outside the learner's process."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from mlkata.catalog.problem import Problem
from mlkata.grading.comparison import fits, flatten, shaped_like
from mlkata.grading.suite.author_process import AuthorProcess, failure_at, with_helpers
from mlkata.grading.suite.cases import Case
from mlkata.grading.verdict import TestStatus
from mlkata_sandbox.protocol import Call, CallResult, PackedCalls
from mlkata_sandbox.values import Table, is_plain

_CHECK = "credit(check(got, expected, *arguments))"
_CREDIT = """
def credit(answer):
    try:
        return float(answer)
    except (TypeError, ValueError):
        return float(bool(answer))
"""


class JudgedCall(NamedTuple):
    """A case, what some code gave for it, and what that is worth."""

    case: Case
    result: CallResult | None
    """None if the child ended before this call."""
    status: TestStatus
    credit: float
    """From 0 to 1. Only a checker gives anything between, and only 1 passes."""


def judged(
    problem: Problem, author: AuthorProcess, cases: Sequence[Case], results: Sequence[CallResult]
) -> list[JudgedCall]:
    """A judgement for every case, in order."""
    credits = [0.0] * len(cases)
    to_check: dict[str, list[int]] = {}
    keeps_inputs = "keep-inputs" in problem.rules
    for index, (case, result) in enumerate(zip(cases, results, strict=False)):
        if result.failure:
            credits[index] = float(case.input.raises in result.failure.bases)
        elif case.accepted is None or (keeps_inputs and result.changed):
            continue
        elif case.input.check and _is_checkable(result.value, case):
            to_check.setdefault(case.input.check, []).append(index)
        else:
            credits[index] = float(case.accepted.contains(flatten(result.value)))
    for checker, indices in to_check.items():
        packed = PackedCalls.of(_check_call(cases[it], results[it].value) for it in indices)
        answers = author.with_hidden_files.run(with_helpers(problem, checker), ["check"], packed)
        for index, answer in zip(indices, answers, strict=True):
            if answer.failure:
                place = () if checker == problem.check else cases[index].input.key
                raise failure_at([*place, "check"], "the checker", answer.failure)
            credits[index] = min(answer.value, 1.0) if answer.value > 0 else 0.0
    padded = [*results, *[None] * len(cases)]
    return [
        JudgedCall(case, result, _status(result, credit), credit)
        for case, result, credit in zip(cases, padded, credits, strict=False)
    ]


def judge(
    problem: Problem, author: AuthorProcess, cases: Sequence[Case], results: Sequence[CallResult]
) -> list[TestStatus]:
    """The status alone of every case."""
    return [call.status for call in judged(problem, author, cases, results)]


def _status(result: CallResult | None, credit: float) -> TestStatus:
    if result is None:
        return "not_run"
    if credit == 1:
        return "passed"
    return result.failure.kind if result.failure else "failed"


def _is_checkable(got: Any, case: Case) -> bool:
    """A checker sees only finite results of the right shape, so its own failure is a bug."""
    flat = flatten(got)
    is_finite = flat.is_finite() or isinstance(case.expected, Table)  # There, nan means missing.
    return is_finite and is_plain(got) and fits(flat.layout, flatten(case.expected).layout)


def _check_call(case: Case, got: Any) -> Call:
    bindings = {
        "got": shaped_like(got, case.expected),
        "expected": case.expected,
        "arguments": tuple(case.bindings.values()),
    }
    return Call(_CHECK, bindings, _CREDIT)
