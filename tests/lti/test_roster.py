"""Names and Roles."""

from tests.lti.stand_ins import INSTRUCTOR
from tests.lti.visits import launch, teach
from tests.servers import eventually
from tests.service.teaching.samples import ok
from tests.web.api.samples import submit


def read(taught):
    eventually(lambda: "last read" in taught.status())
    return taught


def test_every_page_of_the_roster_is_read(server, platform):
    for number in range(105):
        platform.enrol(str(number), email=f"S{number}@example.org", lis_person_sourcedid=number)
    platform.enrol("colleague", INSTRUCTOR)
    platform.enrol("paused", status="Inactive")
    taught = read(teach(server, platform))
    students = taught.members()
    assert len(students) == 105
    last = students["Name of 104"]
    assert (last["email"], last["student_id"]) == ("s104@example.org", "104")
    assert [*taught.members("staff")] == ["Name of colleague", "Name of teacher"]
    launch(server, platform, "104")
    assert len(taught.members()) == 105


def test_whoever_leaves_is_removed_and_finds_their_work_on_returning(server, moodle):
    moodle.enrol("one")
    colleague = teach(server, moodle, "colleague")
    taught = read(teach(server, moodle))
    assignment = taught.assign()
    submit(launch(server, moodle, "one"))
    del moodle.people["course-1"]["one"], moodle.people["course-1"]["colleague"]
    taught.update()
    eventually(lambda: not taught.members())
    assert colleague.client.get("/teach").status_code == 401
    moodle.enrol("one", name="A new name")
    taught.update()
    eventually(taught.members)
    [row] = ok(taught.client.get(f"/api/v1/assignments/{assignment}"))["rows"]
    assert (row["student"]["name"], row["points"]) == ("A new name", 10)


def test_a_roster_that_fails_removes_nobody_and_says_why(server, moodle):
    moodle.enrol("one")
    taught = read(teach(server, moodle))
    only_teacher = {"members": [moodle.people["course-1"]["teacher"]]}
    for answer, cause in [
        ((200, only_teacher, {"Link": '</missing>; rel="next"'}), "answered 404"),
        ((200, only_teacher, {"Link": '</roster/course-1>; rel="next"'}), "do not end"),
        ((200, only_teacher | {"context": {"id": "course-2"}}), "another course"),
        ((200, {"members": []}), "empty roster"),
        ((200, only_teacher, {"Link": '<http://[x>; rel="next"'}), "not an address"),
        ((200, "Down for maintenance"), "not a JSON object"),
    ]:
        moodle.before = lambda request, it=answer: it if "roster" in request.path else None
        taught.update()
        eventually(lambda cause=cause: cause in taught.status())
        assert [*taught.members()] == ["Name of one"]


def test_merged_accounts_leave_one_by_one(server, moodle):
    taught = read(teach(server, moodle))
    taught.assign()
    leaver, _ = (launch(server, moodle, it) for it in ("one", "two"))
    submit(leaver)
    ids = [it["id"] for it in taught.members().values()]
    ok(taught.client.post(f"/api/v1/students/{ids[0]}/merge", json={"into": ids[1]}))
    moodle.enrol("one", status="Inactive")
    taught.update()
    eventually(lambda: not ok(leaver.get("/api/v1/me/classes"))["classes"])
    assert len(taught.members()) == 1
    moodle.enrol("two", status="Inactive")
    taught.update()
    eventually(lambda: not taught.members())
