"""Code is loaded statement by statement, so mess around the function costs nothing."""

import pytest

from tests.classroom.samples import notebook
from tests.handing_in import grade
from tests.problem_making import MSE, mse_doing, mse_problem

PROBLEM = mse_problem()


@pytest.mark.parametrize(
    ("code", "remark"),
    [
        ("import tensorflow as tf\n" + MSE, "We skipped line 1: ImportError"),
        (MSE.replace("import numpy", "import pandas, numpy"), "pandas is not allowed"),
        (MSE + "data = np.loadtxt('data.csv')\nprint(mse(*data))", "We skipped line 5"),
        (MSE + "name = input()", "EOFError"),
        (MSE + "from sklearn.metrics import mean_squared_error as mse", "We skipped line 4"),
        (MSE + "while True:\n    y = mse(np.ones(2), np.ones(2))", "took too long at line 4"),
        (MSE + "import time\ntime.sleep(100)", "took too long at line 5"),
        (MSE + "total = sum(range(10**12))", "took too long"),
        (MSE + "big = np.ones(10**10)", "ran out of memory at line 4"),
        (MSE + "import os\nos._exit(0)", "ended Python"),
    ],
)
def test_an_unneeded_statement_is_skipped_with_a_remark(grader, code, remark):
    verdict = grader.grade(PROBLEM, code, 1)
    assert verdict.passed
    assert remark in " ".join(verdict.remarks)


@pytest.mark.parametrize(
    "code",
    [
        "\ufeff" + MSE.replace("\n", "\r\n").replace("    ", "\t"),
        "def mse(y, p): return 0\n" + MSE,
        "import pandas as pd\n" + MSE.replace("y, p", "y: pd.Series, p", 1),
        "import argparse\narguments = argparse.ArgumentParser().parse_args()\n"
        + mse_doing("arguments"),
        mse_doing("print(y)") + "import sys\nsys.stdout.close()",
        mse_doing("[d for d in y]") + "while True: d = 0",
        MSE + "if __name__ == '__main__':\n    import numpy as np\n    while True: pass",
        "import sys\nsys.setrecursionlimit(9000)\ndeep = lambda n: n and deep(n - 1)\n"
        + mse_doing("deep(2000)")
        + "while True: pass",
        MSE + "mse = mse(np.ones(2), np.ones(2))",
        MSE + "import sys\nsys.exit(1)",
        MSE + "if __name__ == '__main__':\n    assert True",
        "from __future__ import annotations\n" + MSE.replace("y, p", "y: Unknown, p", 1),
        "from dataclasses import dataclass\n@dataclass\nclass Pair:\n    y: 'float'\n" + MSE,
        "from numpy import *\nmse = lambda a, b, power=2: mean((a - b) ** power)",
        MSE.replace("(y - p) ** 2", "np.square(np.subtract(y, p, out=y))"),
        "powers = {}\ndef set_up():\n    global POWER\n    POWER = 2\n"
        "set_up()\npowers['p'] = POWER\n"
        + MSE.replace("** 2", "** powers['p']")
        + "while True: pass",
    ],
)
def test_right_answers_pass_however_the_file_is_arranged(grader, code):
    assert grader.grade(PROBLEM, code, 1).passed


@pytest.mark.parametrize(
    ("code", "name", "line"),
    [
        ("from scipy.special import expit\n" + mse_doing("expit(y)"), "forbidden-import", 1),
        ("from scipy.special import *\n" + mse_doing("expit(y)"), "forbidden-import", 1),
        (mse_doing("__import__('torch')"), "forbidden-import", 3),
        ("from sklearn.metrics import mean_squared_error as mse", "forbidden-import", 1),
        (mse_doing("n") + "if True:\n    import pandas\n    n = 1", "undefined-name", 3),
        ("A = missing\nB = A\n" + mse_doing("B"), "undefined-name", 1),
        (MSE + "def mse(y: List, p): pass", "undefined-name", 4),
        (MSE.replace("    return", "    loss =") + "return loss", "syntax-error", 4),
        (MSE.replace(" - ", " − "), "syntax-error", 3),
        (MSE + "\0", "syntax-error", None),
        ("(" * 100_000, "syntax-error", 1),
        ("", "function-missing", None),
        ("class Solution:\n    def mse(self, y, p): return 0", "function-missing", None),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_needed_statement_that_fails_is_the_error(grader, code, name, line):
    verdict = grader.grade(PROBLEM, code, 1)
    assert [diagnosis.id for diagnosis in verdict.diagnoses] == [name]
    assert (verdict.error.line, verdict.score) == (line, 0)


def test_a_needed_statement_that_never_ends_is_a_timeout(grader):
    code = "n = 0\nwhile True: n += 1\n" + mse_doing("n")
    verdict = grader.grade(mse_problem(limits={"cpu_seconds": 0.2}), code, 1)
    assert (verdict.status, verdict.error.line) == ("timeout", 2)


CONFIGURED = "TABLE = {}\ndef configure():\n    TABLE['power'] = 2\n" + MSE.replace(
    "** 2", "** TABLE['power']"
)


@pytest.mark.parametrize("demo", ["", "import time\ntime.sleep(0.7)\n"])
@pytest.mark.parametrize(
    "set_up", ["configure()", "dict.update(TABLE, power=2)", "t = TABLE\nt['power'] = 2"]
)
def test_a_slow_demo_does_not_lose_the_set_up_after_it(grader, demo, set_up):
    assert grader.grade(PROBLEM, CONFIGURED + demo + set_up, 1).passed


@pytest.mark.parametrize(
    "demo",
    [
        "mse(np.random.randn(10_000, 10_000), 0).mean()\n",
        "while True:\n    print(TABLE)\n",
        "import os\nos._exit(len(TABLE))\n",
    ],
)
def test_a_demo_that_might_matter_is_left_out_once_it_overruns(grader, demo):
    problem = mse_problem(limits={"cpu_seconds": 0.3})
    assert grader.grade(problem, f"{CONFIGURED}{demo}configure()", 1).passed


def test_a_function_that_does_not_parse_costs_the_others_nothing(grader):
    verdict = grader.grade(PROBLEM, "def other(x)\n    return (x\n\n" + MSE, 1)
    assert verdict.passed
    assert "We skipped line 1: SyntaxError" in verdict.remarks[0]


def test_skipped_lines_of_a_homework_get_one_remark_unless_they_matter(grader):
    mess = [f"plot_{number}(data)" for number in range(30)]
    verdict = grade(grader, {"hw.ipynb": notebook("%ls", *mess, MSE)}, PROBLEM)
    assert len(verdict.remarks) == 1
    verdict = grade(grader, {"hw.ipynb": notebook(*mess, MSE, "def mse(y, p):\n  y +")}, PROBLEM)
    assert "line 2 of cell 33 in `hw.ipynb`: SyntaxError" in verdict.remarks[0]


MAIN = "if __name__ == '__main__':\n    "
WITH_POWER = MSE.replace("** 2", "** POWER")


@pytest.mark.parametrize("demo", ["", "\n    while True: pass"])
@pytest.mark.parametrize(
    "code",
    [
        f"{MSE}{MAIN}float = 0.5",
        f"{MSE}{MAIN}for np in [1]: pass",
        f"POWER = 2\n{WITH_POWER}{MAIN}POWER = 3",
        f"def power(): return 2\n{MSE.replace('** 2', '** power()')}{MAIN}power = power()",
    ],
)
def test_a_main_block_does_not_rebind_what_the_functions_use(grader, code, demo):
    assert grader.grade(PROBLEM, code + demo, 1).passed


@pytest.mark.parametrize("above", ["", "POWER = None\n"])
def test_a_main_block_may_set_up_what_the_functions_lack(grader, above):
    assert grader.grade(PROBLEM, f"{above}{WITH_POWER}{MAIN}POWER = 2", 1).passed


@pytest.mark.parametrize(("message", "ending"), [("No", "No."), ("No.", "No."), ("No?", "No?")])
def test_a_load_error_ends_with_one_stop(grader, message, ending):
    code = f"def make(): raise ValueError({message!r})\nmse = make()"
    assert grader.grade(PROBLEM, code, 1).summary.endswith(f": {ending}")
