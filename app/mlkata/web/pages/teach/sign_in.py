"""An instructor trades an API key for a session. The form is the page that a 401 shows."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from mlkata.service.identity.keys import SESSION_LENGTH
from mlkata.web.dependencies import services_of
from mlkata.web.identity import SESSION_COOKIE, cookie_header
from mlkata.web.pages.rendering import see_other

_OWN_PAGE = re.compile(r"/teach(/[\w-]+)*(\?[!-~]*)?")

router = APIRouter(prefix="/teach")


@router.post("/sign-in")
async def sign_in(
    request: Request, key: Annotated[str, Form()] = "", then: str = "", resume: bool = False
) -> Response:
    """Goes on to the page `then`. To `resume` is to send it the fields that came with the key."""
    token = await services_of(request).keys.start_session(key.strip())
    if not token:
        raise HTTPException(401, "This key is unknown or revoked.")
    response = see_other("/teach")
    if _OWN_PAGE.fullmatch(then):
        response = RedirectResponse(then, 307) if resume else see_other(then)
    return _with_session(request, response, token, int(SESSION_LENGTH.total_seconds()))


@router.post("/sign-out")
async def sign_out(request: Request) -> Response:
    if token := request.cookies.get(SESSION_COOKIE):
        await services_of(request).keys.end_session(token)
    response = see_other("/teach")
    response.headers["Clear-Site-Data"] = '"cache"'
    return _with_session(request, response, "", 0)


def _with_session(request: Request, response: Response, token: str, seconds: int) -> Response:
    cookie = cookie_header(request.scope, SESSION_COOKIE, token, seconds)
    response.raw_headers.append((b"set-cookie", cookie))
    return response
