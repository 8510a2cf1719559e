"""The learner's cookie. It holds their name, signed, and is all that identifies them."""

import hashlib
from functools import lru_cache

from fastapi import Request
from itsdangerous import BadData, Signer, base64_decode, base64_encode
from starlette.types import Scope

from mlkata.service.identity.caller import Caller

COOKIE = "mlkata_learner"
SESSION_COOKIE = "mlkata_instructor"
YEAR_SECONDS = 365 * 24 * 60 * 60
_COOKIES_KEPT = 4096


class LearnerCookies:
    def __init__(self, secret: str) -> None:
        self._signer = Signer(secret, key_derivation="none", digest_method=hashlib.sha256)
        # Every request checks its cookie and renews it. A forged one raises, so it is not kept.
        self._signed = lru_cache(_COOKIES_KEPT)(self._sign)
        self._unsigned = lru_cache(_COOKIES_KEPT)(self._unsign)

    def caller(self, request: Request) -> Caller:
        """A missing or altered cookie makes a newcomer."""
        address = request.client.host if request.client else ""
        try:
            return Caller(learner=self._unsigned(request.cookies.get(COOKIE, "")), address=address)
        except BadData:
            return Caller.newcomer(address)

    def header(self, scope: Scope) -> bytes | None:
        """The Set-Cookie that starts, renews or ends the cookie, if this request calls for one."""
        if "caller" not in scope["state"]:
            return None
        caller: Caller | None = scope["state"]["caller"]
        if caller is None:
            return cookie_header(scope, COOKIE, "", 0)
        if not caller.has_record:
            return None
        return cookie_header(scope, COOKIE, self._signed(caller.learner), YEAR_SECONDS)

    def _sign(self, learner: str) -> str:
        return self._signer.sign(base64_encode(learner)).decode()

    def _unsign(self, cookie: str) -> str:
        return base64_decode(self._signer.unsign(cookie)).decode()


def cookie_header(scope: Scope, name: str, value: str, seconds: int) -> bytes:
    secure = "; Secure" if scope["scheme"] == "https" else ""
    return f"{name}={value}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Lax{secure}".encode()


def sign_in(request: Request, learner: str) -> None:
    request.state.caller = Caller(learner=learner)


def sign_out(request: Request) -> None:
    request.state.caller = None


def private_link(request: Request, token: str) -> str:
    return f"{request.base_url}link/{token}"
