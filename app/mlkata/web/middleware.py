"""What every request passes through, before its route and after it."""

import logging
import secrets
import time
from dataclasses import dataclass
from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from fastapi.responses import RedirectResponse
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mlkata.limits import CODE_BYTES, KIB, MIB, REQUEST_BYTES
from mlkata.lti.platforms import Platforms
from mlkata.service.jobs.metrics import Metrics
from mlkata.web.errors import is_for_platforms, is_for_scripts
from mlkata.web.identity import YEAR_SECONDS, IdentityCookies, cookie_header
from mlkata.web.pages.errors import error_response


@dataclass(frozen=True, kw_only=True)
class SiteSettings:
    """How this server is reached."""

    public_url: str | None = None
    """The scheme and host that people see, when a proxy hides them."""
    token: str | None = None
    """Without the sandbox, every request must carry this."""


TOKEN_COOKIE = "mlkata_token"
_OF_A_LAUNCH = {"/lti/login", "/lti/launch"}
"""A course system posts to these from its own site. They act on no session that the browser has."""


class RequestFilter:
    """Gives a request the site's public address, and refuses one that no route should see."""

    def __init__(self, app: ASGIApp, site: SiteSettings) -> None:
        self._app = app
        self._token = site.token
        self._public = urlsplit(site.public_url) if site.public_url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if self._public:
            scope["scheme"] = self._public.scheme
            others = [header for header in scope["headers"] if header[0] != b"host"]
            scope["headers"] = [(b"host", self._public.netloc.encode()), *others]
        request = Request(scope)
        is_harmless = request.method in {"GET", "OPTIONS"} or scope["path"] in _OF_A_LAUNCH
        if not is_harmless and _is_cross_site(request):
            raise HTTPException(403, "This request came from another site, so it was refused.")
        if self._token and scope["path"] != "/healthz":
            _check_token(request, self._token)
            if "token" in request.query_params and not is_for_scripts(scope["path"]):
                return await _keeping_token(request, self._token)(scope, receive, send)
        return await self._app(scope, _limited(request, receive), send)


def _is_cross_site(request: Request) -> bool:
    """Browsers send at least one of the two headers. Scripts send neither."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in {"same-origin", "none"}
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers.get("host")


def _check_token(request: Request, token: str) -> None:
    given = request.query_params.get("token") or request.cookies.get(TOKEN_COOKIE, "")
    if not secrets.compare_digest(given.encode(), token.encode()):
        raise HTTPException(403, "Open the address that `mlkata serve` printed, with its token.")


def _keeping_token(request: Request, token: str) -> RedirectResponse:
    """Moves the token from the address bar into a cookie."""
    response = RedirectResponse(request.url.remove_query_params("token"), 303)
    cookie = cookie_header(request.scope, TOKEN_COOKIE, token, YEAR_SECONDS)
    response.raw_headers.append((b"set-cookie", cookie))
    return response


def _limited(request: Request, receive: Receive) -> Receive:
    declared = int(request.headers.get("content-length", 0))
    received = 0

    def check(size: int) -> None:
        limit = request.scope["state"].get("body_limit", REQUEST_BYTES)
        if size > limit:
            raise HTTPException(
                413,
                f"The request is larger than the limit of {limit // MIB} MiB. "
                f"One submission's code may be {CODE_BYTES // KIB} KiB.",
            )

    async def receive_within_limit() -> Message:
        nonlocal received
        check(declared)
        message = await receive()
        received += len(message.get("body", b""))
        check(received)
        return message

    return receive_within_limit


CLIENT_LEFT = 499
_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action {}; frame-ancestors {}"
)


def _guarding_headers(scope: Scope, platforms: str) -> list[tuple[bytes, bytes]]:
    """Only the `platforms` may frame a page. A launch's pages may also post and talk to them."""
    is_step = is_for_platforms(scope["path"])
    targets = f"'self' {platforms}".strip() if is_step else "'self'"
    framers = scope["state"].get("framed_by") or platforms or "'none'"
    return [
        (b"content-security-policy", _POLICY.format(targets, framers).encode()),
        (b"x-content-type-options", b"nosniff"),
        (b"referrer-policy", b"same-origin"),
        (b"cross-origin-opener-policy", b"unsafe-none" if is_step else b"same-origin"),
    ]


log = logging.getLogger(__name__)


class ResponseFinisher:
    """Adds headers and cookies to every response, and counts the request."""

    def __init__(
        self, app: ASGIApp, cookies: IdentityCookies, metrics: Metrics, platforms: Platforms
    ) -> None:
        self._app, self._cookies, self._metrics = app, cookies, metrics
        self._platforms = platforms

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started = time.perf_counter()
        scope.setdefault("state", {})
        if scope["method"] == "HEAD":  # Monitors ask this way. The server drops the body.
            scope = {**scope, "method": "GET"}
        status = 0

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = await self._completed(scope, status, message["headers"])
            await send(message)

        try:
            await self._app(scope, receive, send_with_headers)
        except ClientDisconnect:
            status = CLIENT_LEFT
        except Exception as error:
            if status:
                raise
            response = await error_response(Request(scope), error)
            await response(scope, receive, send_with_headers)
        return self._observe(scope, status, time.perf_counter() - started)

    async def _completed(
        self, scope: Scope, status: int, headers: list[tuple[bytes, bytes]]
    ) -> list[tuple[bytes, bytes]]:
        completed = headers + _guarding_headers(scope, self._platforms.origins)
        if all(name != b"cache-control" for name, _ in headers):
            completed.append((b"cache-control", b"no-store"))
        for cookie in await self._cookies.headers(scope, status):
            completed.append((b"set-cookie", cookie))
        return completed

    def _observe(self, scope: Scope, status: int, seconds: float) -> None:
        # The route's pattern is logged in place of its path, which may hold a private link.
        route = f"{scope['method']} {scope['route'].path}" if "route" in scope else "unmatched"
        self._metrics.time_request(route, status, seconds)
        details = {
            "route": route,
            "problem": scope.get("path_params", {}).get("slug"),
            "status": status,
            "ms": round(seconds * 1000, 1),
            "address": (scope.get("client") or [None])[0],
        }
        log.info("request", extra=details)
