"""Adding and removing platforms, and the one-time links with which they add themselves."""

import secrets
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection

from mlkata.lti.addresses import origin_of, origins_of
from mlkata.service.errors import ConflictError, NotFoundError
from mlkata.service.identity.caller import checked_name
from mlkata.store import lti_courses, lti_platforms
from mlkata.store.database import Database
from mlkata.store.lti_platforms import Platform

INVITATION_LIFE = timedelta(days=7)


@dataclass
class Platforms:
    """The course systems that may launch us.

    Blocking. A command in another process may change the list at any moment.
    """

    database: Database
    origins: str = field(default="", init=False)
    """Every platform's origins, between spaces, as they stood when the list was last read."""

    def listed(self) -> list[Platform]:
        found = self.database.read(lti_platforms.listed)
        self.origins = " ".join(sorted({origin for it in found for origin in origins_of(it)}))
        return found

    def add(self, platform: Platform) -> None:
        """Adding it again corrects its addresses, or gives it another client or deployment."""
        self.database.write(_add, platform)

    def allow(self, name: str, address: str) -> None:
        """Gives a platform another address of its own."""
        self.database.write(_allow, name, origin_of(address))

    def remove(self, name: str) -> None:
        """Its people are signed out. Their classes stay, and are found again if it comes back."""
        self.database.write(_remove, name)

    def invite(self, name: str, site: str) -> str:
        """The address, on our `site`, with which a platform can register once under this name."""
        name, token = checked_name(name.strip(), "platform"), secrets.token_urlsafe(24)
        address = f"{origin_of(site)}/lti/register?invitation={token}"
        self.database.read(_require_unused, name)
        expires_at = datetime.now(UTC) + INVITATION_LIFE
        self.database.write(lti_platforms.add_invitation, token, name, expires_at)
        return address

    def invited_name(self, token: str) -> str:
        return self.database.read(_invited_name, token)

    def accept(self, token: str, platform: Platform) -> None:
        """Adds a platform that has registered, and uses up its invitation."""
        self.database.write(_accept, token, platform)
        self.listed()


def _add(connection: Connection, new: Platform) -> None:
    for what, text in [("platform", new.name), ("client", new.client_id)]:
        checked_name(text, what)
    deployments = {checked_name(it, "deployment") for it in new.deployments}
    origins_of(new)
    sites = {origin_of(it) for it in new.sites}
    for old in lti_platforms.listed(connection):
        is_same_client = (old.issuer, old.client_id) == (new.issuer, new.client_id)
        if old.name != new.name:
            is_apart = old.deployments and deployments and deployments.isdisjoint(old.deployments)
            if is_same_client and not is_apart:
                raise ConflictError(f"This client and deployment are already added as {old.name}.")
        elif old.issuer != new.issuer:
            raise ConflictError(f"{old.name} has the issuer {old.issuer}. Use another name.")
        else:
            sites.update(old.sites)
            if is_same_client:
                deployments.update(old.deployments)
    complete = replace(new, deployments=sorted(deployments), sites=sorted(sites))
    lti_platforms.save(connection, complete)
    lti_platforms.end_invitation(connection, new.name)


def _named(connection: Connection, name: str) -> list[Platform]:
    found = [it for it in lti_platforms.listed(connection) if it.name == name]
    if not found:
        raise NotFoundError(f"No platform is called {name!r}. See `mlkata lti list`.")
    return found


def _allow(connection: Connection, name: str, origin: str) -> None:
    for platform in _named(connection, name):
        lti_platforms.save(connection, replace(platform, sites=sorted({*platform.sites, origin})))


def _remove(connection: Connection, name: str) -> None:
    if not lti_platforms.end_invitation(connection, checked_name(name, "platform")):
        lti_courses.end_sessions(connection, _named(connection, name)[0].system)
        lti_platforms.remove(connection, name)


def _require_unused(connection: Connection, name: str) -> None:
    if any(it.name == name for it in lti_platforms.listed(connection)):
        raise ConflictError(f"A platform is already called {name!r}. Use another name.")


def _invited_name(connection: Connection, token: str) -> str:
    name = lti_platforms.invited_name(connection, token)
    if name is None:
        raise NotFoundError("This registration link is incomplete, used or out of date.")
    return name


def _accept(connection: Connection, token: str, platform: Platform) -> None:
    _invited_name(connection, token)
    _add(connection, platform)
