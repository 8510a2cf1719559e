"""The staff's pages for classes, and for one submission."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from mlkata.classroom.reports.explanation import explain
from mlkata.service.identity.permissions import Action
from mlkata.web.api.classes import get_gradebook
from mlkata.web.dependencies import FormText, Staff, may, services_of, tool_of
from mlkata.web.pages.rendering import render_page, see_other

_WAIT_FOR_FIX_SECONDS = 1

router = APIRouter(prefix="/teach")
router.get("/classes/{id}/gradebook", dependencies=may(Action.VIEW, "class"))(get_gradebook)


@router.get("", dependencies=may(Action.VIEW))
async def show_teaching(request: Request, instructor: Staff) -> Response:
    services = services_of(request)
    context = {
        "staff": instructor,
        "classes": await services.classes.listed(instructor),
        "batches": await services.reports.newest(instructor),
    }
    return render_page(request, "teach/home.html", context)


@router.post("/classes", dependencies=may(Action.ADMINISTER))
async def create_class(request: Request, name: FormText = "") -> Response:
    created = await services_of(request).classes.create(name)
    return see_other(f"/teach/classes/{created.id}")


@router.get("/classes/{id}", dependencies=may(Action.VIEW, "class"))
async def show_class(request: Request, id: str) -> Response:
    found = await services_of(request).classes.detail(id)
    join_link = found.join_token and f"{request.base_url}join/{found.join_token}"
    course = await tool_of(request).status.of_class(id)
    context = {"class": found, "join_link": join_link, "course": course}
    return render_page(request, "teach/class.html", context)


@router.post("/classes/{id}/delete", dependencies=may(Action.MANAGE, "class"))
async def delete_class(request: Request, id: str) -> Response:
    await services_of(request).classes.delete(id)
    return see_other("/teach")


@router.post("/classes/{id}/join-link", dependencies=may(Action.MANAGE, "class"))
async def set_open(request: Request, id: str, is_open: Annotated[bool, Form()] = False) -> Response:
    await services_of(request).classes.set_open(id, is_open=is_open)
    return see_other(f"/teach/classes/{id}#joining")


@router.get("/submissions/{id}", dependencies=may(Action.VIEW, "submission"))
async def show_submission(request: Request, id: str, instructor: Staff) -> Response:
    services = services_of(request)
    review = await services.dashboards.review(instructor, id)
    found = await services.locating.for_staff([id], _WAIT_FOR_FIX_SECONDS)
    context = {
        "review": review,
        "titles": await services.library.titles([review.submission.problem]),
        "sections": explain(review.submission),
        "location": found.get(id),
    }
    return render_page(request, "teach/submission.html", context)
