"""Runs drafts and edits on public cases in one child, within a budget that is counted in calls."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from typing import Any, NamedTuple, Self

import numpy as np

from mlkata.catalog.problem import Limits
from mlkata.grading.comparison import blocks
from mlkata.grading.learner_process import LearnerProcess
from mlkata.grading.locating import calls
from mlkata.grading.locating.drafts import Draft, Edit
from mlkata.grading.locating.reference import Reference
from mlkata.grading.locating.values import Floats, Recording
from mlkata.grading.suite.cases import Case
from mlkata.grading.suite.judging import JudgedCall, judged
from mlkata.grading.suite.suite import Suite
from mlkata_sandbox.protocol import OUT_OF_STEPS, Call, CallResult, Definition, Failure, PackedCalls

# The budget's unit is one call of a small NumPy function. These are what else is worth one.
_CHARACTERS_COMPILED = 250
_STEPS_RUN = 30
_ARRAYS_RETURNED = 5
_ELEMENTS_PASSED = 400
_HEAVY_LIBRARY_FACTOR = 2
_COST_OF_LOADING = 40
_COST_OF_A_LOST_CHILD = 3000

_REQUEST_SECONDS = 0.4
_REQUEST_COST = 500
_LEAST_MEMORY_MIB = 64
_NO_RESULT = CallResult(failure=Failure("error", "NotRun", ""))


class Trial(NamedTuple):
    """Some calls of a draft, with one more edit or with some values replaced."""

    cases: Sequence[Case]
    edit: Edit | None = None
    replacements: Sequence[Mapping[str, Any]] | None = None
    """For each case."""


class Trials:
    """Runs drafts of the learner's code on public cases, for one search.

    A child is started when it is first needed, and again if an edit ends it.
    """

    def __init__(self, suite: Suite, reference: Reference, spent: float) -> None:
        self.spent = spent
        """In calls."""
        self._suite, self._reference = suite, reference
        problem = suite.problem
        is_heavy = bool(set(problem.packages) - {"scipy"})
        self._call_cost = _HEAVY_LIBRARY_FACTOR if is_heavy else 1
        # An edit that makes a list grow without end should run out of memory at once.
        memory = problem.limits.memory_mib if is_heavy else problem.limits.memory_mib // 8
        limits = Limits(cpu_seconds=_REQUEST_SECONDS, memory_mib=max(memory, _LEAST_MEMORY_MIB))
        self._problem = problem.changed(limits=limits)
        self._author = suite.author()
        self._processes = ExitStack()
        self._process: LearnerProcess | None = None
        self._loaded: Draft | None = None
        self._steps: dict[int, int] = {}
        self._data_costs: dict[int, float] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._processes.close()
        self._author.close()

    def loads(self, draft: Draft) -> bool:
        if not (self._process and self._process.is_alive):
            self._processes.close()
            overrun = self._process.overrun if self._process else None
            process = LearnerProcess(self._suite.sandbox, self._problem, draft.code, overrun)
            self._process = self._processes.enter_context(process)
            self._loaded = None if process.loaded.failure else draft
        elif self._loaded is not draft:
            self.spent += _COST_OF_LOADING
            self._process.renew_budget()
            self._loaded = draft if self._process.reload(draft.code) else None
        return self._loaded is draft

    def measure(self, draft: Draft, cases: Sequence[Case]) -> list[JudgedCall]:
        """Runs a draft as it stands, and notes how many lines each case takes it."""
        request = []
        for case in cases:
            request += [calls.trial(draft, (), case.input, self._most_steps(case)), calls.STEPS]
        [results] = self._call(draft, [request], [self._cost(cases)])
        for case, result, count in zip(cases, results[::2], results[1::2], strict=True):
            if not result.failure and type(count.value) is int:
                self._steps[id(case)] = max(
                    self.steps(case), min(count.value, self._most_steps(case))
                )
        return self._judged(cases, results[::2])

    def record(self, draft: Draft, case: Case) -> Recording:
        call = calls.trial(draft, draft.definitions, case.input, self._few_steps(case), {})
        [results] = self._call(draft, [[call, calls.RECORDING]], [_COST_OF_LOADING])
        return Recording.read(results[-1].value)

    def run(
        self, draft: Draft, trials: Sequence[Trial], *, is_patient: bool = False
    ) -> list[list[JudgedCall]]:
        """Unless `is_patient`, a call may take only a few times the lines that we have seen."""
        return self._run(draft, trials, is_patient, [])[0]

    def run_with_sums(
        self, draft: Draft, trials: Sequence[Trial]
    ) -> list[tuple[list[JudgedCall], Floats]]:
        """Also gives the sums of the variables, as they were after each trial's first case."""
        return list(zip(*self._run(draft, trials, False, [calls.SUMS]), strict=True))

    def steps(self, case: Case) -> int:
        """The most lines that this case has taken, in the solution or in a draft."""
        return self._steps.get(id(case), self._reference.steps[id(case)])

    def _run(
        self, draft: Draft, trials: Sequence[Trial], is_patient: bool, reports: list[Call]
    ) -> tuple[list[list[JudgedCall]], list[Floats]]:
        groups, costs = [], []
        for trial in trials:
            definitions: tuple[Definition, ...] = ()
            if trial.edit:
                definitions = (draft.files[trial.edit.path].definition(trial.edit),)
            group = []
            for position, case in enumerate(trial.cases):
                steps = self._most_steps(case) if is_patient else self._few_steps(case)
                if trial.replacements:
                    given = trial.replacements[position]
                    group.append(calls.trial(draft, draft.definitions, case.input, steps, given))
                else:
                    keeps = bool(reports) and not position
                    group.append(calls.trial(draft, definitions, case.input, steps, None, keeps))
            groups.append([group[0], *reports, *group[1:]])
            compiled = sum(len(text) for _, _, text in definitions) / _CHARACTERS_COMPILED
            costs.append(compiled + len(reports) + self._cost(trial.cases))
        results = self._call(draft, groups, costs)
        sums = [_floats(each.pop(1).value) for each in results] if reports else []
        cases = [case for trial in trials for case in trial.cases]
        verdicts = iter(self._judged(cases, [result for each in results for result in each]))
        return [[next(verdicts) for _ in trial.cases] for trial in trials], sums

    def _judged(self, cases: Sequence[Case], results: Sequence[CallResult]) -> list[JudgedCall]:
        for case, result in zip(cases, results, strict=True):
            if result.failure and result.failure.type == OUT_OF_STEPS:
                self.spent += self._few_steps(case) / _STEPS_RUN
            self.spent += 2 if case.input.check and not result.failure else 0
        return judged(self._suite.problem, self._author, cases, results)

    def _call(
        self, draft: Draft, groups: Sequence[list[Call]], costs: Sequence[float]
    ) -> list[list[CallResult]]:
        """The results of each group of calls. One that ends the child fails, and the rest go on."""
        self.spent += sum(costs)
        results: list[list[CallResult]] = []
        while len(results) < len(groups) and self.loads(draft):
            assert self._process
            fitting = int(np.searchsorted(np.cumsum(costs[len(results) :]), _REQUEST_COST))
            request = groups[len(results) :][: fitting + 1]
            self._process.renew_budget()
            replies = self._process.call(PackedCalls.of(call for each in request for call in each))
            for group in request:
                if replies or group is request[0]:
                    results.append((replies + [_NO_RESULT] * len(group))[: len(group)])
                    replies = replies[len(group) :]
            if not self._process.is_alive:
                self.spent += _COST_OF_A_LOST_CHILD
        return results + [[_NO_RESULT] * len(group) for group in groups[len(results) :]]

    def _cost(self, cases: Sequence[Case]) -> float:
        return self._call_cost * sum(
            1 + self.steps(case) / _STEPS_RUN + self._data_cost(case) for case in cases
        )

    def _data_cost(self, case: Case) -> float:
        if id(case) not in self._data_costs:
            arrays = sum(1 for _ in blocks(case.expected)) / _ARRAYS_RETURNED
            self._data_costs[id(case)] = arrays + case.input.elements / _ELEMENTS_PASSED
        return self._data_costs[id(case)]

    def _few_steps(self, case: Case) -> int:
        return 200 + 4 * self.steps(case) + 20 * case.input.elements

    def _most_steps(self, case: Case) -> int:
        """Enough for loops, one inside another, where the solution has a single NumPy call."""
        return 2000 + 30 * self._reference.steps[id(case)] + 200 * case.input.elements


def _floats(value: object) -> Floats:
    return value.astype(float).ravel() if isinstance(value, np.ndarray) else np.empty(0)
