import asyncio

from sqlalchemy import event

from mlkata.service.identity.sessions import Cookies, Sessions


def test_recognising_an_anonymous_learner_takes_one_query_and_a_newcomer_none(database):
    statements = []
    engine = database.read(lambda connection: connection.engine)
    event.listen(engine, "before_cursor_execute", lambda *call: statements.append(call[2:4]))
    for cookies, queries in ((Cookies(), 0), (Cookies(signed_name="anonymous-1"), 1)):
        caller = asyncio.run(Sessions(database).of_browser(cookies, ""))
        assert (len(statements), caller.has_record) == (queries, bool(queries))
    if engine.name == "sqlite":
        query, values = statements[0]
        plan = database.read(
            lambda it: it.exec_driver_sql(f"EXPLAIN QUERY PLAN {query}", values).all()
        )
        assert not [step for *_, step in plan if step.startswith("SCAN")]
