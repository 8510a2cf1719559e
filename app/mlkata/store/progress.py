"""Queries on the summary row that each learner has for each problem they have touched."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from datetime import UTC, datetime

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from mlkata.store import lti_outbox
from mlkata.store.tables import progress as table


@dataclass
class ProgressSummary:
    """One learner's totals on one problem. `notes` is the service's `ProblemState`, as JSON."""

    learner: str
    problem: str
    attempts: int = 0
    best_score: float | None = None
    hints_used: int = 0
    passed_at: datetime | None = None
    gave_up_at: datetime | None = None
    updated_at: datetime | None = None
    """None until the row is first saved."""
    notes: str = "{}"
    """JSON: the hints reached and the steps finished."""


_ROWS = select(*(table.c[field.name] for field in fields(ProgressSummary)))
_THE_ROW = (table.c.learner == bindparam("who")) & (table.c.problem == bindparam("slug"))
_FIND = _ROWS.where(_THE_ROW)
_LOCK = _FIND.with_for_update()
_INSERT = insert(table)
_UPDATE = update(table).where(_THE_ROW)


def find(
    connection: Connection, learner: str, problem: str, *, lock: bool = False
) -> ProgressSummary:
    row = connection.execute(_LOCK if lock else _FIND, {"who": learner, "slug": problem}).first()
    return ProgressSummary(*row) if row else ProgressSummary(learner, problem)


def save(connection: Connection, summary: ProgressSummary) -> None:
    values = vars(summary) | {"updated_at": datetime.now(UTC)}
    if summary.updated_at is None:
        connection.execute(_INSERT, values)
    else:
        row = {"who": values.pop("learner"), "slug": values.pop("problem")}
        connection.execute(_UPDATE, values | row)
    lti_outbox.flag_practice(connection, summary.learner, summary.problem)


def of_learner(connection: Connection, learner: str) -> dict[str, ProgressSummary]:
    rows = connection.execute(_ROWS.where(table.c.learner == learner))
    return {row.problem: ProgressSummary(*row) for row in rows}


def remove(connection: Connection, learner: str, problem: str) -> None:
    connection.execute(delete(table).where(_THE_ROW), {"who": learner, "slug": problem})


def erase(connection: Connection, learner: str, spared: Collection[str] = ()) -> None:
    theirs = delete(table).where(table.c.learner == learner)
    connection.execute(theirs.where(table.c.problem.not_in(spared)))
