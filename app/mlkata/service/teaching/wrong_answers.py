"""A class's wrong answers in which no mistake was named, grouped by how they behave."""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass

from pydantic import BaseModel
from sqlalchemy import Connection

from mlkata.grading.verdict import Verdict
from mlkata.service.learning.locating import Locating, LocationHint
from mlkata.service.learning.results import VerdictWithCode
from mlkata.service.teaching.results import Dashboard
from mlkata.store import submissions
from mlkata.store.database import Database
from mlkata.submission import GradedSubmission

MOST_GROUPS = 6
"""For each problem."""
_MOST_READ = 2000


class AnswerGroup(BaseModel):
    """Answers that give the same results on the examples, and fail the same tests."""

    problem: str
    students: int
    example: VerdictWithCode
    location: LocationHint | None = None
    """The example's faults and fix. It is null while the search goes on."""


@dataclass
class WrongAnswers:
    """Groups unexplained wrong answers, so that staff read one of each kind."""

    database: Database
    locating: Locating

    async def groups(self, board: Dashboard, seconds: float) -> list[AnswerGroup]:
        """By problem, the largest first. It waits at most `seconds` for their fixes."""
        groups = await asyncio.to_thread(self.database.read, _groups, board)
        found = await self.locating.for_staff([it.example.id for it in groups], seconds)
        return [it.model_copy(update={"location": found.get(it.example.id)}) for it in groups]


def _groups(connection: Connection, board: Dashboard) -> list[AnswerGroup]:
    alike: dict[Hashable, list[GradedSubmission]] = {}
    for submission_id in board.unexplained[-_MOST_READ:]:
        if submission := submissions.find(connection, submission_id):
            alike.setdefault(_behaviour(submission.verdict), []).append(submission)
    groups = []
    for slug in board.assignment.problems:
        own = [group for group in alike.values() if group[0].problem == slug]
        for group in sorted(own, key=len, reverse=True)[:MOST_GROUPS]:
            # The shortest is the quickest to read, and the likeliest to have only this fault.
            example = VerdictWithCode.of(min(group, key=lambda it: len(it.code.listing)))
            groups.append(AnswerGroup(problem=slug, students=len(group), example=example))
    return groups


def _behaviour(verdict: Verdict) -> Hashable:
    tests = tuple((test.status, test.got) for test in verdict.tests)
    return verdict.problem, verdict.error.type if verdict.error else None, tests
