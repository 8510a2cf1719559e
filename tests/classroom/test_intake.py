import io
import struct
import tracemalloc
import zipfile
from contextlib import ExitStack

import pytest

from mlkata.classroom.intake.files import IntakeError, files_at, uploaded_files
from mlkata.classroom.intake.intake import Intake
from mlkata.classroom.intake.layout import Layout
from mlkata.limits import MIB, TooLargeError
from mlkata.submission import GradedSubmission
from tests.classroom.samples import RIGHT, SUMMED, UNPARSABLE, notebook, zipped

UUID = "0a1b2c3d-0000-4000-8000-0123456789ab"
OTHER = "def other(x):\n    return x\n"


@pytest.fixture
def log_loss(catalog):
    return catalog.get("log-loss")


@pytest.fixture
def other(log_loss):
    return log_loss.model_copy(update={"slug": "other", "function": ("other",)})


def cause_of(row):
    return row.verdict.summary if isinstance(row, GradedSubmission) else ""


def files_of(archive):
    data = archive if isinstance(archive, bytes) else zipped(archive)
    return uploaded_files([("class.zip", io.BytesIO(data))])


def rows_of(archive, problems, layout=Layout.AUTO, is_assigned=True):
    intake = Intake(files_of(archive), problems, is_assigned=is_assigned, layout=layout)
    return list(intake.submissions())


def patched(archive, offset, value):
    """Changes a field in the first entry of the central directory."""
    start = archive.index(b"PK\x01\x02") + offset
    return archive[:start] + value + archive[start + len(value) :]


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["one_11_90_hw.py", "two_LATE_12_91_my_hw_1_2_3.PY"], ["one (11)", "two (12)"]),
        (["one_11_90_hw.py", "one_12_91_hw.py"], ["one (11)", "one (12)"]),
        (["one_student_11_90_a.py", "one_student_11_91_a.ipynb"], ["one_student (11)"]),
        (["one_11_link.html", "two_12_91_hw.pdf"], ["one (11)", "two (12)"]),
        (["Student Óne_7_assignsubmission_file/src/hw.py"], ["Student Óne (7)"]),
        (["A_7_assignsubmission_file_/x_1_2_y.py", "A_7_assignsubmission_onlinetext/a"], ["A (7)"]),
        (["hw/One_7_assignsubmission_file_hw.py"], ["One (7)"]),
        (["hw/one.py", "hw/two.ipynb", "hw/three.pdf", "hw/data.csv"], ["one", "two", "three"]),
        (["one.py", "two.txt", "README.txt", "readme_three.py"], ["one", "two", "readme_three"]),
        (["/a/one.py", "/b/two.py"], ["a", "b"]),
        (["one.py", "one.pdf", "two.py", "two.ipynb"], ["one", "two.py", "two.ipynb"]),
        (["one/hw.py", "one/a.pdf", "two/hw.pdf", "data/x.csv"], ["one", "two"]),
        (["a/one.py", "a/two.py", "b/six.py", "b/ten.py"], ["a/one", "a/two", "b/six", "b/ten"]),
        (["one/hw_1_2_a.py", "two/hw_1_2_a.py"], ["one", "two"]),
        (["one\\hw.py", "two\\hw.py"], ["one", "two"]),
        (["one.py", "__MACOSX/._one.py", ".ipynb_checkpoints/one.ipynb", ".DS_Store"], ["one"]),
    ],
)
def test_every_student_gets_one_row(log_loss, names, students):
    rows = rows_of(dict.fromkeys(names, RIGHT), [log_loss])
    assert [row.student.label for row in rows] == students


@pytest.mark.parametrize(
    ("layout", "students"), [(Layout.FOLDERS, ["one", "two"]), (Layout.SINGLE, ["hw"])]
)
def test_a_layout_joins_plainly_named_files(log_loss, other, layout, students):
    files = {"hw/one/a.py": RIGHT, "hw/one/b.py": OTHER, "hw/two/a.py": RIGHT + OTHER}
    rows = list(rows_of(files, [log_loss, other], layout))
    assert [row.student.name for row in rows[::2]] == students
    functions = {problem.slug: problem.function[0] for problem in (log_loss, other)}
    assert all(f"def {functions[row.problem]}" in row.code.listing for row in rows)


@pytest.mark.parametrize("repeat", ["hw-1.py", f"hw-{UUID}.py", "renamed.py"])
def test_the_newest_upload_counts_and_carries_its_late_flag(log_loss, repeat):
    files = {f"one_LATE_11_100_{repeat}": SUMMED, "one_11_99_hw.py": RIGHT}
    [row] = rows_of(files, [log_loss])
    assert (row.code.main_text, row.late) == (SUMMED, True)
    assert "in place of `hw.py`" in row.remarks[0]


@pytest.mark.parametrize("beside", ["starter.py", "hw-1.py", "helpers.py"])
@pytest.mark.parametrize("template", ["s_101_900{}_{}", "One_7_assignsubmission_file/{1}"])
def test_the_answer_is_graded_whatever_was_handed_in_beside_it(log_loss, template, beside):
    answer = template.format(1, "hw.py")
    other = log_loss.starter_code if beside == "starter.py" else OTHER
    [row] = rows_of({answer: RIGHT, template.format(2, beside): other}, [log_loss])
    assert (row.file, set(row.code.files)) == (answer, {"hw.py", beside})


def test_numbered_files_may_answer_different_problems(log_loss, other):
    files = {"a_1_8_q-1.py": RIGHT, "a_1_9_q-2.py": OTHER}
    assert [row.file for row in rows_of(files, [log_loss, other])] == list(files)


def test_other_functions_are_helpers_unless_problems_are_recognised(log_loss, other):
    files = {"one.ipynb": notebook(OTHER, RIGHT), "two.py": UNPARSABLE}
    assert [row.problem for row in rows_of(files, [log_loss])] == ["log-loss"] * 2
    recognised = [row.problem for row in rows_of(files, [log_loss, other], is_assigned=False)]
    assert recognised == ["log-loss", "other", "log-loss"]


def test_a_variable_or_inner_function_is_not_recognised_as_an_answer(log_loss, other):
    files = {"one.py": "other = 1\ndef f():\n  def log_loss(): pass"}
    [row] = rows_of(files, [log_loss, other], is_assigned=False)
    assert row.problem == ""
    assert "No function in `one.py`" in row.verdict.summary


def test_zips_inside_the_archive_are_opened(log_loss):
    own = zipped({"project/hw.py": RIGHT, "project/venv/x.py": SUMMED})
    files = {"one_11_90_hw.zip": own, "section.ZIP": zipped({"two_12_91_hw.py": RIGHT})}
    rows = rows_of(files, [log_loss])
    assert [(row.student.id, row.file, row.code.main_text) for row in rows] == [
        ("11", "one_11_90_hw.zip/project/hw.py", RIGHT),
        ("12", "section.ZIP/two_12_91_hw.py", RIGHT),
    ]


@pytest.mark.parametrize("encoded", ["é".encode(), "e\u0301".encode(), "é".encode("cp437")])
def test_accented_names_are_read_without_the_utf8_flag(encoded):
    placeholder = "Q" * len(encoded)
    archive = zipped({f"caf{placeholder}.py": RIGHT}).replace(
        f"caf{placeholder}".encode(), b"caf" + encoded
    )
    assert rows_of(archive, [])[0].student.name == "café"


SMALL = zipped({"hw.py": RIGHT})
BAD_FILES = {
    "only `one_11_90_hw.pdf`": ("hw.pdf", b"%PDF"),
    "not a Jupyter notebook": ("hw.ipynb", b""),
    "not a zip archive": ("hw.zip", SMALL[:-30]),
    "is empty": ("hw.zip", zipped({})),
    "password": ("hw.zip", patched(SMALL, 8, b"\x01")),
    "damaged inside": ("hw.zip", patched(SMALL, 16, b"\0\0\0\0")),
    "limit of 50 MiB": ("hw.zip", patched(SMALL, 24, struct.pack("<I", 60 * MIB))),
    "unusual way": ("hw.zip", zipped({"hw.py": RIGHT}, zipfile.ZIP_BZIP2)),
    "too many other zips": ("hw.zip", zipped({"a.zip": zipped({"b.zip": SMALL})})),
    "only 200 files": ("hw.zip", zipped({f"{n}.py": "" for n in range(201)})),
    "limit of 2,000 files": ("hw.zip", zipped({f"{n}.png": "" for n in range(2001)})),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_gives_its_cause_and_spoils_nothing(log_loss, other, cause):
    name, content = BAD_FILES[cause]
    files = {f"one_11_90_{name}": content, "two_12_91_hw.py": RIGHT}
    rows = list(rows_of(files, [log_loss, other]))
    assert [cause in cause_of(row) for row in rows] == [True, True, False, False]
    assert rows[2].code.main_text == RIGHT


def test_a_member_that_understates_its_size_is_not_inflated(log_loss):
    bomb = patched(zipped({"one.py": bytes(30 * MIB)}), 24, struct.pack("<I", 100))
    tracemalloc.start()
    [row] = rows_of(bomb, [log_loss])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "damaged" in cause_of(row)
    assert peak < 5 * MIB


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: patched(SMALL, 24, struct.pack("<I", 2000 * MIB)), TooLargeError, "1 GiB"),
        (lambda: zipped({f"{n}.py": "" for n in range(20_001)}), TooLargeError, "20,000 files"),
        (lambda: b"PK\x01\x02" * 100_000 + SMALL, TooLargeError, "20,000 files"),
        (lambda: b"plain text", IntakeError, "not a zip"),
        (lambda: zipped({}), IntakeError, "no .py or .ipynb"),
    ],
)
def test_an_archive_is_refused_before_anything_is_read(make, error, message):
    with pytest.raises(error, match=message):
        rows_of(make(), [])


def test_files_folders_and_zips_can_be_mixed(tmp_path, log_loss):
    (tmp_path / "class").mkdir()
    contents = {"class/one.py": RIGHT.encode(), "two.zip": SMALL, "three.zip": b"", "4.zip": SMALL}
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    paths = [tmp_path / name for name in ("class", "two.zip", "three.zip", "4.zip")]
    with ExitStack() as stack:
        rows = list(Intake(files_at(paths, stack), [log_loss], is_assigned=True).submissions())
    assert [(row.student.name, row.code.main_text) for row in rows] == [
        ("class", RIGHT),
        ("two", RIGHT),
        ("three", ""),
        ("4", RIGHT),
    ]
    assert [row.file for row in rows[:2]] == [str(tmp_path / "class/one.py"), "hw.py"]
