"""A student's side of a class: joining it, and seeing their own assignments."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from mlkata.web.dependencies import CurrentCaller, services_of
from mlkata.web.pages.rendering import NOT_KEPT, render_page, see_other

router = APIRouter()


@router.get("/classes")
async def show_homework(request: Request, caller: CurrentCaller) -> Response:
    classes = await services_of(request).dashboards.own(caller)
    return render_page(request, "homework.html", {"classes": classes}, headers=NOT_KEPT)


@router.get("/join/{token}")
async def offer_class(request: Request, token: str, caller: CurrentCaller) -> Response:
    name = await services_of(request).classes.name_behind(token)
    return render_page(request, "join.html", {"name": name, "has_record": caller.has_record})


@router.post("/join/{token}")
async def join_class(
    request: Request, token: str, caller: CurrentCaller, name: Annotated[str, Form()] = ""
) -> Response:
    await services_of(request).classes.join(caller, token, name)
    return see_other("/classes")
