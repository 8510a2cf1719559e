"""From what a class handed in to one submission for each student and problem."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from posixpath import basename
from typing import Self

from mlkata.catalog.problem import Problem
from mlkata.classroom.intake.files import (
    CODE_SUFFIXES,
    File,
    IntakeError,
    NamedStream,
    archive_files,
    clean_name,
    disk_file,
    folder_files,
    loose_files,
    unreadable,
)
from mlkata.classroom.intake.homework import Homework, listed
from mlkata.classroom.intake.layout import Layout
from mlkata.classroom.intake.students import Upload, group_by_student, replaced
from mlkata.code import Code
from mlkata.grading.verdict import CodeError, Verdict
from mlkata.limits import TooLargeError
from mlkata.submission import Student, Submission

NOTHING_TO_GRADE = "NothingToGrade"
_MOST_FILES_EACH = 200


class Intake:
    """Lists the files at once, and reads them one student at a time.

    Opening one raises TooLargeError or IntakeError when the whole of it is refused. After that,
    a bad file only gives its owner a submission that is already graded, with the cause.
    """

    def __init__(self, files: Sequence[File], layout: Layout) -> None:
        self._groups = group_by_student(files, layout)
        self.students = [student for student, _ in self._groups]
        if not self.students:
            raise IntakeError("There are no .py or .ipynb files to grade.")

    @classmethod
    def of_uploads(cls, uploads: Sequence[NamedStream], layout: Layout = Layout.FILES) -> Self:
        """Files and zips. One that comes alone is a zip, unless it is named as code."""
        if len(uploads) == 1 and not uploads[0][0].lower().endswith(CODE_SUFFIXES):
            return cls(archive_files(uploads[0][1]), layout)
        return cls(loose_files(uploads), layout)

    @classmethod
    def of_paths(
        cls, paths: Sequence[Path], open_files: ExitStack, layout: Layout = Layout.FILES
    ) -> Self:
        """Files, folders and zips. The zips stay open until `open_files` closes."""
        files: list[File] = []
        for path in dict.fromkeys(paths):
            if path.is_dir():
                files += folder_files(path)
            elif not path.is_file():
                raise IntakeError(f"There is no file or folder at {path}.")
            elif path.suffix.lower() != ".zip":
                files.append(disk_file(path))
            else:
                files += _zip_files(path, open_files, is_alone=len(paths) == 1)
        return cls(files, layout)

    def assigned(self, problems: Sequence[Problem]) -> Iterator[Submission]:
        """One submission for every student and every problem."""
        for work in self._work():
            yield from map(work.submission_for, problems)

    def recognised(self, problems: Sequence[Problem]) -> Iterator[Submission]:
        """One submission for each problem whose function a student defines, and at least one."""
        for work in self._work():
            answered = _answered(problems, work.defines)
            yield from (
                map(work.submission_for, answered) if answered else [work.submission_for(None)]
            )

    def defined_names(self) -> set[str]:
        return {name for work in self._work() for name in work.defines}

    def _work(self) -> Iterator["_Work"]:
        return (_Work(student, uploads) for student, uploads in self._groups)


def _zip_files(path: Path, open_files: ExitStack, *, is_alone: bool) -> list[File]:
    name = clean_name(str(path))
    try:
        files = archive_files(open_files.enter_context(path.open("rb")))
    except (IntakeError, TooLargeError) as error:
        if is_alone:
            raise type(error)(f"{name}: {error}") from None
        return [unreadable(name, error)]
    return files if is_alone else [replace(file, archive=name) for file in files]


def _answered(problems: Sequence[Problem], names: Collection[str]) -> list[Problem]:
    begun = [problem for problem in problems if any(name in names for name in problem.function)]
    return [problem for problem in begun if all(n in names for n in problem.function)] or begun


class _Work:
    """Everything that one student handed in, newest first."""

    def __init__(self, student: Student, uploads: Sequence[Upload]) -> None:
        self._student = student
        self._uploads = sorted(
            uploads, key=lambda up: (up.attachment, up.repeat, up.file.name), reverse=True
        )
        self._replaced = replaced(uploads)
        self._read: dict[Upload, Homework] = {}
        self._failed: dict[Upload, str] = {}
        for upload in self._uploads:
            if upload in self._replaced or not upload.file.has_suffix(*CODE_SUFFIXES, ".zip"):
                continue
            if len(self._read) + len(self._failed) == _MOST_FILES_EACH:
                self._failed[upload] = f"We read only {_MOST_FILES_EACH} files from each student."
                break
            try:
                self._read[upload] = Homework(upload.file)
            except IntakeError as error:
                self._failed[upload] = f"We could not read {_names([upload])}. {error}"
        self.defines = {name for homework in self._read.values() for name in homework.defines}

    def submission_for(self, problem: Problem | None) -> Submission:
        functions = problem.function if problem else ()
        answers = [up for up in self._read if self._read[up].defines & set(functions)]
        # With no answer, the grader can still point out a misnamed function.
        candidates = answers or ([] if self._failed or not problem else list(self._read))
        if not candidates:
            upload, cause = self._cause()
            return self._submission(upload, problem).graded(_nothing_to_grade(problem, cause))
        upload = max(candidates, key=lambda up: self._merit(up, functions))
        file, remarks = self._read[upload].code_for(functions)
        code = Code(files={basename(upload.file.name): file})
        remarks += self._failed.values()
        others = [up for up in self._uploads if up in answers or up in self._replaced]
        if others := [other for other in others if other is not upload]:
            remarks.append(f"We graded {_names([upload])} in place of {_names(others)}.")
        return replace(self._submission(upload, problem), code=code, remarks=tuple(remarks))

    def _merit(self, upload: Upload, functions: Sequence[str]) -> tuple[int, bool]:
        """Prefer a complete answer, and the student's own file to a starter sent along with it."""
        homework = self._read[upload]
        is_starter = "raise NotImplementedError" in homework.code_for(functions)[0].text
        return len(homework.defines & set(functions)), bool(upload.attachment) or not is_starter

    def _cause(self) -> tuple[Upload, str]:
        if self._failed:
            return next(iter(self._failed.items()))
        if self._read:
            return next(iter(self._read)), (
                f"No function in {_names(list(self._read))} has the name that a problem asks for. "
                "Name the problem, and it will be graded as an answer to that."
            )
        return self._uploads[0], f"We found no .py or .ipynb file, only {_names(self._uploads)}."

    def _submission(self, upload: Upload, problem: Problem | None) -> Submission:
        return Submission(
            learner=self._student.label,
            student_name=self._student.name,
            student_id=self._student.id,
            file=upload.file.name,
            late=upload.late,
            problem=problem.slug if problem else "",
        )


def _names(uploads: Sequence[Upload]) -> str:
    return listed([basename(upload.file.name) for upload in uploads])


def _nothing_to_grade(problem: Problem | None, cause: str) -> Verdict:
    return Verdict(
        problem=problem.slug if problem else "",
        problem_version=problem.version if problem else "",
        status="error",
        score=0,
        summary=cause,
        error=CodeError(type=NOTHING_TO_GRADE, message=cause),
    )
