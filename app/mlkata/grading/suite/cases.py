"""A case is one call, with what the solution returned for it."""

import ast
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from mlkata.catalog.defects import KeyPath
from mlkata.catalog.parts import lines_of
from mlkata.catalog.problem import Tolerance
from mlkata.grading.comparison import Band, flatten
from mlkata.grading.display import literal, show
from mlkata_sandbox.dependencies import Dependencies, Reach
from mlkata_sandbox.program import Program
from mlkata_sandbox.protocol import Call, PackedCalls
from mlkata_sandbox.statements import parse_python

_VISIBLE_LEEWAY = 1e-3
_NEXT_TO_NOTHING = 1e-6
_CALLS_KEPT = 1024


@dataclass(frozen=True, kw_only=True)
class Input:
    """A call, before anyone has run it."""

    name: str
    key: KeyPath
    """Where in the problem's file it comes from."""
    call: Call
    tolerance: Tolerance
    written: str | None = None
    """The author's own text, for a literal call."""
    size: int | None = None
    """What the generator was asked for."""
    raises: str | None = None
    check: str | None = None
    weight: float = 1

    @cached_property
    def text(self) -> str:
        """The call as Python that can be pasted, after the helpers that it needs."""
        helpers = _helpers_for(self.written or self.call.source, self.call.setup)
        return "\n".join([*helpers, self.bare_text])

    @cached_property
    def bare_text(self) -> str:
        """The call and its arguments, without the helpers."""
        source, bindings = self.call.source.strip(), self.call.bindings
        if self.written:
            return self.written.strip()
        if self.is_direct:
            return f"{source.partition('(')[0]}({', '.join(map(literal, bindings.values()))})"
        lines = [f"{name} = {literal(value)}" for name, value in bindings.items()]
        return "\n".join([*lines, source])

    @property
    def is_direct(self) -> bool:
        """It is `function(a, b, ...)` on its bindings, in their order."""
        function, _, rest = self.call.source.partition("(")
        return function.isidentifier() and rest == f"{', '.join(self.call.bindings)})"

    @cached_property
    def fingerprint(self) -> Hashable:
        """Equal for inputs that differ only in their last digits."""
        layout, numbers = flatten(list(self.call.bindings.values()))
        return self.call.source, layout, hash((np.round(numbers, 6) + 0.0).tobytes())

    @cached_property
    def elements(self) -> int:
        """How many numbers go in; a guess from its length when the call is not plain data."""
        if not self.call.bindings:
            return len(self.call.source) // 4
        return int(np.size(flatten(list(self.call.bindings.values())).numbers))


@lru_cache(_CALLS_KEPT)
def _helpers_for(source: str, setup: str) -> Sequence[str]:
    """The lines of `setup` that a call needs. The rest serves generators and other calls."""
    if not setup:
        return []
    names = {node.id for node in ast.walk(parse_python(source)) if isinstance(node, ast.Name)}
    statements = parse_python(setup).body
    dependencies = Dependencies(Program.of(setup), sorted(names - {"np"}), lambda _: statements)
    needed = lines_of(dependencies.needed(Reach.SET_UP))
    return [line for number, line in enumerate(setup.split("\n"), start=1) if number in needed]


@dataclass(frozen=True)
class Case:
    """One input, and the results that count as right for it."""

    input: Input
    expected: Any = None
    """The solution's result."""
    accepted: Band | None = None
    """None when the call must raise."""
    spread: tuple[float, float] | None = None
    """The ends of the range, where right answers differ enough to be worth showing."""

    def expected_text(self, decimals: int = 6) -> str:
        if self.input.raises:
            return f"raises {self.input.raises}"
        if self.spread and max(map(abs, self.spread)) < _NEXT_TO_NOTHING:
            return "about 0"
        if self.spread:
            return f"between {show(self.spread[0])} and {show(self.spread[1])}"
        text, leeway = show(self.expected, decimals), self.input.tolerance.absolute
        if self.input.check:
            return f"{text} (or another answer that the statement allows)"
        return f"{text} (to within {leeway:g})" if leeway >= _VISIBLE_LEEWAY else text

    @cached_property
    def usual_text(self) -> str:
        return self.expected_text()

    @property
    def bindings(self) -> Mapping[str, Any]:
        return self.input.call.bindings


@dataclass
class CaseSet:
    """Cases that are run together. Their calls are packed once, for every submission."""

    cases: Sequence[Case]
    packed: PackedCalls = field(init=False)

    def __post_init__(self) -> None:
        self.packed = PackedCalls.of(case.input.call for case in self.cases)

    @cached_property
    def fingerprints(self) -> set[Hashable]:
        return {case.input.fingerprint for case in self.cases}
