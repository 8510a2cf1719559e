"""Mistakes that show in the form of the results: nothing, a fixed answer, or another shape."""

import ast
import math
import re

import numpy as np

from mlkata.grading.comparison import fits, flatten
from mlkata.grading.diagnosis.evidence import Evidence
from mlkata.grading.diagnosis.matching import match
from mlkata.grading.diagnosis.suspects import Suspects
from mlkata.grading.diagnosis.vocabulary import Finding
from mlkata.grading.differences import difference_of_form
from mlkata.grading.syntax import Source

_ENOUGH_TO_TELL = 4
_MOST_CONSTANTS = 200
_ABOUT_REDUCING = {
    "sum-not-mean",
    "mean-not-sum",
    "divided-twice",
    "extra-factor",
    "not-rounded",
    "wrong-rounding",
}
_COMMON_CONSTANTS = (0, 0.5, 1, 2)


def returns_nothing(evidence: Evidence, source: Source) -> list[Finding]:
    results = [evidence.results[index] for index in evidence.failing]
    if any(result.failure or result.value is not None for result in results):
        return []
    words = re.findall(r"\w+", evidence.cases[evidence.failing[0]].input.call.source)
    called = next((word for word in words if word in source.functions), source.functions[0])
    functions = [n for n in source.nodes if isinstance(n, ast.FunctionDef) and n.name == called]
    match functions[-1].body if functions else []:
        case [*before, ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None | ast.Constant())]:
            nodes = (node for statement in before for node in ast.walk(statement))
            if not any(isinstance(node, ast.BinOp | ast.AugAssign | ast.Return) for node in nodes):
                return [Finding("not-implemented", details={"function": functions[-1].name})]
    return [Finding("no-return")]


def is_hard_coded(evidence: Evidence, source: Source) -> list[Finding]:
    """An example's answer is written in the code, and so is almost all else that it returns."""
    if len(evidence.failing) < max(_ENOUGH_TO_TELL, len(evidence.passing)):
        return []
    answers = np.abs(flatten([case.expected for case in evidence.suite.examples().cases]).numbers)
    returned = np.unique(np.abs(evidence.numbers))
    if not 0 < returned.size <= answers.size + _ENOUGH_TO_TELL:
        return []
    expected = flatten([case.expected for case in evidence.cases]).numbers
    if np.unique(np.abs(expected)).size <= returned.size + _ENOUGH_TO_TELL:
        return []  # The right answers are few too, so few results prove nothing.
    constants = (node.value for node in source.nodes if isinstance(node, ast.Constant))
    written = np.array([each for each in constants if type(each) is float][:_MOST_CONSTANTS])
    telling = written[~np.isin(written, _COMMON_CONSTANTS)]
    is_copied = np.isclose(telling[:, None], answers, rtol=1e-4, atol=0).any()
    return (
        [Finding("hard-coded")] if is_copied and np.setdiff1d(returned, written).size <= 2 else []
    )


def has_wrong_form(evidence: Evidence) -> list[Finding]:
    """Another shape, length, type or set of labels. Other text in the same places is none of these.

    It is judged on the largest failing case, where a shape is least likely to be a coincidence.
    """
    index = max(evidence.failing[::-1], key=lambda index: evidence.cases[index].input.size or 0)
    result, accepted = evidence.observations[index].flat, evidence.cases[index].accepted
    if not result or not accepted or fits(result.layout, accepted.layout):
        return []
    got, wanted, rows = result.layout, accepted.layout, Suspects.of(evidence.suite).counts[index][0]
    if isinstance(got, tuple) and isinstance(wanted, tuple) and rows > 1:
        if got[-2:] == (rows, rows) != wanted[-2:]:
            return [Finding("shape-broadcast")]
        if got == (rows, *wanted) or (wanted == () and got[:1] == (rows,)):
            return [Finding("not-reduced", shows_on=_misshapen(evidence)), *_once_reduced(evidence)]
    forms = {
        each: difference_of_form(evidence.cases[each], evidence.results[each].value)
        for each in _misshapen(evidence)
    }
    if not (largest := forms.get(index)):
        return []
    alike = frozenset(each for each, form in forms.items() if form and form.kind == largest.kind)
    return [Finding(largest.mistake, shows_on=alike)]


def _misshapen(evidence: Evidence) -> frozenset[int]:
    return frozenset(filter(evidence.is_misshapen, evidence.observations))


def _once_reduced(evidence: Evidence) -> list[Finding]:
    """A second mistake, if there is one however the samples are combined."""
    counts = Suspects.of(evidence.suite).counts
    indices = [
        i for i, each in evidence.observations.items() if each.flat and not math.isnan(counts[i][0])
    ]
    cases = [evidence.cases[index] for index in indices]
    candidates = []
    for combine in np.mean, np.sum, np.prod:
        results = []
        for index, case in zip(indices, cases, strict=True):
            result, expected = evidence.results[index], flatten(case.expected).numbers
            numbers = flatten(result.value).numbers
            if not expected.size or not numbers.size or numbers.size % expected.size:
                return []
            with np.errstate(all="ignore"):
                combined = combine(numbers.reshape(-1, expected.size), axis=0)
            results.append(result._replace(value=combined.reshape(np.shape(case.expected))))
        reduced = Evidence(evidence.suite, results, evidence.suite.judge(cases, results), indices)
        if (findings := match(reduced, most=1)) is not None:
            candidates.append([each for each in findings if each.name not in _ABOUT_REDUCING])
    return min(candidates, key=len, default=[])
