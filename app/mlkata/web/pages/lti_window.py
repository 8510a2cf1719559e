"""Carries a course's frame into a window of its own, where the frame's cookies are not sent.

The frame's script asks for a ticket and posts it to the new window at once. The ticket holds the
cookies, encrypted, so no script can read them. Neither route takes a post from another site, so
nobody can have someone else's browser use their ticket.
"""

import base64
import hmac
import json
import re

from cryptography.fernet import Fernet, InvalidToken
from fastapi import APIRouter, Request, Response

from mlkata.lti.courses import LEARNER_SESSION, STAFF_SESSION
from mlkata.lti.errors import LtiError
from mlkata.service.identity.sessions import SignIn
from mlkata.web import identity
from mlkata.web.dependencies import FormText, services_of
from mlkata.web.pages.lti import WITH_A_PLATFORM
from mlkata.web.pages.rendering import see_other

TICKET_SECONDS = 60
_PROBLEM_PAGE = re.compile(r"/problems/[\w-]+")


router = APIRouter(prefix="/lti", dependencies=WITH_A_PLATFORM)


@router.post("/ticket")
async def issue_ticket(request: Request) -> str:
    cookies = [request.cookies.get(name) for name in (identity.COOKIE, identity.STAFF_COOKIE)]
    return _cipher(request).encrypt(json.dumps(cookies).encode()).decode()


@router.post("/window")
async def open_window(request: Request, ticket: FormText = "", page: FormText = "") -> Response:
    try:
        learner, staff = json.loads(_cipher(request).decrypt(ticket.encode(), TICKET_SECONDS))
    except InvalidToken:
        raise LtiError("The window took too long to open.") from None
    if learner:
        as_staff = SignIn(staff, is_staff=True, length=STAFF_SESSION) if staff else None
        as_learner = SignIn(learner, length=LEARNER_SESSION)
        identity.replace_sessions(request, as_learner, as_staff, is_framed=False)
    return see_other(page if _PROBLEM_PAGE.fullmatch(page) else "/")


def _cipher(request: Request) -> Fernet:
    key = hmac.digest(services_of(request).cookie_secret.encode(), b"lti-window", "sha256")
    return Fernet(base64.urlsafe_b64encode(key))
