"""Middleware that refuses what no route should see."""

import secrets
from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from fastapi.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mlkata.limits import CODE_BYTES, KIB, MIB, REQUEST_BYTES
from mlkata.web.errors import is_for_scripts
from mlkata.web.identity import YEAR_SECONDS, cookie_header
from mlkata.web.site import Site

TOKEN_COOKIE = "mlkata_token"


class Gate:
    def __init__(self, app: ASGIApp, site: Site) -> None:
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
        if request.method not in {"GET", "OPTIONS"} and _is_cross_site(request):
            raise HTTPException(403, "This request came from another site, so it was refused.")
        if self._token and scope["path"] != "/healthz":
            _check_token(request, self._token)
            if "token" in request.query_params and not is_for_scripts(scope["path"]):
                return await _keeping_token(request, self._token)(scope, receive, send)
        return await self._app(scope, _limited(request, receive), send)


def allow_body(request: Request, size: int) -> None:
    """Raises this request's limit. Call it before the body is read."""
    request.state.body_limit = size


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
