"""What a launch does: its course becomes a class, its holder signs in, and its link is noted."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection

from mlkata.catalog.problem import Problem
from mlkata.lti.errors import LtiError
from mlkata.lti.launches import SignedLaunch
from mlkata.lti.members import enrol, staff_person
from mlkata.service.errors import NotFoundError
from mlkata.service.identity.access import Access
from mlkata.service.identity.caller import Caller, is_id, new_id
from mlkata.service.identity.person import Person
from mlkata.service.identity.sessions import SignIn, start_session
from mlkata.service.threads import in_thread
from mlkata.store import assignments, classes, lti_courses, lti_outbox
from mlkata.store.classes import Class, Member
from mlkata.store.database import Database
from mlkata.store.lti_courses import Course, Link

STAFF_SESSION = timedelta(hours=12)
"""It is short, since signing out of the course system does not end it."""
LEARNER_SESSION = timedelta(days=30)
"""It is long, since work done in a tab that has outlasted it would count for nobody."""


@dataclass(frozen=True, kw_only=True)
class LaunchArrival:
    """Who a launch signed in, and the problem or assignment that its link opens."""

    member: Member
    as_learner: SignIn
    as_staff: SignIn | None
    problem: str | None = None
    assignment_id: str | None = None


@dataclass
class Courses:
    """Turns a verified launch into a class, a place in it and a session."""

    access: Access
    database: Database

    @in_thread
    def arrive(self, signed: SignedLaunch) -> LaunchArrival:
        launch = signed.launch
        if launch.is_choosing and launch.role != "instructor":
            raise LtiError("Only the course's instructors may choose what a link opens.")
        arrival = self.database.write(_arrive, signed)
        if launch.is_choosing:
            return arrival
        member, custom = arrival.member, launch.custom
        if custom.assignment:
            title = self._assignment_title(member, custom.assignment)
            arrival = replace(arrival, assignment_id=custom.assignment)
        elif custom.problem:
            title = self.problem(member, custom.problem).title
            arrival = replace(arrival, problem=custom.problem)
        else:
            title = ""
        self.database.write(_note_link, signed, arrival, title)
        return arrival

    def problems(self, member: Member) -> list[Problem]:
        """Blocking. The public problems, and those that the member's class assigns."""
        caller = self._only_as(member)
        assigned = caller.person.assigned[member.class_id]
        return [it for it in self.access.problems(caller) if not it.private or it.slug in assigned]

    def problem(self, member: Member, slug: str) -> Problem:
        try:
            return self.access.problem(self._only_as(member), slug)
        except NotFoundError:
            raise LtiError(
                f"This link opens the problem {slug!r}, which this class does not have. "
                "A private problem must be in one of its assignments, and that must have opened."
            ) from None

    def _only_as(self, member: Member) -> Caller:
        return Caller(person=self.database.read(Person.holding, member.learner, [member]))

    def _assignment_title(self, member: Member, wanted: str) -> str:
        found = self.database.read(assignments.find, wanted) if is_id(wanted) else None
        if found is None or found.class_id != member.class_id:
            raise LtiError(
                "This link opens an assignment that this class does not have. If the course was "
                "copied from another, an instructor needs to choose the link's assignment again."
            )
        return found.title


def _arrive(connection: Connection, signed: SignedLaunch) -> LaunchArrival:
    account, member = enrol(connection, _course(connection, signed), signed.launch)
    lti_courses.save_account(connection, replace(account, launched_at=datetime.now(UTC)))
    as_staff = None
    if member.role != "student":
        as_staff = start_session(connection, staff_person(account), STAFF_SESSION, is_staff=True)
    as_learner = start_session(connection, account.person, LEARNER_SESSION)
    return LaunchArrival(member=member, as_learner=as_learner, as_staff=as_staff)


def _course(connection: Connection, signed: SignedLaunch) -> Course:
    """The launch's course. Its roster is read at its first launch, and whenever staff come."""
    launch, now = signed.launch, datetime.now(UTC)
    key = {"system": signed.platform.system, "context_id": launch.context.id}
    course = lti_courses.find_course(connection, **key)
    if course is None:
        name = launch.context.title or launch.context.label or launch.context.id
        classes.add(connection, new := Class(new_id(), name, join_token=None))
        course = Course(
            class_id=new.id,
            system=signed.platform.system,
            context_id=launch.context.id,
            platform_id=signed.platform.id,
            launched_at=now,
        )
    course.launched_at = now
    if address := launch.roster.context_memberships_url:
        course.roster_url, course.platform_id = address, signed.platform.id
        if launch.role != "student" or course.roster_due_at is None:
            course.roster_due_at = now
    lti_courses.save_course(connection, course)
    lti_courses.adopt_links(connection, course.class_id, signed.platform.id)
    return course


def _note_link(
    connection: Connection, signed: SignedLaunch, arrival: LaunchArrival, title: str
) -> None:
    """Remembers what the link opens and where its marks go. With a new column, it starts afresh."""
    launch, class_id = signed.launch, arrival.member.class_id
    assert launch.link
    link_id = new_id(class_id, launch.link.id)
    old = next(iter(lti_courses.links(connection, class_id, id=link_id)), None)
    new = Link(
        id=link_id,
        class_id=class_id,
        platform_id=signed.platform.id,
        title=launch.link.title or title,
        problem=arrival.problem,
        assignment_id=arrival.assignment_id,
        line_item=launch.gradebook.lineitem or (old.line_item if old else None),
        is_canvas=launch.product.product_family_code == "canvas",
    )
    if not (new.problem or new.assignment_id):
        lti_courses.remove_link(connection, link_id)
    elif new != old:
        if old and old.line_item != new.line_item:
            lti_courses.remove_link(connection, link_id)
        lti_courses.save_link(connection, new)
        lti_outbox.flag_link(connection, link_id)
        lti_outbox.add_missing(connection, class_id)
