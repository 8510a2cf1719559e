"""The reports of `mlkata grade`, for a batch that the server has graded."""

import asyncio
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from mlkata.classroom.reports.archives import zipped
from mlkata.classroom.reports.feedback import feedback_pages
from mlkata.classroom.reports.formats import (
    csv_report,
    gradescope_report,
    json_report,
    junit_report,
)
from mlkata.classroom.reports.gradebook import FilledGradebook, Gradebook, GradebookError
from mlkata.classroom.reports.tally import Tally
from mlkata.service.errors import BusyError, InvalidError
from mlkata.service.identity.caller import Caller
from mlkata.service.learning.results import BatchState
from mlkata.service.teaching.batches import PAGE
from mlkata.service.teaching.exports import Exports
from mlkata.service.threads import in_thread
from mlkata.store import batches, submissions, uploaded_work
from mlkata.store.database import Database
from mlkata.submission import GradedSubmission

ReportName = Literal["grades.csv", "grades.json", "junit.xml", "gradescope.json", "feedback.zip"]
NEWEST_BATCHES = 20

_WRITERS = {
    "grades.csv": csv_report,
    "grades.json": json_report,
    "junit.xml": junit_report,
    "gradescope.json": gradescope_report,
}


class BatchSummary(BaseModel):
    """A batch, as a list of batches shows it."""

    id: str
    name: str | None
    key_name: str
    """Who sent it: the name of a key, or of a member of staff."""
    total: int
    created_at: datetime


@dataclass
class Reports:
    """Reads a finished batch a page at a time, so that its size does not matter."""

    database: Database

    @in_thread
    def newest(self, caller: Caller) -> list[BatchSummary]:
        found = self.database.read(batches.newest, NEWEST_BATCHES, caller.classes_taught())
        return [BatchSummary(**batch._asdict(), created_at=at) for batch, at in found]

    @in_thread
    def page(self, batch: BatchState, start: int) -> list[GradedSubmission]:
        return self.database.read(batches.graded, batch.id, range(start, start + PAGE))

    @in_thread
    def tally(self, batch: BatchState) -> Tally:
        tally = Tally()
        for _ in tally.counted(self._results(batch)):
            pass
        return tally

    @in_thread
    def failing(self, batch: BatchState) -> list[str]:
        """The ids of the submissions that did not pass."""
        return [it.id for it in self._results(batch) if not it.verdict.passed]

    def report(
        self, batch: BatchState, name: ReportName, *, with_fixes: bool = False
    ) -> Iterable[str | bytes]:
        """Reading the chunks blocks."""
        results = self._results(batch)
        if name == "feedback.zip":
            if with_fixes:
                results = map(self._with_fix, results)
            return zipped(feedback_pages(results))
        return _WRITERS[name](results)

    async def fill(
        self, batch: BatchState, gradebook: bytes, column: str, *, without_written: bool
    ) -> FilledGradebook:
        """An upload for an assignment has no marks of its own, so it gives the assignment's."""
        if given := await asyncio.to_thread(
            self.database.read, uploaded_work.assignment_of, batch.id
        ):
            exports = Exports(self.database)
            return await exports.fill(given, gradebook, column, without_written=without_written)
        return await _filled(gradebook, column, await self.tally(batch), without_written)

    def _with_fix(self, result: GradedSubmission) -> GradedSubmission:
        return replace(result, located=self.database.read(submissions.located, result.id))

    def _results(self, batch: BatchState) -> Iterator[GradedSubmission]:
        if batch.status != "done":
            raise BusyError("The batch is still being graded.", 1)
        return self._student_by_student(batch.id)

    def _student_by_student(self, batch_id: str) -> Iterator[GradedSubmission]:
        order = self.database.read(batches.positions_by_learner, batch_id)
        for at in range(0, len(order), PAGE):
            yield from self.database.read(batches.graded, batch_id, order[at : at + PAGE])


@in_thread
def _filled(gradebook: bytes, column: str, tally: Tally, without_written: bool) -> FilledGradebook:
    try:
        return Gradebook(gradebook, column).filled(tally.shares(without_written=without_written))
    except GradebookError as error:
        raise InvalidError(f"The gradebook cannot be filled in. {error}") from None
