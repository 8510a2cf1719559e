"""Shows the run: what each line computed in one example, or in the learner's own call.

The run's result comes from an ordinary child, so tracing cannot change it. A second child then
repeats the calls with its code rewritten to record them. That child is given what the first was:
the learner's code, the problem's public files, and public calls.
"""

from collections.abc import Callable, Sequence
from typing import Literal

from pydantic import BaseModel, Field, PositiveInt, ValidationError

from mlkata.catalog.parts import coded_parts
from mlkata.catalog.problem import Problem
from mlkata.code import Code
from mlkata.grading.combining import NOT_BEGUN
from mlkata.grading.learner_process import LearnerProcess
from mlkata.grading.running import own_call
from mlkata.grading.suite.suite import Suite
from mlkata.grading.verdict import RunResult
from mlkata_sandbox.program import MOST_TRACED, Tracing
from mlkata_sandbox.protocol import Call, PackedCalls

EntryKind = Literal[
    "argument", "value", "return", "condition", "nan", "inf", "broadcast", "shape_error"
]

_LONGEST_VALUE = 200
_MOST_STEPS = 1_000_000
# Code that ran out of time has no last round to reach.
_MOST_STEPS_IF_ENDLESS = 20_000


class _Computed(BaseModel):
    line: PositiveInt
    name: str | None
    """A variable, `return`, or for a mark the expression, as it is written."""
    shape: list[int] | None
    value: str | None
    """The start of the value, rounded."""
    dtype: str | None
    type: str | None
    kind: EntryKind
    """The last four are marks. A shape error has an entry for each operand."""
    call: int
    """Which call of its function this was, counted from 1."""
    rounds: list[int]
    """The round of each loop around the line, outermost first, counted from 1."""


class TraceEntry(_Computed):
    """One value that a line computed. A line that ran again has its first and its last."""

    file: str | None
    cell: int | None
    note: str | None
    """What a mark says, with code between backticks."""


class TracedRun(RunResult):
    """A run's result, with the values that each line computed in one call."""

    trace: list[TraceEntry] = Field(default_factory=list)
    """In the order in which it happened."""
    traced_test: int | None = None
    """The traced call's place in `tests`, counted from 0. Null when only loading was traced."""
    trace_is_cut: bool = False
    """The run was too long to follow to its end, so a line's last entry may not be its last."""


class _Operand(BaseModel):
    name: str
    shape: list[int]


class _Recorded(_Computed):
    path: str
    operands: list[_Operand]


class _Report(BaseModel):
    """What the child sent. The learner's code could have written it, so it is checked."""

    entries: list[_Recorded] = Field(max_length=MOST_TRACED)
    is_cut: bool


def count_examples(problem: Problem) -> int:
    return sum(len(own.examples) for _, own in coded_parts(problem))


def trace_call(suite: Suite, code: Code, call: str, result: RunResult) -> TracedRun:
    problem, own = own_call(suite.problem, call)
    report = _record(suite, problem, code, [own], result.status)
    return _traced(result, code, report, 0 if result.tests else None)


def trace_example(
    suite_of: Callable[[Problem], Suite],
    problem: Problem,
    code: Code,
    number: int | None,
    result: RunResult,
) -> TracedRun:
    """Traces the example with this number, counted from 1, or else the one to look at first."""
    parts = coded_parts(problem)
    if not result.tests:
        suite = suite_of(parts[0][1])
        return _traced(result, code, _record(suite, suite.problem, code, [], result.status), None)
    place = number - 1 if number else _first_to_look_at(result)
    examples = [(own, count) for _, own in parts for count in range(1, len(own.examples) + 1)]
    own, count = examples[place]
    suite = suite_of(own)
    # Earlier examples run first, as they did for the result, since they may leave state behind.
    calls = [case.input.call for case in suite.examples().cases[:count]]
    report = _record(suite, own, code, calls, result.tests[place].status)
    return _traced(result, code, report, place)


def _first_to_look_at(result: RunResult) -> int:
    """The first example that did not pass, preferably in a part that is begun."""
    untouched = {each.part for each in result.diagnoses if each.name in NOT_BEGUN}
    failing = [place for place, test in enumerate(result.tests) if test.status != "passed"]
    return min(failing, key=lambda place: result.tests[place].part in untouched, default=0)


def _record(
    suite: Suite, problem: Problem, code: Code, calls: Sequence[Call], status: str
) -> _Report:
    """The trace of loading the code, and of the last of these calls if it is reached."""
    tracing = Tracing(len(calls), _MOST_STEPS_IF_ENDLESS if status == "timeout" else _MOST_STEPS)
    with LearnerProcess(suite.sandbox, problem, code, tracing=tracing) as process:
        results = [process.loaded, *process.call(PackedCalls.of(calls))]
    last = results[-1] if len(results) > len(calls) else process.loaded
    try:
        return _Report.model_validate_json(last.value if isinstance(last.value, str) else "")
    except ValidationError:  # The child crashed, or its code tampered with the tracer.
        return _Report(entries=[], is_cut=True)


def _traced(result: RunResult, code: Code, report: _Report, place: int | None) -> TracedRun:
    recorded = [entry for entry in report.entries if entry.path in code.files]
    misfits = [entry for entry in recorded if entry.kind == "shape_error"]
    trace = [
        TraceEntry(
            **vars(entry)
            | vars(code.locate(entry.path, entry.line))
            | {"value": entry.value and entry.value[:_LONGEST_VALUE]},
            note=_note(entry, misfits),
        )
        for entry in recorded
    ]
    return TracedRun(**vars(result), trace=trace, traced_test=place, trace_is_cut=report.is_cut)


def _note(entry: _Recorded, misfits: Sequence[_Recorded]) -> str | None:
    match entry.kind:
        case "nan" | "inf":
            where = f"in {_quoted(entry.name)}" if entry.name not in (None, "return") else "here"
            return f"The first `{entry.kind}` appears {where}."
        case "broadcast":
            size = max((length for each in entry.operands for length in each.shape), default=0)
            both = " and ".join(
                f"{_quoted(each.name)} {tuple(each.shape)}" for each in entry.operands
            )
            return f"{both} are broadcast to {size, size}."
        case "shape_error":
            here = [each for each in misfits if (each.path, each.line) == (entry.path, entry.line)]
            shapes = ", ".join(f"{_quoted(it.name)} is {tuple(it.shape or ())}" for it in here[:8])
            return f"Shapes at the error: {shapes}."
    return None


def _quoted(text: str | None) -> str:
    return f"`{(text or '').replace('`', '')[:_LONGEST_VALUE]}`"
