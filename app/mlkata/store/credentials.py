"""Queries on API keys, instructors' sessions and private links. Only their hashes are stored."""

import hashlib
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from mlkata.store.tables import api_keys, links, sessions


class Key(NamedTuple):
    name: str
    created_at: datetime
    revoked_at: datetime | None


_ACTIVE = api_keys.c.revoked_at.is_(None)
_KEY_NAME = select(api_keys.c.name).where(api_keys.c.digest == bindparam("digest"), _ACTIVE)


def add_key(connection: Connection, name: str, key: str) -> bool:
    """False when an active key has the name. A revoked key's name can be used again."""
    named = api_keys.c.name == name
    if connection.execute(select(api_keys.c.name).where(named, _ACTIVE)).first():
        return False
    values = {"digest": _digest(key), "created_at": datetime.now(UTC), "revoked_at": None}
    if not connection.execute(update(api_keys).where(named), values).rowcount:
        connection.execute(insert(api_keys), {"name": name, **values})
    return True


def revoke_key(connection: Connection, name: str) -> bool:
    connection.execute(delete(sessions).where(sessions.c.key_name == name))
    active = update(api_keys).where(api_keys.c.name == name, _ACTIVE)
    return connection.execute(active, {"revoked_at": datetime.now(UTC)}).rowcount == 1


def keys(connection: Connection) -> list[Key]:
    query = select(*api_keys.c[*Key._fields]).order_by(api_keys.c.name)
    return [Key(*row) for row in connection.execute(query)]


def key_name(connection: Connection, key: str) -> str | None:
    return connection.execute(_KEY_NAME, {"digest": _digest(key)}).scalar()


def start_session(connection: Connection, key: str, token: str, expires_at: datetime) -> bool:
    """False unless the key is active."""
    connection.execute(delete(sessions).where(sessions.c.expires_at < datetime.now(UTC)))
    if name := key_name(connection, key):
        session = {"digest": _digest(token), "key_name": name, "expires_at": expires_at}
        connection.execute(insert(sessions), session)
    return bool(name)


def session_key_name(connection: Connection, token: str) -> str | None:
    live = (sessions.c.digest == _digest(token), sessions.c.expires_at > datetime.now(UTC), _ACTIVE)
    return connection.execute(select(sessions.c.key_name).join(api_keys).where(*live)).scalar()


def end_session(connection: Connection, token: str) -> None:
    connection.execute(delete(sessions).where(sessions.c.digest == _digest(token)))


def has_link(connection: Connection, learner: str) -> bool:
    return bool(connection.scalar(select(links.c.learner).where(links.c.learner == learner)))


def replace_link(connection: Connection, learner: str, token: str) -> None:
    erase_link(connection, learner)
    connection.execute(insert(links), {"learner": learner, "digest": _digest(token)})


def linked_learner(connection: Connection, token: str) -> str | None:
    query = select(links.c.learner).where(links.c.digest == _digest(token))
    return connection.execute(query).scalar()


def erase_link(connection: Connection, learner: str) -> None:
    connection.execute(delete(links).where(links.c.learner == learner))


def _digest(secret: str) -> str:
    """The secrets are long and random, so a fast hash without a salt is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
