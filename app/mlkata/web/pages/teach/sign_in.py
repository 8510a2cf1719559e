"""An administrator trades an API key for a session. The form is the page that a 401 shows."""

import re

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from mlkata.web import identity
from mlkata.web.dependencies import FormText, services_of
from mlkata.web.pages.rendering import see_other

_OWN_PAGE = re.compile(r"/teach(/[\w-]+)*(\?[!-~]*)?")

router = APIRouter(prefix="/teach")


@router.post("/sign-in")
async def sign_in(
    request: Request, key: FormText = "", then: str = "", resume: bool = False
) -> Response:
    """Goes on to the page `then`. To `resume` is to send it the fields that came with the key."""
    session = await services_of(request).sessions.start_with_key(key.strip())
    if not session:
        raise HTTPException(401, "This key is unknown or revoked.")
    response = see_other("/teach")
    if _OWN_PAGE.fullmatch(then):
        response = RedirectResponse(then, 307) if resume else see_other(then)
    identity.sign_in(request, session)
    return response


@router.post("/sign-out")
async def sign_out(request: Request) -> Response:
    await identity.sign_out(request, identity.STAFF_COOKIE)
    response = see_other("/teach")
    response.headers["Clear-Site-Data"] = '"cache"'
    return response
