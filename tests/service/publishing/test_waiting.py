"""Jobs that wait for an uploaded problem's tests to be made go to the slow lane."""

import threading
from concurrent.futures import ThreadPoolExecutor

from mlkata.catalog.uploaded import load_uploaded
from mlkata.grading.suite.suite import Suite
from mlkata_sandbox.api import when_slow
from tests.servers import PATIENCE_SECONDS
from tests.service.publishing.samples import FIRST


def test_a_job_behind_an_instructors_slow_code_gives_up_its_slot():
    problem = load_uploaded(FIRST.encode(), "double.yaml", "double--00000000", lambda _: {})
    suite, began, gave_way = Suite(problem, None), threading.Event(), threading.Event()

    def make(_author):
        began.set()
        return gave_way.wait(PATIENCE_SECONDS)

    with ThreadPoolExecutor(1) as threads:
        threads.submit(suite.once, "tests", make)
        began.wait()
        with when_slow(gave_way.set):
            assert suite.once("tests", make) is True
