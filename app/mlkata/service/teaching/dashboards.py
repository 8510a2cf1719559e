"""Reading a class's work: the instructor's views of it, and each student's view of their own."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from mlkata.classroom.reports.formats import csv_lines
from mlkata.service.identity.access import Access
from mlkata.service.identity.caller import Caller
from mlkata.service.learning.results import VerdictWithCode
from mlkata.service.teaching import gradebook
from mlkata.service.teaching.classes import (
    class_detail,
    lookup,
    the_assignment,
    the_class,
    the_member,
)
from mlkata.service.teaching.handing_in import homework_on, is_homework
from mlkata.service.teaching.marking import ClassWork, Terms, in_section, listed
from mlkata.service.teaching.results import (
    AssignmentStanding,
    Dashboard,
    EarlierVerdict,
    Homework,
    MarkChange,
    MistakeCount,
    OwnClass,
    ProblemReport,
    Review,
    Row,
    StudentWork,
    Task,
)
from mlkata.service.threads import in_thread
from mlkata.store import assignments, classes, submissions, uploaded_work
from mlkata.store.assignments import Assignment
from mlkata.store.classes import Member
from mlkata.store.coursework import SubmissionSummary
from mlkata.store.database import Database
from mlkata.submission import GradedSubmission

MOST_MISTAKES = 8
EXAMPLES = 2

_the_submission = lookup(submissions.find, "There is no graded submission with this id.")


@dataclass
class Dashboards:
    """Gathers marks and submissions into what a class's pages and routes show."""

    access: Access
    database: Database

    @in_thread
    def of_assignment(self, caller: Caller, assignment_id: str, section: str = "") -> Dashboard:
        """For the whole class, or for one section of it."""
        assignment = self.database.read(the_assignment, assignment_id)
        everyone = self.database.read(classes.members_of, assignment.class_id)
        members = in_section(everyone, section)
        work = self.database.read(ClassWork, members, [assignment])
        rows = [Row(student=it, **vars(work.standing(it, assignment))) for it in members]
        tasks = self._tasks(assignment)
        problems = []
        for place, task in enumerate(tasks):
            own = [row.marks[place] for row in rows]
            report = ProblemReport(
                **vars(task),
                passed=sum(mark.score == 1 for mark in own),
                unmarked=sum(mark.points is None for mark in own),
                tried=sum(bool(mark.attempts or mark.submission_id) for mark in own),
                mistakes=self._mistakes([it for it in work.summaries if it.problem == task.slug]),
            )
            problems.append(report)
        return Dashboard(
            class_name=self.database.read(the_class, assignment.class_id).name,
            assignment=assignment,
            warnings=[*dict.fromkeys(self._warnings(caller, assignment, tasks))],
            pending=sum(summary.lease_until is not None for summary in work.summaries),
            unmatched=self.database.read(uploaded_work.count_unmatched, assignment.id),
            problems=problems,
            sections=sorted({it.section for it in everyone if it.section}),
            rows=rows,
            unexplained=_latest_unexplained(work.summaries),
        )

    @in_thread
    def changes(
        self, assignment_id: str, member_id: str | None = None, limit: int | None = None
    ) -> list[MarkChange]:
        assignment = self.database.read(the_assignment, assignment_id)
        if member_id:
            self.database.read(the_member, member_id)
        return self.database.read(gradebook.changes, assignment, member_id, limit)

    async def homework(self, caller: Caller, slug: str) -> list[Homework]:
        """What the caller's submission to a problem would count for now."""
        if not is_homework(caller.person, slug):
            return []
        return await asyncio.to_thread(self.database.read, homework_on, caller.person, slug)

    @in_thread
    def of_student(self, member_id: str) -> StudentWork:
        return self._student_work(self.database.read(the_member, member_id))

    @in_thread
    def own(self, caller: Caller) -> list[OwnClass]:
        own = (self._student_work(member, is_own=True) for member in caller.person.students)
        return [
            OwnClass(name=it.class_name, student_name=it.student.name, assignments=it.assignments)
            for it in own
        ]

    @in_thread
    def review(self, caller: Caller, submission_id: str) -> Review:
        stored = self.database.read(_the_submission, submission_id)
        kept = self.database.read(submissions.kept_verdicts, submission_id)
        authors = self.database.read(classes.recorded_as, stored.learner)
        students = [it for it in authors if caller.rank_in(it.class_id)]
        given = [
            (it.id, it.title)
            for student in students
            for it in self.database.read(assignments.of_class, student.class_id)
            if stored.problem in it.problems
        ]
        return Review(
            submission=VerdictWithCode.of(stored),
            students=students,
            earlier=[EarlierVerdict(**json.loads(text), replaced_at=at) for at, text in kept],
            batch_id=stored.batch_id,
            assignments=given,
        )

    @in_thread
    def gradebook(self, class_id: str) -> str:
        found = self.database.read(class_detail, class_id)
        rows = self.database.read(gradebook.table, found.students, found.assignments)
        return "".join(csv_lines(rows))

    def _student_work(self, member: Member, *, is_own: bool = False) -> StudentWork:
        given = self.database.read(assignments.of_class, member.class_id)
        work = self.database.read(ClassWork, [member], given)
        standings = []
        for it in given:
            standing = AssignmentStanding(
                id=it.id,
                title=it.title,
                tasks=self._tasks(it),
                opens=it.opens,
                late=it.late,
                **vars(work.standing(member, it)),
            )
            standings.append(_as_students_see(standing, it) if is_own else standing)
        terms = [Terms(it, member.id) for it in given]
        return StudentWork(
            class_name=self.database.read(the_class, member.class_id).name,
            student=member,
            assignments=standings,
            submissions=[listed(it, terms) for it in reversed(work.summaries)],
        )

    def _warnings(
        self, caller: Caller, assignment: Assignment, tasks: Sequence[Task]
    ) -> Iterator[str]:
        for task in tasks:
            if self.access.is_bundled(task.slug):
                yield (
                    f"{task.title} comes with mlkata, so its solution is public in mlkata's source."
                )
            if assignment.max_attempts and task.slug not in assignment.private:
                yield f"{task.title} is not private, so its attempts are not limited."
        if not assignment.released:
            return
        for other in self.database.read(assignments.withholding, assignment.problems):
            shared = ", ".join(task.title for task in tasks if task.slug in other.problems)
            named = "an assignment of a class that you do not teach"
            if caller.rank_in(other.class_id):
                named = f"“{other.title}” in {self.database.read(the_class, other.class_id).name}"
            yield (
                f"The solution of {shared} is still withheld by {named}, "
                f"which is due on {other.due.day} {other.due:%b %Y}."
            )

    def _tasks(self, assignment: Assignment) -> list[Task]:
        """A problem whose file has gone keeps its marks, under its slug."""
        titles = self.access.titles(assignment.problems)
        return [
            Task(slug=slug, title=titles.get(slug, slug), points=points)
            for slug, points in assignment.problems.items()
        ]

    def _mistakes(self, summaries: Sequence[SubmissionSummary]) -> list[MistakeCount]:
        made: defaultdict[str, list[SubmissionSummary]] = defaultdict(list)
        for summary in summaries:
            if summary.is_wrong:
                for name in dict.fromkeys((summary.mistakes or "").split(" ")):
                    made[name].append(summary)
        latest = {name: {it.learner: it.id for it in own} for name, own in made.items()}
        ranked = sorted(made, key=lambda name: (not name, -len(latest[name]), -len(made[name])))
        return [
            MistakeCount(
                name=name or None,
                students=len(latest[name]),
                submissions=len(made[name]),
                examples=[
                    *map(VerdictWithCode.of, self._stored([*latest[name].values()][-EXAMPLES:]))
                ],
            )
            for rank, name in enumerate(ranked)
            if rank < MOST_MISTAKES or not name
        ]

    def _stored(self, ids: Sequence[str]) -> Iterator[GradedSubmission]:
        return filter(None, (self.database.read(submissions.find, it) for it in ids))


def _latest_unexplained(summaries: Sequence[SubmissionSummary]) -> list[str]:
    unexplained = (it for it in summaries if not it.mistakes and it.is_wrong)
    return list({(it.problem, it.learner): it.id for it in unexplained}.values())


def _as_students_see(standing: AssignmentStanding, assignment: Assignment) -> AssignmentStanding:
    if not assignment.is_open_at(datetime.now(UTC)):
        return standing.model_copy(update={"tasks": [], "marks": [], "points": None})
    if not assignment.shows_comments:
        for mark in standing.marks:
            mark.comments = []
    return standing
