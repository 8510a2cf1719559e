from datetime import datetime, timedelta, timezone

import pytest
from sqlalchemy import event

from mlkata.code import NO_CODE, Code
from mlkata.grading.verdict import Verdict
from mlkata.store import batches, coursework, credentials, progress, submissions
from mlkata.store.batches import Batch
from mlkata.submission import Submission

CLASS = [f"student-{number}" for number in range(1000)]


def submission(name, learner="student", code=NO_CODE):
    return Submission(id=name, learner=learner, problem="mse", code=code)


def passed(name, summary="first", **fields):
    verdict = Verdict(problem="mse", problem_version="", status="passed", score=1, summary=summary)
    return submission(name, **fields).graded(verdict)


def add_batch(database, name, size):
    database.write(credentials.add_key, "key", "key")
    items = [submission(f"{name}{position}") for position in range(size)]
    database.write(batches.add, Batch(name, "key", "", size), items)


def claimed(database, count=10, seconds=60):
    return {c.submission.id: c.tries for c in database.write(batches.claim, count, seconds)}


def test_code_comes_back_exactly(database):
    code = "\ufeffé = '\0'\r\n\t😀"
    database.write(submissions.add, passed("a", code=Code.of(code)))
    assert database.read(submissions.find, "a").code == Code.of(code)


def test_a_time_comes_back_as_the_same_instant(database):
    moment = datetime(2030, 1, 1, 9, tzinfo=timezone(timedelta(hours=9)))
    database.write(progress.save, progress.ProgressSummary("student", "mse", passed_at=moment))
    assert database.read(progress.find, "student", "mse").passed_at == moment


def test_a_leased_row_goes_to_nobody_else(database):
    add_batch(database, "a", 3)
    assert claimed(database, 2) == {"a0": 1, "a1": 1}
    assert claimed(database) == {"a2": 1}
    assert claimed(database) == {}


def test_a_row_is_taken_again_when_its_lease_runs_out_unless_it_was_renewed(database):
    add_batch(database, "a", 2)
    claimed(database, seconds=-1)
    database.write(batches.renew, ["a0"], 60)
    assert claimed(database) == {"a1": 2}


def test_handing_a_row_back_costs_it_no_try(database):
    add_batch(database, "a", 1)
    database.write(batches.release, list(claimed(database)))
    assert claimed(database) == {"a0": 1}


def test_a_small_batch_does_not_wait_for_a_large_one(database):
    add_batch(database, "large", 100)
    claimed(database)
    add_batch(database, "small", 2)
    assert set(claimed(database, 2)) == {"small0", "small1"}


def test_only_the_first_verdict_of_a_row_is_recorded(database):
    add_batch(database, "a", 1)
    assert database.read(submissions.find, "a0") is None
    first = passed("a0")
    assert database.write(batches.finish, first)
    assert not database.write(batches.finish, passed("a0", "second"))
    database.write(batches.renew, ["a0"], -1)
    assert claimed(database) == {}
    assert database.read(batches.verdicts, "a", 0, 1) == [first.verdict.as_json]


@pytest.mark.parametrize(
    ("query", "arguments", "index"),
    [
        (submissions.newest, ("student", "mse", 5, 20), "submissions_by_learner"),
        (submissions.newest, ("student", None, None, 20), "submissions_by_learner"),
        (submissions.newest, ("me", "mse", None, 20, {"mse": "student"}), "submissions_by_learner"),
        (submissions.newest, ("me", None, 5, 20, {"mse": "student"}), "submissions_by_learner"),
        (submissions.newest, (None, "mse", None, 20), "submissions_by_problem"),
        (submissions.find, ("a",), "(id=?)"),
        (submissions.erase, ("student",), "submissions_by_learner"),
        (coursework.summaries, (CLASS, ["mse"]), "(learner=? AND problem=?)"),
        (coursework.help_taken, (CLASS, ["mse"]), "(learner=? AND problem=?)"),
        (coursework.requeue, (CLASS, ["mse"]), "(learner=? AND problem=?)"),
        (progress.of_learner, ("student",), "PRIMARY KEY"),
        (batches.claim, (10, 1), "submissions_pending"),
        (batches.count_pending, (), "submissions_pending"),
        (batches.count_pending, ("a",), "COVERING INDEX submissions_by_batch"),
        (batches.verdicts, ("a", 0, 10), "submissions_by_batch"),
        (batches.renew, (["a", "b"], 1), "(id=?)"),
    ],
)
@pytest.mark.parametrize("url", [None])
def test_no_query_slows_down_as_submissions_pile_up(database, query, arguments, index):
    plans = []

    def explain(_connection, cursor, statement, parameters, *_):
        plans.append(cursor.execute(f"EXPLAIN QUERY PLAN {statement}", parameters).fetchall())

    def run(connection):
        event.listen(connection, "before_cursor_execute", explain)
        query(connection, *arguments)

    database.read(run)
    assert index in str(plans)
