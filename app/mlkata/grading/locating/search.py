"""The best-first search for a few small edits that make code pass. The package explains it."""

import ast
import heapq
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count, islice

import numpy as np

from mlkata.code import Code
from mlkata.grading.comparison import flatten
from mlkata.grading.locating import expressions, rewrites, spellings, statements
from mlkata.grading.locating.drafts import Draft, Edit
from mlkata.grading.locating.reference import Reference
from mlkata.grading.locating.scopes import DraftEvidence, Proposal, Scope, scopes_of, words
from mlkata.grading.locating.trials import Trial, Trials
from mlkata.grading.locating.vocabulary import labels_in, vocabulary_of
from mlkata.grading.suite.cases import Case
from mlkata.grading.suite.judging import JudgedCall
from mlkata.grading.suite.suite import Suite
from mlkata_sandbox.protocol import OUT_OF_STEPS, Failure

_MOST_EDITS = 3
_MOST_PROOFS = 12
_ADDING_A_STEP = 1.2
_MOST_LOST = 3
_PROOFS_AT_ONCE = 2
_EDITS_AT_ONCE = 40
_RIVALS = 60
_CASES_SIFTED_NEXT = 3
_CASES_RATED = 4
_VARIATIONS_FOLLOWED = 5
_QUICK_STEPS = 150
_TELLING_ELEMENTS = 40

# These set the order of work, in the unit of the costs in rewrites.yaml.
_WAIT_BEFORE_RATING = 2.0
_FIRST_EDITS_HASTE = 0.75
_AT_EVERY_COPY = 0.6
_EVERYDAY = 2.2
_WITHOUT_PROGRESS = 1.0
_ANOTHER_EDIT = 3.2
_MOST_CREDIT_FOR_PROGRESS = 3.0
_HALF_CREDIT_GAIN = 0.7
_COST_OF_PROPOSING = 150


@dataclass
class Lead:
    """A draft, with one failing case that its next edit must mend."""

    draft: Draft
    failure: JudgedCall
    others: list[Case]
    """The rest of the cases, the failing ones first."""
    handicap: float
    """What is added to the cost of each of its edits."""
    scopes: list[Scope]
    behaviours: set[Hashable] = field(default_factory=set)

    @property
    def rated_cases(self) -> list[Case]:
        return [self.failure.case, *self.others[: _CASES_RATED - 1], *self.others[-1:]]


class Search:
    """One search for a fix to one failing program, with all that it has tried so far."""

    def __init__(
        self, suite: Suite, reference: Reference, trials: Trials, passes: Callable[[Code], bool]
    ) -> None:
        self.leads: list[Lead] = []
        """Every draft that was followed up, in order."""
        self._suite, self._reference, self._trials, self._passes = suite, reference, trials, passes
        self._agenda: list[tuple[float, int, Callable[[], Draft | None]]] = []
        self._order = count()
        self._seen: set[Hashable] = set()
        self._proofs = 0
        self._inherited = 0

    def fix(self, draft: Draft, budget: float) -> Draft | None:
        """A draft that passes, which is the one given if that needs no edit."""
        self._inherited = len(draft.history)
        self._plan(0, partial(self._take_up, draft, 0))
        while self._agenda and self._trials.spent < budget:
            if fixed := heapq.heappop(self._agenda)[2]():
                return self._trimmed(fixed)
        return None

    def _edits_in(self, draft: Draft) -> int:
        """Those made for earlier parts of the problem do not count."""
        return len(draft.history) - self._inherited

    def _plan(self, priority: float, work: Callable[[], Draft | None]) -> None:
        heapq.heappush(self._agenda, (priority, next(self._order), work))

    def _take_up(self, draft: Draft, handicap: float, *, is_refuted: bool = False) -> Draft | None:
        """Finds how a draft fails, and plans the edits that might mend that."""
        if not self._trials.loads(draft):
            return None
        calls = self._trials.measure(draft, self._reference.cases)
        failing = [call for call in calls if call.status != "passed"]
        passing = [call.case for call in calls if call.status == "passed"]
        if failing:
            failing.sort(key=self._unsuitability)
            others = _unlike_first(failing)[1:] + passing
            self._follow(draft, failing[0], others, handicap)
        elif not is_refuted and self._is_proved(draft):
            return draft
        else:
            edges = self._trials.measure(draft, self._reference.variations)
            failing = [call for call in edges if call.status != "passed"]
            for position, call in enumerate(failing[:_VARIATIONS_FOLLOWED]):
                follow = partial(self._follow, draft, call, passing, handicap + position / 4)
                self._plan(handicap + position / 2, follow)
        return None

    def _unsuitability(self, call: JudgedCall) -> tuple[int, bool, int]:
        """The best case for edits is quick, drawn at random, and too large to pass by luck."""
        steps = max(self._trials.steps(call.case), _QUICK_STEPS)
        return (
            steps,
            call.case.input.size is None,
            abs(call.case.input.elements - _TELLING_ELEMENTS),
        )

    def _follow(
        self, draft: Draft, failure: JudgedCall, others: list[Case], handicap: float
    ) -> None:
        crash, problem = _crash(failure), self._suite.problem
        labels = labels_in([*failure.case.bindings.values(), failure.case.expected])
        evidence = DraftEvidence(
            self._trials.record(draft, failure.case),
            self._reference.recording(failure.case),
            (crash.file, crash.line) if crash else None,
            words(node for _, statement in draft.used for node in ast.walk(statement)),
            self._reference.words,
            self._reference.numbers,
            problem.decimals,
            failure.case.expected,
            vocabulary_of(problem.packages),
            list(dict.fromkeys(labels)),
            "keep-inputs" in problem.rules and bool(failure.result and failure.result.changed),
        )
        lead = Lead(draft, failure, others, handicap, list(scopes_of(draft, evidence)))
        lead.behaviours.add(_behaviour(failure))
        self.leads.append(lead)
        self._plan(handicap, partial(self._try_next, lead, self._edits(lead)))

    def _edits(self, lead: Lead) -> Iterator[tuple[float, Edit]]:
        """Each edit that has not been tried on this case, cheapest first."""
        waiting = [
            (cost, next(self._order), make, scope)
            for scope in lead.scopes
            for proposer in (statements, expressions, spellings, rewrites)
            for cost, make in proposer.propose(scope)
        ]
        heapq.heapify(waiting)
        self._trials.spent += _COST_OF_PROPOSING + len(waiting) / 10
        while waiting:
            cost, _, make, scope = heapq.heappop(waiting)
            made, more = make(), []
            if isinstance(made, list):
                more = made
            elif made and self._is_new(lead, made):
                yield cost, made
                more = [Proposal(cost + _AT_EVERY_COPY, partial(scope.everywhere, made))]
            for each in more:
                heapq.heappush(waiting, (each.cost, next(self._order), each.make, scope))

    def _is_new(self, lead: Lead, edit: Edit) -> bool:
        texts = {path: file.text for path, file in lead.draft.files.items()}
        old = texts[edit.path]
        texts[edit.path] = old[: edit.span.start] + edit.text + old[edit.span.end :]
        key = id(lead.failure.case), hash(tuple(texts.values()))
        is_new = texts[edit.path] != old and key not in self._seen
        self._seen.add(key)
        return is_new

    def _try_next(self, lead: Lead, edits: Iterator[tuple[float, Edit]]) -> Draft | None:
        costs = {edit: cost for cost, edit in islice(edits, _EDITS_AT_ONCE)}
        if not costs:
            return None
        haste = 1 if self._edits_in(lead.draft) else _FIRST_EDITS_HASTE
        priority = lead.handicap + haste * max(costs.values())
        self._plan(priority, partial(self._try_next, lead, edits))
        mending, changing, quiet = self._sift(lead, costs)
        if mending:  # A later edit may mend the fault itself, where this one only makes up for it.
            rivals = {edit: cost for cost, edit in islice(edits, _RIVALS)}
            more = self._sift(lead, rivals)
            mending, changing, quiet = mending + more[0], changing | more[1], quiet | more[2]
            costs |= rivals
        for edit in self._likeliest_first(lead, mending, costs):
            draft = lead.draft.after(edit)
            if self._is_proved(draft):
                return draft
            del changing[edit]
            if self._edits_in(draft) < _MOST_EDITS:
                handicap = lead.handicap + 1 + max(costs[edit], 0) / 2
                self._plan(handicap + 1, partial(self._take_up, draft, handicap, is_refuted=True))
        priority = max(priority, lead.handicap + _WAIT_BEFORE_RATING)
        for rated, wait in (changing, 0), (quiet, _WITHOUT_PROGRESS):
            if rated and self._edits_in(lead.draft) + 1 < _MOST_EDITS:
                self._plan(priority + wait, partial(self._rate, lead, rated))
        return None

    def _sift(
        self, lead: Lead, costs: dict[Edit, float]
    ) -> tuple[list[Edit], dict[Edit, float], dict[Edit, float]]:
        """The edits that pass every case, those that change the result, and the quiet ones.

        A quiet edit is an everyday one whose effect another fault may be hiding.
        """
        first = self._trials.run(lead.draft, [Trial([lead.failure.case], each) for each in costs])
        mending: list[Edit] = []
        changing: dict[Edit, float] = {}
        quiet: dict[Edit, float] = {}
        for (edit, cost), [call] in zip(costs.items(), first, strict=True):
            behaviour = _behaviour(call)
            if call.status == "passed":
                mending.append(edit)
                changing[edit] = cost
            elif behaviour == _behaviour(lead.failure) or _crashes_alike(call, lead.failure):
                quiet |= {edit: cost} if cost <= _EVERYDAY else {}
            elif behaviour not in lead.behaviours and (_crash(lead.failure) or not _crash(call)):
                lead.behaviours.add(behaviour)
                changing[edit] = cost
        for cases in lead.others[:_CASES_SIFTED_NEXT], lead.others[_CASES_SIFTED_NEXT:]:
            mending = self._passing(lead.draft, mending, cases)
        return mending, changing, quiet

    def _passing(self, draft: Draft, edits: list[Edit], cases: Sequence[Case]) -> list[Edit]:
        if not (edits and cases):
            return edits
        results = self._trials.run(draft, [Trial(cases, each) for each in edits], is_patient=True)
        return [
            edit
            for edit, calls in zip(edits, results, strict=True)
            if all(call.status == "passed" for call in calls)
        ]

    def _likeliest_first(
        self, lead: Lead, edits: list[Edit], costs: dict[Edit, float]
    ) -> list[Edit]:
        """Of edits that pass, the likeliest is cheap, and gives variables the solution's values.

        Once the public cases have proved too weak, edge cases weed the edits out first.
        """
        if self._proofs and edits and (variations := self._reference.variations):
            edges = self._trials.run(lead.draft, [Trial(variations, each) for each in edits])
            failures = [sum(call.status != "passed" for call in calls) for calls in edges]
            edits = [edit for edit, n in zip(edits, failures, strict=True) if n == min(failures)]
        if len(edits) > 1:
            solved = self._reference.recording(lead.failure.case)
            trials = [Trial([lead.failure.case], edit) for edit in edits]
            results = self._trials.run_with_sums(lead.draft, trials)
            shared = {
                edit: int(solved.shared_sums(sums))
                for edit, (_, sums) in zip(edits, results, strict=True)
            }
            most = max(shared.values())
            edits = sorted(edits, key=lambda it: _cost_as_a_fix(it, costs[it], most - shared[it]))
        return edits[:_PROOFS_AT_ONCE]

    def _rate(self, lead: Lead, costs: dict[Edit, float]) -> None:
        """Plans a second edit after each of these, the sooner the more progress it has made."""
        solved = self._reference.recording(lead.failure.case)
        trials = [Trial(lead.rated_cases, edit) for edit in [None, *costs]]
        results = self._trials.run_with_sums(lead.draft, trials)
        before, *after = [
            solved.shared_sums(sums) / 2 + 3 * sum(map(_nearness, calls)) / len(calls)
            for calls, sums in results
        ]
        states = [(sums.tobytes(), *map(_behaviour, calls)) for calls, sums in results]
        lead.behaviours.add(states[0])
        for (edit, cost), progress, state in zip(costs.items(), after, states[1:], strict=True):
            gain = progress - before
            if state in lead.behaviours or (gain <= 0 and self._edits_in(lead.draft)):
                continue
            lead.behaviours.add(state)
            credit = _MOST_CREDIT_FOR_PROGRESS * gain / (abs(gain) + _HALF_CREDIT_GAIN)
            credit = max(credit, -_WITHOUT_PROGRESS)
            handicap = lead.handicap + _ANOTHER_EDIT + max(cost, 0) / 2 - credit
            self._plan(handicap + 0.5, partial(self._take_up_edit, lead.draft, edit, handicap))

    def _take_up_edit(self, draft: Draft, edit: Edit, handicap: float) -> Draft | None:
        return self._take_up(draft.after(edit), handicap)

    def _is_proved(self, draft: Draft) -> bool:
        """Hidden tests are asked only a few times, and only whether all of them pass."""
        self._proofs += 1
        self._trials.spent += _COST_OF_PROPOSING
        return self._proofs <= _MOST_PROOFS and self._passes(draft.code)

    def _trimmed(self, fixed: Draft) -> Draft:
        """Leaves out any edit that the rest can do without. The last was just seen to matter."""
        for position in range(self._inherited, len(fixed.history) - 1):
            shorter = fixed.without(position)
            if shorter and self._trials.loads(shorter):
                calls = self._trials.measure(shorter, self._reference.cases)
                if all(call.status == "passed" for call in calls) and self._passes(shorter.code):
                    return self._trimmed(shorter)
        return fixed


def _cost_as_a_fix(edit: Edit, cost: float, values_lost: int) -> float:
    """A step that is added can make up for a slip elsewhere, so mending the slip comes first."""
    adds_a_step = edit.change in ("missing-step", "shape", "sign") and len(edit.text) > len(
        range(*edit.span)
    )
    return cost + min(values_lost, _MOST_LOST) / 2 + (_ADDING_A_STEP if adds_a_step else 0)


def _unlike_first(failing: Sequence[JudgedCall]) -> list[Case]:
    """The cases, led by the first of each test and way of failing."""
    firsts: dict[Hashable, JudgedCall] = {}
    for call in failing:
        firsts.setdefault((call.case.input.key[:2], call.status), call)
    return list({id(call.case): call.case for call in [*firsts.values(), *failing]}.values())


def _behaviour(call: JudgedCall) -> Hashable:
    if not call.result or call.result.failure:
        failure = call.result and call.result.failure
        if not failure or failure.type == OUT_OF_STEPS:
            return None
        return failure.type, failure.line, failure.message
    layout, numbers = flatten(call.result.value)
    return repr(layout), numbers.tobytes(), tuple(call.result.changed)


def _crash(call: JudgedCall) -> Failure | None:
    return call.result.failure if call.result else None


def _crashes_alike(call: JudgedCall, other: JudgedCall) -> bool:
    one, two = _crash(call), _crash(other)
    return bool(one and two and (one.file, one.line, one.type) == (two.file, two.line, two.type))


def _nearness(call: JudgedCall) -> float:
    """From 0 for a crash to 1 for a pass."""
    if call.status == "passed":
        return 1
    if not call.result or call.result.failure or call.case.accepted is None:
        return 0
    got, expected = flatten(call.result.value), flatten(call.case.expected)
    if got.layout != expected.layout or not got.numbers.size:
        return 0.1 if call.result.value is None else 0.2
    with np.errstate(all="ignore"):
        ratios = np.ravel(got.numbers / expected.numbers)
        is_scaled = ratios.size > 1 and 0 < abs(ratios[0]) > 1e6 * np.ptp(ratios)
        right = np.mean((np.abs(ratios - 1) < 1e-6) | np.ravel(got.numbers == expected.numbers))
    return 0.3 + 0.1 * got.is_finite() + 0.4 * max(float(right), 0.7 * bool(is_scaled))
