import asyncio
from functools import partial
from types import SimpleNamespace

from mlkata.catalog.defects import DefectError
from mlkata.grading.grader import Grader
from mlkata.service.jobs.preparing import Preparer
from mlkata_sandbox.api import pausing


def test_a_prepared_problem_gives_the_same_verdict_and_has_nothing_left_to_make(catalog, sandbox):
    problem, prepared = catalog.get("log-loss"), Grader(sandbox)
    for step in prepared.preparations(problem, 1):
        step()
    made = set(prepared.suite(problem)._made)
    wrong = problem.solution.replace("np.mean", "np.sum")
    verdict, usual = prepared.grade(problem, wrong, 1), Grader(sandbox).grade(problem, wrong, 1)
    assert verdict.diagnoses
    assert (verdict.diagnoses, verdict.counterexample) == (usual.diagnoses, usual.counterexample)
    assert set(prepared.suite(problem)._made) == made


def test_the_page_opened_last_is_prepared_first_and_only_when_no_verdict_runs():
    done = []

    def prepare(name):
        if name == "broken":
            raise DefectError.at(["solution"], "it crashes")
        done.append(name)

    async def visit():
        scheduler = SimpleNamespace(fast=1, quiet_seconds=60, wait_for_fresh_jobs=None)
        executor = SimpleNamespace(preparations=lambda name, seed: [partial(prepare, name)])
        preparer = Preparer(executor, scheduler, 1)
        for name in "first", "broken", "last", "last":
            preparer.expect(name)
        running = asyncio.create_task(preparer.run())
        await asyncio.sleep(0.15)
        assert done == []
        scheduler.fast = 0
        async with asyncio.timeout(30):
            while len(done) < 2:
                await asyncio.sleep(0.01)
        running.cancel()

    asyncio.run(visit())
    assert done == ["last", "first"]


def test_a_step_offers_to_pause_around_each_call_to_a_child(catalog, sandbox):
    pauses = []
    suite = Grader(sandbox).suite(catalog.get("log-loss"))
    with pausing(lambda: pauses.append("paused")):
        suite.examples()
    offered = len(pauses)
    suite.hidden(1)
    assert len(pauses) == offered >= 4
