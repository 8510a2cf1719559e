"""The instructor uploads a problem, reads its check, and publishes it to the class."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from mlkata.authoring.scaffold import model_problem
from mlkata.service.identity.permissions import Action
from mlkata.store.problems import ProblemSettings
from mlkata.web.api.publishing import OF_CLASS, OF_VERSION, get_version_files, upload_problem
from mlkata.web.dependencies import Staff, may, services_of
from mlkata.web.files import download
from mlkata.web.pages.rendering import refreshing, render_page, see_other

router = APIRouter(prefix="/teach")
router.get("/versions/{id}/files", dependencies=OF_VERSION)(get_version_files)


@router.get("/model-problem", dependencies=may(Action.MANAGE))
async def get_model() -> Response:
    return download("my-problem.yaml", [model_problem()])


@router.get("/classes/{id}/problems", dependencies=OF_CLASS)
async def show_problems(request: Request, id: str, caller: Staff) -> Response:
    services = services_of(request)
    found = await services.classes.detail(id)
    settings = await services.class_problems.settings(id)
    assigned = {slug for assignment in found.assignments for slug in assignment.problems}
    on_disk = [
        problem
        for problem in await services.class_problems.private_on_disk()
        if caller.is_administrator or problem.slug in {*assigned, *settings.private_problems}
    ]
    context = {
        "class": found,
        "problems": await services.class_problems.listed(id),
        "settings": settings,
        "on_disk": on_disk,
        "assigned": assigned,
        "is_administrator": caller.is_administrator,
    }
    return render_page(request, "teach/problems.html", context)


@router.post("/classes/{id}/problems", dependencies=OF_CLASS)
async def upload(request: Request, id: str, caller: Staff) -> Response:
    return see_other(f"/teach/versions/{(await upload_problem(request, id, caller)).id}")


@router.post("/classes/{id}/problems/{slug}/delete", dependencies=OF_CLASS)
async def delete(request: Request, id: str, slug: str) -> Response:
    await services_of(request).class_problems.delete(id, slug)
    return see_other(f"/teach/classes/{id}/problems")


@router.post("/classes/{id}/problem-settings", dependencies=may(Action.ADMINISTER, "class"))
async def change_settings(
    request: Request,
    id: str,
    cpu_seconds: Annotated[float, Form()],
    memory_mib: Annotated[int, Form()],
    problem: Annotated[tuple[str, ...], Form()] = (),
) -> Response:
    new = ProblemSettings(cpu_seconds, memory_mib, list(problem))
    await services_of(request).class_problems.change_settings(id, new)
    return see_other(f"/teach/classes/{id}/problems#settings")


@router.get("/versions/{id}", dependencies=OF_VERSION)
async def show_version(request: Request, id: str) -> Response:
    services = services_of(request)
    detail = await services.class_problems.detail(id)
    version, regrade = detail.version, detail.regrade
    found = await services.classes.detail(version.class_id)
    is_busy = version.status == "checking" or bool(
        regrade and (regrade.is_running or regrade.pending)
    )
    context = {
        **dict(detail),
        "class": found,
        "assignments": [it for it in found.assignments if version.slug in it.problems],
        "is_busy": is_busy,
    }
    return render_page(request, "teach/version.html", context, headers=refreshing(is_busy))


@router.post("/versions/{id}/preview", dependencies=OF_VERSION)
async def preview(request: Request, id: str) -> Response:
    await services_of(request).class_problems.preview_again(id)
    return see_other(f"/teach/versions/{id}")


@router.post("/versions/{id}/publish", dependencies=OF_VERSION)
async def publish(
    request: Request, id: str, caller: Staff, regrade: Annotated[bool, Form()] = False
) -> Response:
    await services_of(request).class_problems.publish(caller, id, regrade=regrade)
    return see_other(f"/teach/versions/{id}")
