"""Keeps one part from being blamed for a mistake in an earlier part that it uses.

An author's mistake is recognised by its results, on the assumption that all else is right. A wrong
helper can give the same results: a filter that keeps everything looks just like a sampler that
forgets to filter.
"""

import ast
from collections.abc import Collection, Iterable, Sequence

from mlkata.catalog.problem import Mistake, Problem
from mlkata.grading.diagnosis.vocabulary import Finding
from mlkata.grading.syntax import Source


def used_by(source: Source, names: Collection[str]) -> list[str]:
    """Those of these functions and classes that the graded code needs."""
    return list(_definitions(source.statements, names)) if names else []


def allowing_for(
    failing: Collection[str], findings: Sequence[Finding], problem: Problem
) -> list[Finding]:
    """The findings, without those that take the failing functions and classes to be right."""
    return [it for it in findings if not it.mistake or _edits(it.mistake, failing, problem)]


def _edits(mistake: Mistake, names: Collection[str], problem: Problem) -> bool:
    """Whether the mistake is made in one of these definitions."""
    right, wrong = (
        _definitions(Source(code, problem.function).tree.body, names)
        for code in (problem.solution, mistake.programs(problem.solution)[0])
    )
    return any(ast.dump(wrong[name]) != ast.dump(right[name]) for name in right if name in wrong)


def _definitions(statements: Iterable[ast.stmt], names: Collection[str]) -> dict[str, ast.stmt]:
    return {
        each.name: each
        for each in statements
        if isinstance(each, ast.FunctionDef | ast.ClassDef) and each.name in names
    }
