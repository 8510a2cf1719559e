"""Runs every check on problem files, and places what they find at its line."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from mlkata.authoring.answers import alternative_flaws, mistake_flaws, starter_flaws
from mlkata.authoring.flaws import Flaw
from mlkata.authoring.prose import prose_flaws
from mlkata.authoring.rounding import rounding_flaws
from mlkata.authoring.solution import solution_flaws
from mlkata.authoring.strength import strength_flaws
from mlkata.authoring.trials import Trials
from mlkata.catalog.catalog import problem_files, slug_clashes
from mlkata.catalog.loading import Fault, ProblemFileError, fault_at, load_problem
from mlkata.catalog.problem import Problem
from mlkata.derivation.soundness import step_faults
from mlkata.grading.grader import Grader
from mlkata.grading.workshop import BrokenProblemError

_FILES_AT_ONCE = 4  # Judging holds the interpreter's lock, so more would gain nothing.


@dataclass(frozen=True)
class Report:
    path: Path
    errors: list[Fault] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)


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
    except ProblemFileError as error:
        return Report(path, errors=list(error.faults))
    report = Report(path)
    for flaw in _flaws(problem, grader):
        faults = report.warnings if flaw.is_warning else report.errors
        faults.append(fault_at(path, flaw.key, flaw.message, flaw.line))
    return report


def _flaws(problem: Problem, grader: Grader) -> Iterator[Flaw]:
    yield from prose_flaws(problem)
    yield from (Flaw(key, message) for key, message in step_faults(problem))
    try:
        suite = grader.suite(problem)
        with suite.workshop() as workshop:
            yield from _flaws_in_running(Trials(suite, workshop), grader)
    except BrokenProblemError as error:
        advice = "; list it under `packages`" if "ForbiddenImportError" in str(error) else ""
        yield Flaw(error.key, f"{error}{advice}", error.line or 0)


def _flaws_in_running(trials: Trials, grader: Grader) -> Iterator[Flaw]:
    foundation = [*solution_flaws(trials), *rounding_flaws(trials)]
    yield from foundation
    if not all(flaw.is_warning for flaw in foundation):
        return  # Everything else is measured against the solution.
    for check in starter_flaws, alternative_flaws, mistake_flaws, strength_flaws:
        yield from check(trials)
    if trials.problem.plot:
        grader.plot(trials.problem, trials.problem.solution)
