"""The staff's pages for the people in a class: its students, its staff and their links."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from mlkata.classroom.reports.formats import csv_lines
from mlkata.service.identity.permissions import Action
from mlkata.service.teaching.members import Correction
from mlkata.service.teaching.results import Invitation, StaffInvitation
from mlkata.store.classes import StaffRole
from mlkata.web.dependencies import FormText, Staff, may, services_of
from mlkata.web.files import csv_address
from mlkata.web.identity import private_link
from mlkata.web.pages.rendering import render_page, see_other

router = APIRouter(prefix="/teach")


@router.get("/students/{id}", dependencies=may(Action.VIEW, "student"))
async def show_student(request: Request, id: str) -> Response:
    services = services_of(request)
    work = await services.dashboards.of_student(id)
    students = (await services.classes.detail(work.student.class_id)).students
    context = {"work": work, "classmates": [it for it in students if it.id != id]}
    return render_page(request, "teach/student.html", context)


@router.post("/students/{id}", dependencies=may(Action.MANAGE, "student"))
async def correct_student(
    request: Request,
    id: str,
    name: FormText = "",
    student_id: FormText = "",
    email: FormText = "",
    section: FormText = "",
) -> Response:
    await services_of(request).members.correct(id, Correction(name, student_id, email, section))
    return see_other(f"/teach/students/{id}")


@router.post("/students/{id}/merge", dependencies=may(Action.MANAGE, "student"))
async def merge_student(request: Request, id: str, caller: Staff, into: FormText = "") -> Response:
    merged = await services_of(request).members.merge(caller, id, into)
    return see_other(f"/teach/students/{merged.id}")


@router.post("/students/{id}/link", dependencies=may(Action.MANAGE, "student"))
async def reissue_link(request: Request, id: str) -> Response:
    invitation = await services_of(request).members.reissue_link(id)
    return await links_page(request, invitation.student.class_id, [invitation])


@router.post("/students/{id}/remove", dependencies=may(Action.MANAGE, "student"))
async def remove_student(request: Request, id: str) -> Response:
    removed = await services_of(request).members.remove_student(id)
    return see_other(f"/teach/classes/{removed.class_id}")


@router.post("/classes/{id}/links", dependencies=may(Action.MANAGE, "class"))
async def reissue_links(request: Request, id: str) -> Response:
    return await links_page(request, id, await services_of(request).members.reissue_links(id))


@router.post("/classes/{id}/staff", dependencies=may(Action.MANAGE, "class"))
async def invite_staff(
    request: Request, id: str, role: Annotated[StaffRole, Form()], name: FormText = ""
) -> Response:
    return await _invitation_page(
        request, await services_of(request).members.invite(id, name, role)
    )


@router.post("/staff/{id}/link", dependencies=may(Action.MANAGE, "staff member"))
async def reissue_staff_link(request: Request, id: str) -> Response:
    return await _invitation_page(
        request, await services_of(request).members.reissue_staff_link(id)
    )


@router.post("/staff/{id}/remove", dependencies=may(Action.MANAGE, "staff member"))
async def remove_staff(request: Request, id: str) -> Response:
    removed = await services_of(request).members.remove_staff(id)
    return see_other(f"/teach/classes/{removed.class_id}#staff")


async def links_page(request: Request, id: str, invitations: list[Invitation]) -> Response:
    links = [(it.student, private_link(request, it.token)) for it in invitations if it.token]
    rows = [(student.name, student.student_id, student.email, link) for student, link in links]
    table = "".join(csv_lines([("name", "student_id", "email", "link"), *rows]))
    context = {
        "class": await services_of(request).classes.detail(id),
        "links": links,
        "unchanged": len(invitations) - len(links),
        "download": csv_address(table.encode()),
    }
    return render_page(request, "teach/links.html", context)


async def _invitation_page(request: Request, invitation: StaffInvitation) -> Response:
    context = {
        "class": await services_of(request).classes.detail(invitation.staff.class_id),
        "member": invitation.staff,
        "link": private_link(request, invitation.token),
    }
    return render_page(request, "teach/invitation.html", context)
