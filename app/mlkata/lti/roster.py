"""Keeps a class's members in step with its course, through Names and Roles."""

import asyncio
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection

from mlkata.limits import CLASS_STUDENTS, TooLargeError
from mlkata.lti.addresses import with_query
from mlkata.lti.client import Client
from mlkata.lti.courses import STAFF_SESSION
from mlkata.lti.errors import LtiError
from mlkata.lti.members import enrol, withdraw
from mlkata.lti.messages import ROSTER_SCOPE, Message, Titled, User, read
from mlkata.service.threads import in_thread
from mlkata.store import lti_courses
from mlkata.store.database import Database
from mlkata.store.lti_courses import Course
from mlkata.store.lti_platforms import Platform

MEDIA_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
PAGE_SIZE = 100
"""Moodle and Open edX send everyone at once unless they are given a size."""
MOST_PAGES = 500
MOST_PEOPLE = 2 * CLASS_STUDENTS
PEOPLE_PER_WRITE = 10
"""Few, since verdicts wait for the same database."""
INTERVAL = timedelta(hours=1)
RETRY = timedelta(minutes=5)
IDLE = timedelta(days=30)
"""A course with no launch for this long is left alone until its next."""


class _Page(Message):
    context: Titled | None = None
    members: tuple[User, ...] = ()


@dataclass
class RosterReader:
    """Reads a course's members from its platform, and updates the class from them."""

    database: Database
    client: Client

    async def update(self, platform: Platform, course: Course) -> None:
        """Nothing changes unless every page was read. A failure is kept for staff to see."""
        started = datetime.now(UTC)
        is_idle = started - course.launched_at > IDLE
        await self._note(course, roster_due_at=None if is_idle else started + RETRY)
        try:
            users = await self._read(platform, course)
            for start in range(0, len(users), PEOPLE_PER_WRITE):
                some = users[start : start + PEOPLE_PER_WRITE]
                await asyncio.to_thread(self.database.write, _enrol, course, some, started)
            await asyncio.to_thread(self.database.write, _finish, course, users, started)
        except (LtiError, TooLargeError) as error:
            await self._note(course, roster_error=str(error))

    async def _read(self, platform: Platform, course: Course) -> list[User]:
        users: dict[str, User] = {}
        address: str | None = with_query(course.roster_url or "", limit=str(PAGE_SIZE))
        seen: set[str] = set()
        while address:
            if address in seen or len(seen) == MOST_PAGES or len(users) > MOST_PEOPLE:
                raise LtiError("The roster's pages do not end, or it is too long for a class.")
            seen.add(address)
            reply = await self.client.call(platform, ROSTER_SCOPE, address, MEDIA_TYPE)
            page = read(_Page, reply.body, "The roster")
            if page.context and page.context.id != course.context_id:
                raise LtiError("The platform sent the roster of another course.")
            users |= {user.subject: user for user in page.members}
            address = reply.next_page
        if not users:
            raise LtiError("The platform sent an empty roster, so nobody was removed.")
        return list(users.values())

    @in_thread
    def _note(self, course: Course, **values: object) -> None:
        self.database.write(lti_courses.change_course, course.class_id, **values)


def _enrol(connection: Connection, course: Course, users: list[User], started: datetime) -> None:
    if not lti_courses.find_course(connection, class_id=course.class_id):
        return
    for user in users:
        known = lti_courses.accounts(connection, course.class_id, subject=user.subject)
        # A launch that came while the pages were read is newer than they are.
        if any(it.launched_at and it.launched_at > started for it in known):
            lti_courses.save_account(connection, replace(known[0], is_listed=True))
        elif user.status == "Active":
            account, _ = enrol(connection, course, user)
            if not account.is_listed:
                lti_courses.save_account(connection, replace(account, is_listed=True))
        elif known:
            withdraw(connection, known[0])


def _finish(connection: Connection, course: Course, users: list[User], started: datetime) -> None:
    """Removes whoever has left. Someone whom the roster never named may finish their visit."""
    named = {user.subject for user in users}
    for account in lti_courses.accounts(connection, course.class_id):
        spared_from = started if account.is_listed else started - STAFF_SESSION
        is_spared = account.launched_at and account.launched_at > spared_from
        if account.subject not in named and not is_spared:
            withdraw(connection, account)
    if latest := lti_courses.find_course(connection, class_id=course.class_id):
        latest.roster_read_at, latest.roster_error = datetime.now(UTC), None
        if latest.roster_due_at == started + RETRY:  # Nobody has asked for it again meanwhile.
            latest.roster_due_at = started + INTERVAL
        lti_courses.save_course(connection, latest)
