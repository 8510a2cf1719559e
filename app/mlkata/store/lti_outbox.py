"""Queries on the outbox, which has a row for each student and gradebook column of a course.

A row holds no mark to send. It only says that one may have changed, and is flagged in the same
transaction as the change. The sender works out the mark afresh, so the last word is always right.
"""

from dataclasses import dataclass, fields
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, Connection, bindparam, insert, literal, select, true, update

from mlkata.store.assignments import Assignment
from mlkata.store.tables import lti_accounts as accounts
from mlkata.store.tables import lti_links as links
from mlkata.store.tables import lti_outbox as outbox

PERSON_PREFIX = "lti"
"""How the name of a launched person's own record begins."""


@dataclass(kw_only=True)
class OutboxEntry:
    """How far one student's mark for one link has got."""

    link_id: str
    account_id: str
    class_id: str
    changes: int
    """Goes up at every change, so that a sender can tell whether one came while it worked."""
    due_at: datetime | None
    """When to look at the mark next. None while there is nothing to do."""
    tries: int
    error: str | None
    offered_at: datetime | None
    """The time on the latest score that left here, whether or not it arrived."""
    offered: list[float] | None
    """The fractions of full marks that the gradebook may hold from us."""
    is_forced: bool
    """Staff asked for it to be sent, whatever the gradebook holds."""
    sent_points: float | None
    """None too while the mark is blank again."""
    sent_out_of: float | None
    sent_at: datetime | None
    has_attempt: bool
    """Whether a score for work that was handed in has arrived, and not only an override."""


_ENTRIES = select(*outbox.c[*(field.name for field in fields(OutboxEntry))])
_FLAG = update(outbox).values(changes=outbox.c.changes + 1, due_at=bindparam("now"))
_FLAG_PRACTICE = _FLAG.where(
    outbox.c.account_id.in_(select(accounts.c.id).filter_by(person=bindparam("record"))),
    select(links).filter_by(id=outbox.c.link_id, problem=bindparam("slug")).exists(),
)
_LINKS_TO_ASSIGNMENT = select(links.c.id).where(
    links.c.class_id == bindparam("class"),
    (links.c.assignment_id == bindparam("assignment"))
    | links.c.problem.in_(bindparam("slugs", expanding=True)),
)


def flag_practice(connection: Connection, record: str, slug: str) -> None:
    """Notes that someone's own work on a problem has changed. For most people it costs nothing."""
    if record.startswith(f"{PERSON_PREFIX}-"):
        values = {"record": record, "slug": slug, "now": datetime.now(UTC)}
        connection.execute(_FLAG_PRACTICE, values)


def flag_assignment(connection: Connection, assignment: Assignment, member_id: str | None) -> None:
    """Notes that one student's marks may have changed, or without a student, everyone's."""
    wanted = {
        "class": assignment.class_id,
        "assignment": assignment.id,
        "slugs": list(assignment.problems),
    }
    if link_ids := connection.scalars(_LINKS_TO_ASSIGNMENT, wanted).all():
        theirs = select(accounts.c.id).filter_by(member_id=member_id)
        whose = outbox.c.account_id.in_(theirs) if member_id else true()
        _flag(connection, outbox.c.link_id.in_(link_ids) & whose)


def flag_account(connection: Connection, account_id: str) -> None:
    _flag(connection, outbox.c.account_id == account_id)


def flag_link(connection: Connection, link_id: str) -> None:
    _flag(connection, outbox.c.link_id == link_id)


def force(connection: Connection, class_id: str, link_id: str, account_id: str | None) -> None:
    """Has a link's marks sent again, or one of them, even those that seem to have arrived."""
    forced = _FLAG.filter_by(class_id=class_id, link_id=link_id).values(is_forced=True, tries=0)
    whose = outbox.c.account_id == account_id if account_id else true()
    connection.execute(forced.where(whose), {"now": datetime.now(UTC)})


def retry(connection: Connection, class_id: str) -> None:
    _flag(connection, (outbox.c.class_id == class_id) & outbox.c.error.is_not(None))


def add_missing(connection: Connection, class_id: str, account_id: str | None = None) -> None:
    """Gives one account, or all of a class's, a flagged row for each column that it lacks."""
    present = select(outbox).filter_by(link_id=links.c.id, account_id=accounts.c.id)
    now = literal(datetime.now(UTC), outbox.c.due_at.type)
    missing = (
        select(links.c.id, accounts.c.id, links.c.class_id, now)
        .join(accounts, accounts.c.class_id == links.c.class_id)
        .where(links.c.class_id == class_id, links.c.line_item.is_not(None), ~present.exists())
        .where(accounts.c.id == account_id if account_id else true())
    )
    names = ["link_id", "account_id", "class_id", "due_at"]
    connection.execute(insert(outbox).from_select(names, missing))


def platforms_with_marks_due(connection: Connection) -> set[str]:
    query = select(links.c.platform_id).join(outbox).where(outbox.c.due_at <= datetime.now(UTC))
    return set(connection.scalars(query.distinct()))


def lock_due(connection: Connection, platform_id: str, most: int) -> list[OutboxEntry]:
    """Those that have waited longest. A change to one of their marks waits for the transaction."""
    its_links = select(links.c.id).filter_by(platform_id=platform_id)
    query = _ENTRIES.where(outbox.c.due_at <= datetime.now(UTC), outbox.c.link_id.in_(its_links))
    query = query.order_by(outbox.c.due_at).limit(most).with_for_update(skip_locked=True)
    return [OutboxEntry(**row._asdict()) for row in connection.execute(query)]


def lock(connection: Connection, entry: OutboxEntry) -> OutboxEntry | None:
    """The entry as it is now."""
    query = _ENTRIES.filter_by(link_id=entry.link_id, account_id=entry.account_id)
    row = connection.execute(query.with_for_update()).first()
    return OutboxEntry(**row._asdict()) if row else None


def save(connection: Connection, entry: OutboxEntry) -> None:
    existing = update(outbox).filter_by(link_id=entry.link_id, account_id=entry.account_id)
    connection.execute(existing.values(vars(entry)))


def of_class(connection: Connection, class_id: str) -> list[OutboxEntry]:
    rows = connection.execute(_ENTRIES.filter_by(class_id=class_id))
    return [OutboxEntry(**row._asdict()) for row in rows]


def _flag(connection: Connection, condition: ColumnElement[bool]) -> None:
    connection.execute(_FLAG.where(condition), {"now": datetime.now(UTC)})
