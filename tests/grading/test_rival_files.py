"""Which file is graded, when several of one student's define the same name."""

import pytest

from tests.classroom.test_intake import rows_of
from tests.grading.test_parts import DOUBLE, RIGHT, TOTAL, lab, scores
from tests.handing_in import ANSWER, WRONG, grade, read

OLD_DOUBLE = DOUBLE.replace("2", "3")


@pytest.mark.parametrize(
    ("path", "user", "statement"),
    [
        ("nn/layers.py", "nn/classifiers/fc.py", "from ..layers import *"),
        ("nn/layers.py", "nn/fc.py", "from . import (\n    optim,\n    layers as l,\n)"),
        ("nn/layers.py", "nn/__init__.py", "from .layers import answer"),
        ("nn/layers.py", "run.py", "import os, nn.layers"),
        ("layers.py", "run.py", "def main():\n    from layers import answer"),
    ],
)
@pytest.mark.parametrize("copy", ["nn/layers - Copy.py", "backup/layers.py", "attempt1.py"])
def test_a_file_that_another_imports_goes_before_its_copy(grader, path, user, statement, copy):
    files = {copy: WRONG, path: ANSWER, user: statement}
    assert grade(grader, files).passed
    assert read(files).remarks_for(["answer"]) == (f"We graded `{path}` in place of `{copy}`.",)


@pytest.mark.parametrize(
    ("path", "copy"),
    [
        ("optim.py", "optim - Copy.py"),
        ("optim.py", "optim copy 2.py"),
        ("optim.py", "optim-Copy1.py"),
        ("optim.py", "old_optim.py"),
        ("optim.py", "optim.BAK.py"),
        ("nn/optim.py", "backup/optim.py"),
        ("kfold_threshold.py", "kfold_old.py"),
        ("old_faithful.py", "old_faithful - Copy.py"),
    ],
)
def test_a_file_that_is_named_as_a_backup_goes_last(grader, path, copy):
    assert grade(grader, {copy: WRONG, path: ANSWER}).passed
    assert not grade(grader, {copy: ANSWER, path: WRONG}).passed


def test_a_backup_counts_if_it_answers_more(grader):
    assert grade(grader, {"hw.py": OLD_DOUBLE, "hw - Copy.py": RIGHT}, lab()).passed


def test_the_copy_in_which_colab_has_students_work_is_no_backup(grader):
    assert grade(grader, {"Copy of hw.py": ANSWER, "hw.py": WRONG}).passed


def test_a_file_that_replaces_what_it_imports_is_graded(grader):
    files = {"hw.py": f"from old import *\n{ANSWER}", "old.py": WRONG, "plot.py": "import old"}
    assert grade(grader, files).passed


def test_an_import_in_a_comment_or_a_string_counts_for_nothing(grader):
    files = {"hw.py": ANSWER, "old.py": WRONG, "run.py": "'''\nimport old\n'''\n# import old"}
    assert grade(grader, files).passed


def test_every_part_is_graded_in_the_file_that_answers_most(grader):
    assert grade(grader, {"attempt1.py": OLD_DOUBLE, "hw.py": RIGHT}, lab()).passed


def test_a_later_attempt_at_one_part_goes_before_a_fuller_file(grader):
    name = "HW_1_one_attempt_2026-10-01-{}-00-00_{}"
    files = {name.format("09", "hw.py"): OLD_DOUBLE + TOTAL, name.format("13", "mended.py"): DOUBLE}
    [row] = rows_of(files, [lab()])
    assert scores(grader.grade(lab(), row.code, 1))[:2] == [1, 1]
