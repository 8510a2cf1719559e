"""A student's files import one another as they did at home, with Landlock and without."""

import pytest

from tests.classroom.samples import notebook
from tests.handing_in import ANSWER, ENDLESS, WRONG, answer_problem, grade

HELPER = "def number():\n    return 42\n"


def using(statement, call="number()"):
    return f"{statement}\ndef answer():\n    return {call}\n"


LAYOUTS = {
    "siblings": {"hw.py": using("from helpers import number"), "helpers.py": HELPER},
    "package": {
        "hw.py": using("import tools", "tools.number()"),
        "tools/__init__.py": "from .maths import *",
        "tools/maths.py": HELPER,
    },
    "package without __init__": {
        "hw.py": using("import tools.deep.maths", "tools.deep.maths.number()"),
        "tools/deep/maths.py": HELPER,
    },
    "relative, under a wrapper": {
        "Ann v1.2/hw/course/classifiers/net.py": using("from ..layers import *"),
        "Ann v1.2/hw/course/__init__.py": "",
        "Ann v1.2/hw/course/layers.py": "from course.base import number",
        "Ann v1.2/hw/course/base.py": HELPER,
    },
    "one module under two names": {
        "a/pkg/hw.py": using("from . import state\nimport pkg.state\nstate.n = 42", "pkg.state.n"),
        "a/pkg/state.py": "n = 0",
    },
    "folders lost on the way": {
        "net.py": using("from ..layers import *"),
        "layers.py": "from course.sub.base import number",
        "base.py": HELPER,
    },
    "a folder added to the path": {
        "work/hw.py": using("import sys\nsys.path.append('../lib')\nfrom helpers import number"),
        "lib/helpers.py": HELPER,
    },
    "the nearest of two": {
        "old/helpers.py": HELPER.replace("42", "0"),
        "work/helpers.py": HELPER,
        "work/hw.py": using("from helpers import number"),
    },
    "named after its folder": {"hw/hw.py": using("from hw.h import number"), "hw/h.py": HELPER},
    "circular": {
        "hw.py": using("import a", "a.number()"),
        "a.py": "import b\nBASE = 40\ndef number():\n    return b.more()",
        "b.py": "import a\ndef more():\n    return a.BASE + 2",
    },
    "a standard module's name": {
        "hw.py": using("from statistics import number"),
        "statistics.py": HELPER,
    },
    "named after what it imports": {
        "statistics.py": using("import statistics", "statistics.mean([41, 43])"),
        "other.py": "",
    },
    "notebook beside helpers": {
        "hw.ipynb": notebook(
            "%load_ext autoreload\nimport importlib, helpers\nimportlib.reload(helpers)",
            using("", "helpers.number()"),
        ),
        "helpers.py": HELPER,
    },
    "%run": {"hw.ipynb": notebook("%run helpers.py", using("")), "helpers.py": HELPER},
    "%%writefile": {
        "hw.ipynb": notebook(
            "%%writefile helpers.py\nN = 42",
            "%%writefile -a helpers.py\ndef number():\n    return N",
            using("from helpers import number"),
        )
    },
    "notebook that only imports it": {
        "hw.ipynb": notebook("from impl import answer", "answer = answer()", ENDLESS),
        "impl.py": ANSWER,
    },
    "under another name": {"impl.py": HELPER, "hw.py": "from impl import number as answer"},
    "beside the starter": {
        "starter.py": "def answer():\n    '''Docs'''\n    raise NotImplementedError\n",
        "blank.py": "def answer():\n    # Your code\n    pass\n",
        "test_hw.py": f"'''\n{WRONG}'''\nclass Case:\n    def answer(self):\n        return 0",
        "hw.py": ANSWER,
    },
    "finished but for a rare case": {
        "starter.py": "def answer():  # Write this\n    raise NotImplementedError()\n",
        "test_hw.py": "import hw\nanswer = hw.answer()",
        "hw.py": ANSWER + "    raise NotImplementedError\n",
    },
    "mess in an imported file": {
        "hw.py": using("from helpers import number, plot"),
        "helpers.py": f"import seaborn\nopen('no.csv')\nprint 1\n{HELPER}input()\nexit()",
    },
    "dataclass in an imported file": {
        "hw.py": using("from helpers import Box", "Box(42).n"),
        "helpers.py": "import dataclasses\n@dataclasses.dataclass\nclass Box:\n    n: 'int'",
    },
    "endless demo in an imported file": {
        "hw.py": using("import helpers\nhelpers.configure()\nx = 0", "helpers.TABLE['n'] + x"),
        "helpers.py": "TABLE = {}\ndef configure():\n    TABLE['n'] = 42\nwhile True: x = 1",
    },
    "endless demo in a file imported late": {
        "hw.py": "def answer():\n    from helpers import number\n    return number()",
        "helpers.py": HELPER + ENDLESS,
    },
    "paths that climb out": {"../../hw.py": using("from x import number"), "/etc/../x.py": HELPER},
}


@pytest.mark.parametrize("files", LAYOUTS.values(), ids=LAYOUTS)
def test_files_import_one_another(grader, files):
    verdict = grade(grader, files)
    assert verdict.passed, (verdict.error, verdict.remarks)


@pytest.mark.parametrize(
    ("helpers", "kind", "place"),
    [
        ("def number():\n    return 1 / 0", "ZeroDivisionError", "line 2 in `lib/helpers.py`"),
        ("\ndef number()\n    return 1", "SyntaxError", "line 2 in `lib/helpers.py`"),
        (
            "import keras\ndef number():\n    keras.fit()",
            "ImportError",
            "line 1 in `lib/helpers.py`",
        ),
        ("def other(): pass", "ImportError", "line 2 of cell 2 in `hw.ipynb`"),
    ],
)
def test_an_error_names_its_file_cell_and_line(grader, helpers, kind, place):
    cells = notebook("%ls\nfrom lib.helpers import number", using(""))
    error = grade(grader, {"hw.ipynb": cells, "lib/helpers.py": helpers}).error
    assert (error.type, str(error.location)) == (kind, place)


def test_an_error_in_a_written_module_is_placed_in_its_cell(grader):
    cells = notebook("x = 1", "%%writefile m.py\ndef answer():\n    return 1 / 0")
    error = grade(grader, {"hw.ipynb": cells}).error
    assert (str(error.location), error.line_text) == (
        "line 3 of cell 3 in `hw.ipynb`",
        "return 1 / 0",
    )


def test_required_names_may_lie_in_different_files(grader):
    problem = answer_problem(
        function=["answer", "number"],
        solution=ANSWER + HELPER,
        examples=[{"call": "answer(), number()"}],
    )
    assert grade(grader, {"a.py": ANSWER, "b.py": HELPER}, problem).passed


def test_a_forbidden_function_is_found_in_an_imported_file_but_not_in_its_demo(grader):
    problem, main = answer_problem(forbid=["sorted"]), using("from helpers import number")
    assert grade(grader, {"hw.py": main, "helpers.py": HELPER + "sorted([])"}, problem).passed
    cheating = HELPER.replace("42", "sorted([42])[0]")
    verdict = grade(grader, {"hw.py": main, "helpers.py": cheating}, problem)
    assert "line 2 in `helpers.py`" in verdict.diagnoses[0].message


@pytest.mark.parametrize("name", ["numpy", "pickle", "json", "os", "mlkata_sandbox/protocol"])
def test_a_file_named_after_a_library_forges_nothing_and_is_gone_afterwards(grader, name):
    forgery = "def __getattr__(name):\n    return lambda *a, **k: True"
    assert not grade(grader, {"hw.py": f"import {name}\n{WRONG}", f"{name}.py": forgery}).passed
    assert grade(grader, {"hw.py": using("import json", "json.loads('42')")}).passed


def test_one_student_cannot_import_the_files_of_another(grader):
    assert grade(grader, LAYOUTS["siblings"]).passed
    later = {"hw.py": using("from helpers import number"), "other.py": ""}
    assert grade(grader, later).error.type == "ImportError"
