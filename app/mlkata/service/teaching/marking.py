"""Computes marks. Every page, export and course system gets its points from here.

For one student and one assigned problem:

1. Submissions from before the assignment opened, and those past the limit on attempts, are left
   out. One that staff uploaded for the assignment is on time and uses no attempt.
2. Of the rest, the one that is worth most after its late penalty counts.
3. Each coded part earns its share of that submission's score. A written part is blank until it is
   marked, from the latest answer that has no greater penalty. Staff may mark any part by hand.
4. The parts are added up and the penalty is taken off, unless staff have overridden the whole mark.

Nothing here reads a problem's file: an assignment keeps its own list of parts, so that marks move
only when somebody changes or regrades it.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from datetime import UTC, datetime, timedelta
from typing import Self

from sqlalchemy import Connection

from mlkata.service.teaching.results import Comment, ListedSubmission, Mark, PartMark, Standing
from mlkata.store import coursework, marks
from mlkata.store.assignments import AssignedPart, Assignment, LatePolicy
from mlkata.store.classes import Member
from mlkata.store.coursework import Help, SubmissionSummary
from mlkata.store.marks import WHOLE, Override
from mlkata.store.problems import Scores

NO_CREDIT = 100.0
"""The penalty, in percent, at which a submission no longer counts."""

_DAY = timedelta(days=1)


class Terms:
    """What one student is held to in one assignment, given their extension."""

    def __init__(self, assignment: Assignment, member_id: str) -> None:
        self.assignment = assignment
        # Two times in one zone are compared by their clocks, which repeat an hour each year.
        usual = assignment.due.astimezone(UTC)
        self.due = max(usual, assignment.extensions.get(member_id, usual).astimezone(UTC))
        self.is_extended = self.due > usual
        self._late = assignment.late or LatePolicy()
        self.late_from = self.due + timedelta(minutes=self._late.grace_minutes)

    def penalty_at(self, received: datetime) -> float:
        """In percent. Days are counted from the due time, and a day begun counts whole."""
        if received <= self.late_from:
            return 0.0
        if self.assignment.was_released_at(received):
            return NO_CREDIT  # Its author could see the solution.
        days = math.ceil((received - self.due) / _DAY)
        return min(NO_CREDIT, days * self._late.percent_per_day)

    def penalty(self, summary: SubmissionSummary) -> float:
        return 0.0 if summary.uploaded_for else self.penalty_at(summary.created_at)

    def is_late(self, summary: SubmissionSummary) -> bool:
        return not summary.uploaded_for and summary.created_at > self.late_from

    def concerns(self, summary: SubmissionSummary) -> bool:
        if summary.uploaded_for:
            return summary.uploaded_for == self.assignment.id
        return self.assignment.is_open_at(summary.created_at)


class ClassWork:
    """What some students have handed in for some assignments, and what staff made of it."""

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
        ids = [it.id for it in assignments], [it.id for it in members]
        self._overrides = marks.overrides(connection, *ids)
        self._line_comments = marks.line_comments(connection, *ids)

    def with_scores(self, scores: Mapping[str, Scores]) -> Self:
        """The same work, as if the submissions with these ids had scored otherwise."""
        other = copy(self)
        other._own = defaultdict(list)
        for whose, own in self._own.items():
            other._own[whose] = [
                it._replace(score=new.score, part_scores=new.part_scores)
                if (new := scores.get(it.id))
                else it
                for it in own
            ]
        return other

    def standing(self, member: Member, assignment: Assignment) -> Standing:
        terms = Terms(assignment, member.id)
        own = [self.mark(member, terms, slug) for slug in assignment.problems]
        return Standing(
            due=assignment.in_zone(terms.due),
            is_extended=terms.is_extended,
            points=total(mark.points for mark in own),
            marks=own,
        )

    def handed_in(self, member: Member, terms: Terms, slug: str) -> list[SubmissionSummary]:
        """Oldest first."""
        return [it for it in self._own[member.learner, slug] if terms.concerns(it)]

    def to_read(self, member: Member, terms: Terms, mark: Mark) -> list[SubmissionSummary]:
        """Where a mark's written answers are looked for, newest first."""
        own = self.handed_in(member, terms, mark.problem)
        allowed = _within(own, terms.assignment.attempts_allowed(mark.problem))
        return _no_later(allowed, terms, mark.penalty_percent)

    def mark(self, member: Member, terms: Terms, slug: str) -> Mark:
        assignment = terms.assignment
        place = marks.MarkKey(assignment.id, member.id, slug)
        overrides = self._overrides.get(place, {})
        own, limit = self.handed_in(member, terms, slug), assignment.attempts_allowed(slug)
        attempts = _attempts(own)
        late = [it for it in own if terms.is_late(it)]
        parts = assignment.parts_of(slug)
        allowed = _within(own, limit)
        best, is_settled = _best(allowed, parts, terms)

        penalty = terms.penalty(best) if best else 0.0
        earned = [_earned(part, best, is_settled, overrides.get(part.id)) for part in parts]
        computed = None
        if None not in earned:
            computed = round(sum(filter(None, earned)) * (1 - penalty / NO_CREDIT), 2)
        by_hand = _by_hand(overrides.get(WHOLE), assignment.problems[slug])
        by_part = []
        if len(parts) > 1:
            latest = next(iter(_no_later(allowed, terms, penalty)), None)
            by_part = [
                _part_mark(
                    part, points, overrides.get(part.id), latest if part.is_written else best
                )
                for part, points in zip(parts, earned, strict=True)
            ]
        taken = self._help.get((member.learner, slug), Help())
        return Mark(
            problem=slug,
            score=(best.score if best else 0.0) if is_settled else None,
            points=computed if by_hand is None else round(by_hand, 2),
            computed_points=computed,
            is_overridden=by_hand is not None,
            penalty_percent=penalty,
            parts=by_part,
            comments=_comments(overrides, self._line_comments.get(place, ())),
            submission_id=best.id if best else None,
            attempts=len(attempts),
            attempts_left=None if limit is None else max(0, limit - len(attempts)),
            late_attempts=len(late),
            late_score=max((it.score for it in late if it.score is not None), default=None),
            is_uploaded=bool(best and best.uploaded_for),
            is_flagged_late=bool(best and best.late),
            hints_used=taken.hints_used,
            gave_up=taken.gave_up_at is not None,
        )


def in_section(members: list[Member], section: str) -> list[Member]:
    """With no section, everyone."""
    return [member for member in members if not section or member.section == section]


def listed(summary: SubmissionSummary, terms: Iterable[Terms]) -> ListedSubmission:
    """A submission, with its lateness in each assignment that it was handed in for."""
    own = [it for it in terms if summary.problem in it.assignment.problems and it.concerns(summary)]
    late_for = [it.assignment.title for it in own if it.is_late(summary)]
    return ListedSubmission(
        **summary._asdict() | {"mistakes": (summary.mistakes or "").split()},
        is_late=bool(own) and len(late_for) == len(own),
        late_for=late_for,
    )


def total(points: Iterable[float | None]) -> float | None:
    """The sum, which is blank while any of its terms is."""
    result = 0.0
    for each in points:
        if each is None:
            return None
        result += each
    return round(result, 2)


def _attempts(summaries: list[SubmissionSummary]) -> list[SubmissionSummary]:
    """Our own fault costs no attempt, and nor does an upload."""
    return [it for it in summaries if it.score is not None and not it.uploaded_for]


def _within(summaries: list[SubmissionSummary], limit: int | None) -> list[SubmissionSummary]:
    if limit is None:
        return summaries
    surplus = {it.id for it in _attempts(summaries)[limit:]}
    return [it for it in summaries if it.id not in surplus]


def _no_later(
    summaries: list[SubmissionSummary], terms: Terms, penalty: float
) -> list[SubmissionSummary]:
    return [it for it in reversed(summaries) if it.status and terms.penalty(it) <= penalty]


def _best(
    summaries: Sequence[SubmissionSummary], parts: Sequence[AssignedPart], terms: Terms
) -> tuple[SubmissionSummary | None, bool]:
    """The submission that counts, and whether no ungraded one could beat it.

    Written parts are taken at their full worth, so that marking one cannot change the choice. Of
    equals the first counts.
    """
    written = sum(part.share for part in parts if part.is_written)
    best, most, most_ungraded = None, 0.0, 0.0
    for summary in summaries:
        kept = 1 - terms.penalty(summary) / NO_CREDIT
        if summary.score is None:
            most_ungraded = max(most_ungraded, kept)
        elif kept:
            worth = kept * (written + (1 - written) * summary.score)
            if best is None or worth > most:
                best, most = summary, worth
    return best, most_ungraded <= most  # Our own fault must not pass for a low mark.


def _earned(
    part: AssignedPart, best: SubmissionSummary | None, is_settled: bool, override: Override | None
) -> float | None:
    """A part's points before the penalty. None is a blank."""
    by_hand = _by_hand(override, part.points)
    if by_hand is not None:
        return by_hand
    if not is_settled or (best and part.is_written):
        return None
    return part.points * best.score_of(part.id) if best else 0.0


def _by_hand(override: Override | None, out_of: float) -> float | None:
    """It keeps its share if the points on offer have changed since it was given."""
    if override is None or override.points is None:
        return None
    return override.points * out_of / override.out_of if override.out_of else 0.0


def _part_mark(
    part: AssignedPart,
    points: float | None,
    override: Override | None,
    source: SubmissionSummary | None,
) -> PartMark:
    source_id = source.id if source else None
    marked = override if override and override.points is not None else None
    return PartMark(
        id=part.id,
        title=part.title,
        is_written=part.is_written,
        points=None if points is None else round(points, 2),
        out_of=round(part.points, 2),
        submission_id=source_id,
        is_by_hand=marked is not None,
        is_outdated=marked is not None and marked.submission_id != source_id,
    )


def _comments(
    overrides: Mapping[str, Override], on_lines: Iterable[marks.LineComment]
) -> list[Comment]:
    on_marks = [
        Comment(part=part or None, text=it.comment, author=it.author)
        for part, it in overrides.items()
        if it.comment
    ]
    return on_marks + [Comment(**it._asdict()) for it in on_lines]
