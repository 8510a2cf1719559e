"""Checks a problem's own helper modules and data."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from mlkata.catalog.defects import Defect
from mlkata.catalog.problem import Problem
from mlkata.grading.programs import modules_in
from mlkata.grading.suite.cases import CaseSet
from mlkata_sandbox.names import uses_of
from mlkata_sandbox.statements import parse_file

HIDDEN_FILE_ADVICE = "; examples, probes and plots are shown, so they run without hidden files"


def is_about_a_hidden_file(problem: Problem, error: str) -> bool:
    """Whether the error names one, as a file or as a module that could not be imported."""
    paths = map(PurePosixPath, problem.hidden_files)
    return any(it.name in error or f"ImportError: {it.stem} " in error for it in paths)


def module_defects(problem: Problem) -> Iterator[Defect]:
    """A module must parse. A public one replaces a student's copy, so it may hold no answer."""
    for path, module in modules_in(problem.all_contents).items():
        is_public = path in problem.files
        name, paths = (
            ("files", problem.files) if is_public else ("hidden_files", problem.hidden_files)
        )
        key = (name, paths.index(path))
        statements, broken = parse_file(module)
        for piece in broken[:1]:
            yield Defect(key, f"line {piece.error.lineno} does not parse: {piece.error.msg}")
        defined: set[str] = set()
        for uses in map(uses_of, statements):
            defined |= uses.binds - {each.name for each in uses.imports}
        if is_public and (graded := min(defined.intersection(problem.function), default=None)):
            yield Defect(
                key,
                f"this defines `{graded}`, which is graded, and it would replace a student's own "
                "copy; move that code to `starter`",
            )


def hidden_file_defects(problem: Problem, hidden: CaseSet) -> Iterator[Defect]:
    """A test's call runs in the learner's process, where hidden files do not exist."""
    for key, call in {tuple(case.input.key): case.input.call for case in hidden.cases}.items():
        for path in problem.hidden_files:
            if path in call.source:
                yield Defect(
                    key, f"a call cannot open the hidden file {path}; read it in a `generate`"
                )
