"""A student's side of a class: their own assignments and marks."""

from fastapi import APIRouter, Request, Response

from mlkata.web.dependencies import CurrentCaller, services_of
from mlkata.web.pages.rendering import render_page

router = APIRouter()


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
