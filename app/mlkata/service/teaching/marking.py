"""What counts: the best submission that was received in time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from sqlalchemy import Connection

from mlkata.service.teaching.results import Mark, Standing
from mlkata.store import coursework
from mlkata.store.assignments import Assignment
from mlkata.store.classes import Member
from mlkata.store.coursework import Help, SubmissionSummary


class ClassWork:
    """What some students have handed in for some assignments, read at once."""

    def __init__(
        self, connection: Connection, members: Sequence[Member], assignments: Sequence[Assignment]
    ) -> None:
        learners = [member.learner for member in members]
        slugs = {slug for assignment in assignments for slug in assignment.problems}
        self.summaries = coursework.summaries(connection, learners, slugs)
        self._help = coursework.help_taken(connection, learners, slugs)
        self._own: defaultdict[tuple[str, str], list[SubmissionSummary]] = defaultdict(list)
        for summary in self.summaries:
            self._own[summary.learner, summary.problem].append(summary)

    def standing(self, member: Member, assignment: Assignment) -> Standing:
        # Two times in one zone are compared by their clocks, which repeat an hour each year.
        usual = assignment.due.astimezone(UTC)
        due = max(usual, assignment.extensions.get(member.id, usual))
        marks = [self._mark(member, *task, due) for task in assignment.problems.items()]
        return Standing(
            due=assignment.in_zone(due),
            is_extended=due > usual,
            points=_total([mark.points for mark in marks]),
            marks=marks,
        )

    def gradebook(
        self, members: Sequence[Member], assignments: Sequence[Assignment]
    ) -> Iterator[Sequence[object]]:
        """A header, then a row for each student. None stands for what could not be graded."""
        header = ["name", "student_id", "email"]
        for it in assignments:
            header += [f"{it.title}: {slug} ({points:g})" for slug, points in it.problems.items()]
            header += [f"{it.title} ({sum(it.problems.values()):g})", f"{it.title}: late"]
        yield [*header, "total"]
        for member in members:
            row: list[object] = [member.name, member.student_id, member.email]
            standings = [self.standing(member, assignment) for assignment in assignments]
            for standing in standings:
                late = " ".join(mark.problem for mark in standing.marks if mark.late_attempts)
                row += [*(mark.points for mark in standing.marks), standing.points, late]
            yield [*row, _total([standing.points for standing in standings])]

    def _mark(self, member: Member, slug: str, points: float, due: datetime) -> Mark:
        own = self._own[member.learner, slug]
        timely = [summary for summary in own if summary.created_at <= due]
        late = own[len(timely) :]
        best, best_late = _best(timely), _best(late)
        score = best.score if best else 0.0
        if score != 1 and any(summary.score is None for summary in timely):
            score = None  # Our own fault must not pass for a low mark.
        taken = self._help.get((member.learner, slug), Help())
        return Mark(
            problem=slug,
            score=score,
            points=None if score is None else round(score * points, 2),
            submission_id=best.id if best else None,
            attempts=len(own),
            late_attempts=len(late),
            late_score=best_late.score if best_late else None,
            hints_used=taken.hints_used,
            gave_up=taken.gave_up_at is not None,
        )


def _best(summaries: Sequence[SubmissionSummary]) -> SubmissionSummary | None:
    graded = (summary for summary in summaries if summary.score is not None)
    return max(graded, key=lambda summary: summary.score or 0, default=None)


def _total(points: Sequence[float | None]) -> float | None:
    return None if None in points else round(sum(filter(None, points), 0.0), 2)
