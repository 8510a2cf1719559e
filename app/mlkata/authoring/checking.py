"""Runs every check on problem files, and places what they find at its line."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path

from mlkata.authoring.answers import alternative_defects, mistake_defects, starter_defects
from mlkata.authoring.files import (
    HIDDEN_FILE_ADVICE,
    hidden_file_defects,
    is_about_a_hidden_file,
    module_defects,
)
from mlkata.authoring.prose import prose_defects
from mlkata.authoring.solution import rounding_defects, solution_defects
from mlkata.authoring.strength import Mutation, mutation_of, strength_defects
from mlkata.authoring.trials import SEEDS, ProgramTrials
from mlkata.catalog.catalog import problem_files, slug_clashes
from mlkata.catalog.defects import CheckResult, Defect, DefectError
from mlkata.catalog.loading import load_problem, placed
from mlkata.catalog.parts import coded_parts
from mlkata.catalog.problem import Problem
from mlkata.derivation.soundness import step_defects
from mlkata.grading.grader import Grader
from mlkata_sandbox.allowance import AllowanceSpentError, allowing
from mlkata_sandbox.api import MissingLibraryError

_FILES_AT_ONCE = 4  # Judging holds the interpreter's lock, so more would gain nothing.


@dataclass(frozen=True)
class FileReport:
    """What checking one problem file found. Errors fail the check, and warnings do not."""

    path: Path
    errors: list[Defect] = field(default_factory=list)
    warnings: list[Defect] = field(default_factory=list)
    not_run: str | None = None
    """Why none of the problem's code was run, if its library is not installed."""


def check_sources(sources: Sequence[str | Path], grader: Grader) -> Iterator[FileReport]:
    """A report for each file, in order. Raises FileNotFoundError when a source has none."""
    paths, clashes = [], []
    for source in sources:
        if not (found := problem_files([source])):
            raise FileNotFoundError(f"There is no .yaml or .yml file in {source}.")
        paths += found
        clashes += slug_clashes(found)
    with ThreadPoolExecutor(_FILES_AT_ONCE) as threads:
        for report in threads.map(lambda path: check_file(path, grader), dict.fromkeys(paths)):
            report.errors.extend(clash for clash in clashes if clash.path == report.path)
            yield report


def check_file(path: Path, grader: Grader) -> FileReport:
    try:
        problem = load_problem(path)
    except DefectError as error:
        return FileReport(path, errors=list(error.defects))
    report = FileReport(path)
    try:
        for defect in _defects(problem, grader):
            defects = report.warnings if defect.is_warning else report.errors
            defects.append(placed(defect, path))
    except MissingLibraryError as error:
        return replace(report, not_run=str(error))
    return report


def check_within(problem: Problem, grader: Grader, seconds: float) -> CheckResult:
    """The same checks, which are given up after so much CPU time, in all processes together."""
    defects = []
    try:
        with allowing(seconds) as allowance:
            for defect in _defects(problem, grader):
                allowance.charge(0)  # A diagnosis that was cut short would look like a defect.
                defects.append(defect)
    except MissingLibraryError as error:
        return CheckResult(defects, str(error))
    except AllowanceSpentError:
        advice = "Use smaller `sizes`, or ask an administrator to allow more time."
        return CheckResult(defects, f"The check was stopped after {seconds:g} s. {advice}")
    return CheckResult(defects)


def _defects(problem: Problem, grader: Grader) -> Iterator[Defect]:
    yield from prose_defects(problem)
    yield from step_defects(problem)
    yield from module_defects(problem)
    tried: list[Mutation] = []
    parts = coded_parts(problem)
    for part, own in parts:
        if not own.tests and own.examples:
            advice = "there are no hidden tests, so code that repeats the examples passes; add some"
            yield Defect(part.key_in_file(["tests"]), advice, is_warning=True)
        for defect in _part_defects(own, grader, tried):
            yield replace(defect, key=part.key_in_file(defect.key))
    if len(tried) == len(parts):
        yield from strength_defects(problem, tried)
        try:
            if problem.parts and problem.plot:
                grader.plot(problem, problem.solution)
        except DefectError as error:
            yield from error.defects


def _part_defects(problem: Problem, grader: Grader, tried: list[Mutation]) -> Iterator[Defect]:
    """What running shows of one part. If it is sound, its mutants are added to `tried`."""
    if not (problem.examples or problem.tests):
        yield Defect(["tests"], "nothing tests this part; give it `examples` and `tests`")
        return
    try:
        suite = grader.suite(problem)
        with suite.author() as author:
            trials = ProgramTrials(suite, author.with_hidden_files)
            yield from hidden_file_defects(problem, suite.hidden(SEEDS[0]))
            foundation = [*solution_defects(trials), *rounding_defects(trials)]
            yield from foundation
            if not all(defect.is_warning for defect in foundation) or trials.best_credit < 1:
                return  # Everything else is measured against the solution.
            for check in starter_defects, alternative_defects, mistake_defects:
                yield from check(trials)
            tried.append(mutation_of(trials))
        if problem.plot:
            grader.plot(problem, problem.solution)
    except DefectError as error:
        advice = "; list it under `packages`" if "ForbiddenImportError" in str(error) else ""
        if is_about_a_hidden_file(problem, str(error)):
            advice = HIDDEN_FILE_ADVICE
        yield from (replace(each, message=each.message + advice) for each in error.defects)
