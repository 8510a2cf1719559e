"""What staff see of a class's course: when its roster was read, and which marks have arrived."""

from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import Connection

from mlkata.service.teaching.classes import the_class
from mlkata.service.threads import in_thread
from mlkata.store import classes, lti_courses, lti_outbox, lti_platforms
from mlkata.store.classes import Member
from mlkata.store.database import Database
from mlkata.store.lti_courses import Course, Link
from mlkata.store.lti_outbox import OutboxEntry


@dataclass(frozen=True)
class LinkStatus:
    """One link, and how far each student's mark for it has got."""

    link: Link
    rows: list[tuple[Member, OutboxEntry]]
    """The students for whom anything was sent or is waiting. Those that are stuck come first."""


@dataclass(frozen=True, kw_only=True)
class CourseStatus:
    """A class's course and its links, as its staff's page shows them."""

    course: Course
    class_name: str
    platform_name: str | None
    """None if it has been removed."""
    links: list[LinkStatus]
    stuck: int


@dataclass
class CourseStatuses:
    """Reports on a class's course, and lets staff read its roster or send its marks again."""

    database: Database

    @in_thread
    def of_class(self, class_id: str) -> CourseStatus | None:
        """None for a class that no course made."""
        return self.database.read(_of_class, class_id)

    @in_thread
    def refresh(self, class_id: str) -> None:
        """Reads the roster now, and tries again the marks that are stuck."""
        self.database.write(_refresh, class_id)

    @in_thread
    def resend(self, class_id: str, link_id: str, account_id: str | None) -> None:
        """Sends a link's marks again, or one of them, over whatever the gradebook holds."""
        self.database.write(lti_outbox.force, class_id, link_id, account_id)


def _of_class(connection: Connection, class_id: str) -> CourseStatus | None:
    name = the_class(connection, class_id).name
    course = lti_courses.find_course(connection, class_id=class_id)
    if course is None:
        return None
    students = {it.id: it for it in classes.members_of(connection, class_id)}
    owners = {
        it.id: students.get(it.member_id) for it in lti_courses.accounts(connection, class_id)
    }
    links = {it.id: LinkStatus(it, []) for it in lti_courses.links(connection, class_id)}
    for entry in lti_outbox.of_class(connection, class_id):
        student = owners.get(entry.account_id)
        if student and entry.link_id in links and (entry.offered or entry.due_at):
            links[entry.link_id].rows.append((student, entry))
    for link in links.values():
        link.rows.sort(key=lambda row: (row[1].error is None, row[0].name.casefold()))
    names = (it.name for it in lti_platforms.listed(connection) if it.system == course.system)
    return CourseStatus(
        course=course,
        class_name=name,
        platform_name=next(names, None),
        links=list(links.values()),
        stuck=sum(entry.error is not None for it in links.values() for _, entry in it.rows),
    )


def _refresh(connection: Connection, class_id: str) -> None:
    course = lti_courses.find_course(connection, class_id=the_class(connection, class_id).id)
    if course and course.roster_url:
        lti_courses.change_course(connection, class_id, roster_due_at=datetime.now(UTC))
    lti_outbox.retry(connection, class_id)
