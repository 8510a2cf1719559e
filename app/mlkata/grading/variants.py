"""The programs whose results span what is right, or what one mistake would return."""

import ast
from collections.abc import Sequence

from mlkata.catalog.problem import Problem, Variant
from mlkata.grading.syntax import Unrounded, parse


def programs(problem: Problem, edits: Sequence[Variant] = ()) -> list[str]:
    """The solution after these edits, then the same in each accepted style that still applies.

    The rounding that the problem asks for is left out, so that results can be scaled and compared.
    """
    edited = [problem.solution]
    for edit in edits:
        edited = [new for old in edited if edit.applies_to(old) for new in edit.programs(old)]
    styles = [style for style in problem.accept if not (edits and style.code)]
    restyled = [
        new
        for old in edited
        for style in styles
        if style.applies_to(old)
        for new in style.programs(old)
    ]
    return [_unrounded(program, problem.decimals) for program in dict.fromkeys(edited + restyled)]


def _unrounded(program: str, decimals: int | None) -> str:
    tree = None if decimals is None else parse(program)
    return ast.unparse(Unrounded(decimals).visit(tree)) if tree else program
