"""Turns failures into responses: RFC 9457 problem details for scripts, and a page for people."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import NamedTuple

from fastapi import Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from mlkata.limits import TooLargeError
from mlkata.service import errors
from mlkata.service.identity.caller import encodable
from mlkata.store.errors import StorageError

PROBLEM_JSON = "application/problem+json"
STORAGE_RETRY_SECONDS = 10

_FOR_SCRIPTS = ("/api/", "/healthz", "/metrics", "/openapi.json")
_STATUSES: dict[type[Exception], int] = {
    errors.KeyNeededError: 401,
    errors.ForbiddenError: 403,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    TooLargeError: 413,
    errors.InvalidError: 422,
    errors.RateLimitedError: 429,
    errors.UnavailableError: 500,
    errors.BusyError: 503,
    errors.WorkerLostError: 503,
}

log = logging.getLogger(__name__)


class ProblemDetails(BaseModel):
    """The body of every refusal, as RFC 9457 defines it."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str


class Refusal(NamedTuple):
    """An error as HTTP gives it, before it is written as JSON or as a page."""

    status: int
    message: str
    headers: Mapping[str, str] = {}


def refusal_for(error: Exception) -> Refusal:
    match error:
        case HTTPException():
            return Refusal(error.status_code, error.detail, error.headers or {})
        case RequestValidationError():
            return Refusal(422, _complaints(error))
        case StorageError():
            log.error("storage failed", extra={"cause": str(error)})
            wait = {"Retry-After": str(STORAGE_RETRY_SECONDS)}
            return Refusal(503, f"{error} Nothing was changed.", wait)
        case errors.TryLaterError():
            return Refusal(_STATUSES[type(error)], str(error), {"Retry-After": str(error.seconds)})
        case errors.KeyNeededError():
            return Refusal(_STATUSES[type(error)], str(error), {"WWW-Authenticate": "Bearer"})
    if type(error) in _STATUSES:
        return Refusal(_STATUSES[type(error)], str(error))
    log.error("request failed", exc_info=error)
    return Refusal(500, "The server could not finish this request. Its log gives the cause.")


def is_for_scripts(path: str) -> bool:
    return path.startswith(_FOR_SCRIPTS)


def is_for_platforms(path: str) -> bool:
    """Whether it is a step in a launch or a registration, which a course system takes part in."""
    return path.startswith("/lti/")


def problem_details(status: int, message: str, headers: Mapping[str, str]) -> Response:
    details = ProblemDetails(title=HTTPStatus(status).phrase, status=status, detail=message)
    return Response(details.model_dump_json(), status, headers, PROBLEM_JSON)


def _complaints(error: RequestValidationError) -> str:
    """Names each bad field without echoing its value, which may be huge."""
    if isinstance(error.body, bytes):
        return "Send the body as JSON, with `Content-Type: application/json`."
    places = ((".".join(map(str, detail["loc"])), detail["msg"]) for detail in error.errors()[:5])
    return encodable(" ".join(f"{place}: {message}." for place, message in places))
