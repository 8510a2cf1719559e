"""Reading the problems."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass

from mlkata.catalog.problem import Problem
from mlkata.catalog.starter import Download, StarterFormat, starter_download
from mlkata.grading.verdict import WorkedExample
from mlkata.service.identity.access import Access
from mlkata.service.identity.caller import Caller
from mlkata.service.jobs.executor import Executor
from mlkata.service.jobs.preparing import Preparer
from mlkata.service.threads import in_thread

_PATIENCE_SECONDS = 0.15


@dataclass
class Library:
    """Gives the problems that a caller may see, with their starters and worked examples."""

    access: Access
    executor: Executor
    preparer: Preparer

    @in_thread
    def problems(self, caller: Caller) -> list[Problem]:
        return self.access.problems(caller)

    @in_thread
    def assignable(self, caller: Caller, class_id: str) -> list[Problem]:
        return self.access.assignable(caller, class_id)

    @in_thread
    def problem(self, caller: Caller, slug: str) -> Problem:
        return self.access.problem(caller, slug)

    @in_thread
    def titles(self, slugs: Collection[str]) -> dict[str, str]:
        """For work that the caller may see. A problem whose file has gone goes by its slug."""
        return {slug: slug for slug in slugs} | self.access.titles(slugs)

    @in_thread
    def starter(self, caller: Caller, slug: str, form: StarterFormat) -> Download:
        return starter_download(self.access.problem(caller, slug), form)

    async def examples(self, problem: Problem) -> list[WorkedExample]:
        """Whoever reads these may soon submit, so the rest of the problem is prepared next."""
        examples = await self._examples(problem)
        self.preparer.expect(problem)
        return examples

    async def examples_if_quick(self, problem: Problem) -> list[WorkedExample] | None:
        """None while a library starts, which can take seconds. They go on being made."""
        if not problem.packages:
            return await self.examples(problem)
        try:
            return await asyncio.wait_for(asyncio.shield(self.examples(problem)), _PATIENCE_SECONDS)
        except TimeoutError:
            return None

    @in_thread
    def _examples(self, problem: Problem) -> list[WorkedExample]:
        with self.access.guarding_defects(problem.slug):
            return self.executor.examples(problem)

    @in_thread
    def is_withheld(self, slug: str) -> bool:
        return self.access.is_withheld(slug)

    @in_thread
    def defects(self) -> list[str]:
        return self.access.defects()

    def bundled(self, problems: list[Problem]) -> set[str]:
        """The slugs of those whose solutions anyone can read in mlkata's source."""
        return {problem.slug for problem in problems if self.access.is_bundled(problem.slug)}
