"""What leaves a class: its marks in a course system's own file, and its students' code."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from posixpath import splitext

from sqlalchemy import Connection

from mlkata.classroom.reports.archives import FileNames, zipped
from mlkata.classroom.reports.gradebook import FilledGradebook, Gradebook, GradebookError, Share
from mlkata.code import NO_CODE
from mlkata.service.errors import BusyError, InvalidError
from mlkata.service.teaching.classes import class_detail, the_assignment
from mlkata.service.teaching.crediting import Credits
from mlkata.service.teaching.marking import ClassWork, Terms
from mlkata.service.teaching.matching import Clues, Matcher, may_be_one_name
from mlkata.service.teaching.results import Mark
from mlkata.service.threads import in_thread
from mlkata.store import classes, submissions
from mlkata.store.assignments import Assignment
from mlkata.store.classes import Member
from mlkata.store.database import Database

_RETRY_SECONDS = 2


@dataclass
class Exports:
    """Fills a course system's gradebook with marks, and zips students' code."""

    database: Database

    @in_thread
    def fill(
        self, assignment_id: str, data: bytes, column: str, *, without_written: bool
    ) -> FilledGradebook:
        """Fills an assignment's marks into a Canvas export or a Moodle worksheet."""
        assignment = self.database.read(the_assignment, assignment_id)
        try:
            gradebook = Gradebook(data, column)
        except GradebookError as error:
            raise InvalidError(f"The gradebook cannot be filled in. {error}") from None
        return self.database.read(_filled, assignment, gradebook, without_written)

    @in_thread
    def code_of_assignment(self, assignment_id: str) -> Iterator[bytes]:
        """A zip. Reading its chunks blocks."""
        assignment = self.database.read(the_assignment, assignment_id)
        members = self.database.read(classes.members_of, assignment.class_id)
        return zipped(self._files(members, [assignment]))

    @in_thread
    def code_of_class(self, class_id: str) -> Iterator[bytes]:
        found = self.database.read(class_detail, class_id)
        return zipped(self._files(found.students, found.assignments))

    def _files(
        self, members: Sequence[Member], given: Sequence[Assignment]
    ) -> Iterator[tuple[str, str]]:
        """A folder for each student, with no folder inside it, since MOSS would split it off.

        A file that answers several problems is given once, or it would count several times.
        """
        work, folders = self.database.read(ClassWork, members, given), FileNames()
        for member in members:
            stems: dict[str, str] = {}
            for mark in (it for each in given for it in work.standing(member, each).marks):
                if counted := self.database.read(submissions.find, mark.submission_id or ""):
                    for path, text in counted.code.listings.items():
                        if text.strip():
                            stems.setdefault(text, splitext(path)[0] or mark.problem)
            folder, names = folders.new(member.name, member.student_id), FileNames()
            for text, stem in stems.items():
                yield f"{folder}/{names.new(stem)}.py", text


def _filled(
    connection: Connection, assignment: Assignment, gradebook: Gradebook, without_written: bool
) -> FilledGradebook:
    credits = Credits(connection, assignment)
    work = ClassWork(connection, credits.present, [assignment])
    if any(summary.lease_until is not None for summary in work.summaries):
        raise BusyError("The assignment is still being graded.", _RETRY_SECONDS)
    owners = _owners(gradebook, credits)
    shares: dict[int, Share] = {}
    for number, student in owners.items():
        terms = Terms(assignment, student.id)
        marks = work.standing(student, assignment).marks
        if any(_has_work(connection, work, student, terms, mark) for mark in marks):
            shares[number] = _share(assignment, marks, without_written)
        else:
            shares[number] = "handed in no code"
    listed = set(owners.values())
    unlisted = [
        f"{it.name} has no row in the gradebook." for it in credits.present if it not in listed
    ]
    waiting = [
        f"The upload from {it.name} is nobody's yet, so it counts for no row."
        for it in credits.works
        if not it.matched_by
    ]
    return gradebook.with_shares(shares, "matches no student of the class", waiting, unlisted)


def _owners(gradebook: Gradebook, credits: Credits) -> dict[int, Member]:
    """The student of each row: as the roster says, or else as an upload under its id was settled.

    Moodle's blind marking hides all but that id. Where there is a name, it must fit the upload's,
    since a team's number is its group's, and may be any participant's too.
    """
    people = gradebook.people()
    # With no name to confirm it, the course system's own number could be anyone's ID.
    clues = [Clues(it.name, it.ids if it.name else it.ids[1:]) for it in people.values()]
    matches = Matcher(credits.present).match_all(clues)
    uploaded = {(work.student_id, work.name): credits.students(work) for work in credits.works}
    owners = {}
    for (number, person), match in zip(people.items(), matches, strict=True):
        students = match.students
        if not students:
            students = [
                student
                for (sent_id, name), credited in uploaded.items()
                if sent_id == person.ids[0] and may_be_one_name(name, person.name)
                for student in credited
            ]
        if len(set(students)) == 1 and not students[0].is_removed:
            owners[number] = students[0]
    return owners


def _has_work(
    connection: Connection, work: ClassWork, student: Member, terms: Terms, mark: Mark
) -> bool:
    """Someone who sent nothing, or only a PDF, may have a mark that was given elsewhere."""
    if mark.is_overridden or mark.score or any(part.is_by_hand for part in mark.parts):
        return True
    own = (
        submissions.find(connection, it.id) for it in work.handed_in(student, terms, mark.problem)
    )
    return any(it and it.code != NO_CODE for it in own)


def _share(assignment: Assignment, marks: Sequence[Mark], without_written: bool) -> Share:
    earned = out_of = 0.0
    for mark in marks:
        points, worth = mark.points, assignment.problems[mark.problem]
        coded = [part for part in mark.parts if not part.is_written]
        if mark.score is None and not mark.is_overridden:
            return "could not be graded, through a fault of ours"
        if without_written and len(coded) < len(mark.parts):
            coded_worth = sum(part.out_of for part in coded)
            if mark.is_overridden:
                points = (points or 0) * coded_worth / (worth or 1)
            else:
                points = sum(part.points or 0 for part in coded) * (1 - mark.penalty_percent / 100)
            worth = coded_worth
        if points is None:
            return "has a written part that is not marked yet"
        earned, out_of = earned + points, out_of + worth
    return earned / out_of if out_of else "was graded only on problems that are worth no points"
