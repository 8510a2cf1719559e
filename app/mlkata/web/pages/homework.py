"""A student's side of a class: their own assignments and marks."""

from fastapi import APIRouter, Request, Response

from mlkata.web.dependencies import CurrentCaller, services_of
from mlkata.web.pages.rendering import render_page

router = APIRouter()


@router.get("/classes")
async def show_homework(request: Request, caller: CurrentCaller) -> Response:
    classes = await services_of(request).dashboards.own(caller)
    return render_page(request, "homework.html", {"classes": classes})
