"""Empties the outbox into the platforms' gradebooks.

A score's mark and its time are fixed together, in one transaction, and each score for a student
is dated a whole second or more after the last. Platforms refuse a score that is older than the
one they hold. So whatever crashes, is repeated or overtakes, the latest mark is the one that stays.
A row is cleared only once the platform has accepted its score, and is otherwise tried for ever.
"""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from pydantic import Field
from sqlalchemy import Connection

from mlkata.lti.addresses import below, with_query
from mlkata.lti.client import Client
from mlkata.lti.errors import LtiError, UnreachableError
from mlkata.lti.messages import CANVAS, RESULT_SCOPE, SCORE_SCOPE, Id, Message, read
from mlkata.service.teaching.marking import ClassWork
from mlkata.store import assignments, classes, coursework, lti_courses, lti_outbox
from mlkata.store.database import Database
from mlkata.store.lti_courses import Account, Link
from mlkata.store.lti_outbox import OutboxEntry
from mlkata.store.lti_platforms import Platform

PROBLEM_POINTS = 100
"""What a link to one problem is marked out of. A platform scales it to the column's points."""
AT_ONCE = 8
LEASE = timedelta(seconds=5)
"""How long other servers leave a score alone. After a crash, it is tried again this soon."""
OUTAGE_REST_SECONDS = 1
"""Between rounds, so that a large class does not flood a platform that is struggling."""
LONGEST_OUTAGE_PAUSE_SECONDS = 30
LONGEST_REFUSAL_PAUSE_SECONDS = 3600
SAME_FRACTION = 0.001
"""Two marks this close are the same one, rounded by the gradebook."""

_SCORE = "application/vnd.ims.lis.v1.score+json"
_RESULTS = "application/vnd.ims.lis.v2.resultcontainer+json"


class OutgoingMark(NamedTuple):
    """A student's points for one link, as they are sent to the platform."""

    points: float
    out_of: float
    submitted_at: datetime | None
    """When the latest of the submissions that count was made."""


@dataclass(frozen=True)
class _Score:
    """A mark on its way."""

    entry: OutboxEntry
    link: Link
    line_item: str
    subject: str
    mark: OutgoingMark


class _Result(Message):
    subject: Id = Field(alias="userId")
    points: float | None = Field(default=None, alias="resultScore")
    out_of: float = Field(default=1, alias="resultMaximum")


class _Results(Message):
    results: tuple[_Result, ...] = ()


class _TeachersMarkError(LtiError):
    """The gradebook holds a mark that did not come from us."""


@dataclass
class MarkSender:
    """Sends the marks that are due, and notes for each whether it arrived."""

    database: Database
    client: Client

    async def send_due(self, platform: Platform) -> None:
        """Sends until nothing is due, or the platform turns out to be down."""
        write = self.database.write
        while (scores := await asyncio.to_thread(write, _take, platform.id)) is not None:
            errors = await asyncio.gather(*(self._try(platform, score) for score in scores))
            for score, error in zip(scores, errors, strict=True):
                await asyncio.to_thread(write, _settle, score, error)
            if any(isinstance(error, UnreachableError) for error in errors):
                await asyncio.sleep(OUTAGE_REST_SECONDS)
                return

    async def _try(self, platform: Platform, score: _Score) -> LtiError | None:
        body = _body(score)
        try:
            if score.link.is_canvas:
                body |= _for_canvas(score, await self._held(platform, score))
            address = below(score.line_item, "scores")
            await self.client.call(platform, SCORE_SCOPE, address, _SCORE, body)
        except LtiError as error:
            return error
        return None

    async def _held(self, platform: Platform, score: _Score) -> float | None:
        """The fraction of full marks that the gradebook holds now, if it will say."""
        address = with_query(below(score.line_item, "results"), user_id=score.subject)
        try:
            reply = await self.client.call(platform, RESULT_SCOPE, address, _RESULTS)
            results = read(_Results, {"results": reply.body}, "The results").results
        except UnreachableError:
            raise
        except LtiError:  # We may not read marks, which is no reason to withhold one.
            return None
        for it in results:
            if it.subject == score.subject and it.points is not None and it.out_of:
                return it.points / it.out_of
        return None


def current_mark(
    connection: Connection, link: Link, account: Account, *, was_sent: bool
) -> OutgoingMark | None:
    """None for a mark that is blank, and for anyone who is not a student.

    Someone who has handed in nothing has no mark yet, unless an earlier one must be taken back.
    """
    member = classes.find_member(connection, account.member_id)
    if member is None:
        return None
    if link.problem:
        is_assigned = link.problem in assignments.problems_of(connection, link.class_id)
        record = member.learner if is_assigned else account.person
        made = coursework.summaries(connection, [record], [link.problem])
        graded = [it for it in made if it.score is not None]
        best = max(graded, key=lambda it: it.score or 0, default=None)
        if best is None:
            return OutgoingMark(0, PROBLEM_POINTS, None) if was_sent else None
        return OutgoingMark(
            round((best.score or 0) * PROBLEM_POINTS, 2), PROBLEM_POINTS, best.created_at
        )
    assignment = assignments.find(connection, link.assignment_id or "")
    assert assignment
    work = ClassWork(connection, [member], [assignment])
    standing, out_of = work.standing(member, assignment), sum(assignment.problems.values())
    if standing.points is None or not out_of:
        return None
    has_work = any(it.attempts or it.submission_id or it.is_overridden for it in standing.marks)
    if not (has_work or standing.points or was_sent):
        return None
    counted = {mark.submission_id for mark in standing.marks}
    times = [it.created_at for it in work.summaries if it.id in counted]
    return OutgoingMark(standing.points, out_of, max(times, default=None))


def _take(connection: Connection, platform_id: str) -> list[_Score] | None:
    """The scores to send next, which may be none of those looked at. None if nothing was due."""
    entries, now = lti_outbox.lock_due(connection, platform_id, AT_ONCE), datetime.now(UTC)
    scores = []
    for entry in entries:
        [link] = lti_courses.links(connection, entry.class_id, id=entry.link_id)
        [account] = lti_courses.accounts(connection, entry.class_id, id=entry.account_id)
        mark = current_mark(connection, link, account, was_sent=bool(entry.offered))
        if mark is None:
            entry.sent_points = None  # What the gradebook may hold is no longer the mark.
        if mark is None or link.line_item is None or _has_arrived(entry, mark):
            entry.due_at, entry.error, entry.tries, entry.is_forced = None, None, 0, False
        else:
            entry.due_at = now + LEASE
            last = entry.offered_at or now - timedelta(seconds=1)
            entry.offered_at = max(now, last.replace(microsecond=0) + timedelta(seconds=1))
            entry.offered = sorted({*(entry.offered or []), mark.points / mark.out_of})
            scores.append(_Score(entry, link, link.line_item, account.subject, mark))
        lti_outbox.save(connection, entry)
    return scores if entries else None


def _has_arrived(entry: OutboxEntry, mark: OutgoingMark) -> bool:
    """Whether this mark was accepted, and no other has left since."""
    is_last_sent = (entry.sent_points, entry.sent_out_of) == (mark.points, mark.out_of)
    return is_last_sent and len(entry.offered or []) == 1 and not (entry.is_forced or entry.error)


def _settle(connection: Connection, score: _Score, error: LtiError | None) -> None:
    entry, now = lti_outbox.lock(connection, score.entry), datetime.now(UTC)
    if entry is None or entry.offered_at != score.entry.offered_at:
        return  # Another server has taken it over.
    due_at = None
    if error is None:
        entry.sent_points, entry.sent_out_of, _ = score.mark
        entry.sent_at, entry.offered = now, [score.mark.points / score.mark.out_of]
        entry.has_attempt = entry.has_attempt or score.mark.submitted_at is not None
        entry.error, entry.tries = None, 0
        entry.is_forced = entry.is_forced and not score.entry.is_forced
    else:
        entry.error, entry.tries = str(error), entry.tries + 1
        is_outage = isinstance(error, UnreachableError)
        longest = LONGEST_OUTAGE_PAUSE_SECONDS if is_outage else LONGEST_REFUSAL_PAUSE_SECONDS
        if not isinstance(error, _TeachersMarkError):
            due_at = now + timedelta(seconds=min(longest, 2 ** (entry.tries - 1)))
    if entry.changes == score.entry.changes:
        entry.due_at = due_at
    lti_outbox.save(connection, entry)


def _body(score: _Score) -> dict[str, object]:
    entry, mark = score.entry, score.mark
    assert entry.offered_at
    body: dict[str, object] = {
        "userId": score.subject,
        "scoreGiven": mark.points,
        "scoreMaximum": mark.out_of,
        "timestamp": entry.offered_at.isoformat(timespec="milliseconds"),
        "activityProgress": "Completed",
        "gradingProgress": "FullyGraded",  # With anything else, no gradebook shows the score.
    }
    if mark.submitted_at:
        body["submission"] = {"submittedAt": mark.submitted_at.isoformat(timespec="milliseconds")}
    return body


def _for_canvas(score: _Score, held: float | None) -> dict[str, object]:
    """What Canvas needs besides. It raises if the score would overwrite a teacher's own mark.

    Canvas's `prioritize_non_tool_grade` cannot do that for us. It spares any mark that is there,
    ours included, so with it a student's first score would be their last.
    """
    entry = score.entry
    if held is not None and not entry.is_forced:
        gaps = [abs(held - ours) for ours in entry.offered or []]
        if min(gaps) > SAME_FRACTION:
            raise _TeachersMarkError(
                f"A teacher gave {held:.1%} in Canvas, which was left as it is."
            )
    # Canvas shows work as missing until it has an attempt, and limits how many it takes.
    may_have_one = entry.has_attempt or (entry.sent_at is None and held is not None)
    is_first = bool(score.mark.submitted_at) and not may_have_one
    return {f"{CANVAS}submission": {"new_submission": is_first}}
