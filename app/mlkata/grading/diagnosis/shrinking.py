"""Cuts a failing input down, until cutting any more would make it pass or make it invalid.

Nobody has told us which inputs a problem allows, so that is learned from the public cases that
make the same call, all of which are valid:

- Axes that are equally long in all of them, such as those of `X` and `y`, are cut together.
- No axis becomes shorter than it is in one of them.
- Whatever is true of all of them stays true: rows sum to 1, `k` is at most the number of samples,
  two classes occur, and so on. `_traits` lists what is looked for.
- A table is cut by rows. One that runs forward in time is cut only at its ends, to leave no gap.
- The solution must run without a warning, and the author's alternatives must agree with it.

Each round offers the halves of each axis and each single entry for removal, runs the code on all
that is left, and goes on from the smallest that fails in the same way. For example, a tie that is
broken wrongly among 8 samples and 20 queries ends as 2 samples and 1 query.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, permutations, product
from typing import Any

import numpy as np

from mlkata.grading.comparison import flatten, label_key
from mlkata.grading.learner_process import LearnerProcess
from mlkata.grading.suite.cases import Case, CaseSet, Input
from mlkata.grading.suite.expectations import solve
from mlkata.grading.suite.judging import judge
from mlkata.grading.suite.suite import Suite
from mlkata_sandbox.protocol import CallResult, PackedCalls
from mlkata_sandbox.values import Label, Table, TableColumn

InputAxis = tuple[str, int]
"""An argument's name, and one of its dimensions."""
Bindings = Mapping[str, Any]

_ENOUGH_TO_LEARN_FROM = 3
_MOST_SINGLE_CUTS = 12
_MOST_ROUNDS = 40
_MOST_ELEMENTS = 2_000
_CASES_KEPT = 64
_CASES_PREPARED = 10


def shrunk(
    suite: Suite,
    process: LearnerProcess,
    case: Case,
    result: CallResult,
    is_as_good: Callable[[Case, CallResult], bool],
) -> tuple[Case, CallResult]:
    """The smallest failing case that is reached, and the code's result for it.

    `is_as_good` says whether a smaller failing case still shows what this one does.
    """
    cuts = suite.once("cuts", lambda _: _Cuts(suite))
    for _ in range(_MOST_ROUNDS):
        smaller = cuts.of(case)
        calls = suite.judged(smaller.cases, process.call(smaller.packed))
        failing = (it for it in calls if it.status != "passed")
        found = next((it for it in failing if it.result and is_as_good(it.case, it.result)), None)
        if not (found and found.result):
            break
        case, result = found.case, found.result
    return case, result


def prepare_cuts(suite: Suite) -> None:
    """Solves the first cuts of the smallest public cases, from which most shrinking starts."""
    cuts = suite.once("cuts", lambda _: _Cuts(suite))
    for case in suite.public().cases[:_CASES_PREPARED]:
        cuts.of(case)


class _Cuts:
    """The valid cases that one cut makes of a case. They do not depend on anyone's code."""

    def __init__(self, suite: Suite) -> None:
        self._suite = suite
        self._known: dict[str, CaseSet] = {}
        alike: defaultdict[Hashable, list[Bindings]] = defaultdict(list)
        for case in suite.public().cases:
            if case.input.elements <= _MOST_ELEMENTS and not case.input.raises:
                alike[_kind(case.input)].append(case.bindings)
        self._rules = {
            kind: _Validity(valid)
            for kind, valid in alike.items()
            if len(valid) >= _ENOUGH_TO_LEARN_FROM
        }

    def of(self, case: Case) -> CaseSet:
        """Smallest first."""
        given = case.input
        if (known := self._known.get(given.text)) is None:
            validity = self._rules.get(_kind(given))
            can_be_cut = given.elements <= _MOST_ELEMENTS and not given.raises
            cut = validity.cuts(case.bindings) if validity and can_be_cut else ()
            calls = (given.call._replace(bindings=bindings) for bindings in cut)
            inputs = [replace(given, call=call, written=None, size=0) for call in calls]
            known = CaseSet(self._solved(sorted(inputs, key=lambda each: each.elements)))
            if len(self._known) >= _CASES_KEPT:
                self._known = {}
            self._known[given.text] = known
        return known

    def _solved(self, inputs: Sequence[Input]) -> list[Case]:
        if not inputs:
            return []
        problem = self._suite.problem
        with self._suite.author() as author:
            cases = solve(problem, author, inputs, drop_doubtful=True)
            cases = [case for case in cases if 0 not in _shape(case.expected)]
            for code in problem.solution, *problem.alternatives:
                packed = PackedCalls.of(case.input.call for case in cases)
                results = author.run(code, problem.function, packed)
                statuses = judge(problem, author, cases, results)
                cases = [
                    case
                    for case, result, status in zip(cases, results, statuses, strict=True)
                    if status == "passed" and not (result.warnings and code is problem.solution)
                ]
        return cases


class _Validity:
    """What some valid inputs to one call have in common."""

    def __init__(self, valid: Sequence[Bindings]) -> None:
        lengths = [_lengths(bindings) for bindings in valid]
        together: defaultdict[tuple[int, ...], list[InputAxis]] = defaultdict(list)
        for axis in lengths[0]:
            together[tuple(each[axis] for each in lengths)].append(axis)
        self._groups = [(axes, min(seen)) for seen, axes in together.items()]
        self._traits = set.intersection(*(set(_traits(bindings)) for bindings in valid))

    def cuts(self, bindings: Bindings) -> Iterator[Bindings]:
        lengths = _lengths(bindings)
        for axes, shortest in self._groups:
            is_timeline = any(("runs in time", name) in self._traits for name, _ in axes)
            for kept in _ways_to_shorten(lengths[axes[0]], shortest, only_at_ends=is_timeline):
                cut = dict(bindings)
                for name, dimension in axes:
                    cut[name] = _taken(cut[name], kept, dimension)
                if self._traits <= set(_traits(cut)):
                    yield cut


def _kind(given: Input) -> Hashable:
    """Equal for inputs to the same call whose arguments have the same dimensions."""
    return given.call.source, tuple(_lengths(given.call.bindings))


def _ways_to_shorten(length: int, shortest: int, *, only_at_ends: bool) -> list[list[int]]:
    """The positions that each way keeps."""
    every, half = list(range(length)), length // 2
    ways = [every[:half], every[half:]] if length > 2 else []
    drops = sorted({*every[:1], *every[-1:]}) if only_at_ends else every[:_MOST_SINGLE_CUTS]
    ways += [every[:drop] + every[drop + 1 :] for drop in drops]
    return [kept for kept in ways if len(kept) >= shortest]


def _taken(value: Any, kept: Sequence[int], dimension: int) -> Any:
    if isinstance(value, np.ndarray):
        return value.take(np.array(kept, dtype=int), axis=dimension)
    if isinstance(value, Table):
        return _rows_of(value, kept)
    if dimension:
        return type(value)(_taken(row, kept, dimension - 1) for row in value)
    return type(value)(value[index] for index in kept)


def _rows_of(table: Table, kept: Sequence[int]) -> Table:
    """An index that counted the rows counts them again, since code may rely on that."""

    def cut(column: TableColumn, rows: Sequence[int]) -> TableColumn:
        return column._replace(cells=_taken(column.cells, rows, 0))

    is_counting = len(table.index) == 1 and table.index[0].counts_from_zero
    index = [cut(level, range(len(kept)) if is_counting else kept) for level in table.index]
    return replace(table, index=index, columns=[cut(column, kept) for column in table.columns])


def _shape(value: object) -> tuple[int, ...]:
    """The axes that can be cut, which a table's columns cannot."""
    if isinstance(value, Table):
        return value.shape[:1]
    if isinstance(value, np.ndarray):
        return tuple(value.shape)
    if not isinstance(value, list):  # A tuple is a record, or a shape.
        return ()
    rows = {_shape(item) for item in value}
    return (len(value), *(rows.pop() if len(rows) == 1 else ()))


def _lengths(bindings: Bindings) -> dict[InputAxis, int]:
    return {
        (name, dimension): length
        for name, value in bindings.items()
        for dimension, length in enumerate(_shape(value))
    }


def _traits(bindings: Bindings) -> Iterator[Hashable]:
    """The things that are true of an input, among those that a cut could make false."""
    lengths = _lengths(bindings)
    counts = {name: value for name, value in bindings.items() if type(value) is int}
    for name, value in bindings.items():
        layout, numbers = flatten(value)
        if not (isinstance(layout, tuple) and layout and numbers.size):
            continue
        for dimension in None, *range(len(layout)):
            with np.errstate(all="ignore"):
                if np.allclose(numbers.reshape(layout).sum(axis=dimension), 1):
                    yield "sums to 1", name, dimension
        distinct = np.unique(numbers)
        if len(distinct) > 1:
            yield "varies", name
        if np.array_equal(distinct, np.arange(len(distinct))):
            yield "skips no class", name
        if np.isfinite(distinct).all() and np.array_equal(distinct, distinct.round()):
            counts[f"the classes of {name}"] = int(distinct[-1]) + 1
    yield from _traits_of_tables({n: it for n, it in bindings.items() if isinstance(it, Table)})
    for axis, length in lengths.items():
        yield "parity", axis, length % 2
        if axis[1] and length <= lengths[axis[0], 0]:
            yield "no wider than tall", axis
    for (name, count), (axis, length) in product(counts.items(), lengths.items()):
        relations = {"<": count < length, "<=": count <= length, "==": count == length}
        relations["divides"] = count > 0 and length % count == 0
        yield from ((name, relation, axis) for relation, holds in relations.items() if holds)


def _traits_of_tables(tables: Mapping[str, Table]) -> Iterator[Hashable]:
    """What is true of each column and each level of an index, and of one table against another."""
    held: dict[tuple[str, Hashable], set[Hashable]] = {}
    for name, table in tables.items():
        columns = {("level", n): level for n, level in enumerate(table.index)}
        columns |= {("column", n): column for n, column in enumerate(table.columns)}
        for place, column in columns.items():
            yield from ((trait, name, place) for trait in _traits_of_column(column))
            if _runs_in_time(column):
                yield "runs in time", name
            if len(tables) > 1:
                held[name, place] = set(map(label_key, column.cells))
    for one, other in permutations(held, 2):
        if one[0] != other[0] and held[one] <= held[other]:
            yield "refers to", one, other


def _traits_of_column(column: TableColumn) -> Iterator[str]:
    cells = list(column.cells)
    is_present = [not (isinstance(cell, float | np.floating) and np.isnan(cell)) for cell in cells]
    truths = {
        "has a value": any(is_present),
        "starts with a value": all(is_present[:1]),
        "ends with a value": all(is_present[-1:]),
        "varies": len(set(map(repr, cells))) > 1,
    }
    if isinstance(column.cells, np.ndarray) and column.cells.dtype.kind in "iu":
        distinct = np.unique(column.cells)
        truths["skips no class"] = np.array_equal(distinct, np.arange(len(distinct)))
        truths["is evenly spaced"] = len(set(np.diff(column.cells))) <= 1
    elif isinstance(column.cells, np.ndarray):
        with np.errstate(all="ignore"):
            truths["sums to 1"] = bool(np.isclose(column.cells.sum(), 1))
    return (trait for trait, holds in truths.items() if holds)


def _runs_in_time(column: TableColumn) -> bool:
    """Whether it holds dates or periods that never go back. Their text sorts as they do."""
    if not all(isinstance(it, Label) and it.kind in ("Timestamp", "Period") for it in column.cells):
        return False
    return all(one.text <= other.text for one, other in pairwise(column.cells))
