"""Turns a problem's literal calls and generators into inputs."""

import ast
import hashlib
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from importlib.resources import files
from typing import Any

import numpy as np

from app.catalog.problem import Problem, Test
from app.grading.cases import Input
from app.grading.workshop import BrokenProblemError, Workshop, with_helpers
from sandbox.plain import is_plain
from sandbox.protocol import Batch, Call

_DRAWS = files("app.grading").joinpath("draws.py").read_text(encoding="utf-8")
_PUBLIC_SEED = "public"
_SMALL_SIZES = 3
_SMALL_INPUTS_WANTED = 15
_MEDIUM_SIZE = 7
_GROWTH_SIZES = (6, 30)


class Inputs:
    def __init__(self, problem: Problem, workshop: Workshop) -> None:
        self._problem = problem
        self._workshop = workshop
        self._generators = [test for test in problem.tests if test.generate]

    def examples(self) -> list[Input]:
        """Their arguments are always watched, to tell the learner if they change."""
        examples = self._literal(
            Test(name=f"example {number}", call=example.call, raises=example.raises)
            for number, example in enumerate(self._problem.examples, 1)
        )
        return [replace(each, call=each.call._replace(watch_bindings=True)) for each in examples]

    def hidden(self, seed: int) -> list[Input]:
        inputs = []
        for test in self._problem.tests:
            if test.generate:
                inputs += self._generated(test, test.sizes, seed)
            else:
                inputs += self._literal([test])
        return inputs

    def public(self) -> list[Input]:
        """Small inputs with round numbers, to show, and a larger unrounded one, to study."""
        inputs = self._literal(Test(name="probe", call=call) for call in self._problem.probes)
        for test in self._generators:
            largest = max(*test.sizes, test.smallest)
            draws = math.ceil(_SMALL_INPUTS_WANTED / _SMALL_SIZES / len(self._generators))
            small = range(test.smallest, min(test.smallest + _SMALL_SIZES, largest + 1))
            medium = min(largest, max(_MEDIUM_SIZE, test.smallest))
            inputs += self._generated(test, [*small] * draws, _PUBLIC_SEED, round_numbers=True)
            inputs += self._generated(test, [medium], _PUBLIC_SEED)
        return inputs

    def growing(self) -> list[Call]:
        """A small call and a larger one, which count their lines for the rule "vectorised"."""
        if "vectorised" not in self._problem.rules:
            return []
        if not self._generators:
            raise BrokenProblemError(["rules"], "`vectorised` needs a test with a `generate`")
        test = self._generators[0]
        sizes = [test.smallest + size for size in _GROWTH_SIZES]
        inputs = self._generated(test, sizes, _PUBLIC_SEED)
        return [each.call._replace(count_lines=True) for each in inputs]

    def _literal(self, tests: Iterable[Test]) -> list[Input]:
        """Arguments that are plain data become bindings, which feedback can study and swap."""
        tests = list(tests)
        sources = [self._arguments_of(test.call or "") for test in tests]
        calls = Batch.of(Call(source, setup=self._problem.setup or "") for source in sources)
        inputs = []
        for test, outcome in zip(tests, self._workshop.run("", [], calls), strict=True):
            if isinstance(outcome.value, tuple) and is_plain(outcome.value):
                made = self._input(test, None, outcome.value)
            else:
                made = self._input(test, test.call, {})
            inputs.append(replace(made, written=test.call))
        return inputs

    def _arguments_of(self, call: str) -> str:
        match ast.parse(call).body:
            case [ast.Expr(ast.Call(ast.Name(name), arguments, []))] if (
                name == self._problem.function[0]
            ):
                return ast.unparse(ast.Tuple(arguments))
        return "None"

    def _generated(
        self, test: Test, sizes: Sequence[int], seed: int | str, *, round_numbers: bool = False
    ) -> list[Input]:
        calls = []
        for index, size in enumerate(sizes):
            # A hash, so that an input that leaked would say nothing of the seed or of another.
            label = f"{seed} {self._problem.slug} {test.name} {index} {round_numbers}"
            own_seed = int.from_bytes(hashlib.sha256(label.encode()).digest()[:16])
            bindings = {"seed": own_seed, "round_numbers": round_numbers, "size": size}
            calls.append(Call("case(generator(seed, round_numbers), size)", bindings, _DRAWS))
        code = with_helpers(self._problem, test.generate or "")
        key = ("tests", self._problem.tests.index(test), "generate")
        inputs, repeats = [], Counter[int]()
        for size, outcome in zip(
            sizes, self._workshop.run(code, ["case"], Batch.of(calls)), strict=True
        ):
            if outcome.failure and seed == _PUBLIC_SEED and size < min(test.sizes):
                continue  # The author never asked for an input so small.
            if outcome.failure:
                raise BrokenProblemError.of(key, f"at size {size} the generator", outcome.failure)
            if not is_plain(outcome.value):
                advice = (
                    "return numbers, arrays and text, and make functions or generators in `call`"
                )
                raise BrokenProblemError(key, advice)
            repeats[size] += 1
            name = f"{test.name}, size {size}" if len(sizes) > 1 else test.name
            name += f" ({repeats[size]})" if repeats[size] > 1 else ""
            made = self._input(
                test, test.call, _tidied(outcome.value) if round_numbers else outcome.value
            )
            inputs.append(replace(made, name=name, size=size))
        return inputs

    def _input(self, test: Test, source: str | None, values: Any) -> Input:
        problem = self._problem
        if not (source and isinstance(values, dict)):
            arguments = values if isinstance(values, tuple) else (values,)
            names = [*problem.parameters, *(f"argument_{n}" for n in range(len(arguments)))]
            values = dict(zip(names, arguments, strict=False))
        source = source or f"{problem.function[0]}({', '.join(values)})"
        return Input(
            name=test.name,
            call=Call(source, values, problem.setup or "", "keep-inputs" in problem.rules),
            tolerance=test.tolerance or problem.tolerance,
            raises=test.raises,
            check=None if test.raises else test.check or problem.check,
            weight=test.weight,
        )


def _tidied(value: Any) -> Any:
    """Arithmetic on round numbers leaves the likes of 0.30000000000000004."""
    if isinstance(value, list | tuple):
        return type(value)(map(_tidied, value))
    if isinstance(value, dict):
        return {key: _tidied(item) for key, item in value.items()}
    if not isinstance(value, float | np.ndarray) or np.asarray(value).dtype != float:
        return value
    with np.errstate(all="ignore"):
        rounded = np.round(value, 6)
        # Being next to 1 without reaching it may be the point of the input.
        is_noise = np.isclose(value, rounded, rtol=1e-13, atol=0) & (np.abs(rounded) != 1)
    tidied = np.where(is_noise, rounded, value)
    return tidied if isinstance(value, np.ndarray) else float(tidied)
