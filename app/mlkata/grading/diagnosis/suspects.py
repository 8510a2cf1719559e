"""The known ways to be wrong in one problem, and what each would return on public cases."""

import ast
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from mlkata.catalog.problem import Mistake
from mlkata.grading.comparison import Band, flatten
from mlkata.grading.diagnosis.evidence import Observation
from mlkata.grading.diagnosis.vocabulary import Finding
from mlkata.grading.suite.author_process import AuthorProcess
from mlkata.grading.suite.cases import Case
from mlkata.grading.suite.expectations import programs
from mlkata.grading.suite.suite import Suite
from mlkata.grading.syntax import Source, last_name
from mlkata_sandbox.protocol import CallResult
from mlkata_sandbox.values import Table

ENOUGH_CASES = 5
_SECONDS_FOR_A_MISTAKE = 0.5
_MOST_PAIRS = 45


class Prediction(NamedTuple):
    """What a behaviour allows on one case."""

    band: Band | None
    broken: Sequence[Observation]
    """Its results that were exceptions or blew up."""
    value: object


@dataclass(frozen=True)
class Behaviour:
    """What the solution would return on each public case, with some mistakes made in it."""

    findings: tuple[Finding, ...]
    predictions: Sequence[Prediction]
    is_range: bool = False
    """It stands for a whole range of values, so it is weaker evidence than an exact match."""


@dataclass(frozen=True)
class Factor:
    """A mistake that multiplies the result."""

    findings: tuple[Finding, ...]
    scales: Sequence[float]
    """For each case; nan where it cannot be told."""

    @classmethod
    def of(cls, finding: Finding, scales: Sequence[float]) -> "Factor":
        shows_on = frozenset(index for index, scale in enumerate(scales) if scale != 1)
        return cls((finding._replace(shows_on=shows_on),), scales)

    def __mul__(self, other: "Factor") -> "Factor":
        scales = [a * b for a, b in zip(self.scales, other.scales, strict=True)]
        return Factor(self.findings + other.findings, scales)


class Suspects:
    """Every behaviour and factor that the matcher may try. They are made once for a problem."""

    def __init__(self, suite: Suite, author: AuthorProcess) -> None:
        self._suite = suite
        cases = suite.public().cases
        self.counts = _counts(cases)
        self._findings: dict[int, Finding] = {}
        self.right = self._behaviour(author, ())
        self.mistakes = [self._behaviour(author, [each]) for each in suite.problem.mistakes]
        self.no_factor = Factor((), [1.0] * len(cases))
        kinds = [self._constant("missing-negative", -1), self._log_bases(), self._count_factors()]
        if len(cases) < ENOUGH_CASES:
            del kinds[1:]  # On a case or two, some factor would often fit by chance.
        self.factors = [factor for kind in kinds for factor in kind]
        self.factor_pairs = [
            a * b for one, other in combinations(kinds, 2) for a in one for b in other
        ]

    @classmethod
    def of(cls, suite: Suite) -> "Suspects":
        return suite.once("suspects", lambda author: cls(suite, author))

    def mistake_pairs(self) -> list[Behaviour]:
        """Made on first need, since there are many and most failures never ask."""

        def make(author: AuthorProcess) -> list[Behaviour]:
            problem = self._suite.problem
            pairs = [
                next(
                    (p for p in (pair, pair[::-1]) if not p[1].code and programs(problem, p)), None
                )
                for pair in combinations(problem.mistakes, 2)
                if pair[0].id != pair[1].id
            ]
            return [self._behaviour(author, pair) for pair in pairs[:_MOST_PAIRS] if pair]

        return self._suite.once("mistake pairs", make)

    def _behaviour(self, author: AuthorProcess, mistakes: Sequence[Mistake]) -> Behaviour:
        problem, public = self._suite.problem, self._suite.public()
        runs = [
            author.run(
                code, problem.function, public.packed, _SECONDS_FOR_A_MISTAKE if mistakes else None
            )
            for code in programs(problem, mistakes)
        ]
        predictions = []
        for case, *results in zip(public.cases, *runs, strict=True):
            observations = [Observation.of(result, case) for result in results]
            flats = [each.flat for each in observations if each.flat and not each.blew_up]
            band = Band.spanning(flats).widened(case.input.tolerance) if flats else None
            broken = [each for each in observations if each.blew_up or each.failure]
            predictions.append(Prediction(band, broken, results[0].value))
        is_range = any(len(new) > 1 for each in mistakes for new in each.replace.values())
        if len(mistakes) == 1:
            self._findings[id(mistakes[0])] = _finding(mistakes[0], public.cases, runs[0])
        # The mistake that spoils more comes first, since it is what the learner sees.
        findings = tuple(
            sorted(
                (self._findings[id(each)] for each in mistakes),
                key=lambda finding: -len(finding.shows_on or ()),
            )
        )
        return Behaviour(findings, predictions, is_range)

    def _constant(
        self, name: str, scale: float, wording: str = "factor", **details: int
    ) -> list[Factor]:
        return [Factor((Finding(name, wording, details),), [scale] * len(self.counts))]

    def _log_bases(self) -> list[Factor]:
        solution = self._suite.solution
        if any(solution.calls("log2")):
            return self._constant("wrong-log-base", math.log(2), "natural")
        if not any(solution.calls("log", "log1p", "logaddexp", "logsumexp", "xlogy")):
            return []
        return [
            *self._constant("wrong-log-base", 1 / math.log(2), base=2),
            *self._constant("wrong-log-base", 1 / math.log(10), base=10),
        ]

    def _count_factors(self) -> list[Factor]:
        if _averages(self._suite.solution):
            powers = {"sum-not-mean": (1, 0), "divided-twice": (-1, 0)}
            # A factor of the columns can be seen only where there are several.
            if any(columns > 1 for _, columns in self.counts):
                powers |= {
                    "divided-by-all-entries": (0, -1),
                    "divided-by-columns": (1, -1),
                    "column-factor": (0, 1),
                }
        else:
            powers = {"mean-not-sum": (-1, 0), "extra-factor": (1, 0)}
        return [
            Factor.of(Finding(name, "factor"), [m**a * c**b for m, c in self.counts])
            for name, (a, b) in powers.items()
            if not all(math.isnan(m**a * c**b) for m, c in self.counts)
        ]


def _finding(mistake: Mistake, cases: Sequence[Case], results: Sequence[CallResult]) -> Finding:
    failed = (
        index
        for index, (case, result) in enumerate(zip(cases, results, strict=True))
        if result.failure or not (case.accepted and case.accepted.contains(flatten(result.value)))
    )
    return Finding(mistake.id, mistake=mistake, shows_on=frozenset(failed))


def _averages(solution: Source) -> bool:
    def is_count(node: ast.AST) -> bool:
        return any(last_name(each) in {"len", "shape", "size", "n", "m"} for each in ast.walk(node))

    divisions = (
        n for n in solution.nodes if isinstance(n, ast.BinOp) and isinstance(n.op, ast.Div)
    )
    return any(solution.calls("mean", "average")) or any(is_count(n.right) for n in divisions)


def _counts(cases: Sequence[Case]) -> list[tuple[float, float]]:
    """Each case's rows and columns. The samples are in the argument that grows with `size`."""
    shapes = [{name: _shape(value) for name, value in case.bindings.items()} for case in cases]
    largest = max(range(len(cases)), key=lambda index: cases[index].input.size or 0)
    size = cases[largest].input.size
    lengths = {name: shape[0] for name, shape in shapes[largest].items() if shape}
    samples = max(lengths, key=lambda name: (lengths[name] == size, lengths[name]), default="")
    counts = []
    for shape_of in shapes:
        rows = (*shape_of.get(samples, ()), 0)[0]
        tables = [shape for shape in shape_of.values() if len(shape) == 2 and shape[0] == rows]
        counts.append((rows or math.nan, (tables and tables[0][1]) or math.nan))
    return counts


def _shape(value: object) -> tuple[int, ...]:
    layout = value.shape if isinstance(value, Table) else flatten(value).layout
    return layout if isinstance(layout, tuple) else ()
