"""Middleware that gives every response its headers and cookie, and then logs and counts it."""

import logging
import time

from fastapi import Request
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mlkata.service.metrics import Metrics
from mlkata.web.identity import LearnerCookies
from mlkata.web.responses import error_response

CLIENT_LEFT = 499
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; object-src 'none'; base-uri 'none'; "
        b"form-action 'self'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
]

log = logging.getLogger(__name__)


class Envelope:
    def __init__(self, app: ASGIApp, cookies: LearnerCookies, metrics: Metrics) -> None:
        self._app, self._cookies, self._metrics = app, cookies, metrics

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
                message["headers"] = self._completed(scope, message["headers"])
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

    def _completed(
        self, scope: Scope, headers: list[tuple[bytes, bytes]]
    ) -> list[tuple[bytes, bytes]]:
        completed = headers + _HEADERS
        if all(name != b"cache-control" for name, _ in headers):
            completed.append((b"cache-control", b"no-store"))
        if cookie := self._cookies.header(scope):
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
