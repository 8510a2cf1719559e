"""Runs every check on problem files, and places what they find at its line."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path

from mlkata.authoring.answers import alternative_defects, mistake_defects, starter_defects
from mlkata.authoring.prose import prose_defects
from mlkata.authoring.solution import rounding_defects, solution_defects
from mlkata.authoring.strength import strength_defects
from mlkata.authoring.trials import Trials
from mlkata.catalog.catalog import problem_files, slug_clashes
from mlkata.catalog.defects import Defect, DefectError
from mlkata.catalog.loading import load_problem, placed
from mlkata.catalog.problem import Problem
from mlkata.derivation.soundness import step_faults
from mlkata.grading.grader import Grader

_FILES_AT_ONCE = 4  # Judging holds the interpreter's lock, so more would gain nothing.


@dataclass(frozen=True)
class Report:
    path: Path
    errors: list[Defect] = field(default_factory=list)
    warnings: list[Defect] = field(default_factory=list)


def check_sources(sources: Sequence[str | Path], grader: Grader) -> Iterator[Report]:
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


def check_file(path: Path, grader: Grader) -> Report:
    try:
        problem = load_problem(path)
    except DefectError as error:
        return Report(path, errors=list(error.defects))
    report = Report(path)
    for defect in _defects(problem, grader):
        defects = report.warnings if defect.is_warning else report.errors
        defects.append(placed(defect, path))
    return report


def _defects(problem: Problem, grader: Grader) -> Iterator[Defect]:
    yield from prose_defects(problem)
    yield from (Defect(key, message) for key, message in step_faults(problem))
    try:
        suite = grader.suite(problem)
        with suite.author() as author:
            yield from _defects_in_running(Trials(suite, author), grader)
    except DefectError as error:
        advice = "; list it under `packages`" if "ForbiddenImportError" in str(error) else ""
        yield from (replace(each, message=each.message + advice) for each in error.defects)


def _defects_in_running(trials: Trials, grader: Grader) -> Iterator[Defect]:
    foundation = [*solution_defects(trials), *rounding_defects(trials)]
    yield from foundation
    if not all(defect.is_warning for defect in foundation):
        return  # Everything else is measured against the solution.
    for check in starter_defects, alternative_defects, mistake_defects, strength_defects:
        yield from check(trials)
    if trials.problem.plot:
        grader.plot(trials.problem, trials.problem.solution)
