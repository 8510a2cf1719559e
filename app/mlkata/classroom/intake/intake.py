"""From what a class handed in to one submission for each student and problem."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from posixpath import basename

from mlkata.catalog.parts import coded_parts
from mlkata.catalog.problem import Problem
from mlkata.classroom.intake.course_systems import OwnedFile
from mlkata.classroom.intake.files import File, IntakeError
from mlkata.classroom.intake.layout import Layout
from mlkata.classroom.intake.owners import find_owners
from mlkata.classroom.points import PointsScheme
from mlkata.code import Claim
from mlkata.grading.combining import combined_verdict
from mlkata.grading.verdict import Verdict
from mlkata.reading.files import FilesRead, clean_path, listed, read_files
from mlkata.submission import Student, Submission, nothing_to_grade

_ZIP = re.compile(r"[^/]*\.zip/", re.IGNORECASE)


class Intake:
    """Shares out the files at once, and reads them one student at a time.

    Making one raises IntakeError when the whole download is refused. After that, a
    bad file only gives its owner a submission that is already graded, with the cause.

    With `is_assigned`, every student gets a submission for every problem. Otherwise they get one
    for each problem whose function they define, and at least one.
    """

    def __init__(
        self,
        files: Sequence[File],
        problems: Sequence[Problem],
        *,
        is_assigned: bool,
        layout: Layout = Layout.AUTO,
        points: PointsScheme | None = None,
    ) -> None:
        self._problems = problems if is_assigned else sorted(problems, key=_place)
        self._is_assigned = is_assigned
        self._points = points or PointsScheme()
        # Recognised problems make up no assignment, so each is on its own scale.
        assignments = [problems] if is_assigned else [[problem] for problem in problems]
        self._worth = {slug: n for it in assignments for slug, n in self._points.of(it).items()}
        ownership = find_owners(files, layout, problems)
        self._files = ownership.files
        self.students = list(ownership.files)
        self.notes = ownership.notes
        if not self.students:
            raise IntakeError("There are no .py or .ipynb files to grade.")

    def submissions(self) -> Iterator[Submission]:
        for student, files in self._files.items():
            work = _StudentFiles(student, files)
            problems = self._problems
            if not self._is_assigned:
                problems = _answered(problems, work.reading)
            for problem in problems:
                yield work.submission_for(problem, self._worth[problem.slug])
            if not problems:
                yield work.submission_for(None, self._points.for_any())


def _place(problem: Problem) -> tuple[float, str]:
    return problem.order, problem.slug


def _answered(problems: Sequence[Problem], reading: FilesRead) -> list[Problem]:
    """The problems that a student has finished or, if it has parts or there is no other, begun.

    A name that belongs to a finished problem does not begin another. A variable such as `accuracy`
    could be anybody's, so variables begin a problem only if they are most of what it asks for.
    """
    functions = reading.defines
    begun = []
    for problem in problems:
        found = functions.intersection(problem.function)
        variables = {it.variable for it in problem.parts if it.variable}
        assigned = {name for name in variables if _binds(reading, name)}
        if found or len(assigned) > len(problem.function) / 2:
            begun.append((problem, found | assigned))
    whole = [problem for problem, found in begun if found.issuperset(problem.function)]
    taken = {name for problem in whole for name in problem.function}
    return [
        problem
        for problem, found in begun
        if found.issuperset(problem.function) or (found - taken and (problem.parts or not whole))
    ]


def _binds(reading: FilesRead, name: str) -> bool:
    return any(file.claim_to(name) > Claim.MENTIONS for file in reading.code.files.values())


class _StudentFiles:
    """All that one student handed in, read as one body of code.

    Where a course system keeps several attempts, each file is taken from the latest that has it,
    since some students hand in one file at a time.
    """

    def __init__(self, student: Student, files: Sequence[OwnedFile]) -> None:
        self._student = student
        self._all = sorted(files, key=lambda it: (it.attempt, it.attachment), reverse=True)
        self._by_path: dict[str, OwnedFile] = {}
        self._remarks: list[str] = []
        replaced = []
        for path, owned in self._unpacked():
            if self._by_path.setdefault(path, owned) is not owned and owned.file.is_code:
                replaced.append(path)
        if replaced := list(dict.fromkeys(replaced)):
            self._remarks.append(f"We graded the latest version of {listed(replaced)}.")
        attempts = list(dict.fromkeys(it.attempt for it in self._all))
        self.reading = read_files(
            {path: it.file.read for path, it in self._by_path.items()},
            {path: attempts.index(it.attempt) for path, it in self._by_path.items()},
        )
        self._unreadable = [
            f"We could not read {listed([path])}. {it.file.fault}"
            for path, it in self._by_path.items()
            if it.file.fault
        ]

    def submission_for(self, problem: Problem | None, points: float) -> Submission:
        names = problem.function if problem else ()
        unreadable = [*self._unreadable, *self.reading.remarks]
        # With no answer, the grader can still point out a misnamed function.
        has_answer = any(_binds(self.reading, name) for name in names) or not unreadable
        if not (problem and self.reading.code.files and has_answer):
            cause = " ".join(unreadable) or self._cause()
            file = self._all[0].file.name if self._all else ""
            return self._submission(problem, points, file).graded(_empty_verdict(problem, cause))
        submission = self._submission(
            problem, points, self._by_path[self.reading.file_for(names)].file.name
        )
        remarks = (*self._remarks, *self._unreadable, *self.reading.remarks_for(names))
        return replace(submission, code=self.reading.code, remarks=remarks)

    def _unpacked(self) -> Iterator[tuple[str, OwnedFile]]:
        """Each file, with its path once an attempt's only zip is unpacked in place."""
        files = [it for it in self._all if it.path and not it.file.is_clutter]
        zips = {(it.attempt, found[0]) for it in files if (found := _ZIP.search(it.path))}
        attempts = Counter(attempt for attempt, _ in zips)
        for it in files:
            is_only_zip = attempts[it.attempt] == 1
            yield clean_path(_ZIP.sub("", it.path, count=1) if is_only_zip else it.path), it

    def _cause(self) -> str:
        if self.reading.code.files:
            return (
                f"No function in {listed(list(self.reading.code.files))} has the name that a "
                "problem asks for. Name the problem, and it will be graded as an answer to that."
            )
        if not self._all:
            return "We found no .py or .ipynb file, nor any other."
        names = [basename(it.file.name) for it in self._all]
        return f"We found no .py or .ipynb file, only {listed(names)}."

    def _submission(self, problem: Problem | None, points: float, file: str) -> Submission:
        return Submission(
            learner=self._student.label,
            problem=problem.slug if problem else "",
            file=file,
            student_name=self._student.name,
            student_id=self._student.id,
            points=points,
            late=any(it.late for it in self._all),
        )


def _empty_verdict(problem: Problem | None, cause: str) -> Verdict:
    verdict = Verdict(
        problem="",
        problem_version="",
        status="error",
        score=0,
        summary=cause,
        error=nothing_to_grade(cause),
    )
    if not problem:
        return verdict
    whole = combined_verdict(problem, {part.id: verdict for part, _ in coded_parts(problem)})
    return whole.model_copy(update={"summary": cause})
