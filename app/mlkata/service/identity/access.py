"""The one place that decides who may see a problem, and who may see its solution."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from mlkata.catalog.catalog import Catalog, UnknownProblemError
from mlkata.catalog.defects import DefectError
from mlkata.catalog.loading import placed
from mlkata.catalog.problem import Problem
from mlkata.service.errors import NotFoundError, UnavailableError
from mlkata.service.identity.caller import Caller
from mlkata.store import assignments
from mlkata.store.database import Database
from mlkata.store.progress import Summary

SolutionState = Literal["withheld", "locked", "offered", "earned"]
"""One that is offered is shown to a learner who gives up."""

log = logging.getLogger(__name__)


class Access:
    """Blocking. Nothing is cached, so all replicas agree, and a public problem costs no query."""

    def __init__(self, catalog: Catalog, database: Database, *, show_defects: bool) -> None:
        self._catalog = catalog
        self._database = database
        self._show_defects = show_defects

    def problems(self, caller: Caller) -> list[Problem]:
        problems = self._catalog.problems()
        hidden = self._hidden(caller, problems)
        return [problem for problem in problems if problem.slug not in hidden]

    def problem(self, caller: Caller, slug: str) -> Problem:
        problem = self.any_problem(slug)
        if problem.private and self._hidden(caller, [problem]):
            raise NotFoundError(str(UnknownProblemError(slug)))
        return problem

    def any_problem(self, slug: str) -> Problem:
        """For work that has already been accepted."""
        try:
            with self.guarding_defects(slug):
                return self._catalog.get(slug)
        except UnknownProblemError as error:
            raise NotFoundError(str(error)) from None

    def solution_state(self, problem: Problem, summary: Summary) -> SolutionState:
        """Homework's solution is withheld from everyone, since a student can pose as a stranger."""
        if self.is_withheld(problem.slug):
            return "withheld"
        if summary.passed_at or (summary.gave_up_at and problem.give_up):
            return "earned"
        if self._database.read(assignments.is_released_to, summary.learner, problem.slug):
            return "earned"
        return "offered" if problem.give_up else "locked"

    def is_withheld(self, slug: str) -> bool:
        return self._database.read(assignments.is_withheld, slug)

    def titles(self) -> dict[str, str]:
        return {problem.slug: problem.title for problem in self._catalog.problems()}

    def is_bundled(self, slug: str) -> bool:
        return self._catalog.is_bundled(slug)

    def defects(self) -> list[str]:
        return [str(fault) for fault in self._catalog.defects()] if self._show_defects else []

    @contextmanager
    def guarding_defects(self, slug: str) -> Iterator[None]:
        """An author's fault can quote the solution, so only an author at work is shown it."""
        try:
            yield
        except DefectError as error:
            fault = str(error)
            if self._show_defects:
                path = self._catalog.path(slug)
                fault = "\n".join(str(placed(each, path)) for each in error.defects)
            log.error("broken problem", extra={"problem": slug, "fault": fault})
            cause = fault if self._show_defects else "The server's log gives the cause."
            raise UnavailableError(
                f"The file of the problem {slug!r} has a fault.\n{cause}"
            ) from None

    def _hidden(self, caller: Caller, problems: list[Problem]) -> set[str]:
        private = {problem.slug for problem in problems if problem.private}
        if caller.is_key_itself or (caller.is_administrator and not caller.key_name):
            return set()
        for person in filter(None, (caller.person, caller.staff)):
            private.difference_update(
                *(person.assigned[it.class_id] for it in person.members if it.role != "student")
            )
        studied = [it.class_id for it in caller.person.students]
        if private and studied:
            private -= self._database.read(assignments.open_problems, studied)
        return private
