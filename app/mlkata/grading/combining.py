"""Puts the results of a problem's parts together, as one verdict or one run."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from mlkata.catalog.parts import Part, coded_parts, part_title, parts_of
from mlkata.catalog.problem import Problem
from mlkata.grading import remarks
from mlkata.grading.verdict import (
    Diagnosis,
    PartVerdict,
    RunResult,
    TestResult,
    Verdict,
    WorkedExample,
)
from mlkata_sandbox.protocol import PRINTED_BYTES

Item = TypeVar("Item", TestResult, Diagnosis, WorkedExample)
Result = TypeVar("Result", Verdict, RunResult)

NOT_BEGUN = {"not-implemented", "function-missing"}


def combined_verdict(problem: Problem, verdicts: Mapping[str, Verdict]) -> Verdict:
    """The verdict on a problem, from that on each of its coded parts, by id."""
    parts = [_part_verdict(problem, part, verdicts.get(part.id)) for part in parts_of(problem)]
    points = {part.id: part.points for part in parts if part.id in verdicts}
    earned = sum(points[part] * (verdict.score or 0) for part, verdict in verdicts.items())
    next_part, shown = _next_part(verdicts)
    return Verdict(
        problem=problem.slug,
        problem_version=problem.version,
        passed=shown.passed,
        score=1.0 if shown.passed else earned / sum(points.values()),
        counterexample=shown.counterexample,
        hint=shown.hint,
        parts=parts,
        next_part=next_part if problem.parts else None,
        **vars(combined_run(problem, verdicts)),
    )


def combined_run(problem: Problem, results: Mapping[str, Result]) -> RunResult:
    """What runs and verdicts have in common, gathered from the parts."""
    next_part, shown = _next_part(results)
    summary = shown.summary
    if len(results) > 1:
        passed = sum(result.status == "passed" for result in results.values())
        kind = "coded parts" if any(part.written for part in problem.parts) else "parts"
        summary = f"All {passed} {kind} passed."
        if next_part:
            title = part_title(problem, next_part)
            summary = f"{passed} of {len(results)} {kind} passed. In “{title}”: {shown.summary}"
    # The part to work on comes first.
    ordered = sorted(results.items(), key=lambda item: item[0] != next_part)
    return RunResult(
        status=shown.status,
        summary=summary,
        tests=[it for part, own in results.items() for it in in_part(problem, part, own.tests)],
        diagnoses=[it for part, own in ordered for it in in_part(problem, part, own.diagnoses)],
        error=shown.error,
        remarks=remarks.of_all_parts(list(results.values())),
        stdout=_printed([result.stdout for result in results.values()]),
    )


def examples_without_results(problem: Problem, why: str) -> list[WorkedExample]:
    return [
        WorkedExample(
            call=each.call.strip(),
            expected="",
            note=each.note,
            part=part.id if problem.parts else None,
            unavailable=why,
        )
        for part, own in coded_parts(problem)
        for each in own.examples
    ]


def in_part(problem: Problem, part_id: str, items: list[Item]) -> list[Item]:
    """The items with their part's id, if the problem lists parts."""
    if not problem.parts:
        return items
    return [item.model_copy(update={"part": part_id}) for item in items]


def _next_part(results: Mapping[str, Result]) -> tuple[str | None, Result]:
    """The first failing part that is begun, or else the first failing one, with its result."""
    failing = [part for part, result in results.items() if result.status != "passed"]
    if not failing:
        return None, next(iter(results.values()))

    def is_untouched(part: str) -> bool:
        return any(diagnosis.name in NOT_BEGUN for diagnosis in results[part].diagnoses)

    part = min(failing, key=is_untouched)
    return part, results[part]


def _part_verdict(problem: Problem, part: Part, verdict: Verdict | None) -> PartVerdict:
    heading: dict[str, Any] = {"id": part.id, "title": part.title, "points": part.points}
    if verdict is None:
        return PartVerdict(**heading, status="unmarked", summary="Staff mark this part.")
    return PartVerdict(
        **heading,
        passed=verdict.passed,
        status=verdict.status,
        score=verdict.score,
        summary=verdict.summary,
        diagnoses=in_part(problem, part.id, verdict.diagnoses),
        counterexample=verdict.counterexample,
        error=verdict.error,
    )


def _printed(texts: Sequence[str]) -> str:
    """Each part's output in turn. What the file itself prints starts them all, and comes once."""
    if len(texts) == 1:
        return texts[0]
    shared = os.path.commonprefix(list(texts))  # noqa: RUF071
    shared = shared[: shared.rfind("\n") + 1]
    return (shared + "".join(text.removeprefix(shared) for text in texts))[:PRINTED_BYTES]
