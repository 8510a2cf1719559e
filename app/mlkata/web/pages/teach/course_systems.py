"""Course systems: the administrator's list of them, and what a class has sent to its own."""

import asyncio

from fastapi import APIRouter, HTTPException, Request, Response

from mlkata.lti.addresses import origins_of
from mlkata.lti.errors import LtiError
from mlkata.service.identity.caller import is_id
from mlkata.service.identity.permissions import Action
from mlkata.web.dependencies import FormText, may, tool_of
from mlkata.web.pages.rendering import render_page, see_other

router = APIRouter(prefix="/teach")


@router.get("/lti", dependencies=may(Action.ADMINISTER))
async def show_platforms(request: Request) -> Response:
    return await _platforms_page(request, invitation=None)


@router.post("/lti", dependencies=may(Action.ADMINISTER))
async def invite_platform(request: Request, name: FormText = "") -> Response:
    try:
        address = await asyncio.to_thread(
            tool_of(request).platforms.invite, name, str(request.base_url)
        )
    except LtiError as error:
        raise HTTPException(422, str(error)) from None
    return await _platforms_page(request, invitation=address)


@router.get("/classes/{id}/course", dependencies=may(Action.VIEW, "class"))
async def show_course(request: Request, id: str) -> Response:
    status = await tool_of(request).status.of_class(id)
    if status is None:
        return see_other(f"/teach/classes/{id}")
    return render_page(request, "lti/course.html", {"status": status})


@router.post("/classes/{id}/course", dependencies=may(Action.MARK, "class"))
async def refresh_course(
    request: Request, id: str, link: FormText = "", account: FormText = ""
) -> Response:
    """Sends a link's marks again, or with no link, retries what is stuck and reads the roster."""
    status = tool_of(request).status
    if not link:
        await status.refresh(id)
    elif is_id(link) and (is_id(account) or not account):
        await status.resend(id, link, account)
    return see_other(f"/teach/classes/{id}/course")


async def _platforms_page(request: Request, invitation: str | None) -> Response:
    listed = await asyncio.to_thread(tool_of(request).platforms.listed)
    context = {
        "platforms": [(it, sorted(origins_of(it))) for it in listed],
        "invitation": invitation,
        "ours": str(request.base_url),
    }
    return render_page(request, "lti/platforms.html", context)
