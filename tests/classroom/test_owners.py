"""Whose a file is, decided from the whole download."""

import random
import re
import string

import pytest

from mlkata.catalog.catalog import Catalog
from mlkata.classroom.intake.files import IntakeError
from mlkata.classroom.intake.layout import Layout
from mlkata.classroom.intake.owners import find_owners
from tests.classroom.samples import RIGHT, SUMMED, notebook, zipped
from tests.classroom.test_intake import files_of, rows_of

LOG_LOSS = Catalog().get("log-loss")
HELPER = "def clip(p):\n    return p\n"
USES_HELPER = f"from helpers import clip\n{RIGHT}"
STARTER = "def log_loss(y_true, y_pred):\n    raise NotImplementedError\n"
LAB = [f"lab_3_{1000 + n}_{letter}.py" for n, letter in enumerate(string.ascii_lowercase)]


def ownership(files, layout=Layout.AUTO):
    contents = files if isinstance(files, dict) else dict.fromkeys(files, RIGHT)
    return find_owners(files_of(contents), layout, [LOG_LOSS])


def students(files, layout=Layout.AUTO):
    return [student.label for student in ownership(files, layout).files]


@pytest.mark.parametrize(
    "files",
    [
        LAB,
        LAB[:2],
        dict.fromkeys(LAB, STARTER) | {LAB[0]: RIGHT},
        dict.fromkeys(LAB, "def logloss(y, p): ...") | {LAB[0]: RIGHT},
        [f"lab_3_{1000 + n}_hw.py" for n in range(5)],
        [*LAB[:5], "quiz_4_2001_y.py", "quiz_4_2002_z.py"],
    ],
)
def test_names_that_would_merge_a_class_are_refused_until_a_layout_settles_them(files):
    with pytest.raises(IntakeError, match=r"two ways.*--layout canvas.*--layout files"):
        ownership(files)
    assert len(students(files, Layout.FILES)) == len(files)
    assert students(files, Layout.CANVAS)[0] == "lab (3)"


@pytest.mark.parametrize(
    "names",
    [
        ["one_3_1001_hw.py", "two_3_1002_hw.py"],
        ["one_1001_3_hw.py", "two_1002_3_hw.py"],
        ["one_2026_10_hw.py", "two.py", "three.py"],
    ],
)
def test_names_that_canvas_could_not_have_given_are_a_student_each(names):
    assert students(names) == [name.removesuffix(".py") for name in names]


def test_the_reading_is_said_aloud_with_what_was_left_out():
    assert ownership(["one_11_90_hw.py", "two_12_91_hw.py", "emailed.py", "data.csv"]).notes == [
        "Read as Canvas's names: 2 students.",
        "Read as one file for each student: 1 student.",
        "Left out, as nobody's work: `data.csv`.",
    ]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["group_1_101_9001_hw.py"], ["group_1 (101)"]),
        (["team_201_11_90_a.py", "team_202_12_91_a.py"], ["team_201 (11)", "team_202 (12)"]),
        (["group_1_LATE_101_9001_hw.py", "red_102_9002_hw.py"], ["group_1 (101)", "red (102)"]),
        (["group_1_101_9001_hw.py", "red_102_9002_hw.py"], ["group_1 (101)", "red (102)"]),
        (["one_11_9001_20261234_hw.py", "two_12_9002_hw.py"], ["one (11)", "two (12)"]),
        (["one_511_9001_20261234_a.py", "two_512_9002_2_a.py"], ["one (511)", "two (512)"]),
        (
            ["anon_aB3xZ_9001_a.py", "anon_aB3xZ_9002_b.pdf", "LATE_anon_12345_9003_1_a.py"],
            ["anon_aB3xZ", "anon_12345"],
        ),
        (
            [". One_7_assignsubmission_file/hw.py", "Default group_assignsubmission_file/hw.py"],
            [". One (7)", "Default group"],
        ),
        (
            ["One_7_assignsubmission_file/hw.py", "Two_8_assignsubmission_file/.hw.py"],
            ["One (7)", "Two (8)"],
        ),
    ],
)
@pytest.mark.parametrize("layout", [Layout.AUTO, Layout.FILES, Layout.FOLDERS])
def test_a_course_system_s_names_are_read_under_any_layout(names, expected, layout):
    assert students(names, layout) == expected


@pytest.mark.parametrize(
    "template",
    ["HW_1_one_attempt_2026-10-01-{}-00-00_{}", "11-500 - One - Oct 1, 2026 {}/{}"],
    ids=["blackboard", "brightspace"],
)
def test_the_latest_attempt_counts_with_files_from_earlier_ones(catalog, template):
    early, late = ("09", "13") if "attempt" in template else ("1105 AM", "115 PM")
    files = {
        template.format(late, "hw.py"): USES_HELPER,
        template.format(early, "hw.py"): SUMMED,
        template.format(early, "helpers.py"): HELPER,
    }
    [row] = rows_of(files, [catalog.get("log-loss")])
    assert row.student.name.lower() == "one"
    assert row.code.listings == {"hw.py": USES_HELPER, "helpers.py": HELPER}
    assert row.remarks == ("We graded the latest version of `hw.py`.",)


def test_attempts_that_cannot_be_put_in_order_are_refused():
    with pytest.raises(IntakeError, match="cannot read the date"):
        ownership([f"11-500 - One - {day} oct. 2026 12 h 00/hw.py" for day in (1, 2)])


def test_a_helper_that_canvas_renamed_can_still_be_imported(catalog):
    files = {"one_11_90_hw-2.py": USES_HELPER, "one_11_91_helpers-1.py": HELPER}
    [row] = rows_of(files, [catalog.get("log-loss")])
    assert set(row.code.files) == {"hw.py", "helpers.py"}


PROJECT = {"hw.py": USES_HELPER, "helpers.py": HELPER}
PACKAGE = {"__init__.py": "", "loss.py": RIGHT, "models/net.py": "from ..loss import *"}


def within(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


@pytest.mark.parametrize(
    ("files", "layout", "expected"),
    [
        (within("one", PROJECT) | within("two", {"a.py": RIGHT}), Layout.AUTO, ["one", "two"]),
        ({"one.zip": zipped(PROJECT), "two.py": RIGHT}, Layout.AUTO, ["one", "two"]),
        (PROJECT, Layout.AUTO, ["hw", "helpers"]),
        (within("one", PROJECT), Layout.AUTO, ["one"]),
        ({"one.zip": zipped(within("hw", PROJECT))}, Layout.AUTO, ["one"]),
        (within("all", {"one.py": RIGHT, "two.py": ""}), Layout.AUTO, ["one", "two"]),
        (within("all", PROJECT | {"two.py": RIGHT}), Layout.AUTO, ["hw", "helpers", "two"]),
        (
            within("all", PROJECT | dict.fromkeys(["a.py", "b.py", "c.py"], "")),
            Layout.AUTO,
            ["hw", "helpers", "a", "b", "c"],
        ),
        ({"one/hw.py": RIGHT}, Layout.FOLDERS, ["one"]),
        ({"one/hw.py": RIGHT, "one/report.pdf": "%PDF"}, Layout.FOLDERS, ["one"]),
        ({"one/hw.py": RIGHT, "one/plots/a.png": ""}, Layout.FOLDERS, ["one"]),
        ({"one/hw.py": RIGHT, "two/report.pdf": "%PDF"}, Layout.FOLDERS, ["one", "two"]),
        ({"one/hw1/hw.py": RIGHT}, Layout.FOLDERS, ["one/hw1"]),
        (within("one/nn", PACKAGE), Layout.AUTO, ["one"]),
        (within("one/nn", PACKAGE), Layout.FOLDERS, ["one"]),
        (within("one", PROJECT), Layout.FOLDERS, ["one"]),
        ({"one/hw.py": "import pkg.loss", "one/pkg/loss.py": RIGHT}, Layout.AUTO, ["one"]),
        ({"one/hw.py": "import pkg.loss", "one/pkg/loss.py": RIGHT}, Layout.FOLDERS, ["one"]),
        ({"one/hw.py": RIGHT, "two.py": ""}, Layout.FOLDERS, ["one", "two"]),
        (
            within("one", PROJECT) | {"one/hw (2).py": RIGHT, "two/a.py": RIGHT},
            Layout.AUTO,
            ["one", "two"],
        ),
    ],
)
def test_a_student_s_folder_is_one_submission(files, layout, expected):
    assert students(files, layout) == expected


@pytest.mark.parametrize(
    "names",
    [
        ["one/hw.py", "two/hw.py", "three/hw.py", "late/four.py", "late/five.py"],
        ["week1/one.py", "week1/two.py", "week2/one.py", "week2/two.py"],
    ],
)
def test_a_folder_that_may_be_a_student_or_a_section_is_refused(names):
    with pytest.raises(IntakeError, match=r"two ways.*--layout folders.*--layout files"):
        ownership(names)
    assert len(students(names, Layout.FILES)) == len(names)


def test_problems_in_parts_are_recognised_from_any_one_part(catalog):
    files = {"one.py": f"{RIGHT}\ndef relu(x):\n    return x\n"}
    rows = rows_of(files, catalog.problems(), is_assigned=False)
    assert {"log-loss", "relu-gelu"} <= {row.problem for row in rows}


# Each scheme names a file from the student's name and number, a serial number, and the file.
SCHEMES = {
    "canvas": "{squeezed}{late}_{number}_{serial}_{file}",
    "canvas groups": "group_{place}{late}_{number}_{serial}_{file}",
    "canvas anonymous": "anon_x{number}_{serial}_{file}",
    "moodle": "{name}_{number}_assignsubmission_file/{file}",
    "moodle flat": "{name}_{number}_assignsubmission_file_{file}",
    "blackboard": "Lab_3_u{number}_attempt_2026-10-01-12-00-00_{file}",
    "brightspace": "{number}-500 - {name} - Oct 1, 2026 1200 PM/{file}",
    "brightspace flat": "{number}-500 - {name} - Oct 1, 2026 1200 PM - {file}",
    "folders": "{name} {number}/{file}",
}
NAMES = ["Student One", "Student One", "Stüdent O'Two", "Student Three-Four", "学生", "X - Y"]


def handed_in(rng, mark):
    """One student's files. Every file of code carries their mark."""
    answer, helper = f"{USES_HELPER}# {mark}\n", f"{HELPER}# {mark}\n"
    stem = rng.choice(["hw", "lab_3_1", "my answer", f"{rng.randrange(10**7, 10**8)}_hw", "q-1"])
    files = rng.choice([{f"{stem}.py": answer}, {f"{stem}.ipynb": notebook(answer)}])
    extras = {"helpers.py": helper, "starter.py": f"{STARTER}# {mark}\n", "report.pdf": "%PDF"}
    files |= dict(rng.sample(sorted(extras.items()), rng.randint(0, 3)))
    return rng.choices([files, {"work.zip": zipped(files)}, {"only.pdf": "%PDF"}], [7, 2, 1])[0]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("scheme", SCHEMES)
def test_every_student_gets_one_row_for_each_problem_from_their_own_files(catalog, scheme, seed):
    rng = random.Random(f"{scheme} {seed}")
    numbers = rng.sample(range(1000, 9999), rng.randint(4, 25))
    serials = iter(rng.sample(range(500_000, 510_000), 200))
    download, expected = [], {}
    for place, number in enumerate(numbers, start=1):
        name, late = rng.choice(NAMES), rng.choices(["", "_LATE"], [9, 1])[0]
        squeezed = re.sub(r"\W", "", name.lower())
        files = handed_in(rng, f"by {number}")
        expected[str(number)] = set() if "only.pdf" in files else {str(number)}
        for file, content in files.items():
            fields = {"name": name, "squeezed": squeezed, "late": late, "serial": next(serials)}
            path = SCHEMES[scheme].format(number=number, place=place, file=file, **fields)
            download.append((path, content))
        if scheme == "blackboard":
            download.append((f"Lab_3_u{number}_attempt_2026-10-01-12-00-00.txt", "Name:"))
    rng.shuffle(download)
    wrapper = rng.choice(["", "download/"])
    slugs = ["log-loss", "sigmoid"]

    rows = rows_of({wrapper + path: text for path, text in download}, [*map(catalog.get, slugs)])

    def number_of(row):
        return row.student.id or row.student.name[-4:]

    assert sorted((number_of(row), row.problem) for row in rows) == sorted(
        (number, slug) for number in expected for slug in slugs
    )
    for row in rows:
        assert set(re.findall(r"# by (\d+)", row.code.listing)) == expected[number_of(row)]
