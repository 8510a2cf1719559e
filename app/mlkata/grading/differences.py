"""Names the first place at which a result differs from the expected one, and how."""

import ast
from collections.abc import Sequence
from typing import Any

import numpy as np

from mlkata.grading.comparison import fits, flatten
from mlkata.grading.display import describe, show
from mlkata.grading.suite.cases import Case
from mlkata.grading.syntax import Source

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_LONGEST_NAME = 60
_WHOLE = "the result"


def first_difference(case: Case, got: object, source: Source | None) -> str:
    """A sentence, or nothing where the result is one block of numbers with the right shape.

    With `source`, a place is also called by the name that the learner's `return` gives it.
    """
    if isinstance(case.expected, float | np.ndarray) and _has_form_of(got, case.expected):
        return ""
    statements = Source(case.input.call.source, ()).tree.body
    shown = [each.value for each in statements if isinstance(each, ast.Expr)]
    if len(shown) > 1:
        return _Walk(case).between(got, tuple(case.expected), _WHOLE, ast.Tuple(shown))
    written = _returned(source) if source and case.input.is_direct else None
    return _Walk(case).between(got, case.expected, _WHOLE, written)


class _Walk:
    """Goes down two results together. `written` is the code that made the learner's, if known."""

    def __init__(self, case: Case) -> None:
        self._tolerance = case.input.tolerance
        self._has_many_answers = bool(case.input.check)

    def between(self, got: Any, expected: Any, place: str, written: ast.expr | None) -> str:
        if isinstance(expected, dict) and isinstance(got, dict):
            return self._between_dicts(got, expected, place, written)
        if _holds_several(expected) and isinstance(got, tuple | list) and len(got) == len(expected):
            return self._between_items(got, expected, place, written)
        if not _has_form_of(got, expected):
            where = "" if place == _WHOLE else f" as {place}"
            return f"We expected {_form(expected)}{where}, and your code returned {_form(got)}."
        if place != _WHOLE and not self._has_many_answers and self._differ(got, expected):
            return f"The first difference is in {place}."
        return ""

    def _between_dicts(
        self, got: dict[Any, Any], expected: dict[Any, Any], place: str, written: ast.expr | None
    ) -> str:
        name = written.id if isinstance(written, ast.Name) else ""
        missing = [_quoted(show(key)) for key in expected if key not in got]
        extra = [_quoted(show(key)) for key in got if key not in expected]
        subject = place[0].upper() + place[1:] + "," * place.count(",")
        if missing and extra:
            return f"{subject} has the key {extra[0]}, where we expected {missing[0]}."
        if missing:
            return f"{subject} has no key {missing[0]}."
        if extra:
            return f"{subject} has a key that we did not expect, {extra[0]}."
        for key, item in expected.items():
            inner = f"the entry {_quoted(show(key))} of {place}"
            inner = _quoted(f"{name}[{show(key)}]") if name else inner
            if sentence := self.between(got[key], item, inner, None):
                return sentence
        return ""

    def _between_items(
        self, got: Sequence[Any], expected: Sequence[Any], place: str, written: ast.expr | None
    ) -> str:
        parts: Sequence[ast.expr | None] = [None] * len(got)
        if isinstance(written, ast.Tuple) and len(written.elts) == len(got):
            parts = written.elts
        for index, (own, item, part) in enumerate(zip(got, expected, parts, strict=True)):
            ordinal = _ORDINALS[index] if index < len(_ORDINALS) else f"number {index + 1}"
            inner = f"the {ordinal} result" if place == _WHOLE else f"the {ordinal} item of {place}"
            if part and len(text := ast.unparse(part)) <= _LONGEST_NAME:
                inner += f", {_quoted(text)}"
            if sentence := self.between(own, item, inner, part):
                return sentence
        return ""

    def _differ(self, got: object, expected: object) -> bool:
        one, other = flatten(got), flatten(expected)
        if not fits(one.layout, other.layout):
            return True
        relative, absolute = self._tolerance.relative, self._tolerance.absolute
        with np.errstate(all="ignore"):
            return not np.allclose(one.numbers, other.numbers, relative, absolute, equal_nan=True)


def _holds_several(value: object) -> bool:
    """Whether it holds separate results, unlike a list of numbers or of equally long rows."""
    if isinstance(value, list):
        return not isinstance(flatten(value).layout, tuple) or _holds_arrays(value)
    return isinstance(value, tuple)


def _holds_arrays(items: Sequence[object]) -> bool:
    return any(isinstance(item, np.ndarray) for item in items)


def _has_form_of(got: object, expected: object) -> bool:
    if isinstance(got, str) and isinstance(expected, str):
        return True
    return fits(flatten(got).layout, flatten(expected).layout)


def _form(value: object) -> str:
    """Such as "a list of 3 numbers". A container is called what it is."""
    if not isinstance(value, list | tuple | set):
        return describe(flatten(value).layout)
    kind, layout = type(value).__name__, flatten(list(value)).layout
    if not value:
        return f"an empty {kind}"
    if isinstance(layout, tuple) and len(layout) > 1 and not _holds_several(value):
        return f"nested lists of shape {layout}"
    noun = "number" if layout == (len(value),) else "value"
    return f"a {kind} of {len(value)} {noun}{'' if len(value) == 1 else 's'}"


def _returned(source: Source) -> ast.expr | None:
    """What the graded function's last statement returns."""
    for node in reversed(source.nodes):
        if isinstance(node, ast.FunctionDef) and node.name == source.functions[0]:
            return node.body[-1].value if isinstance(node.body[-1], ast.Return) else None
    return None


def _quoted(code: str) -> str:
    return f"`{code.replace('`', '')[:_LONGEST_NAME]}`"
