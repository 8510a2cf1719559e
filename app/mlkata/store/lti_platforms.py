"""Queries on the course systems that may launch us, our signing keys, and what is used once."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from mlkata.store.credentials import digest
from mlkata.store.tables import lti_invitations, lti_keys, lti_nonces, lti_platforms


@dataclass(frozen=True, kw_only=True)
class Platform:
    """One client of a course system.

    Rows with the same name share their people and courses. Open edX needs that, since it gives
    every component of a course a client of its own.
    """

    name: str
    issuer: str
    client_id: str
    deployments: list[str]
    """If registration named none, the first launch does."""
    auth_url: str
    token_url: str
    keys_url: str
    sites: list[str]
    """Its other addresses, which may also frame us and be sent requests."""

    @property
    def system(self) -> str:
        """What its people and courses are filed under. It outlasts removing and adding it again."""
        return digest(f"{self.name}\n{self.issuer}")[:32]

    @property
    def id(self) -> str:
        return digest(f"{self.system}\n{self.client_id}")[:32]


class SigningKey(NamedTuple):
    """One of the keys with which we sign messages to platforms, as a JSON Web Key."""

    id: str
    jwk: str
    """The private key, as JSON."""
    created_at: datetime


def listed(connection: Connection) -> list[Platform]:
    query = select(lti_platforms).order_by(lti_platforms.c.name, lti_platforms.c.client_id)
    return [Platform(**row._asdict()) for row in connection.execute(query)]


def save(connection: Connection, platform: Platform) -> None:
    same = {"name": platform.name, "client_id": platform.client_id}
    connection.execute(delete(lti_platforms).filter_by(**same))
    connection.execute(insert(lti_platforms), vars(platform))


def remove(connection: Connection, name: str) -> None:
    connection.execute(delete(lti_platforms).filter_by(name=name))


def keys(connection: Connection) -> list[SigningKey]:
    """Newest first."""
    query = select(lti_keys).order_by(lti_keys.c.created_at.desc(), lti_keys.c.id)
    return [SigningKey(*row) for row in connection.execute(query)]


def add_key(connection: Connection, key: SigningKey) -> None:
    """Of the earlier keys, only the newest is kept."""
    older = [it.id for it in keys(connection)[1:]]
    connection.execute(delete(lti_keys).where(lti_keys.c.id.in_(older)))
    connection.execute(insert(lti_keys), key._asdict())


def use_nonce(connection: Connection, nonce: str, expires_at: datetime) -> bool:
    """False if it has been used before."""
    connection.execute(delete(lti_nonces).where(lti_nonces.c.expires_at < datetime.now(UTC)))
    if connection.execute(select(lti_nonces).filter_by(nonce=nonce)).first():
        return False
    connection.execute(insert(lti_nonces), {"nonce": nonce, "expires_at": expires_at})
    return True


def add_invitation(connection: Connection, token: str, name: str, expires_at: datetime) -> None:
    """It replaces an earlier one for the same name."""
    end_invitation(connection, name)
    row = {"digest": digest(token), "name": name, "expires_at": expires_at}
    connection.execute(insert(lti_invitations), row)


def invited_name(connection: Connection, token: str) -> str | None:
    query = select(lti_invitations.c.name).filter_by(digest=digest(token))
    unexpired = query.where(lti_invitations.c.expires_at > datetime.now(UTC))
    return connection.execute(unexpired).scalar_one_or_none()


def end_invitation(connection: Connection, name: str) -> bool:
    return bool(connection.execute(delete(lti_invitations).filter_by(name=name)).rowcount)
