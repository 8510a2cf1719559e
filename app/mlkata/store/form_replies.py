"""Queries on the replies to forms, which are kept so that a repeated form is not acted on twice."""

import time

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from mlkata.store.tables import form_replies as table

_FIND = select(table.c.reply).where(
    table.c.id == bindparam("row"), table.c.expires_at > bindparam("now")
)
_SWEEP = delete(table).where(table.c.expires_at <= bindparam("now"))
_INSERT = insert(table)
_UPDATE = update(table).where(table.c.id == bindparam("row"))


def find(connection: Connection, row: str) -> bytes | None:
    return connection.execute(_FIND, {"row": row, "now": time.time()}).scalar()


def claim(connection: Connection, row: str, seconds: float) -> bool:
    """Adds a row with no reply yet, unless it is there already. Expired rows go first."""
    now = time.time()
    connection.execute(_SWEEP, {"now": now})
    if connection.execute(_FIND, {"row": row, "now": now}).first():
        return False
    connection.execute(_INSERT, {"id": row, "reply": None, "expires_at": now + seconds})
    return True


def extend(connection: Connection, row: str, seconds: float) -> None:
    """Prolongs a row that still waits for its reply."""
    waiting = _UPDATE.where(table.c.reply.is_(None))
    connection.execute(waiting, {"row": row, "expires_at": time.time() + seconds})


def save(connection: Connection, row: str, reply: bytes, seconds: float) -> None:
    remove(connection, row)
    connection.execute(_INSERT, {"id": row, "reply": reply, "expires_at": time.time() + seconds})


def remove(connection: Connection, row: str) -> None:
    connection.execute(delete(table).where(table.c.id == row))
