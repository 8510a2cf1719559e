"""The instructor's pages for an assignment: its form and its dashboard."""

import math
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from mlkata.service.identity.caller import Caller
from mlkata.service.identity.permissions import Action
from mlkata.service.teaching.assignments import Plan, zones
from mlkata.store.assignments import LatePolicy
from mlkata.web.dependencies import FormText, Staff, may, services_of
from mlkata.web.pages.rendering import refreshing, render_page, see_other

_MOST_FIELDS = 20_000  # The form has one or two for each problem on the server.
_WAIT_FOR_FIXES_SECONDS = 0.5

router = APIRouter(prefix="/teach")


async def _posted_plan(request: Request) -> Plan:
    form = await request.form(max_files=0, max_fields=_MOST_FIELDS)
    problems = {str(slug): _number(form.get(f"points-{slug}")) for slug in form.getlist("problem")}
    title, due, zone = (str(form.get(name, "")) for name in ("title", "due", "zone"))
    attempts, percent, grace = (form.get(name) for name in ("attempts", "percent", "grace"))
    late = None
    if percent or grace:
        late = LatePolicy(_number(percent or 100), _whole_number(grace or 0))
    opens = str(form.get("opens", "")) or None
    return Plan(
        title, problems, due, zone, opens, _whole_number(attempts) if attempts else None, late
    )


PostedPlan = Annotated[Plan, Depends(_posted_plan)]


@router.get("/classes/{id}/assign", dependencies=may(Action.MANAGE, "class"))
async def offer_new(request: Request, id: str, instructor: Staff, problem: str = "") -> Response:
    """The form starts with `problem` ticked, if the class may use it."""
    earlier = (await services_of(request).classes.detail(id)).assignments
    plan = Plan("", {}, "", "")
    if earlier:
        plan.zone, plan.late = earlier[-1].zone, earlier[-1].late
    return await _form(request, instructor, id, plan, problem)


@router.post("/classes/{id}/assign", dependencies=may(Action.MANAGE, "class"))
async def create(request: Request, id: str, instructor: Staff, plan: PostedPlan) -> Response:
    created = await services_of(request).assignments.create(instructor, id, plan)
    return see_other(f"/teach/assignments/{created.id}")


@router.get("/assignments/{id}", dependencies=may(Action.VIEW, "assignment"))
async def show_dashboard(request: Request, id: str, caller: Staff, section: str = "") -> Response:
    board = await services_of(request).dashboards.of_assignment(caller, id, section)
    groups = await services_of(request).wrong_answers.groups(board, _WAIT_FOR_FIXES_SECONDS)
    headers = refreshing(board.pending > 0)
    return render_page(
        request,
        "teach/dashboard.html",
        {"board": board, "groups": groups, "section": section},
        headers=headers,
    )


@router.get("/assignments/{id}/edit", dependencies=may(Action.MANAGE, "assignment"))
async def offer_change(request: Request, id: str, instructor: Staff) -> Response:
    old = await services_of(request).assignments.find(id)
    opens, due = (f"{it:%Y-%m-%dT%H:%M}" if it else "" for it in (old.opens, old.due))
    plan = Plan(old.title, old.problems, due, old.zone, opens, old.max_attempts, old.late)
    return await _form(request, instructor, old.class_id, plan)


@router.post("/assignments/{id}/edit", dependencies=may(Action.MANAGE, "assignment"))
async def change(request: Request, id: str, instructor: Staff, plan: PostedPlan) -> Response:
    await services_of(request).assignments.change(instructor, id, plan)
    return see_other(f"/teach/assignments/{id}")


@router.post("/assignments/{id}/delete", dependencies=may(Action.MANAGE, "assignment"))
async def delete(request: Request, id: str) -> Response:
    deleted = await services_of(request).assignments.delete(id)
    return see_other(f"/teach/classes/{deleted.class_id}")


@router.post("/assignments/{id}/release", dependencies=may(Action.MANAGE, "assignment"))
async def release(
    request: Request, id: str, caller: Staff, released: Annotated[bool, Form()] = False
) -> Response:
    await services_of(request).assignments.release(caller, id, is_released=released)
    return see_other(f"/teach/assignments/{id}#solutions")


@router.post("/assignments/{id}/extensions", dependencies=may(Action.MARK, "assignment"))
async def extend(
    request: Request,
    id: str,
    caller: Staff,
    student: FormText,
    due: Annotated[str | None, Form()] = None,
    reason: FormText = "",
) -> Response:
    await services_of(request).assignments.extend(caller, id, student, due, reason)
    return see_other(f"/teach/assignments/{id}#extensions")


@router.post("/assignments/{id}/regrade", dependencies=may(Action.MANAGE, "assignment"))
async def regrade(
    request: Request, id: str, caller: Staff, problem: Annotated[str | None, Form()] = None
) -> Response:
    await services_of(request).assignments.regrade(caller, id, problem)
    return see_other(f"/teach/assignments/{id}")


async def _form(
    request: Request, instructor: Caller, class_id: str, plan: Plan, suggested: str = ""
) -> Response:
    services = services_of(request)
    problems = await services.library.assignable(instructor, class_id)
    context = {
        "class": await services.classes.detail(class_id),
        "plan": plan,
        "problems": problems,
        "ticked": [it.slug for it in problems if it.slug in plan.problems or it.slug == suggested],
        "bundled": services.library.bundled(problems),
        "zones": zones(),
    }
    return render_page(request, "teach/assignment.html", context, is_kept=not plan.title)


def _number(field: object) -> float:
    """The service refuses nan, and names the problem."""
    try:
        return float(str(field))
    except ValueError:
        return math.nan


def _whole_number(field: object) -> int:
    """The service refuses -1, and says what it takes."""
    number = _number(field)
    return int(number) if number.is_integer() else -1


@router.post("/assignments/{id}/locating", dependencies=may(Action.MANAGE, "assignment"))
async def set_locating(
    request: Request, id: str, caller: Staff, on: Annotated[bool, Form()] = False
) -> Response:
    await services_of(request).assignments.set_locating(caller, id, is_on=on)
    return see_other(f"/teach/assignments/{id}#locating")
