"""Routes that give a graded batch as the files that `mlkata grade` writes."""

from base64 import b64encode
from typing import Self

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from mlkata.classroom.reports.gradebook import FilledGradebook
from mlkata.service.identity.permissions import Action
from mlkata.service.teaching.reports import BatchSummary, ReportName
from mlkata.web.api.schema import CSV_BODY, file_response
from mlkata.web.dependencies import Staff, may, services_of
from mlkata.web.files import download

router = APIRouter(prefix="/api/v1/batches", tags=["Batches"])


class BatchList(BaseModel):
    """The batches that the caller may read."""

    batches: list[BatchSummary]


class Filled(BaseModel):
    """A course system's gradebook with the scores filled in, and notes for the instructor."""

    count: int
    notes: list[str]
    file_base64: str

    @classmethod
    def of(cls, filled: FilledGradebook) -> Self:
        encoded = b64encode(filled.data).decode()
        return cls(count=filled.count, notes=filled.notes, file_base64=encoded)


@router.get("", dependencies=may(Action.VIEW))
async def list_batches(request: Request, caller: Staff) -> BatchList:
    """The newest batches of your classes. An administrator gets everyone's."""
    return BatchList(batches=await services_of(request).reports.newest(caller))


@router.get("/{id}/reports/{name}", dependencies=may(Action.VIEW, "batch"), **file_response("*/*"))
async def get_report(request: Request, id: str, name: ReportName, fixes: bool = False) -> Response:
    """A report on a finished batch, or a zip with each student's page of feedback.

    With `fixes`, those pages show the faulty lines and their fixes. Finding them takes a while.
    """
    services = services_of(request)
    batch = await services.batches.state(id)
    if fixes and name == "feedback.zip":
        await services.locating.search_all(await services.reports.failing(batch))
    return download(name, services.reports.report(batch, name, with_fixes=fixes))


@router.post("/{id}/gradebook", dependencies=may(Action.VIEW, "batch"), openapi_extra=CSV_BODY)
async def fill_gradebook(
    request: Request, id: str, column: str = "", without_written: bool = False
) -> Filled:
    """Fill the scores into a Canvas export or a Moodle worksheet. Notes list what did not match."""
    services = services_of(request)
    batch = await services.batches.state(id)
    filled = await services.reports.fill(
        batch, await request.body(), column, without_written=without_written
    )
    return Filled.of(filled)
