"""What routes are given: the service, and who is asking."""

from typing import Annotated

from fastapi import Depends, HTTPException, Request

from mlkata.service.errors import KeyNeededError
from mlkata.service.identity.caller import Caller
from mlkata.service.services import Services
from mlkata.web.identity import SESSION_COOKIE, LearnerCookies


def services_of(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


def allow_body(request: Request, size: int) -> None:
    """Raises this request's limit. Call it before the body is read."""
    request.state.body_limit = size


async def _caller(request: Request) -> Caller:
    """Reads the request itself, as each declared parameter would add to every verdict's time."""
    named = await _named_learner(request)
    if key_name := await _key_name(request):
        return Caller.key_holder(key_name, named)
    if named is not None:
        raise KeyNeededError("Naming a `learner` needs an API key.")
    cookies: LearnerCookies = request.app.state.cookies
    request.state.caller = caller = cookies.caller(request)
    caller.session = request.cookies.get(SESSION_COOKIE)
    return caller


async def _key_holder(request: Request) -> Caller:
    """Leaves the body unread, so that a stranger's upload is refused before it arrives."""
    if key_name := await _key_name(request):
        return Caller.key_holder(key_name, request.query_params.get("learner"))
    raise KeyNeededError


async def _instructor(request: Request) -> Caller:
    """For pages, where a session stands in for the key."""
    keys, token = services_of(request).keys, request.cookies.get(SESSION_COOKIE)
    if key_name := await _key_name(request) or (token and await keys.name_in_session(token)):
        return Caller.key_holder(key_name)
    raise HTTPException(401, "Your session has ended." if token else "")


async def _key_name(request: Request) -> str | None:
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":  # A proxy's own sign-in may use another scheme.
        return None
    return await services_of(request).keys.name_of(key.strip())


async def _named_learner(request: Request) -> object:
    if "learner" in request.query_params:
        return request.query_params["learner"]
    if "json" not in request.headers.get("content-type", ""):
        return None
    try:
        body = await request.json()
    except (ValueError, RecursionError):  # The route refuses this, if it takes a body at all.
        return None
    return body.get("learner") if isinstance(body, dict) else None


CurrentCaller = Annotated[Caller, Depends(_caller)]
KeyHolder = Annotated[Caller, Depends(_key_holder)]
Instructor = Annotated[Caller, Depends(_instructor)]
KEY_NEEDED, SIGN_IN_NEEDED = [Depends(_key_holder)], [Depends(_instructor)]
