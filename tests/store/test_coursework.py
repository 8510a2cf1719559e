from datetime import UTC, datetime

import pytest
from sqlalchemy import event

from mlkata.service.identity.access import Access
from mlkata.service.identity.caller import Caller
from mlkata.service.identity.person import Person
from mlkata.service.teaching.marking import ClassWork
from mlkata.store import assignments, batches, classes, coursework, credentials, submissions
from mlkata.store.assignments import Assignment
from mlkata.store.batches import Batch
from mlkata.store.classes import Class, Member
from tests.store.test_queries import passed

MEMBERS = [Member(f"m{number}", "c", f"student {number}", "Name") for number in range(40)]
DUE = datetime(2999, 1, 1, tzinfo=UTC)
ASSIGNMENT = Assignment("a", "c", "Week 1", DUE, "UTC", problems={"mse": 2, "double": 1})
LEARNERS = [member.learner for member in MEMBERS]


def test_a_class_s_work_is_marked_requeued_and_left_behind_by_the_class(database):
    database.write(classes.add, Class("c", "Class A", None))
    database.write(classes.save_members, MEMBERS)
    database.write(assignments.save, ASSIGNMENT)
    database.write(assignments.set_extension, "a", "m0", DUE)
    database.write(submissions.add, passed("s", learner="student 0"))
    [stored] = database.read(assignments.of_class, "c")
    assert (stored.problems, stored.extensions) == (ASSIGNMENT.problems, {"m0": DUE})
    assert database.read(ClassWork, MEMBERS, [stored]).standing(MEMBERS[0], stored).points == 2
    assert database.read(assignments.problems_set_for, "student 0") == {"mse", "double"}
    assert database.read(assignments.is_withheld, "mse")
    assert database.write(coursework.requeue, LEARNERS, ["mse"]) == 1
    database.write(classes.remove, "c")
    assert not database.read(assignments.is_withheld, "mse")
    assert database.read(submissions.totals, "student 0", "mse")[:2] == (1, 1)


def test_a_batch_is_read_learner_by_learner_in_the_order_of_their_first_items(database):
    items = [passed(name, learner=name[0]) for name in ("b1", "a1", "b2", "a2")]
    database.write(credentials.add_key, "key", "key")
    database.write(batches.add, Batch("batch", "key", "", 4), items)
    order = database.read(batches.positions_by_learner, "batch")
    rows = database.read(batches.graded, "batch", order)
    assert [row.id for row in rows] == ["b1", "b2", "a1", "a2"]


@pytest.mark.parametrize("url", [None])
@pytest.mark.parametrize("query", [coursework.summaries, coursework.help_taken, coursework.requeue])
def test_strangers_submissions_add_no_step_to_a_class_s_query(database, query):
    def steps(connection):
        counted = []
        connection.connection.set_progress_handler(lambda: counted.append(1), 1)
        query(connection, LEARNERS, ["mse"])
        connection.connection.set_progress_handler(None, 1)
        return len(counted)

    def add_strangers(connection, numbers):
        for number in numbers:
            submissions.add(connection, passed(str(number), learner=f"other {number}"))

    database.write(add_strangers, range(10))
    few = database.read(steps)
    database.write(add_strangers, range(10, 500))
    assert database.read(steps) <= few


def test_a_public_problem_is_opened_without_a_query(database, catalog):
    statements = []
    database.read(
        lambda connection: event.listen(
            connection.engine, "before_cursor_execute", lambda *call: statements.append(call[2])
        )
    )
    Access(catalog, database, show_defects=False).problem(
        Caller(person=Person("student")), "log-loss"
    )
    assert statements == []
