import csv
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from mlkata.cli.main import cli
from tests.classroom.samples import CANVAS, RIGHT, SUMMED, UNPARSABLE, notebook, zipped
from tests.support import ROOT

PROGRAMS = Path(sys.executable).parent
MANUAL = (ROOT / "docs" / "grading-files.md").read_text(encoding="utf-8")
MESSY = notebook(
    "%matplotlib inline\nimport matplotlib.pyplot as plt",
    "data = open('missing.csv').read()\nname = input()",
    SUMMED,
    "print 'draft'",
    f"%%time\n{RIGHT}",
)
CLASS = {
    "one_11_90_hw.py": SUMMED,
    "one_LATE_11_95_hw-1.ipynb": MESSY,
    "two_12_91_hw.py": SUMMED,
    "four_14_92_hw.pdf": "%PDF",
    "five_15_93_hw.ipynb": notebook("!ls", UNPARSABLE),
}


@pytest.fixture
def grade(tmp_path):
    files = {"right.py": RIGHT, "summed.py": SUMMED, "export.csv": CANVAS, "broken.zip": "no"}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "class.zip").write_bytes(zipped(CLASS))

    def run(arguments, **variables):
        return subprocess.run(
            [PROGRAMS / "mlkata", "grade", *arguments.split()],
            cwd=tmp_path,
            env=os.environ | {"MLKATA_DATA_DIR": "data", "MLKATA_SEED": "1"} | variables,
            capture_output=True,
            encoding="utf-8",
        )

    return run


def test_a_right_answer_is_a_verdict_with_its_file(grade):
    done = grade("right.py", MLKATA_FORMAT="json", MLKATA_SEED="")
    [verdict] = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (0, "")
    assert verdict.keys() >= {"id", "created_at", "problem_version", "tests", "hint", "remarks"}
    assert [verdict[key] for key in ("file", "learner", "problem", "score")] == [
        "right.py",
        "right",
        "log-loss",
        1,
    ]


def test_one_wrong_file_is_explained_in_full(grade):
    done = grade("summed.py")
    assert done.returncode == 1
    assert re.search(r"Smallest failing input\n +log_loss\(.*\n +expected .*\n +yours", done.stdout)
    assert "Hint" in done.stdout


def test_a_class_gets_a_table_feedback_and_a_gradebook(grade, tmp_path):
    done = grade("class.zip --problem log-loss --gradebook export.csv --feedback pages")
    assert done.returncode == 1
    assert re.search(r"one \(11\) +log-loss +Passed +100% +late", done.stdout)
    assert re.search(r"four \(14\) +log-loss +Nothing to grade +0% +We found no", done.stdout)
    assert re.search(r"1 of 4 passed.*Most common mistakes.*sum-not-mean", done.stdout, re.DOTALL)
    assert done.stderr.startswith("Read as Canvas's names: 4 students.\n")
    assert "four (14) has no row" in done.stderr
    assert "one,A,20.00" in (tmp_path / "export-graded.csv").read_text(encoding="utf-8")
    assert "line 3 of cell 3" in (tmp_path / "pages/five_15.html").read_text(encoding="utf-8")


def test_the_same_files_give_the_same_report(grade):
    first, second = (grade("class.zip --format csv").stdout for _ in range(2))
    assert first == second
    statuses = [row["status"] for row in csv.DictReader(io.StringIO(first))]
    assert statuses == ["passed", "failed", "error", "error"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.py", "no file or folder at missing.py"),
        ("broken.zip", "broken.zip: It is not a zip"),
        ("right.py --problem logloss", "no problem called 'logloss'"),
        ("right.py --problems nowhere", "nowhere"),
        ("right.py --points logloss=3", "points for 'logloss'"),
        ("right.py --local", "No such option"),
        ("right.py --gradebook export.csv", "needs --problem"),
        ("right.py --problem log-loss --gradebook summed.py", "summed.py: It is neither"),
    ],
)
def test_a_job_that_cannot_be_done_exits_2_with_the_cause(grade, arguments, message):
    done = grade(arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


@pytest.mark.parametrize(
    ("files", "score"),
    [({"answer.py": RIGHT, "helpers.py": "x = 1"}, 10), ({}, 0), ({"a.zip": ""}, 0)],
)
def test_the_gradescope_recipe_works(tmp_path, files, score):
    for folder in ("submission", "results"):
        (tmp_path / folder).mkdir()
    for name, text in files.items():
        (tmp_path / "submission" / name).write_text(text)
    recipe = re.search(r"# run_autograder\n(.*?)```", MANUAL, re.DOTALL)[1]
    recipe = recipe.replace("/opt/mlkata/bin", str(PROGRAMS)).replace("/autograder", str(tmp_path))
    subprocess.run(["sh", "-c", recipe], check=True)
    report = json.loads((tmp_path / "results/results.json").read_bytes())
    assert (report["score"], len(report["tests"])) == (score, 1)


def test_every_option_is_documented_and_has_a_variable():
    for option in get_command(cli).commands["grade"].params[1:]:
        flag = option.opts[0]
        assert f"`{flag}" in MANUAL
        assert option.envvar == "MLKATA_" + flag[2:].upper().replace("-", "_")
