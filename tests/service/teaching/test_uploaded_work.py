"""Files that staff upload for an assignment count in its gradebook, and marks and code go out."""

import base64
import csv
import io
import zipfile

import pytest

from tests.classroom.samples import CANVAS, MOODLE, RIGHT, SUMMED, notebook, zipped
from tests.servers import eventually
from tests.service.teaching.samples import PAST, ok, plan
from tests.service.teaching.test_marking import BOTH
from tests.web.api.samples import DOUBLE, NOT_SQUARED, finished, refusal, submit

ROSTER = """\
Name,ID,Email,Section
Student One,11,one@example.org,Team A
Student Two,12,two@example.org,Team A
Student Three,13,three@example.org,
"""


@pytest.fixture
def ids(course):
    return {it["student"]["name"].split()[1]: it["student"]["id"] for it in course.enrol(ROSTER)}


def upload(course, files):
    address = f"/api/v1/batches?assignment={course.assignment_id}"
    batch = finished(
        course.instructor, ok(course.instructor.post(address, content=zipped(files)))["id"]
    )
    eventually(lambda: not course.board()["pending"])
    return batch


def works(course):
    return {it["name"]: it for it in ok(course.instructor.get(f"{course.assignment}/uploads"))}


def settle(course, name, *students):
    address = f"{course.assignment}/uploads/{works(course)[name]['id']}"
    return course.instructor.put(address, json={"students": students})


def totals(course):
    return {row[0].split()[1]: row[-1] for row in course.gradebook()[1:]}


def marks(course):
    return {row["student"]["name"].split()[1]: row["marks"][0] for row in course.board()["rows"]}


def filled(course, export, column, address=None, **options):
    address = f"{address or course.assignment}/gradebook"
    reply = ok(course.instructor.post(address, content=export, params=options))
    rows = csv.reader(io.StringIO(base64.b64decode(reply["file_base64"]).decode()))
    return [row[column] for row in rows][-3:], " ".join(reply["notes"])


def test_uploaded_work_is_on_time_uses_no_attempt_and_keeps_its_flag(course, ids):
    course.assign(problems={"log-loss": 10, "exam": 0}, due=PAST, max_attempts=1)
    files = {"onestudent_11_90_hw.py": RIGHT, "twostudent_LATE_12_91_hw.ipynb": notebook(RIGHT)}
    upload(course, files | {"stranger_99_92_hw.py": RIGHT})
    assert totals(course) == {"One": "10.0", "Two": "10.0", "Three": "0.0"}
    assert [row[-2] for row in course.gradebook()[1:]] == ["", "", "log-loss exam"]
    assert (marks(course)["Two"]["is_flagged_late"], marks(course)["Two"]["attempts"]) == (True, 0)
    assert course.board()["rows"][0]["marks"][1]["attempts_left"] == 1
    assert course.board()["unmatched"] == 1

    ok(settle(course, "stranger", ids["Three"]))
    assert (totals(course)["Three"], course.board()["unmatched"]) == ("10.0", 0)
    ok(settle(course, "stranger"))
    assert (totals(course)["Three"], course.board()["unmatched"]) == ("0.0", 0)


def test_work_on_a_private_problem_is_hidden_from_its_student_until_it_opens(course):
    student = course.student()
    course.assign(problems={"exam": 1}, opens="2998-01-01T00:00")
    upload(course, {"onestudent_11_90_hw.py": NOT_SQUARED})
    [uploaded] = ok(course.instructor.get(f"/api/v1/students/{student.id}"))["submissions"]
    address = f"/api/v1/submissions/{uploaded['id']}"
    lists = ["/api/v1/submissions", "/api/v1/submissions?problem=exam", "/api/v1/me/export"]
    assert ok(course.instructor.get(address))["problem"] == "exam"
    assert [student.get(it).status_code for it in (address, f"{address}/location")] == [404, 404]
    assert [it for it in lists if '"exam"' in student.get(it).text] == []

    ok(course.instructor.put(course.assignment, json=plan(problems={"exam": 1})))
    assert ok(student.get(address))["id"] == uploaded["id"]
    assert [len(ok(student.get(it))["submissions"]) for it in lists] == [1, 1, 1]


def test_marking_goes_with_the_work_and_a_second_upload_undoes_nothing(course, ids):
    course.assign(problems={"essay": 6})
    files = {"onestudent_11_90_hw.ipynb": notebook(BOTH)}
    upload(course, files)
    assert totals(course)["One"] == ""
    place = f"{course.assignment}/marks/{ids['One']}/essay"
    ok(course.instructor.put(f"{place}/parts/why", json={"points": 1}))
    ok(course.instructor.post(f"{place}/comments", json={"line": 1, "comment": "Neat."}))

    ok(settle(course, "onestudent", ids["Two"], ids["Three"]))
    assert totals(course) == {"One": "0.0", "Two": "5.0", "Three": "5.0"}
    assert [len(it["comments"]) for it in marks(course).values()] == [0, 1, 1]
    before = course.board()["rows"]
    assert "not counted again: 1 of 1" in upload(course, files)["notes"][-1]
    assert course.board()["rows"] == before

    ok(settle(course, "onestudent", ids["Two"]))
    upload(course, {"onestudent_11_95_hw.py": BOTH})
    assert totals(course) == {"One": "0.0", "Two": "5.0", "Three": "0.0"}
    assert marks(course)["Two"]["parts"][2]["is_outdated"]


def test_every_member_of_a_team_is_credited_and_regraded(course, ids):
    course.assign(problems={"log-loss": 10})
    files = {"Team A_13_assignsubmission_file/hw.py": RIGHT}
    batch = upload(course, files | {"Team B_11_assignsubmission_file/hw.py": SUMMED})
    assert totals(course) == {"One": "10.0", "Two": "10.0", "Three": "0.0"}
    assert (batch["total"], works(course)["Team B"]["matched_by"]) == (2, None)
    assert course.regrade() == 3


def test_work_waits_for_a_student_who_is_added_later(course):
    course.assign(problems={"log-loss": 10})
    files = {"one.py": RIGHT, "two.py": RIGHT}
    upload(course, files)
    course.enrol(ROSTER)
    upload(course, files)
    assert totals(course) == {"One": "10.0", "Two": "10.0", "Three": "0.0"}
    assert [it["matched_by"] for it in works(course).values()] == ["login", "login"]


def test_entries_in_json_are_matched_too(course, ids):
    course.assign(problems={"log-loss": 10})
    entries = [{"problem": it, "learner": "12", "code": RIGHT} for it in ("log-loss", "double")]
    address = f"/api/v1/batches?assignment={course.assignment_id}"
    batch = ok(course.instructor.post(address, json={"submissions": entries}))
    results = finished(course.instructor, batch["id"])["results"]
    assert [it["status"] for it in results] == ["passed", "error"]
    assert totals(course)["Two"] == "10.0"


def test_an_upload_stays_within_its_class(course, other_course, ids):
    course.assign(problems={"log-loss": 10})
    address, content = f"/api/v1/batches?assignment={course.assignment_id}", zipped({"a.py": RIGHT})
    assert other_course.staff("instructor").post(address, content=content).status_code == 404
    for extra in (f"class={other_course.id}", "problem=double", "points=3"):
        assert course.instructor.post(f"{address}&{extra}", content=content).status_code == 422
    upload(course, {"a.py": RIGHT})
    assert "assignment's class" in refusal(settle(course, "a", other_course.student().id))[1]


@pytest.mark.parametrize(("export", "column"), [(CANVAS, 5), (MOODLE, 4)], ids=["Canvas", "Moodle"])
def test_a_course_system_s_file_gets_the_assignment_s_marks(course, ids, export, column):
    course.assign(problems={"essay": 6})
    batch = upload(course, {"one.py": BOTH, "two.py": BOTH, "three.pdf": "%PDF"})
    ok(course.instructor.put(f"{course.assignment}/marks/{ids['One']}/essay", json={"points": 3}))
    cells, notes = filled(course, export, column)
    assert cells == ["10.00", "", "4.00"]
    assert "not marked yet" in notes and "handed in no code" in notes
    assert filled(course, export, column, without_written=True)[0] == ["10.00", "20.00", "4.00"]
    part = f"{course.assignment}/marks/{ids['Two']}/essay/parts/why"
    ok(course.instructor.put(part, json={"points": 0.5}))
    cells, _ = filled(course, export, column, f"/api/v1/batches/{batch['id']}")
    assert cells == ["10.00", "15.00", "4.00"]


def test_a_blind_worksheet_is_filled_as_its_files_were_settled(course, ids):
    course.assign(problems={"log-loss": 10})
    upload(course, {"Participant_11_assignsubmission_file/hw.py": RIGHT, "one.py": "x = 1"})
    ok(settle(course, "Participant", ids["Three"]))
    rows = [f"Participant {number},Submitted,,20.00" for number in (11, 12, 13)]
    worksheet = "\n".join(["Identifier,Status,Grade,Maximum Grade", *rows])
    assert filled(course, worksheet, 2)[0] == ["20.00", "", ""]


def test_the_code_that_counts_is_exported_in_a_folder_for_each_student(course):
    course.assign(problems={"log-loss": 10, "double": 1})
    for name in ("../Student: One", "student one"):
        student = course.student(name)
        submit(student, RIGHT, "log-loss")
        submit(student, SUMMED, "log-loss")
    course.enrol("Name,ID\nAux,\nHanded In,7\nNothing Sent,8")
    work = {
        "7/work/hw.ipynb": notebook("!ls", RIGHT),
        "7/work/lib/hw.py": "x = 1",
        "Aux/hw.py": RIGHT,
    }
    upload(course, work | {"Aux/b.py": "y = 2"})
    for address in (course.assignment, course.address):
        archive = zipfile.ZipFile(io.BytesIO(course.instructor.get(f"{address}/code").content))
        assert sorted(archive.namelist()) == [
            "Aux_/b.py",
            "Aux_/hw.py",
            "Handed_In_7/work_hw.py",
            "Handed_In_7/work_lib_hw.py",
            "Student_One/log-loss.py",
            "student_one-2/log-loss.py",
        ]
        assert archive.read("Student_One/log-loss.py").decode() == RIGHT
        compile(archive.read("Handed_In_7/work_hw.py"), "hw.py", "exec")


def test_an_upload_with_no_code_for_a_problem_still_has_its_prose_marked(course, ids):
    course.assign(problems={"log-loss": 10, "essay": 6})
    upload(course, {"one@example.org.ipynb": notebook(RIGHT)})
    assert totals(course) == {"One": "", "Two": "0.0", "Three": "0.0"}
    sheet = f"/teach/assignments/{course.assignment_id}/marks/{ids['One']}/essay"
    assert '<blockquote class="card lines"># Homework' in course.instructor.get(sheet).text


def mark_essay(course, student, points):
    place = f"{course.assignment}/marks/{student}/essay"
    ok(course.instructor.put(f"{place}/parts/why", json={"points": points}))
    ok(course.instructor.post(f"{place}/comments", json={"line": 1, "comment": f"For {points}"}))


def comments(course):
    return {name: [it["text"] for it in mark["comments"]] for name, mark in marks(course).items()}


def test_two_students_can_swap_their_marked_work(course, ids):
    course.assign(problems={"essay": 6})
    upload(course, {"one.py": BOTH, "two.py": BOTH + "# Mine"})
    mark_essay(course, ids["One"], 2), mark_essay(course, ids["Two"], 1)
    ok(settle(course, "one", ids["Two"]))
    ok(settle(course, "two", ids["One"]))
    assert totals(course) == {"One": "5.0", "Two": "6.0", "Three": "0.0"}
    assert comments(course) == {"One": ["For 1"], "Two": ["For 2"], "Three": []}
    assert not any(part["is_outdated"] for it in marks(course).values() for part in it["parts"])


def test_marking_waits_with_work_that_is_left_out(course, ids):
    course.assign(problems={"essay": 6})
    upload(course, {"one.py": BOTH})
    mark_essay(course, ids["One"], 2)
    ok(settle(course, "one"))
    assert (totals(course)["One"], comments(course)["One"]) == ("0.0", [])
    for _ in range(2):
        ok(settle(course, "one", ids["One"]))
        assert (totals(course)["One"], comments(course)["One"]) == ("6.0", ["For 2"])


def test_a_team_mate_who_leaves_and_returns_has_their_own_marking_again(course, ids):
    course.assign(problems={"essay": 6})
    upload(course, {"one+two.py": BOTH})
    mark_essay(course, ids["One"], 2)
    [name] = works(course)
    ok(settle(course, name, ids["Two"]))
    assert totals(course) == {"One": "0.0", "Two": "", "Three": "0.0"}
    ok(settle(course, name, ids["One"], ids["Two"]))
    assert totals(course) == {"One": "6.0", "Two": "", "Three": "0.0"}
    assert comments(course) == {"One": ["For 2"], "Two": [], "Three": []}


def test_a_choice_by_hand_holds_when_the_same_file_comes_for_an_added_problem(course, ids):
    course.assign(problems={"log-loss": 10})
    files = {"one.py": RIGHT + DOUBLE}
    upload(course, files)
    ok(settle(course, "one", ids["Three"]))
    ok(course.instructor.put(course.assignment, json=plan(problems={"log-loss": 10, "double": 5})))
    upload(course, files)
    assert totals(course) == {"One": "0.0", "Two": "0.0", "Three": "15.0"}
