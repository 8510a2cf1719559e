"""Routes for a class's assignments."""

from fastapi import APIRouter, Request
from pydantic import BaseModel

from mlkata.service.identity.permissions import Action
from mlkata.service.teaching.assignments import Plan
from mlkata.service.teaching.results import Dashboard
from mlkata.web.api.schema import Body
from mlkata.web.dependencies import Staff, may, services_of

router = APIRouter(prefix="/api/v1", tags=["Assignments"])


class Extension(Body):
    """A later due time for one student, and why it was given."""

    due: str
    reason: str = ""
    """For the record of changes."""


class Regrading(BaseModel):
    """How many submissions were queued to be graded again."""

    queued: int


@router.post("/classes/{id}/assignments", dependencies=may(Action.MANAGE, "class"), status_code=201)
async def create_assignment(request: Request, id: str, body: Plan, caller: Staff) -> Dashboard:
    """Assign problems. Their solutions are withheld from every learner until they are released."""
    services = services_of(request)
    assignment = await services.assignments.create(caller, id, body)
    return await services.dashboards.of_assignment(caller, assignment.id)


@router.get("/assignments/{id}", dependencies=may(Action.VIEW, "assignment"))
async def get_dashboard(request: Request, id: str, caller: Staff, section: str = "") -> Dashboard:
    """Every student's marks, and each problem's most common mistakes, or one section's."""
    return await services_of(request).dashboards.of_assignment(caller, id, section)


@router.put("/assignments/{id}", dependencies=may(Action.MANAGE, "assignment"))
async def change_assignment(request: Request, id: str, body: Plan, caller: Staff) -> Dashboard:
    """Change the title, problems, points or terms. What is left out is unset. The marks follow."""
    await services_of(request).assignments.change(caller, id, body)
    return await get_dashboard(request, id, caller)


@router.delete("/assignments/{id}", dependencies=may(Action.MANAGE, "assignment"), status_code=204)
async def delete_assignment(request: Request, id: str) -> None:
    """Delete the assignment, after which it withholds no solution. Submissions stay."""
    await services_of(request).assignments.delete(id)


@router.put(
    "/assignments/{id}/release", dependencies=may(Action.MANAGE, "assignment"), status_code=204
)
async def release_solutions(request: Request, id: str, caller: Staff) -> None:
    """Show the class the solutions and its comments, and let others earn the solutions again."""
    await services_of(request).assignments.release(caller, id, is_released=True)


@router.delete(
    "/assignments/{id}/release", dependencies=may(Action.MANAGE, "assignment"), status_code=204
)
async def withhold_solutions(request: Request, id: str, caller: Staff) -> None:
    """Withhold the solutions again."""
    await services_of(request).assignments.release(caller, id, is_released=False)


@router.put(
    "/assignments/{id}/extensions/{student}",
    dependencies=may(Action.MARK, "assignment"),
    status_code=204,
)
async def grant_extension(
    request: Request, id: str, student: str, body: Extension, caller: Staff
) -> None:
    """Give one student a later due time, in the assignment's zone."""
    await services_of(request).assignments.extend(caller, id, student, body.due, body.reason)


@router.delete(
    "/assignments/{id}/extensions/{student}",
    dependencies=may(Action.MARK, "assignment"),
    status_code=204,
)
async def end_extension(request: Request, id: str, student: str, caller: Staff) -> None:
    """Take an extension back."""
    await services_of(request).assignments.extend(caller, id, student, None)


@router.post(
    "/assignments/{id}/regrade", dependencies=may(Action.MANAGE, "assignment"), status_code=202
)
async def regrade(
    request: Request, id: str, caller: Staff, problem: str | None = None
) -> Regrading:
    """Grade the class's submissions again, to one problem or all. The old verdicts are kept."""
    return Regrading(queued=await services_of(request).assignments.regrade(caller, id, problem))
