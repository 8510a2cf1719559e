"""Routes for the problems that instructors upload to their class."""

from fastapi import APIRouter, Request, Response
from pydantic import Field

from mlkata.limits import ARCHIVE_FILES, UPLOAD_BYTES
from mlkata.service.identity.permissions import Action
from mlkata.service.publishing.problems import ClassProblem, VersionDetail
from mlkata.store.problems import ProblemSettings, Version
from mlkata.web.api.assignments import Regrading
from mlkata.web.api.schema import Body, file_response
from mlkata.web.dependencies import Staff, allow_body, may, services_of
from mlkata.web.files import download, uploads_in

router = APIRouter(prefix="/api/v1", tags=["A class's own problems"])

OF_CLASS = may(Action.MANAGE, "class")
OF_VERSION = may(Action.MANAGE, "version of a problem")

_FILES = {"type": "array", "items": {"type": "string", "format": "binary"}}
_FORM = {"type": "object", "required": ["file"], "properties": {"file": _FILES}}
_UPLOAD = {"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _FORM}}}}


class Publication(Body):
    """Whether publishing a version also grades the class's submissions again."""

    regrade: bool = False
    """Whether to grade the class's submissions again. Otherwise no mark moves."""


class NewProblemSettings(Body):
    """The limits on a class's uploaded problems, and the private problems it may use."""

    cpu_seconds: float
    memory_mib: int
    private_problems: list[str] = Field(default_factory=list)


@router.get("/classes/{id}/problems", dependencies=OF_CLASS)
async def list_class_problems(request: Request, id: str) -> list[ClassProblem]:
    """The class's own problems, each with its published version and its newest."""
    return await services_of(request).class_problems.listed(id)


@router.post(
    "/classes/{id}/problems", dependencies=OF_CLASS, status_code=202, openapi_extra=_UPLOAD
)
async def upload_problem(request: Request, id: str, caller: Staff) -> Version:
    """Upload a problem's YAML and files, loose or zipped. The new version is then checked."""
    services = services_of(request)
    allow_body(request, UPLOAD_BYTES)
    with services.batches.receiving():
        async with request.form(max_files=ARCHIVE_FILES) as form:
            return await services.class_problems.upload(caller, id, uploads_in(form))


@router.delete("/classes/{id}/problems/{slug}", dependencies=OF_CLASS, status_code=204)
async def delete_problem(request: Request, id: str, slug: str) -> None:
    """Delete a problem that no assignment has, with all its versions. Submissions stay."""
    await services_of(request).class_problems.delete(id, slug)


@router.get("/versions/{id}", dependencies=OF_VERSION)
async def get_version(request: Request, id: str) -> VersionDetail:
    """The check's report, and whose marks a regrade with this version would move."""
    return await services_of(request).class_problems.detail(id)


@router.get("/versions/{id}/files", dependencies=OF_VERSION, **file_response("application/zip"))
async def get_version_files(request: Request, id: str) -> Response:
    """The version's YAML and files, as a zip."""
    name, content = await services_of(request).class_problems.files(id)
    return download(name, [content])


@router.post("/versions/{id}/preview", dependencies=OF_VERSION, status_code=202)
async def preview_regrade(request: Request, id: str) -> VersionDetail:
    """Add the submissions that have arrived since to the preview of a regrade."""
    await services_of(request).class_problems.preview_again(id)
    return await get_version(request, id)


@router.post("/versions/{id}/publish", dependencies=OF_VERSION)
async def publish_version(
    request: Request, id: str, caller: Staff, body: Publication | None = None
) -> Regrading:
    """Give the class this version, whether it is new, an earlier one or the present one."""
    regrade = bool(body and body.regrade)
    queued = await services_of(request).class_problems.publish(caller, id, regrade=regrade)
    return Regrading(queued=queued)


@router.get("/classes/{id}/problem-settings", dependencies=OF_CLASS)
async def get_problem_settings(request: Request, id: str) -> ProblemSettings:
    """The cap on the `limits` of the class's problems, and the private files that it may use."""
    return await services_of(request).class_problems.settings(id)


@router.put("/classes/{id}/problem-settings", dependencies=may(Action.ADMINISTER, "class"))
async def change_problem_settings(
    request: Request, id: str, body: NewProblemSettings
) -> ProblemSettings:
    """Set the cap, and which private problems on the server's disk the class may use."""
    await services_of(request).class_problems.change_settings(id, ProblemSettings(**dict(body)))
    return await get_problem_settings(request, id)
