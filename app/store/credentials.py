"""Queries on API keys and private links. Only their hashes are stored."""

import hashlib
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from app.store.tables import api_keys, links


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
    active = update(api_keys).where(api_keys.c.name == name, _ACTIVE)
    return connection.execute(active, {"revoked_at": datetime.now(UTC)}).rowcount == 1


def keys(connection: Connection) -> list[Key]:
    query = select(*api_keys.c[*Key._fields]).order_by(api_keys.c.name)
    return [Key(*row) for row in connection.execute(query)]


def key_name(connection: Connection, key: str) -> str | None:
    return connection.execute(_KEY_NAME, {"digest": _digest(key)}).scalar()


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
