import base64
import csv
import io
import subprocess
import zipfile

import pytest

from tests.classroom.samples import CANVAS, RIGHT, SUMMED, notebook, zipped
from tests.servers import MLKATA
from tests.service.teaching.samples import ok
from tests.web.api.samples import DOUBLE, finished, refusal, start_batch
from tests.web.pages.test_forms import form

DOWNLOAD = zipped({"one_11_90_hw.py": RIGHT, "two_LATE_12_91_hw.ipynb": notebook(SUMMED)})


def upload(instructor, *files, **fields):
    response = instructor.post("/teach/uploads", files=[("file", it) for it in files], data=fields)
    assert response.status_code == 303, response.text
    batch_id = response.headers["location"].rpartition("/")[2]
    finished(instructor, batch_id)
    return batch_id


def grades(instructor, batch_id):
    text = instructor.get(f"/teach/uploads/{batch_id}/grades.csv").content.decode("utf-8-sig")
    return [(*row[:4], row[5]) for row in csv.reader(io.StringIO(text))][1:]


def test_the_reports_keep_each_student_s_id_and_late_flag(instructor):
    batch_id = upload(instructor, ("submissions.zip", DOWNLOAD), problem="log-loss")
    assert grades(instructor, batch_id) == [
        ("one", "11", "log-loss", "passed", ""),
        ("two", "12", "log-loss", "failed", "late"),
    ]
    reports = f"/api/v1/batches/{batch_id}/reports"
    assert [row["late"] for row in ok(instructor.get(f"{reports}/grades.json"))] == [False, True]
    assert "<failure" in instructor.get(f"{reports}/junit.xml").text
    assert len(ok(instructor.get(f"{reports}/gradescope.json"))["tests"]) == 2
    pages = zipfile.ZipFile(io.BytesIO(instructor.get(f"{reports}/feedback.zip").content))
    assert pages.namelist() == ["one_11.html", "two_12.html"]
    assert b"handed in late" in pages.read("two_12.html")


def test_a_student_gets_one_page_of_feedback_in_whatever_order_the_work_was_sent(instructor):
    entries = [
        {"problem": slug, "learner": name, "code": code}
        for slug, code in [("log-loss", RIGHT), ("double", DOUBLE)]
        for name in ("two", "one")
    ]
    batch_id = finished(instructor, start_batch(instructor, entries))["id"]
    report = instructor.get(f"/api/v1/batches/{batch_id}/reports/feedback.zip")
    pages = zipfile.ZipFile(io.BytesIO(report.content))
    assert pages.namelist() == ["two.html", "one.html"]
    assert b"log-loss" in pages.read("one.html") and b"double" in pages.read("one.html")


def test_loose_files_are_graded_and_a_bad_one_fails_alone(instructor):
    files = [("hw (1).py", RIGHT), ("b.ipynb", notebook(RIGHT)), ("c.zip", b"not a zip")]
    rows = grades(instructor, upload(instructor, *files))
    assert [(row[0], row[1], row[3]) for row in rows] == [
        ("hw (1)", "", "passed"),
        ("b", "", "passed"),
        ("c", "", "error"),
    ]


def test_the_layout_says_whose_the_files_are(instructor):
    files = [("a.py", RIGHT), ("helpers.py", "x = 1")]
    assert len(grades(instructor, upload(instructor, *files, layout="single"))) == 1


@pytest.mark.parametrize(
    ("files", "cause"),
    [([("a.zip", b"no")], "zip"), ([("a.py", RIGHT)] * 2, "Two files"), ([("", b"")], "Attach")],
)
def test_a_refused_upload_keeps_the_chosen_problems(instructor, files, cause):
    parts = [("file", file) for file in files]
    response = form(instructor, instructor.get("/teach/uploads"), "Upload and grade")(
        parts, problem="mse"
    )
    response = instructor.get(response.headers["location"])
    assert cause in response.text.split('role="alert"')[1][:600]
    assert 'value="mse" checked' in response.text


def test_a_gradebook_is_filled_in_and_unmatched_rows_are_reported(instructor):
    batch_id = upload(instructor, ("submissions.zip", DOWNLOAD))
    address = f"/api/v1/batches/{batch_id}/gradebook"
    filled = ok(instructor.post(address, content=CANVAS))
    assert '"Óne, Student",11,007,one,A,20.00' in base64.b64decode(filled["file_base64"]).decode()
    assert filled["count"] == 2 and "Three, Student (13)" in filled["notes"][0]
    page = instructor.post(f"/teach/uploads/{batch_id}/gradebook", files={"file": CANVAS.encode()})
    assert filled["file_base64"] in page.text and filled["notes"][0] in page.text
    assert "neither a Canvas export" in refusal(instructor.post(address, content="a,b"))[1]


@pytest.mark.parametrize(("slugs", "status"), [([], 422), (["log-loss", "double"], 200)])
def test_a_problem_left_out_cannot_give_full_marks(instructor, slugs, status):
    files = [("one_11_90_hw.py", RIGHT), ("two_12_91_hw.py", f"{RIGHT}\n{DOUBLE}")]
    batch_id = upload(instructor, *files, problem=slugs)
    assert "2 students" in instructor.get(f"/teach/uploads/{batch_id}").text
    response = instructor.post(f"/api/v1/batches/{batch_id}/gradebook", content=CANVAS)
    assert response.status_code == status
    if response.is_success:
        assert b",11,007,one,A,10.00" in base64.b64decode(response.json()["file_base64"])
    else:
        assert "name the assignment's problems" in refusal(response)[1]


def test_progress_is_shown_and_reports_wait_while_grading_goes_on(instructor):
    endless = [("file", (f"{n}.py", "def double(x):\n    while True: pass")) for n in range(3)]
    address = instructor.post("/teach/uploads", files=endless).headers["location"]
    page, report = instructor.get(address), instructor.get(f"{address}/grades.csv")
    assert "of 3 graded" in page.text and "refresh" in page.headers
    assert report.status_code == 503


def test_an_upload_has_a_name_and_says_how_it_was_read(instructor):
    batch_id = upload(
        instructor, ("week 1.zip", DOWNLOAD), **{"problem": "log-loss", "points-log-loss": "8"}
    )
    state = ok(instructor.get(f"/api/v1/batches/{batch_id}"))
    assert (state["name"], state["notes"]) == (
        "week 1.zip",
        ["Read as Canvas's names: 2 students."],
    )
    assert "week 1.zip" in instructor.get("/teach").text
    page = instructor.get(f"/teach/uploads/{batch_id}").text
    assert "names: 2 students." in page and "8 of 8 points" in page


def test_a_download_with_two_readings_is_refused_until_a_layout_is_named(instructor):
    lab = zipped({"lab_3_1001_a.py": RIGHT, "lab_3_1002_b.py": SUMMED})
    assert "--layout files" in refusal(instructor.post("/api/v1/batches", content=lab))[1]
    assert instructor.post("/api/v1/batches?layout=files", content=lab).json()["total"] == 2


@pytest.mark.parametrize("slugs", [[], ["log-loss", "double"]], ids=["recognised", "assigned"])
def test_the_command_and_the_server_give_the_same_reports(
    instructor, server, problems, tmp_path, slugs
):
    download = tmp_path / "class.zip"
    files = {
        "one_11_90_hw.py": f"from helpers import *\n{DOUBLE}",
        "one_11_93_helpers-1.py": RIGHT,
        "twö_LATE_12_91_hw.zip": zipped({"work/hw.ipynb": notebook("!ls", SUMMED)}),
        "three_13_92_hw.pdf": "%PDF",
        "emailed.py": "def double(x):\n    return 1 / 0\n",
    }
    download.write_bytes(zipped(files))
    batch_id = upload(
        instructor, ("class.zip", download.read_bytes()), problem=slugs, points="log-loss=5"
    )
    command = [*MLKATA, "grade", download, "--data-dir", server.data_dir, "--points", "log-loss=5"]
    command += ["--problems", "bundled", "--problems", problems, "--feedback", tmp_path / "pages"]
    command += [f"--problem={slug}" for slug in slugs]
    done = subprocess.run([*command, "--format", "csv"], capture_output=True)

    reports = f"/api/v1/batches/{batch_id}/reports"
    assert done.stdout.decode() == instructor.get(f"{reports}/grades.csv").content.decode()
    notes = ok(instructor.get(f"/api/v1/batches/{batch_id}"))["notes"]
    assert done.stderr.decode().splitlines()[:2] == notes
    pages = zipfile.ZipFile(io.BytesIO(instructor.get(f"{reports}/feedback.zip").content))
    assert {name: pages.read(name) for name in pages.namelist()} == {
        page.name: page.read_bytes() for page in (tmp_path / "pages").iterdir()
    }
