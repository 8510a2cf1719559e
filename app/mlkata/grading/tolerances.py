"""How far a right answer may be from the solution's, where the author does not say.

Two things decide it. The first is the precision of the case: float32 carries 7 digits where
float64 carries 16. The second is the size of the result. A fixed absolute bound of 1e-9 would
accept any tiny number for a product of 100 probabilities, so a small result is compared on its own
scale. But a result can also be small because it is 0 but for rounding, as the mean of centred data
is, and then its digits mean nothing and the absolute bound must stay.

Size alone cannot tell those two apart, so the solution is run again on inputs whose last digits
have been nudged. A real value barely moves, and rounding noise changes altogether.

Inputs of exactly 0 or 1 are nudged apart from the rest. They may be certain predictions, whose loss
is 0 but for a clip, and then the result follows the nudge. Or they may be labels, which a solution
tests with `==`, and then the result jumps once and stays. Only the first is noise.

Last, the author's `alternatives` are right by definition. Where one gives 0 for the solution's
1e-90, as `1 - cdf` does for a p-value, those digits are not asked for either.
"""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from mlkata.catalog.problem import Tolerance
from mlkata.grading.comparison import Numbers, blocks
from mlkata_sandbox.protocol import Call, CallResult
from mlkata_sandbox.values import Network, Table, Tensor

_NUDGES = 6  # Noise takes few values, so one nudge may well give the same again.
_FOLLOWS_THE_NUDGE = 0.01  # The share by which such a result differs from one nudge to the next.

Solve = Callable[[Sequence[Call]], Sequence[CallResult]]
Nudge = Callable[[Any], Any]


class Precision(NamedTuple):
    """The rounding errors that are allowed for in one floating-point type."""

    relative: float
    absolute: float
    nudge: float
    """The relative change to inputs by which noise is found."""
    near_one: tuple[float, float]
    """Results above the first number are allowed an error of the second.

    A right answer may pass through 1 on its way, as `1 - p` and `log(1 + x)` do, and then it
    carries the rounding error of 1.
    """


DOUBLE = Precision(1e-6, 1e-9, 1e-11, (1e-14, 1e-15))
SINGLE = Precision(1e-4, 1e-5, 1e-6, (1e-9, 1e-6))
HALF = Precision(2e-2, 1e-2, 4e-3, (1e-5, 1e-3))
_PRECISIONS = {"float16": HALF, "bfloat16": HALF, "float32": SINGLE, "complex64": SINGLE}


def precision_of(values: Sequence[object], packages: Sequence[str]) -> Precision:
    """The coarsest in a case's arguments and result. PyTorch's own default is float32."""
    kinds = set(_float_kinds(values))
    if "torch" in packages and "float64 tensor" not in kinds:
        kinds.add("float32")
    return max(_PRECISIONS.get(kind, DOUBLE) for kind in {"float64", *kinds})


def _float_kinds(value: object) -> Iterator[str]:
    if isinstance(value, Tensor):
        yield "float64 tensor" if value.kind == "float64" else value.kind
    elif isinstance(value, np.ndarray):
        yield value.dtype.name
    elif isinstance(value, Table):
        yield from (column.dtype.lower() for column in value.columns)
    elif isinstance(value, Network):
        yield from _float_kinds(value.state)
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            if not isinstance(item, float | int):
                yield from _float_kinds(item)


class Margins(NamedTuple):
    """A case's tolerance, with nothing left to a default."""

    tolerance: Tolerance
    absolute: Numbers | None
    """A bound for each number of the result, where they differ from the tolerance's."""


def margins(
    written: Tolerance,
    precision: Precision,
    call: Call,
    expected: object,
    solve: Solve,
    other_answers: Iterable[CallResult],
) -> Margins:
    """What the author wrote is obeyed.

    `solve` runs the solution, and `other_answers` are the alternatives'. Both are used only
    for a small result.
    """
    relative = written.relative if "relative" in written.model_fields_set else precision.relative
    if "absolute" in written.model_fields_set:
        return Margins(Tolerance(relative=relative, absolute=written.absolute), None)
    groups = _groups(expected)
    bounds = [_usual_bound(group, precision) for group in groups]
    scales = np.array([_largest(group) for group in groups])
    is_small = (scales > 0) & (scales < precision.absolute / precision.relative)
    if is_small.any():
        above, error = precision.near_one
        answers = _alike(groups, other_answers)
        for index in np.flatnonzero(is_small & ~_is_noise(groups, call, precision, solve)):
            group, scale = groups[index], float(scales[index])
            bound = max(precision.absolute * scale, error if scale > above else 0)
            if all(np.allclose(each[index], group, relative, bound, True) for each in answers):
                bounds[index] = bound
    tolerance = Tolerance(relative=relative, absolute=min([precision.absolute, *bounds]))
    return Margins(tolerance, np.repeat(bounds, [group.size for group in groups]))


def _usual_bound(group: Numbers, precision: Precision) -> float:
    """In float32, an entry that cancels to 0 among entries of 100 is off by more than 1e-5."""
    finite = np.abs(group[np.isfinite(group)])
    if precision == DOUBLE or finite.size < 2:
        return precision.absolute
    return precision.absolute * max(1.0, float(np.median(finite)))


def _groups(result: object) -> list[Numbers]:
    return [group for group in blocks(result) if group.size]


def _alike(groups: list[Numbers], results: Iterable[CallResult]) -> list[list[Numbers]]:
    """The groups of each result whose groups have these sizes."""
    sizes = [group.size for group in groups]
    found = (_groups(result.value) for result in results if not result.failure)
    return [each for each in found if [group.size for group in each] == sizes]


def _largest(numbers: Any) -> float:
    return float(np.abs(numbers[np.isfinite(numbers)]).max(initial=0))


def _is_noise(groups: list[Numbers], call: Call, precision: Precision, solve: Solve) -> Any:
    """For each group of the result's numbers, whether nudging some input shows it to be noise."""
    rng = np.random.default_rng(0)

    def nudge_ordinary(numbers: Any) -> Any:
        shares = precision.nudge * rng.uniform(-1, 1, np.shape(numbers))
        return numbers * (1 + shares * (numbers != 1))

    def nudge_extremes(numbers: Any) -> Any:
        steps = 2 * precision.absolute * rng.uniform(0.1, 1, np.shape(numbers))
        return numbers + steps * (numbers == 0) - steps * (numbers == 1)

    is_noise = np.zeros(len(groups), bool)
    for change in nudge_ordinary, nudge_extremes:
        for calls in _nudged_calls(call, change):
            results = _alike(groups, solve(calls))
            for index, nudged in enumerate(map(np.array, zip(*results, strict=True))):
                scale = _largest(groups[index])
                with np.errstate(invalid="ignore"):
                    if change is nudge_ordinary:
                        moves = _largest(nudged - groups[index]) > precision.relative * scale
                    else:
                        varies = _largest(np.ptp(nudged, axis=0))
                        moves = varies >= _FOLLOWS_THE_NUDGE * _largest(nudged)
                is_noise[index] |= moves
    return is_noise


def _nudged_calls(call: Call, change: Nudge) -> Iterator[list[Call]]:
    """Each argument is nudged alone, since the solution may refuse a count that is not whole."""
    for name, value in call.bindings.items():
        changed = (_with_numbers(value, change) for _ in range(_NUDGES))
        yield [call._replace(bindings={**call.bindings, name: each}) for each in changed]
    if not call.bindings:
        for kinds in (float,), (float, int):
            sources = (_with_constants(call.source, kinds, change) for _ in range(_NUDGES))
            yield [call._replace(source=source) for source in sources]


def _with_numbers(value: Any, change: Nudge) -> Any:
    if type(value) in (float, int):
        return float(change(value))
    if isinstance(value, np.ndarray) and value.dtype.kind in "fiu":
        changed = np.asarray(
            change(np.asarray(value)), value.dtype if value.dtype.kind == "f" else float
        )
        if isinstance(value, Tensor):
            kind = value.kind if value.dtype.kind == "f" else "float32"
            return Tensor.of(changed, kind, value.requires_grad)
        return changed
    if isinstance(value, list | tuple):
        return type(value)(_with_numbers(item, change) for item in value)
    if isinstance(value, dict):
        return {key: _with_numbers(item, change) for key, item in value.items()}
    if isinstance(value, Table):
        columns = [
            column._replace(cells=change(column.cells), dtype="float64")
            if column.dtype in {"float64", "float32", "int64"}
            else column
            for column in value.columns
        ]
        return replace(value, columns=columns)
    return value


def _with_constants(source: str, kinds: tuple[type, ...], change: Nudge) -> str:
    """For a call whose inputs are written in it. Ints outside lists are sizes, seeds or axes."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        for child in ast.iter_child_nodes(node):
            changing = kinds if isinstance(node, ast.List) else (float,)
            if isinstance(child, ast.Constant) and type(child.value) in changing:
                child.value = float(change(child.value))
    return ast.unparse(tree)
