"""Queries on API keys and the private links that staff issue. Only their hashes are stored."""

import hashlib
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from mlkata.store.classes import MEMBER_COLUMNS, Member
from mlkata.store.tables import api_keys, class_links, sessions


class ApiKey(NamedTuple):
    """What is known of an API key, which never includes the key itself."""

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
    values = {"digest": digest(key), "created_at": datetime.now(UTC), "revoked_at": None}
    if not connection.execute(update(api_keys).where(named), values).rowcount:
        connection.execute(insert(api_keys), {"name": name, **values})
    return True


def revoke_key(connection: Connection, name: str) -> bool:
    connection.execute(delete(sessions).where(sessions.c.key_name == name))
    active = update(api_keys).where(api_keys.c.name == name, _ACTIVE)
    return connection.execute(active, {"revoked_at": datetime.now(UTC)}).rowcount == 1


def keys(connection: Connection) -> list[ApiKey]:
    query = select(*api_keys.c[*ApiKey._fields]).order_by(api_keys.c.name)
    return [ApiKey(*row) for row in connection.execute(query)]


def key_name(connection: Connection, key: str) -> str | None:
    return connection.execute(_KEY_NAME, {"digest": digest(key)}).scalar()


def add_class_link(connection: Connection, member_id: str, token: str) -> None:
    connection.execute(insert(class_links), {"member_id": member_id, "digest": digest(token)})


def linked_member(connection: Connection, token: str) -> Member | None:
    query = select(*MEMBER_COLUMNS).join(class_links).where(class_links.c.digest == digest(token))
    row = connection.execute(query).first()
    return Member(*row) if row else None


def erase_class_links(connection: Connection, member_id: str) -> None:
    connection.execute(delete(class_links).filter_by(member_id=member_id))


def digest(secret: str) -> str:
    """The secrets are long and random, so a fast hash without a salt is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
