"""The one place that decides who may see a problem, and who may see its solution."""

import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from mlkata.catalog.catalog import Catalog, UnknownProblemError, by_track
from mlkata.catalog.defects import DefectError
from mlkata.catalog.fields import is_uploaded
from mlkata.catalog.loading import placed
from mlkata.catalog.problem import Problem
from mlkata.service.errors import ForbiddenError, NotFoundError, UnavailableError
from mlkata.service.identity.caller import Caller
from mlkata.service.publishing.stored import StoredProblems
from mlkata.store import assignments, problems
from mlkata.store.database import Database
from mlkata.store.problems import Current
from mlkata.store.progress import ProgressSummary

SolutionState = Literal["withheld", "locked", "offered", "earned"]
"""One that is offered is shown to a learner who gives up."""

log = logging.getLogger(__name__)


class Access:
    """Finds a problem, and says whether a caller may see it and its solution.

    Blocking. No answer is cached, so all replicas agree, and a public problem costs no query.

    A problem is a file in the catalog, or was uploaded to a class. Its slug alone says which.
    """

    def __init__(self, catalog: Catalog, database: Database, *, show_defects: bool) -> None:
        self._catalog = catalog
        self._database = database
        self._show_defects = show_defects
        self.stored = StoredProblems(database)

    def problems(self, caller: Caller) -> list[Problem]:
        return self._with_private(self._private_for(caller))

    def problem(self, caller: Caller, slug: str) -> Problem:
        if is_uploaded(slug):  # Refused before it is read, so that nothing shows it to exist.
            _require(slug, self._private_for(caller))
            return self.any_problem(slug)
        problem = self.any_problem(slug)
        if problem.private:
            _require(slug, self._private_for(caller))
        return problem

    def unopened(self, caller: Caller) -> set[str]:
        """The private problems that a student's classes have set, and that they may not yet see."""
        assigned = set(caller.person.class_records())
        visible = self._private_for(caller) if assigned else None
        if visible is None or assigned <= visible:
            return set()
        private = {it.slug for it in self.private_on_disk()} | set(filter(is_uploaded, assigned))
        return (assigned & private) - visible

    def assignable(self, caller: Caller, class_id: str) -> list[Problem]:
        return self._with_private(self._private_in(caller, class_id))

    def to_assign(self, caller: Caller, class_id: str, slug: str) -> Problem:
        """Someone who teaches two classes cannot take one's private problem to the other."""
        problem = self.problem(caller, slug)
        if problem.private and slug not in self._private_in(caller, class_id):
            raise ForbiddenError(f"{problem.title} is private, and this class may not use it.")
        return problem

    def private_on_disk(self) -> list[Problem]:
        return [problem for problem in self._catalog.problems() if problem.private]

    def any_problem(self, slug: str) -> Problem:
        """For work that has already been accepted."""
        try:
            with self.guarding_defects(slug):
                return self._published(slug) if is_uploaded(slug) else self._catalog.get(slug)
        except UnknownProblemError as error:
            raise NotFoundError(str(error)) from None

    def solution_state(self, problem: Problem, summary: ProgressSummary) -> SolutionState:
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

    def titles(self, slugs: Collection[str]) -> dict[str, str]:
        """Those of these problems that can be read."""
        on_disk = {it.slug: it.title for it in self._catalog.problems() if it.slug in slugs}
        return on_disk | {it.slug: it.title for it in self._current(slugs)}

    def is_bundled(self, slug: str) -> bool:
        return self._catalog.is_bundled(slug)

    def defects(self) -> list[str]:
        return [str(defect) for defect in self._catalog.defects()] if self._show_defects else []

    @contextmanager
    def guarding_defects(self, slug: str) -> Iterator[None]:
        """Logs a defect and refuses. It can quote the solution, so only an author is shown it."""
        try:
            yield
        except DefectError as error:
            defect = str(error)
            if self._show_defects and not is_uploaded(slug):
                path = self._catalog.path(slug)
                defect = "\n".join(str(placed(each, path)) for each in error.defects)
            log.error("broken problem", extra={"problem": slug, "fault": defect})
            cause = defect if self._show_defects else "The server's log gives the cause."
            raise UnavailableError(
                f"The file of the problem {slug!r} has a fault.\n{cause}"
            ) from None

    def _published(self, slug: str) -> Problem:
        if not (current := self._current([slug])):
            raise UnknownProblemError(slug)
        return self.stored.get(current[0].id)

    def _current(self, slugs: Collection[str] | None) -> list[Current]:
        uploaded = None if slugs is None else list(filter(is_uploaded, slugs))
        return [] if uploaded == [] else self._database.read(problems.current, uploaded)

    def _with_private(self, slugs: set[str] | None) -> list[Problem]:
        """The public problems, and these private ones. None stands for all."""
        on_disk = self._catalog.problems()
        shown = [it for it in on_disk if not it.private or slugs is None or it.slug in slugs]
        uploaded = []
        for version in self._current(slugs):
            with suppress(DefectError, NotFoundError):  # A broken or deleted one fails alone.
                uploaded.append(self.stored.get(version.id))
        return by_track([*shown, *uploaded]) if uploaded else shown

    def _private_for(self, caller: Caller) -> set[str] | None:
        """The slugs of the private problems that the caller may see. None stands for all."""
        if caller.is_key_itself or (caller.is_administrator and not caller.key_name):
            return None
        slugs: set[str] = set()
        for person in filter(None, (caller.person, caller.staff)):
            if taught := [it.class_id for it in person.members if it.role != "student"]:
                slugs.update(*(person.assigned[class_id] for class_id in taught))
                slugs |= self._database.read(problems.given_to, taught)
        if studied := [it.class_id for it in caller.person.students]:
            slugs |= self._database.read(assignments.open_problems, studied)
        return slugs

    def _private_in(self, caller: Caller, class_id: str) -> set[str]:
        """Those that the caller may assign to a class. It may go on using what it has assigned."""
        slugs = self._database.read(problems.given_to, [class_id])
        slugs |= self._database.read(assignments.problems_of, class_id)
        if caller.is_administrator:
            slugs.update(problem.slug for problem in self.private_on_disk())
        return slugs


def _require(slug: str, visible: set[str] | None) -> None:
    if visible is not None and slug not in visible:
        raise NotFoundError(str(UnknownProblemError(slug)))
