"""Our own key, with which we sign what we send to platforms."""

import json
import secrets
import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from mlkata.store import lti_platforms
from mlkata.store.database import Database
from mlkata.store.lti_platforms import SigningKey

if TYPE_CHECKING:
    from jwt import PyJWK

ALGORITHM = "RS256"
TOKEN_SECONDS = 300
CLOCK_SLACK_SECONDS = 5
"""Our tokens are dated this much earlier, for a platform whose clock is behind."""
OLD_KEY_LIFE = timedelta(hours=1)


@dataclass
class Signer:
    """Signs what we send to platforms.

    Blocking. The key is made when it is first needed, and is shared through the database.
    """

    database: Database

    def sign(self, claims: dict[str, object]) -> str:
        import jwt

        key, now = self._keys()[0], int(time.time())
        times = {"iat": now - CLOCK_SLACK_SECONDS, "exp": now + TOKEN_SECONDS}
        return jwt.encode(claims | times, _loaded(key.jwk), ALGORITHM, {"kid": key.id})

    def public_keys(self) -> list[dict[str, object]]:
        """The key in use. The one before stays a while, for tokens that are on their way."""
        keys = self._keys()
        if datetime.now(UTC) - keys[0].created_at > OLD_KEY_LIFE:
            keys = keys[:1]
        published = []
        for key in keys:
            numbers = json.loads(key.jwk)
            about = {"kid": key.id, "alg": ALGORITHM, "use": "sig"}
            published.append({name: numbers[name] for name in ("kty", "n", "e")} | about)
        return published

    def rotate(self) -> None:
        self.database.write(lti_platforms.add_key, _new_key())

    def _keys(self) -> list[SigningKey]:
        return self.database.read(lti_platforms.keys) or self.database.write(_first, _new_key())


def _first(connection: Connection, key: SigningKey) -> list[SigningKey]:
    if not lti_platforms.keys(connection):
        lti_platforms.add_key(connection, key)
    return lti_platforms.keys(connection)


def _new_key() -> SigningKey:
    from cryptography.hazmat.primitives.asymmetric import rsa
    from jwt.algorithms import RSAAlgorithm

    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    return SigningKey(secrets.token_hex(8), RSAAlgorithm.to_jwk(key), datetime.now(UTC))


@lru_cache(maxsize=2)
def _loaded(jwk: str) -> "PyJWK":
    """Loading a key checks its primes, which takes far longer than signing with it."""
    from jwt import PyJWK

    return PyJWK.from_json(jwk, ALGORITHM)
