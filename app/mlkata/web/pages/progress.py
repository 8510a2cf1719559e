"""A learner's own record: see it and their marks, carry it to another device, or delete it."""

from typing import Literal

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from mlkata.service.identity.caller import Caller
from mlkata.web import identity
from mlkata.web.dependencies import BrowserCaller, CurrentCaller, services_of
from mlkata.web.pages.forms import owner_of, require_owner
from mlkata.web.pages.home import tracks_of
from mlkata.web.pages.rendering import render_page, see_other

router = APIRouter()


@router.get("/progress")
async def show_progress(
    request: Request, caller: CurrentCaller, done: Literal["left", "deleted", "alone"] | None = None
) -> Response:
    return await _progress_page(request, caller, done=done)


@router.get("/classes")
async def show_homework(request: Request, caller: CurrentCaller, assignment: str = "") -> Response:
    """With an `assignment` of theirs, as a course's link gives, only that one is shown."""
    classes = await services_of(request).dashboards.own(caller)
    narrowed = [
        own.model_copy(update={"assignments": [it]})
        for own in classes
        for it in own.assignments
        if it.id == assignment
    ]
    return render_page(request, "homework.html", {"classes": narrowed or classes})


@router.post("/progress")
async def create_link(request: Request, caller: CurrentCaller) -> Response:
    await require_owner(request, owner_of(caller))
    token = await services_of(request).accounts.create_link(caller)
    return await _progress_page(request, caller, link=identity.private_link(request, token))


@router.post("/progress/leave")
async def leave(request: Request, caller: CurrentCaller) -> Response:
    if caller.has_record:
        await require_owner(request, owner_of(caller))
    await identity.leave(request)
    return _farewell("left")


@router.post("/progress/delete")
async def delete(request: Request, caller: CurrentCaller) -> Response:
    if not caller.has_record:
        raise HTTPException(409, "This browser holds no progress now, so nothing was deleted.")
    await require_owner(request, owner_of(caller))
    await services_of(request).accounts.erase(caller)
    await identity.sign_out(request, identity.COOKIE)
    return _farewell("deleted")


@router.post("/progress/sessions")
async def end_other_sessions(request: Request, caller: BrowserCaller) -> Response:
    await require_owner(request, owner_of(caller))
    if caller.has_record:
        identity.sign_in(request, await services_of(request).sessions.end_others(caller))
    return see_other("/progress?done=alone")


def _farewell(done: str) -> Response:
    """Clears the browser's cache too, so that its Back button shows the next person nothing."""
    return RedirectResponse(f"/progress?done={done}", 303, {"Clear-Site-Data": '"cache"'})


async def _progress_page(
    request: Request, caller: Caller, done: str | None = None, link: str | None = None
) -> Response:
    services = services_of(request)
    overview = await services.records.overview(caller)
    context = {
        "tracks": tracks_of(await services.library.problems(caller), overview),
        "progress": list(overview.problems.values()),
        "has_record": caller.has_record or link is not None,
        "done": done,
        "link": link,
    }
    return render_page(request, "progress.html", context)
