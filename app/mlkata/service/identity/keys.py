"""API keys, and the sessions that they open in a browser."""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from mlkata.service.errors import InvalidError, KeyNeededError, NotFoundError
from mlkata.service.identity.caller import checked_name
from mlkata.service.threads import in_thread
from mlkata.store import credentials
from mlkata.store.database import Database

SESSION_LENGTH = timedelta(days=14)


@dataclass
class Keys:
    database: Database

    def create(self, name: str) -> str:
        key = f"mlk_{secrets.token_urlsafe(32)}"
        if not self.database.write(credentials.add_key, checked_name(name, "key"), key):
            raise InvalidError(f"A key is already called {name!r}. Revoke it, or use another name.")
        return key

    def listed(self) -> list[credentials.Key]:
        return self.database.read(credentials.keys)

    def revoke(self, name: str) -> None:
        if not self.database.write(credentials.revoke_key, checked_name(name, "key")):
            raise NotFoundError(f"No active key is called {name!r}. See `mlkata keys list`.")

    @in_thread
    def name_of(self, key: str) -> str:
        """Nothing is cached, so a revoked key stops working at once."""
        name = self.database.read(credentials.key_name, key)
        if name is None:
            raise KeyNeededError("This API key is unknown or revoked.")
        return name

    @in_thread
    def start_session(self, key: str) -> str | None:
        """The session's token, if the key is active. Revoking the key ends the session."""
        token, end = secrets.token_urlsafe(32), datetime.now(UTC) + SESSION_LENGTH
        return token if self.database.write(credentials.start_session, key, token, end) else None

    @in_thread
    def name_in_session(self, token: str) -> str | None:
        return self.database.read(credentials.session_key_name, token)

    @in_thread
    def end_session(self, token: str) -> None:
        self.database.write(credentials.end_session, token)
