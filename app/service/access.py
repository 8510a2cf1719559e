"""The one place that decides who may see a problem, and who may see its solution."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from app.catalog.catalog import Catalog, UnknownProblemError
from app.catalog.loading import ProblemFileError
from app.catalog.problem import Problem
from app.derivation.errors import BrokenStepError
from app.grading.workshop import BrokenProblemError
from app.service.caller import Caller
from app.service.errors import FaultyProblemError, NotFoundError
from app.store.progress import Summary

log = logging.getLogger(__name__)


class Access:
    """Blocking, since a problem's file is read on first use."""

    def __init__(self, catalog: Catalog, *, show_faults: bool) -> None:
        self._catalog = catalog
        self._show_faults = show_faults

    def problems(self, caller: Caller) -> list[Problem]:
        return self._catalog.problems()

    def problem(self, caller: Caller, slug: str) -> Problem:
        return self.any_problem(slug)

    def any_problem(self, slug: str) -> Problem:
        """For work that has already been accepted."""
        try:
            with self.guarding_faults(slug):
                return self._catalog.get(slug)
        except UnknownProblemError as error:
            raise NotFoundError(str(error)) from None

    def may_see_solution(self, problem: Problem, summary: Summary) -> bool:
        return bool(summary.passed_at or (summary.gave_up_at and problem.give_up))

    def may_give_up(self, problem: Problem, summary: Summary) -> bool:
        return problem.give_up and not self.may_see_solution(problem, summary)

    def faults(self) -> list[str]:
        return [str(fault) for fault in self._catalog.faults()] if self._show_faults else []

    @contextmanager
    def guarding_faults(self, slug: str) -> Iterator[None]:
        """An author's fault can quote the solution, so only an author at work is shown it."""
        try:
            yield
        except (ProblemFileError, BrokenProblemError, BrokenStepError) as error:
            log.error("broken problem", extra={"problem": slug, "fault": str(error)})
            cause = str(error) if self._show_faults else "The server's log gives the cause."
            raise FaultyProblemError(
                f"The file of the problem {slug!r} has a fault.\n{cause}"
            ) from None
