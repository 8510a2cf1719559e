"""The rules that a problem may set. They teach; they are not security guards."""

import ast
from collections.abc import Sequence

from app.catalog.problem import Problem
from app.grading.diagnosis.vocabulary import Finding
from app.grading.syntax import Source
from sandbox.protocol import Outcome

_LOOPS_IN_DISGUISE = ("vectorize", "frompyfunc", "apply_along_axis", "map", "starmap", "filter")
_LINES_OF_LEEWAY = 5  # A branch may be taken at one size only.


def broken_rules(
    problem: Problem, source: Source, growing: Sequence[Outcome], outcomes: Sequence[Outcome]
) -> list[Finding]:
    """`growing` holds a small call and a larger one, with the lines that each ran."""
    broken = []
    if growing and not _is_vectorised(source, growing):
        broken.append(Finding("not-vectorised"))
    if "keep-inputs" in problem.rules and any(outcome.changed for outcome in outcomes):
        broken.append(Finding("mutates-input"))
    return broken


def _is_vectorised(source: Source, growing: Sequence[Outcome]) -> bool:
    if growing[-1].lines_run - growing[0].lines_run > _LINES_OF_LEEWAY:
        return False
    if not any(name in source.code for name in _LOOPS_IN_DISGUISE):
        return True
    decorators = [each for node in source.nodes for each in getattr(node, "decorator_list", ())]
    return all(map(_is_over_written_items, source.calls(*_LOOPS_IN_DISGUISE))) and not any(
        "vectorize" in ast.unparse(each) for each in decorators
    )


def _is_over_written_items(call: ast.Call) -> bool:
    """Such as `map(np.asarray, (y_pred, y_true))`."""
    return len(call.args) == 2 and isinstance(call.args[1], ast.Tuple | ast.List)
