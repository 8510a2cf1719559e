"""Turns a problem's literal calls and generators into inputs."""

import ast
import hashlib
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from mlkata.catalog.defects import DefectError, KeyPath
from mlkata.catalog.problem import Problem, Test
from mlkata.grading.suite.author_process import AuthorProcess, failure_at, with_helpers
from mlkata.grading.suite.cases import Input
from mlkata_sandbox.protocol import Call, PackedCalls
from mlkata_sandbox.statements import parse_python
from mlkata_sandbox.values import Table, Tensor

_DRAWS = files(__package__).joinpath("draws.py").read_text(encoding="utf-8")
_PUBLIC_SEED = "public"
_FURTHER_SEED = "further"
_FURTHER_SIZES = (5, 8, 12, 20)
_FURTHER_DRAWS = 6
_SMALL_SIZES = 3
_SMALL_INPUTS_WANTED = 15
_MEDIUM_SIZE = 7
_PUBLIC_SECONDS = 0.3
_GROWTH_SIZES = (6, 30)
_PLAIN_DATA_ONLY = (
    "return numbers, text, arrays, tensors, tables and `torch.nn` layers; "
    "make functions, generators and other objects in `call`"
)


class _Origin(NamedTuple):
    """A test, or an example or probe dressed as one, and its place in the file."""

    key: KeyPath
    test: Test


class Inputs:
    """Makes a problem's example, hidden and public inputs, in an author's child."""

    def __init__(self, problem: Problem, author: AuthorProcess) -> None:
        self._problem = problem
        self._author = author
        self._tests = [_Origin(("tests", n), test) for n, test in enumerate(problem.tests)]
        self._generators = [origin for origin in self._tests if origin.test.generate]

    def examples(self) -> list[Input]:
        """Their arguments are always watched, to tell the learner if they change."""
        inputs = []
        for n, example in enumerate(self._problem.examples):
            test = Test(name=f"example {n + 1}", call=example.call, raises=example.raises)
            made = self._literal(_Origin(("examples", n), test))
            inputs.append(replace(made, call=made.call._replace(watch_bindings=True)))
        return inputs

    def hidden(self, seed: int) -> list[Input]:
        inputs = []
        for origin in self._tests:
            if origin.test.generate:
                inputs += self._generated(origin, origin.test.sizes, seed)
            else:
                inputs.append(self._literal(origin))
        return inputs

    def public(self) -> list[Input]:
        """Small inputs with round numbers, to show, and a larger unrounded one, to study."""
        inputs = [
            self._literal(_Origin(("probes", n), Test(name="probe", call=call)))
            for n, call in enumerate(self._problem.probes)
        ]
        # No more than about the hidden tests, so that explaining costs what grading does.
        wanted = min(_SMALL_INPUTS_WANTED, sum(len(test.sizes) for _, test in self._generators) + 3)
        for origin in self._generators:
            smallest = origin.test.smallest
            largest = max(*origin.test.sizes, smallest)
            draws = math.ceil(wanted / _SMALL_SIZES / len(self._generators))
            small = [*range(smallest, min(smallest + _SMALL_SIZES, largest + 1))] * draws
            medium = min(largest, max(_MEDIUM_SIZE, smallest))
            inputs += self._generated(origin, small, _PUBLIC_SEED, round_numbers=True)
            inputs += self._generated(origin, [medium], _PUBLIC_SEED)
        return inputs

    def further(self) -> list[Input]:
        """More public inputs, and larger, for a mistake that none of the others shows."""
        inputs = []
        for origin in self._generators:
            smallest = origin.test.smallest
            largest = max(*origin.test.sizes, smallest)
            draws = math.ceil(_FURTHER_DRAWS / len(self._generators))
            sizes = [min(max(size, smallest), largest) for size in _FURTHER_SIZES] * draws
            inputs += self._generated(origin, sizes, _FURTHER_SEED, round_numbers=True)
        return inputs

    def growth_calls(self) -> list[Call]:
        """A small call and a larger one, which count their lines for the rule "vectorised"."""
        if "vectorised" not in self._problem.rules:
            return []
        if not self._generators:
            raise DefectError.at(["rules"], "`vectorised` needs a test with a `generate`")
        origin = self._generators[0]
        sizes = [origin.test.smallest + size for size in _GROWTH_SIZES]
        inputs = self._generated(origin, sizes, _PUBLIC_SEED)
        if len(inputs) < 2 or inputs[0].elements >= inputs[1].elements:
            advice = "`vectorised` needs the first generator's input to grow with `size`"
            raise DefectError.at((*origin.key, "generate"), f"{advice}; try it at {sizes}")
        return [each.call._replace(count_lines=True) for each in inputs]

    def _literal(self, origin: _Origin) -> Input:
        """Arguments that are plain data become bindings, which feedback can study and swap."""
        written = origin.test.call or ""
        match parse_python(written).body:
            case [ast.Expr(ast.Call(ast.Name(name), arguments, keywords))] if (
                name == self._problem.function[0] and all(each.arg for each in keywords)
            ):
                values = ast.Tuple([*arguments, *(each.value for each in keywords)])
                call = _if_it_survives(ast.unparse(values), {}, self._problem.setup or "")
                [result] = self._author.run("", [], PackedCalls.of([call]))
                if result.value:
                    made = self._input(
                        origin, None, result.value[0], [str(k.arg) for k in keywords]
                    )
                    return replace(made, written=written)
        return replace(self._input(origin, written, {}), written=written)

    def _generated(
        self, origin: _Origin, sizes: Sequence[int], seed: int | str, *, round_numbers: bool = False
    ) -> list[Input]:
        key, test = (*origin.key, "generate"), origin.test
        code, label = (
            with_helpers(self._problem, test.generate or ""),
            f"{self._problem.slug} {test.name}",
        )
        is_public = seed in (_PUBLIC_SEED, _FURTHER_SEED)
        inputs, repeats, disliked = [], Counter[int](), set()
        for n, size in enumerate(sizes):
            if size in disliked:
                continue
            packed = PackedCalls.of(
                [_draw(f"{seed} {label} {n} {round_numbers}", size, round_numbers)]
            )
            [result] = self._author.run(
                code, ["case"], packed, _PUBLIC_SECONDS if is_public else None
            )
            if result.failure and is_public:
                disliked.add(size)  # The size was our choice, or the round numbers were.
                continue
            if result.failure:
                raise failure_at(key, f"at size {size} the generator", result.failure)
            if not result.value:
                raise DefectError.at(key, _PLAIN_DATA_ONLY)
            repeats[size] += 1
            name = f"{test.name}, size {size}" if len(sizes) > 1 else test.name
            name += f" ({repeats[size]})" if repeats[size] > 1 else ""
            values = _tidied(result.value[0]) if round_numbers else result.value[0]
            inputs.append(replace(self._input(origin, test.call, values), name=name, size=size))
        return inputs

    def _input(
        self, origin: _Origin, source: str | None, values: Any, keywords: Sequence[str] = ()
    ) -> Input:
        """`values` are names for `source`, or arguments, of which the last go by `keywords`."""
        problem, test = self._problem, origin.test
        if not (source and isinstance(values, dict)):
            arguments = values if isinstance(values, tuple) else (values,)
            names = [*problem.parameters, *(f"argument_{n}" for n in range(len(arguments)))]
            names = [*names[: len(arguments) - len(keywords)], *keywords]
            # A parameter may be named like its function, which it must not hide.
            bound = {name: name + "_" * (name in problem.function) for name in names}
            passed = (
                f"{name}={bound[name]}" if name in keywords else bound[name] for name in names
            )
            source = source or f"{problem.function[0]}({', '.join(passed)})"
            values = dict(zip(bound.values(), arguments, strict=True))
        return Input(
            name=test.name,
            key=origin.key,
            call=Call(source, values, problem.setup or "", "keep-inputs" in problem.rules),
            tolerance=test.tolerance or problem.tolerance,
            raises=test.raises,
            check=None if test.raises else test.check or problem.check,
            weight=test.weight,
        )


def _draw(label: str, size: int, round_numbers: bool) -> Call:
    """The label is hashed, so an input that leaked would say nothing of the seed or of another."""
    seed = int.from_bytes(hashlib.sha256(label.encode()).digest()[:16])
    bindings = {"seed": seed, "round_numbers": round_numbers, "size": size}
    return _if_it_survives("case(generator(seed, round_numbers), size)", bindings, _DRAWS)


def _if_it_survives(expression: str, bindings: dict[str, Any], setup: str) -> Call:
    """A call that gives `[value]`, or `[]` if the value would not leave the child intact."""
    source = (
        f"from mlkata_sandbox.encoding import survives\n[v for v in [{expression}] if survives(v)]"
    )
    return Call(source, bindings, setup)


def _tidied(value: Any) -> Any:
    """Arithmetic on round numbers leaves the likes of 0.30000000000000004."""
    if isinstance(value, list | tuple):
        return type(value)(map(_tidied, value))
    if isinstance(value, dict):
        return {key: _tidied(item) for key, item in value.items()}
    if isinstance(value, Table):
        columns = [column._replace(cells=_tidied(column.cells)) for column in value.columns]
        return replace(value, columns=columns)
    if isinstance(value, Tensor):
        return Tensor.of(_tidied(np.asarray(value)), value.kind, value.requires_grad)
    if not isinstance(value, float | np.ndarray) or np.asarray(value).dtype != float:
        return value
    with np.errstate(all="ignore"):
        rounded = np.round(value, 6)
        # Being next to 1 without reaching it may be the point of the input.
        is_noise = np.isclose(value, rounded, rtol=1e-13, atol=0) & (np.abs(rounded) != 1)
    tidied = np.where(is_noise, rounded, value)
    return tidied if isinstance(value, np.ndarray) else float(tidied)
