"""The addresses that a course system sends a browser to: login, launch, choice and registration.

A launch needs a cookie from its login. In a frame, the login first checks that one comes back. If
none does, the secret is left with the platform where it offers to keep one (`lti_storage_target`),
and otherwise the person is offered a new window, in which the login starts again.
"""

import asyncio
import logging
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from mlkata.lti.addresses import origin_of
from mlkata.lti.courses import LaunchArrival
from mlkata.lti.errors import LtiError, RejectedError, UnreachableError
from mlkata.lti.launches import LOGIN_SECONDS, Login, SignedLaunch
from mlkata.web import identity
from mlkata.web.dependencies import FormText, tool_of
from mlkata.web.pages.rendering import render_page, see_other

PROBE_COOKIE = "lti_probe"

log = logging.getLogger(__name__)
router = APIRouter(prefix="/lti")


async def _require_a_platform(request: Request) -> None:
    if not await asyncio.to_thread(tool_of(request).platforms.listed):
        raise HTTPException(404, "No course system has been added to this server.")


WITH_A_PLATFORM = [Depends(_require_a_platform)]


async def refusal_page(request: Request, error: Exception) -> Response:
    log.warning("course system refused", extra={"cause": str(error)})
    status = 502 if isinstance(error, UnreachableError | RejectedError) else 403
    return render_page(request, "lti/refusal.html", {"message": str(error)}, status)


@router.get("/jwks", dependencies=WITH_A_PLATFORM)
async def show_keys(request: Request) -> dict[str, object]:
    return {"keys": await asyncio.to_thread(tool_of(request).signer.public_keys)}


@router.api_route("/login", methods=["GET", "POST"], dependencies=WITH_A_PLATFORM)
async def begin_login(request: Request) -> Response:
    fields = await _fields(request)
    was_probed = fields.pop("probed", None)
    login = await tool_of(request).launches.begin(fields, f"{request.base_url}lti/launch")
    if not _is_in_a_frame(request) or PROBE_COOKIE in request.cookies:
        _keep_secret(request, login.nonce, login.secret, LOGIN_SECONDS)
        return RedirectResponse(login.address, 302)
    again = f"/lti/login?{urlencode(fields)}"
    if not was_probed:
        identity.set_cookie(request, PROBE_COOKIE, "1", LOGIN_SECONDS, is_framed=True)
        return see_other(f"{again}&probed=1")
    context = {"again": again, "login": login, "storage": _storage(fields, login)}
    return render_page(request, "lti/new_window.html", context)


@router.post("/launch", dependencies=WITH_A_PLATFORM)
async def launch(request: Request) -> Response:
    tool, fields = tool_of(request), await _fields(request)
    signed = await tool.launches.verify(fields)
    ordinary, framed = (request.cookies.get(name) for name in _cookie_names(signed.nonce))
    secret = ordinary or framed
    if not secret and request.headers.get("sec-fetch-site") == "same-origin":
        secret = fields.get("secret")  # Only our own page may vouch for what the platform kept.
    if secret is None and "lti_storage_target" in fields and _is_in_a_frame(request):
        context = {"fields": fields, "signed": signed, "storage": _storage(fields, signed)}
        return render_page(request, "lti/resume.html", context)
    await tool.launches.admit(signed, secret or "")
    _keep_secret(request, signed.nonce, "", 0)
    arrival = await tool.courses.arrive(signed)
    if signed.launch.is_choosing:
        choices = await tool.chooser.offer(signed, arrival.member)
        response: Response = render_page(request, "lti/choose.html", {"choices": choices})
    else:
        response = see_other(_destination(arrival))
    # A frame on the same site as ours gets the ordinary cookies, and needs no others.
    is_framed = _is_in_a_frame(request) and not ordinary
    identity.replace_sessions(request, arrival.as_learner, arrival.as_staff, is_framed=is_framed)
    return response


@router.post("/choose", dependencies=WITH_A_PLATFORM)
async def choose(
    request: Request,
    ticket: FormText = "",
    choice: Annotated[list[str] | None, Form()] = None,
    cancel: Annotated[bool, Form()] = False,
) -> Response:
    """Each choice is `assignment:ID` or `problem:SLUG`."""
    chosen = [] if cancel else [it.partition(":") for it in choice or []]
    answer = await tool_of(request).chooser.answer(
        ticket,
        [name for kind, _, name in chosen if kind == "assignment"],
        [name for kind, _, name in chosen if kind == "problem"],
        f"{request.base_url}lti/launch",
    )
    return render_page(request, "lti/answer.html", {"answer": answer})


@router.get("/register")
async def register(
    request: Request,
    invitation: str = "",
    openid_configuration: str = "",
    registration_token: str = "",
) -> Response:
    tool, referrer = tool_of(request), request.headers.get("referer", "")
    await asyncio.to_thread(tool.platforms.invited_name, invitation)
    try:
        platform = await tool.registrar.register(
            invitation,
            openid_configuration,
            registration_token,
            ours=str(request.base_url).rstrip("/"),
            referrer=referrer,
        )
    except LtiError:
        # The invited platform is not registered yet, and must still be able to show the cause.
        request.state.framed_by = _origin_or_nothing(referrer)
        raise
    return render_page(request, "lti/registered.html", {"platform": platform})


async def _fields(request: Request) -> dict[str, str]:
    form = await request.form()
    texts = {name: value for name, value in form.items() if isinstance(value, str)}
    return texts if request.method == "POST" and texts else dict(request.query_params)


def _is_in_a_frame(request: Request) -> bool:
    return request.headers.get("sec-fetch-dest") in {"iframe", "frame"}


def _cookie_names(nonce: str) -> tuple[str, str]:
    """Each login has its own, since one page of a course may hold several frames."""
    return f"lti_{nonce}", f"lti_framed_{nonce}"


def _keep_secret(request: Request, nonce: str, secret: str, seconds: int) -> None:
    ordinary, framed = _cookie_names(nonce)
    identity.set_cookie(request, ordinary, secret, seconds, is_framed=False)
    identity.set_cookie(request, framed, secret, seconds, is_framed=True)


def _storage(fields: dict[str, str], step: Login | SignedLaunch) -> dict[str, str]:
    """The attributes that tell `lti.js` where the platform keeps values for us, if it does."""
    if not fields.get("lti_storage_target"):
        return {}
    return {
        "data-frame": fields["lti_storage_target"],
        "data-origin": origin_of(step.platform.auth_url),
        "data-key": f"mlkata-{step.nonce}",
    }


def _origin_or_nothing(address: str) -> str:
    try:
        return origin_of(address)
    except LtiError:
        return ""


def _destination(arrival: LaunchArrival) -> str:
    if arrival.problem:
        return f"/problems/{arrival.problem}"
    if arrival.as_staff and arrival.assignment_id:
        return f"/teach/assignments/{arrival.assignment_id}"
    if arrival.as_staff:
        return f"/teach/classes/{arrival.member.class_id}"
    return f"/classes?assignment={arrival.assignment_id}" if arrival.assignment_id else "/classes"
