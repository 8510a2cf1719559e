"""Every request that we send to a platform.

Each goes to one of the platform's registered addresses, follows no redirect, ends within a fixed
time, and is read only up to a fixed size.
"""

import asyncio
import json
import secrets
import time
from contextlib import suppress
from http import HTTPStatus
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urljoin

from mlkata.limits import MIB
from mlkata.lti.addresses import origin_of, require_own
from mlkata.lti.errors import LtiError, RejectedError, UnreachableError
from mlkata.lti.messages import Message, read
from mlkata.lti.signing import Signer
from mlkata.service.identity.caller import one_line
from mlkata.store.lti_platforms import Platform

if TYPE_CHECKING:
    import httpx

REQUEST_SECONDS = 15
REPLY_BYTES = 4 * MIB
KEYS_KEPT_SECONDS = 600
KEYS_PAUSE_SECONDS = 1
"""The least time between two readings of a platform's keys, which any stranger can set off."""
TOKEN_SHARE = 0.9
"""The share of an access token's life for which it is used."""


class PlatformReply(NamedTuple):
    """A platform's JSON, and the address of its next page if it has one."""

    body: Any
    """The JSON, or None if it was anything else."""
    next_page: str | None


class _Token(Message):
    access_token: str
    expires_in: float = 300


class _Keys(Message):
    keys: list[dict[str, Any]]


class Client:
    """Sends our requests to platforms.

    Used on the event loop only, so that a slow platform holds no thread.
    """

    def __init__(self, signer: Signer) -> None:
        self._signer = signer
        self._http: httpx.AsyncClient | None = None
        self._tokens: dict[tuple[str, str], tuple[str, float]] = {}
        self._keys: dict[str, tuple[list[dict[str, Any]], float]] = {}
        self._readings: dict[str, asyncio.Task[list[dict[str, Any]]]] = {}
        self._opening = asyncio.Lock()

    async def close(self) -> None:
        if self._http:
            await self._http.aclose()

    async def public_key(self, platform: Platform, key_id: object) -> dict[str, Any] | None:
        """One of the platform's keys. An unknown one may be new, so the list is read again."""
        address = platform.keys_url
        keys, read_at = self._keys.get(address, ([], 0.0))
        if time.monotonic() - read_at < KEYS_KEPT_SECONDS and (key := _key_among(keys, key_id)):
            return key
        reading = self._readings.get(address)
        if reading is None or reading.done():
            reading = self._readings[address] = asyncio.create_task(self._read_keys(address))
        return _key_among(await asyncio.shield(reading), key_id)

    async def call(
        self, platform: Platform, scope: str, address: str, media_type: str, body: object = None
    ) -> PlatformReply:
        """Asks one of a platform's services. With a body it posts, and otherwise it gets."""
        require_own(platform, address)

        async def send() -> PlatformReply:
            headers = {"Authorization": f"Bearer {await self._token(platform, scope)}"}
            if body is None:
                return await self.request("GET", address, headers | {"Accept": media_type})
            headers["Content-Type"] = media_type
            return await self.request("POST", address, headers, content=json.dumps(body))

        was_kept = (platform.id, scope) in self._tokens
        try:
            return await send()
        except RejectedError as error:
            if error.status not in {HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN}:
                raise
            self._tokens.pop((platform.id, scope), None)
            if not was_kept:
                raise
        return await send()  # The platform may have ended the token early.

    async def request(
        self, method: str, address: str, headers: dict[str, str] | None = None, **body: Any
    ) -> PlatformReply:
        """For an address that the caller knows to be the platform's."""
        origin, http = origin_of(address), await self._opened()
        import httpx

        content = bytearray()
        try:
            async with (
                asyncio.timeout(REQUEST_SECONDS),
                http.stream(method, address, headers=headers, **body) as response,
            ):
                async for chunk in response.aiter_raw():
                    content += chunk
                    if len(content) > REPLY_BYTES:
                        raise LtiError(f"{origin} sent more than {REPLY_BYTES // MIB} MiB.")
        except TimeoutError:
            raise UnreachableError(f"{origin} did not answer in {REQUEST_SECONDS} s.") from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            cause = str(error).rstrip(".") or type(error).__name__
            raise UnreachableError(f"{origin} could not be reached: {cause}.") from None
        if not response.is_success:
            said = one_line(content.decode(errors="replace")) or response.reason_phrase
            message = f"{origin} answered {response.status_code}: {said}"
            if response.is_server_error or response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
                raise UnreachableError(message)
            raise RejectedError(message, response.status_code)
        parsed = None
        with suppress(ValueError, RecursionError):
            parsed = json.loads(content)
        following = response.links.get("next", {}).get("url")
        try:
            return PlatformReply(parsed, following and urljoin(address, following))
        except ValueError:
            raise LtiError(f"{origin} gave a next page that is not an address.") from None

    async def _read_keys(self, address: str) -> list[dict[str, Any]]:
        """Launches that arrive meanwhile share this one reading."""
        _, read_at = self._keys.get(address, ([], 0.0))
        await asyncio.sleep(read_at + KEYS_PAUSE_SECONDS - time.monotonic())
        reply = await self.request("GET", address)
        keys = read(_Keys, reply.body, "The platform's list of keys").keys
        self._keys[address] = keys, time.monotonic()
        return keys

    async def _token(self, platform: Platform, scope: str) -> str:
        """Each scope has its own token, since a platform may grant one and refuse another."""
        token, until = self._tokens.get((platform.id, scope), ("", 0.0))
        if time.monotonic() < until:
            return token
        client = platform.client_id
        about = {"iss": client, "sub": client, "aud": platform.token_url}
        form = {
            "grant_type": "client_credentials",
            "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
            "client_assertion": await asyncio.to_thread(
                self._signer.sign, {**about, "jti": secrets.token_hex(16)}
            ),
            "scope": scope,
        }
        try:
            reply = await self.request("POST", platform.token_url, data=form)
        except RejectedError as error:
            raise LtiError(f"We were refused an access token. {error}") from None
        new = read(_Token, reply.body, "The platform's access token")
        until = time.monotonic() + new.expires_in * TOKEN_SHARE
        self._tokens[platform.id, scope] = new.access_token, until
        return new.access_token

    async def _opened(self) -> "httpx.AsyncClient":
        async with self._opening:
            self._http = self._http or await asyncio.to_thread(_new_http_client)
        return self._http


def _new_http_client() -> "httpx.AsyncClient":
    """Blocking, since it imports httpx and reads the certificates."""
    from http.cookiejar import CookieJar, DefaultCookiePolicy

    import httpx

    return httpx.AsyncClient(
        timeout=None,
        # A compressed reply could unpack to any size.
        headers={"Accept-Encoding": "identity", "User-Agent": "mlkata"},
        cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
        mounts={"http://": None},  # Plain HTTP stays on this machine, so it takes no proxy.
    )


def _key_among(keys: list[dict[str, Any]], key_id: object) -> dict[str, Any] | None:
    if key_id is None and len(keys) == 1:
        return keys[0]
    return next((key for key in keys if key.get("kid") == key_id), None)
