"""The instructor's pages for classes and their students."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from mlkata.classroom.reports.explanation import explain
from mlkata.classroom.reports.formats import csv_lines
from mlkata.service.errors import InvalidError
from mlkata.service.teaching.results import Invitation
from mlkata.web.api.classes import get_gradebook
from mlkata.web.dependencies import SIGN_IN_NEEDED, Instructor, services_of
from mlkata.web.files import csv_address
from mlkata.web.identity import private_link
from mlkata.web.pages.rendering import NOT_KEPT, render_page, see_other

Field = Annotated[str, Form()]

router = APIRouter(prefix="/teach", dependencies=SIGN_IN_NEEDED)
router.get("/classes/{id}/gradebook")(get_gradebook)


@router.get("")
async def show_teaching(request: Request, instructor: Instructor) -> Response:
    services = services_of(request)
    context = {
        "key_name": instructor.key_name,
        "classes": await services.classes.listed(),
        "batches": await services.reports.newest(),
    }
    return render_page(request, "teach/home.html", context)


@router.post("/classes")
async def create_class(request: Request, name: Field = "") -> Response:
    created = await services_of(request).classes.create(name)
    return see_other(f"/teach/classes/{created.id}")


@router.get("/classes/{id}")
async def show_class(request: Request, id: str) -> Response:
    return await _class_page(request, id)


@router.post("/classes/{id}/delete")
async def delete_class(request: Request, id: str) -> Response:
    await services_of(request).classes.delete(id)
    return see_other("/teach")


@router.post("/classes/{id}/roster")
async def import_roster(
    request: Request, id: str, file: UploadFile | None = None, names: Field = ""
) -> Response:
    data = await file.read() if file else b""
    try:
        if data and names.strip():
            raise InvalidError("Choose a file or paste a list, and import the other afterwards.")
        invitations = await services_of(request).classes.import_roster(id, data or names.encode())
    except InvalidError as error:
        return await _class_page(request, id, names, str(error))
    return await _links_page(request, id, invitations)


@router.post("/classes/{id}/links")
async def reissue_links(request: Request, id: str) -> Response:
    return await _links_page(request, id, await services_of(request).classes.reissue_links(id))


@router.post("/classes/{id}/join-link")
async def set_open(request: Request, id: str, is_open: Annotated[bool, Form()] = False) -> Response:
    await services_of(request).classes.set_open(id, is_open=is_open)
    return see_other(f"/teach/classes/{id}#joining")


@router.get("/students/{id}")
async def show_student(request: Request, id: str) -> Response:
    work = await services_of(request).dashboards.of_student(id)
    return render_page(request, "teach/student.html", {"work": work})


@router.post("/students/{id}/link")
async def reissue_link(request: Request, id: str) -> Response:
    invitation = await services_of(request).classes.reissue_link(id)
    return await _links_page(request, invitation.student.class_id, [invitation])


@router.post("/students/{id}/remove")
async def remove_student(request: Request, id: str) -> Response:
    removed = await services_of(request).classes.remove_student(id)
    return see_other(f"/teach/classes/{removed.class_id}")


@router.get("/submissions/{id}")
async def show_submission(request: Request, id: str) -> Response:
    review = await services_of(request).dashboards.review(id)
    context = {"review": review, "sections": explain(review.submission)}
    return render_page(request, "teach/submission.html", context)


async def _class_page(request: Request, id: str, names: str = "", refusal: str = "") -> Response:
    found = await services_of(request).classes.detail(id)
    join_link = found.join_token and f"{request.base_url}join/{found.join_token}"
    context = {"class": found, "join_link": join_link, "names": names, "refusal": refusal}
    return render_page(request, "teach/class.html", context, 422 if refusal else 200)


async def _links_page(request: Request, id: str, invitations: list[Invitation]) -> Response:
    links = [(it.student, private_link(request, it.token)) for it in invitations if it.token]
    rows = [(student.name, student.student_id, student.email, link) for student, link in links]
    table = "".join(csv_lines([("name", "student_id", "email", "link"), *rows]))
    context = {
        "class": await services_of(request).classes.detail(id),
        "links": links,
        "unchanged": len(invitations) - len(links),
        "download": csv_address(table.encode()),
    }
    return render_page(request, "teach/links.html", context, headers=NOT_KEPT)
