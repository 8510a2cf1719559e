"""Two servers on one PostgreSQL database, with a worker that runs all the code."""

from contextlib import ExitStack

from tests.backends import Redis, Worker
from tests.servers import eventually, serve
from tests.service.publishing.samples import ONLY_SMALL, STRICTER, UTIL, WITH_FILES
from tests.service.teaching.samples import Course, ok
from tests.web.api.samples import OPTIONS, submit


def test_replicas_share_versions_and_finish_each_others_checks(database_url, tmp_path):
    with ExitStack() as stack:
        broker = stack.enter_context(Redis())
        options = (*OPTIONS, "--database-url", database_url, "--broker-url", broker.url)
        first = stack.enter_context(serve(tmp_path, *options))
        key = first.create_key()
        course = Course(first, first.client(key))
        files = {"double.yaml": WITH_FILES, "util.py": UTIL, "factor.txt": "2"}
        sent = [("file", each) for each in files.items()]
        version = ok(course.instructor.post(f"{course.address}/problems", files=sent))
        first.kill()  # No worker has been there to check it.

        stack.enter_context(Worker(broker))
        second = course.server = stack.enter_context(serve(tmp_path, *options))
        course.instructor = second.client(key)
        first.start()
        assert course.settled(version)["version"]["report"]["errors"] == []
        course.publish(version)
        slug, student = version["slug"], course.student()
        course.assign(problems={slug: 10})
        student.base_url = first.url
        assert submit(student, ONLY_SMALL, slug)["passed"]

        broken = course.upload({"double.yaml": STRICTER.replace("2 * x", "2 * y")})
        assert "double.yaml:9: solution" in broken["report"]["errors"][0]
        stricter = course.upload({"double.yaml": STRICTER})
        [moved] = course.settled(stricter)["regrade"]["marks"]
        assert (moved["before"], moved["after"]) == (10, 5)
        course.publish(stricter, regrade=True)
        assert not submit(student, ONLY_SMALL, slug)["passed"]
        eventually(lambda: course.mark()["points"] == 5)
        ok(course.instructor.delete(course.address))
        assert first.client(key).get(f"/api/v1/problems/{slug}").status_code == 404
