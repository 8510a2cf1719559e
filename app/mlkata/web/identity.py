"""The cookies that say who a browser is. `service/identity/sessions.py` explains the two."""

import hashlib
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus

from fastapi import Request
from itsdangerous import BadData, Signer, base64_decode, base64_encode
from starlette.types import Scope

from mlkata.service.identity.caller import Caller
from mlkata.service.identity.sessions import Cookies, Sessions, SignIn
from mlkata.store.errors import StorageError

COOKIE = "mlkata_learner"
STAFF_COOKIE = "mlkata_instructor"
FRAMED_COOKIE = "mlkata_framed"
YEAR_SECONDS = 365 * 24 * 60 * 60
_COOKIES_KEPT = 4096


class IdentityCookies:
    """Reads the cookies, and decides which ones a response sets."""

    def __init__(self, secret: str, sessions: Sessions) -> None:
        self._signer = Signer(secret, key_derivation="none", digest_method=hashlib.sha256)
        self._sessions = sessions
        # Every request checks its cookie and renews it. A forged one raises, so it is not kept.
        self._signed = lru_cache(_COOKIES_KEPT)(self._sign)
        self._unsigned = lru_cache(_COOKIES_KEPT)(self._unsign)

    async def caller(self, request: Request, cookie: str | None, staff: str | None) -> Caller:
        """A missing, altered or ended cookie makes a newcomer."""
        name = session = None
        if cookie and _is_signed(cookie):
            with suppress(BadData):
                name = self._unsigned(cookie)
        else:
            session = cookie
        cookies = Cookies(signed_name=name, session=session, staff_session=staff)
        return await self._sessions.of_browser(
            cookies, request.client.host if request.client else ""
        )

    async def headers(self, scope: Scope, status: int) -> list[bytes]:
        """Each Set-Cookie of a response.

        Besides those of signing in and out, a learner's cookie is renewed whenever it is used, and
        a newcomer gets theirs once a request has stored something under their name.
        """
        state = scope["state"]
        changed: dict[str, bytes] = state.get("changed_cookies", {})
        caller: Caller | None = state.get("caller")
        value = None
        if caller and COOKIE not in changed:
            if caller.has_record:
                value = self._renewed(Request(scope).cookies[COOKIE]) if caller.is_lasting else None
            elif scope["method"] != "GET" and status < HTTPStatus.BAD_REQUEST:
                value = await self._first_cookie(caller)
        own = [cookie_header(scope, COOKIE, value, YEAR_SECONDS)] if value else []
        return [*own, *changed.values()]

    async def _first_cookie(self, newcomer: Caller) -> str | None:
        # If the database cannot say, a cookie too many is better than a record lost.
        with suppress(StorageError):
            if not await self._sessions.has_record(newcomer.person):
                return None
        return self._sign(newcomer.person.id)

    def _renewed(self, cookie: str) -> str:
        return self._signed(self._unsigned(cookie)) if _is_signed(cookie) else cookie

    def _sign(self, name: str) -> str:
        return self._signer.sign(base64_encode(name)).decode()

    def _unsign(self, cookie: str) -> str:
        return base64_decode(self._signer.unsign(cookie)).decode()


def _is_signed(cookie: str) -> bool:
    """A signature follows a dot, and a session's token has none."""
    return "." in cookie


def cookie_header(
    scope: Scope, name: str, value: str, seconds: int, *, is_framed: bool | None = None
) -> bytes:
    """A framed cookie works inside another site's frame, and is kept apart for that site.

    Unless told, it is framed wherever a launch has left its mark, so all pages work in the frame.
    """
    if is_framed is None:
        is_framed = FRAMED_COOKIE in Request(scope).cookies
    if is_framed:
        reach = "SameSite=None; Secure; Partitioned"
    else:
        reach = "SameSite=Lax; Secure" if scope["scheme"] == "https" else "SameSite=Lax"
    return f"{name}={value}; Max-Age={seconds}; Path=/; HttpOnly; {reach}".encode()


def set_cookie(
    request: Request, name: str, value: str, seconds: int, *, is_framed: bool | None = None
) -> None:
    _changed(request)[name] = cookie_header(
        request.scope, name, value, seconds, is_framed=is_framed
    )


def sign_in(request: Request, session: SignIn | None, *, is_framed: bool | None = None) -> None:
    """Has the response set the session's cookie. None leaves the browser as it is."""
    if session:
        name = STAFF_COOKIE if session.is_staff else COOKIE
        seconds = int(session.length.total_seconds()) if session.length else YEAR_SECONDS
        set_cookie(request, name, session.token, seconds, is_framed=is_framed)


def replace_sessions(
    request: Request, learner: SignIn, staff: SignIn | None, *, is_framed: bool
) -> None:
    """Leaves the browser with these sessions only, whoever used it before."""
    set_cookie(request, STAFF_COOKIE, "", 0, is_framed=is_framed)
    for session in (learner, staff):
        sign_in(request, session, is_framed=is_framed)
    if is_framed:
        set_cookie(request, FRAMED_COOKIE, "1", YEAR_SECONDS, is_framed=True)


async def sign_out(request: Request, name: str) -> None:
    """Ends the session in the cookie of this name, on the server as well as in the browser."""
    if token := request.cookies.get(name):
        await request.app.state.services.sessions.end(token)
        set_cookie(request, name, "", 0)


async def leave(request: Request) -> None:
    """Leaves the browser signed in as nobody."""
    await sign_out(request, COOKIE)
    await sign_out(request, STAFF_COOKIE)


def private_link(request: Request, token: str) -> str:
    return f"{request.base_url}link/{token}"


def _changed(request: Request) -> dict[str, bytes]:
    changed: dict[str, bytes] = request.scope["state"].setdefault("changed_cookies", {})
    return changed
