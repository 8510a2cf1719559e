"""What routes are given: the service, who is asking, and a check of what they may do."""

from typing import Annotated

from fastapi import Depends, Form, HTTPException, Query, Request, Security, params
from fastapi.security import APIKeyCookie, HTTPAuthorizationCredentials, HTTPBearer

from mlkata.lti.tool import Tool
from mlkata.service.errors import KeyNeededError
from mlkata.service.identity.caller import Caller
from mlkata.service.identity.permissions import LEAST_RANK, Action, Thing, ThingKind
from mlkata.service.services import Services
from mlkata.web.errors import is_for_scripts
from mlkata.web.identity import COOKIE, STAFF_COOKIE, IdentityCookies


def services_of(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


def tool_of(request: Request) -> Tool:
    tool: Tool = request.app.state.tool
    return tool


def allow_body(request: Request, size: int) -> None:
    """Raises this request's limit. Call it before the body is read."""
    request.state.body_limit = size


_KEY = HTTPBearer(
    scheme_name="key",
    description="An administrator's API key, from `mlkata keys create NAME`.",
    auto_error=False,
)
_LEARNER_COOKIE = APIKeyCookie(
    name=COOKIE,
    scheme_name="cookie",
    description="A learner. It is optional, and comes with the first reply that stores anything.",
    auto_error=False,
)
_STAFF_COOKIE = APIKeyCookie(
    name=STAFF_COOKIE,
    scheme_name="staff",
    description="An instructor or assistant. `POST /api/v1/me/session` gives it for an invitation.",
    auto_error=False,
)
_LEARNER = Query(
    description="For key holders: the learner to act for. A JSON body may name them instead."
)

_Key = Annotated[HTTPAuthorizationCredentials | None, Depends(_KEY)]
_LearnerCookie = Annotated[str | None, Depends(_LEARNER_COOKIE)]
_StaffCookie = Annotated[str | None, Depends(_STAFF_COOKIE)]


async def _browser(request: Request, cookie: _LearnerCookie, staff: _StaffCookie) -> Caller:
    cookies: IdentityCookies = request.app.state.cookies
    request.state.caller = caller = await cookies.caller(request, cookie, staff)
    return caller


async def _caller(
    request: Request,
    key: _Key,
    cookie: _LearnerCookie,
    staff: _StaffCookie,
    learner: Annotated[str | None, _LEARNER] = None,
) -> Caller:
    named = await _learner_in_body(request) if learner is None else learner
    if key:
        return await services_of(request).sessions.of_key(key.credentials.strip(), named)
    if request.headers.get("authorization", "").strip().lower() == "bearer":
        raise KeyNeededError("The API key is empty.")
    if named is not None:
        raise KeyNeededError("Naming a `learner` needs an API key.")
    return await _browser(request, cookie, staff)


async def _learner_in_body(request: Request) -> object:
    if "json" not in request.headers.get("content-type", ""):
        return None
    try:
        body = await request.json()
    except (ValueError, RecursionError):  # The route refuses this, if it takes a body at all.
        return None
    return body.get("learner") if isinstance(body, dict) else None


def may(action: Action, kind: ThingKind | None = None) -> list[params.Depends]:
    """A route's `dependencies`, which let in only staff who may do this.

    The `kind` says what the path's `id` names. Without one, a role in any class is enough. The
    body is left unread, so that a stranger's upload is refused before it arrives.
    """

    async def check(
        request: Request, key: _Key, cookie: _LearnerCookie, staff: _StaffCookie
    ) -> None:
        services = services_of(request)
        if key:
            named = request.query_params.get("learner")
            caller = await services.sessions.of_key(key.credentials.strip(), named)
        else:
            caller = await request.app.state.cookies.caller(request, cookie, staff)
        if not caller.highest_rank:
            if is_for_scripts(request.url.path):
                raise KeyNeededError("This needs an API key, or the session of a class's staff.")
            raise HTTPException(401, "Your session has ended." if staff else "")
        thing = Thing(kind, request.path_params["id"]) if kind else None
        request.state.rank = await services.permissions.require(caller, action, thing)
        request.state.staff = caller

    return [Security(check, scopes=[LEAST_RANK[action].name.lower()])]


async def _staff(request: Request) -> Caller:
    caller: Caller = request.state.staff
    return caller


CurrentCaller = Annotated[Caller, Depends(_caller)]
"""A learner, or a key that acts for one."""
BrowserCaller = Annotated[Caller, Depends(_browser)]
"""Whoever the cookies say, for routes that change the cookies."""
Staff = Annotated[Caller, Depends(_staff)]
"""The caller whom the route's `may` let in."""
FormText = Annotated[str, Form()]
