"""API keys. Whoever holds one is an administrator."""

import secrets
from dataclasses import dataclass

from mlkata.service.errors import InvalidError, NotFoundError
from mlkata.service.identity.caller import checked_name
from mlkata.store import credentials
from mlkata.store.database import Database


@dataclass
class Keys:
    """Creates, lists and revokes API keys."""

    database: Database

    def create(self, name: str) -> str:
        key = f"mlk_{secrets.token_urlsafe(32)}"
        if not self.database.write(credentials.add_key, checked_name(name, "key"), key):
            raise InvalidError(f"A key is already called {name!r}. Revoke it, or use another name.")
        return key

    def listed(self) -> list[credentials.ApiKey]:
        return self.database.read(credentials.keys)

    def revoke(self, name: str) -> None:
        if not self.database.write(credentials.revoke_key, checked_name(name, "key")):
            raise NotFoundError(f"No active key is called {name!r}. See `mlkata keys list`.")
