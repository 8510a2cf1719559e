"""Reading a class's work: the instructor's views of it, and each student's view of their own."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mlkata.classroom.reports.formats import csv_lines
from mlkata.service.identity.access import Access
from mlkata.service.identity.caller import Caller
from mlkata.service.learning.results import VerdictWithCode
from mlkata.service.teaching.classes import (
    class_detail,
    lookup,
    the_assignment,
    the_class,
    the_member,
)
from mlkata.service.teaching.marking import ClassWork
from mlkata.service.teaching.results import (
    AssignmentStanding,
    Dashboard,
    EarlierVerdict,
    ListedSubmission,
    MistakeCount,
    OwnClass,
    ProblemReport,
    Review,
    Row,
    StudentWork,
    Task,
)
from mlkata.service.threads import in_thread
from mlkata.store import assignments, classes, submissions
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
    access: Access
    database: Database

    @in_thread
    def of_assignment(self, assignment_id: str) -> Dashboard:
        assignment = self.database.read(the_assignment, assignment_id)
        members = self.database.read(classes.members_of, assignment.class_id)
        work = self.database.read(ClassWork, members, [assignment])
        rows = [Row(student=it, **vars(work.standing(it, assignment))) for it in members]
        tasks = self._tasks(assignment)
        return Dashboard(
            class_name=self.database.read(the_class, assignment.class_id).name,
            assignment=assignment,
            warnings=[
                f"{task.title} comes with mlkata, so its solution is public in mlkata's source."
                for task in tasks
                if self.access.is_bundled(task.slug)
            ],
            pending=sum(summary.lease_until is not None for summary in work.summaries),
            problems=[
                ProblemReport(
                    **vars(task),
                    passed=sum(row.marks[place].score == 1 for row in rows),
                    tried=sum(row.marks[place].attempts > 0 for row in rows),
                    mistakes=self._mistakes(
                        [it for it in work.summaries if it.problem == task.slug]
                    ),
                )
                for place, task in enumerate(tasks)
            ],
            rows=rows,
        )

    @in_thread
    def of_student(self, member_id: str) -> StudentWork:
        return self._student_work(self.database.read(the_member, member_id))

    @in_thread
    def own(self, caller: Caller) -> list[OwnClass]:
        return [
            OwnClass(name=it.class_name, student_name=it.student.name, assignments=it.assignments)
            for it in map(self._student_work, caller.person.students)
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
        work = self.database.read(ClassWork, found.students, found.assignments)
        return "".join(csv_lines(work.gradebook(found.students, found.assignments)))

    def _student_work(self, member: Member) -> StudentWork:
        given = self.database.read(assignments.of_class, member.class_id)
        work = self.database.read(ClassWork, [member], given)
        homework = [
            AssignmentStanding(
                id=it.id, title=it.title, tasks=self._tasks(it), **vars(work.standing(member, it))
            )
            for it in given
        ]
        dues = {task.slug: it.due for it in homework for task in it.tasks}
        return StudentWork(
            class_name=self.database.read(the_class, member.class_id).name,
            student=member,
            assignments=homework,
            submissions=[
                ListedSubmission(
                    **it._asdict() | {"mistakes": (it.mistakes or "").split()},
                    is_late=it.created_at > dues[it.problem],
                )
                for it in reversed(work.summaries)
            ],
        )

    def _tasks(self, assignment: Assignment) -> list[Task]:
        """A problem whose file has gone keeps its marks, under its slug."""
        titles = self.access.titles()
        return [
            Task(slug=slug, title=titles.get(slug, slug), points=points)
            for slug, points in assignment.problems.items()
        ]

    def _mistakes(self, summaries: Sequence[SubmissionSummary]) -> list[MistakeCount]:
        made: defaultdict[str, list[SubmissionSummary]] = defaultdict(list)
        for summary in summaries:
            if summary.score is not None and summary.status != "passed":
                for name in (summary.mistakes or "").split(" "):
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
            for name in ranked[:MOST_MISTAKES]
        ]

    def _stored(self, ids: Sequence[str]) -> Iterator[GradedSubmission]:
        return filter(None, (self.database.read(submissions.find, it) for it in ids))
