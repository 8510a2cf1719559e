"""Remembers the reply to each form, so that sending the form again repeats only the reply."""

import asyncio
import hashlib
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mlkata.service.identity.caller import Caller
from mlkata.service.jobs.rates import Rates
from mlkata.service.threads import in_thread
from mlkata.store import form_replies
from mlkata.store.database import Database
from mlkata.store.errors import StorageError

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

KEPT_SECONDS = 24 * 60 * 60
CLAIM_SECONDS = 6  # How long a repeat waits for a server that died while it acted on the form.
POLL_SECONDS = 0.05
NONCE_BYTES = 12


@dataclass
class FormReplies:
    """Replies, each filed and encrypted under a 32-byte key that only its browser can supply.

    A reply may hold private links, so the database has only a digest of the key and the encrypted
    reply. It is in the database, and not in memory, because a repeat may reach another replica.
    """

    database: Database
    rates: Rates
    """Not the rates that actions are counted in, so a form costs a learner no more than before."""

    async def claim(self, key: bytes, browser: Caller) -> bytes | None:
        """The earlier reply, waited for if need be, or None when it falls to the caller to act."""
        self.rates.take(browser, "requests")
        write = self.database.write
        while not await asyncio.to_thread(write, form_replies.claim, _row(key), CLAIM_SECONDS):
            if reply := await self.find(key):
                return reply
            await asyncio.sleep(POLL_SECONDS)
        return None

    @asynccontextmanager
    async def holding(self, key: bytes) -> AsyncIterator[None]:
        """Keeps a claim from running out while its form is being acted on."""

        async def renew() -> None:
            write = self.database.write
            while True:
                await asyncio.sleep(CLAIM_SECONDS / 3)
                with suppress(StorageError):
                    await asyncio.to_thread(write, form_replies.extend, _row(key), CLAIM_SECONDS)

        renewing = asyncio.create_task(renew())
        try:
            yield
        finally:
            renewing.cancel()

    @in_thread
    def release(self, key: bytes) -> None:
        self.database.write(form_replies.remove, _row(key))

    async def save(self, key: bytes, reply: bytes, browser: Caller) -> None:
        def work() -> None:
            nonce = secrets.token_bytes(NONCE_BYTES)
            encrypted = nonce + _cipher(key).encrypt(nonce, reply, None)
            self.database.write(form_replies.save, _row(key), encrypted, KEPT_SECONDS)

        self.rates.charge_for_storage(browser, len(reply))
        await asyncio.to_thread(work)

    @in_thread
    def find(self, key: bytes) -> bytes | None:
        stored = self.database.read(form_replies.find, _row(key))
        if stored is None:
            return None
        return _cipher(key).decrypt(stored[:NONCE_BYTES], stored[NONCE_BYTES:], None)


def _row(key: bytes) -> str:
    return hashlib.sha256(key).hexdigest()


def _cipher(key: bytes) -> "AESGCM":
    # Imported on need, since a server that only scripts use never gets here.
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    return AESGCM(key)
