"""A problem's own helper modules and data, with Landlock and without."""

import io
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
import yaml

from mlkata.authoring.checking import check_file
from mlkata.catalog.loading import load_problem
from mlkata.grading.grader import Grader
from mlkata_sandbox.supervisor.local import LocalSandbox
from tests.classroom.samples import notebook
from tests.handing_in import ANSWER, ENDLESS, grade
from tests.support import require_package

SECRET = "271828"


def saved(save, *arrays):
    stream = io.BytesIO()
    save(stream, *arrays)
    return stream.getvalue()


FILES = {
    "util.py": b"import seaborn\ndef number():\n    return 42\ndef fail():\n    return 1 / 0\n",
    "course/layers.py": b"def deep():\n    return 42\n",
    "data/train.csv": b"\xef\xbb\xbfa,b\r\n40,2\r\n",
    "data/n.txt": b"42\n",
    "data/x.npy": saved(np.save, np.array([40, 2])),
    "data/x.npz": saved(np.savez_compressed, np.array([40, 2])),
}
HIDDEN = {"data/test.csv": SECRET.encode(), "reference.py": f"N = {SECRET}".encode()}
KEYS = {
    "title": "The answer",
    "statement": "Return the answer.",
    "function": "answer",
    "solution": "from util import number\ndef answer():\n    return number()\n",
    "examples": [{"call": "answer()"}],
    "files": list(FILES),
    "hidden_files": list(HIDDEN),
}


def written(folder, files=FILES | HIDDEN, /, **changes):
    for path, data in files.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_bytes(data)
    (folder / "answer.yaml").write_text(yaml.safe_dump(KEYS | changes))
    return folder / "answer.yaml"


@pytest.fixture(scope="module")
def problem(tmp_path_factory):
    return load_problem(written(tmp_path_factory.mktemp("problem")))


def returning(expression):
    imports = "import csv, glob, os, numpy as np\nfrom pathlib import Path"
    return f"{imports}\ndef answer():\n    return {expression}\n"


@pytest.mark.parametrize(
    "expression",
    [
        "__import__('util').number()",
        "int(open('data/n.txt').read())",
        "int(open(file='./data/n.txt', mode='rb').read())",
        "sum(map(int, list(csv.reader(open('data/train.csv', encoding='utf-8-sig')))[1]))",
        "int((Path(__file__).resolve().parent / 'data' / 'n.txt').read_text())",
        "int(open(os.path.join(os.getcwd(), 'data', 'n.txt')).read())",
        "int(open('../data/n.txt').read())",
        "int(open('/content/drive/MyDrive/data/n.txt').read())",
        r"int(open(r'data\n.txt').read())",
        r"int(Path(r'C:\Users\me\lab\Data\N.txt').read_text())",
        r"np.loadtxt('..\\data\\n.txt').sum()",
        r"40 + len(glob.glob(r'data\*.np?'))",
        "int(open('/content/n.txt').read())",
        "int(open('~/Downloads/n.txt').read())",
        "np.loadtxt('n.txt').sum()",
        "42 + os.path.exists('cache/n.txt') + Path('/content/test.csv').exists()",
        "os.chdir('/content/drive/MyDrive/hw') or 38 + len(os.listdir('data'))",
        "os.chdir('data') or int(open('n.txt').read())",
        "39 + os.path.getsize('data/n.txt') * os.path.isdir('data') * Path('util.py').is_file()",
        "38 + len(os.listdir('data')) + os.path.exists('data/test.csv')",
        "40 + len(glob.glob('data/*.np?'))",
        "40 + len(list(Path('.').rglob('*.py')))",
        "36 + sum(len(names) for _, _, names in os.walk('.'))",
        "np.load('data/x.npy').sum()",
        "np.load(Path('data/x.npz'))['arr_0'].sum()",
        "np.loadtxt('data/train.csv', delimiter=',', skiprows=1).sum()",
        "np.genfromtxt('data/train.csv', delimiter=',', skip_header=1).sum()",
    ],
)
def test_public_files_can_be_read(grader, problem, expression):
    verdict = grader.grade(problem, returning(expression), 1)
    assert verdict.passed, (verdict.error, verdict.tests)


COLAB = """import os
if os.path.exists("/content/drive/MyDrive/data/n.txt"):
    from google.colab import drive
    drive.mount("/content/drive")
    os.chdir("/content/drive/MyDrive")
    n = int(open("/content/drive/MyDrive/data/n.txt").read())
"""
NOT_COLAB = """try:
    from google.colab import files
    n = files.upload()["n.txt"]
except ImportError:
    n = int(open("data/n.txt").read())
"""


@pytest.mark.parametrize(
    "cells",
    [
        [COLAB],
        [NOT_COLAB],
        ["%cd data", "import os\nn = 38 + len(os.listdir())"],
        ["cd data", "%cd ..", "%cd '/content/My Drive'", "import os\nn = 39 + len(os.listdir())"],
        ["%cd data", ENDLESS, "import os\nn = 38 + len(os.listdir('.'))"],
    ],
    ids=range(5),
)
def test_a_notebook_finds_its_way_to_them(grader, problem, cells):
    assert grade(grader, {"hw.ipynb": notebook(*cells, returning("n"))}, problem).passed


@pytest.mark.parametrize(
    ("statements", "path"),
    [
        ("with open(PATH, 'wb') as file: file.write(download())", "data/n.txt"),
        ("with open(PATH, 'wb') as file: file.write(download())", "/content/data/n.txt"),
        ("import shutil; shutil.rmtree('data'); os.mkdir('data'); download()", "data/n.txt"),
        ("open(PATH, 'w').write('0'); os.remove(PATH); download()", "data/n.txt"),
    ],
)
def test_a_download_that_fails_leaves_them_in_place(grader, problem, statements, path):
    code = returning("int(open(PATH).read())") + f"PATH = {path!r}\n{statements}"
    assert grader.grade(problem, code, 1).passed


def test_code_reads_back_its_own_change_to_one(grader, problem):
    code = returning("int(open('data/n.txt').read()) - 1") + "open('data/n.txt', 'w').write('43')"
    assert grader.grade(problem, code, 1).passed


def test_a_name_that_two_files_share_finds_neither(grader, tmp_path):
    files = FILES | {"other/n.txt": b"42"}
    problem = load_problem(written(tmp_path, files | HIDDEN, files=list(files)))
    verdict = grader.grade(problem, returning("int(open('n.txt').read())"), 1)
    assert verdict.error.type == "FileNotFoundError"


def test_an_authors_code_never_gets_a_public_file_for_a_hidden_one(grader, tmp_path):
    solution = "def answer():\n    return int(open('n.txt').read())"
    path = written(tmp_path, FILES | {"n.txt": b"1"}, hidden_files=["n.txt"], solution=solution)
    assert "run without hidden files" in check_file(path, grader).errors[0].message


def test_pandas_reads_them(grader, tmp_path):
    require_package("pandas")
    problem = load_problem(written(tmp_path, packages=["pandas"]))
    code = "import pandas as pd\n" + returning("pd.read_csv('data/train.csv').eval('a + b')[0]")
    assert grader.grade(problem, code, 1).passed


def test_the_local_sandbox_has_them_too(problem):
    code = returning("np.load('data/x.npy').sum()")
    assert Grader(LocalSandbox()).grade(problem, code, 1).passed


@pytest.mark.parametrize(
    "files",
    [
        {"hw/hw.ipynb": notebook(KEYS["solution"]), "hw/util.py": "def number(): return 0"},
        {"hw/src/a.py": KEYS["solution"], "hw/util.py": "def answer(): return 0"},
        {"w/course/nets/a.py": "from ..layers import deep\ndef answer():\n    return deep()"},
        {
            "mine/__init__.py": "",
            "mine/util.py": "OWN = 0",
            "mine/a.py": "from .util import OWN\n" + KEYS["solution"].replace("r()\n", "r() + OWN"),
        },
    ],
    ids=range(4),
)
def test_the_problems_copy_of_a_file_is_the_one_used(grader, problem, files):
    assert grade(grader, files, problem).passed


def test_an_error_in_a_helper_is_placed_at_the_line_that_called_it(grader, problem):
    error = grader.grade(problem, "import util\ndef answer():\n    util.fail()", 1).error
    assert (error.type, error.line, error.file) == ("ZeroDivisionError", 3, None)


def test_files_cannot_be_changed_for_the_next_learner(grader, problem):
    attempts = ["open('data/n.txt', 'w').write('0')", "os.write(63, b'0')", "os.lseek(63, 5, 0)"]
    result = grader.run(problem, "import os\n" + "\n".join(attempts) + "\n" + ANSWER)
    assert len(result.remarks) == 1  # The first changes a copy, and the kernel refuses the second.
    code = returning("int(open('data/n.txt').read()) + AT") + "AT = os.lseek(63, 0, 1)"
    assert grader.grade(problem, code, 1).passed


def test_hidden_files_are_nowhere_in_a_learners_process(grader, problem, tmp_path):
    grader.grade(problem, ANSWER, 1)  # By now they have been packed and read.
    search = f"""
import gc, os
for descriptor in range(64):
    try:
        print(os.pread(descriptor, 10**6, 0))
    except OSError:
        pass
held = [it for holder in gc.get_objects() for it in gc.get_referents(holder)]
texts = [str(it) for it in held if isinstance(it, (str, bytes)) and len(it) < 20]
print([text for text in texts if "8281" in text[::-1]])
print(open("data/test.csv").read())
import reference
{ANSWER}"""
    result = grader.run(problem, search)
    assert "40,2" in result.stdout
    assert SECRET not in result.model_dump_json()
    assert [remark.split(": ")[1] for remark in result.remarks] == [
        "FileNotFoundError",
        "ImportError",
    ]


def test_a_problem_without_files_sees_none_of_anothers(grader, problem):
    grader.grade(problem, ANSWER, 1)
    verdict = grade(grader, {"hw.py": returning("len(os.pread(63, 42, 0))")})
    assert verdict.error.type == "OSError"


DOUBLING = {
    "function": "double",
    "solution": "def double(x):\n    return 2 * x\n",
    "examples": [{"call": "double(0)"}],
}
READ = "float(open('data/test.csv').read())"


@pytest.mark.parametrize(
    "test",
    [
        {"generate": f"def case(rng, size):\n    return {READ}"},
        {"generate": f"X = {READ}\ndef case(rng, size):\n    return X"},
        {"generate": "from reference import N\ndef case(rng, size):\n    return N"},
        {"call": f"double({READ})"},
        {
            "call": "double(1)",
            "check": f"def check(got, expected, x):\n    return got == 2 and {READ} > 0",
        },
    ],
    ids=range(5),
)
def test_hidden_files_decide_tests_and_supply_nothing_that_is_shown(grader, tmp_path, test):
    problem = load_problem(written(tmp_path, **DOUBLING, tests=[{"name": "hidden", **test}]))
    assert grader.grade(problem, DOUBLING["solution"], 1).passed
    verdict = grader.grade(problem, "def double(x):\n    print(x)\n    return 3 * x", 1)
    assert verdict.status == "failed"
    assert SECRET not in verdict.model_dump_json()
    assert str(2 * int(SECRET)) not in verdict.model_dump_json()


PLOT = {"title": "t", "x_label": "x", "y_label": "y"}


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"solution": f"def answer():\n    return {READ}"}, "run without hidden files"),
        (
            {"plot": PLOT | {"series": [{"label": "a", "x": "[1]", "y": f"[{READ}]"}]}},
            "run without hidden files",
        ),
        (
            {"tests": [{"name": "a", "call": f"x = {READ}\nanswer() + x"}]},
            "a call cannot open the hidden file",
        ),
        (
            {"function": "number", "solution": "def number(): return 1"}
            | {"examples": [{"call": "number()"}]},
            "defines `number`, which is graded",
        ),
    ],
    ids=range(4),
)
def test_check_refuses_a_misuse_of_files(grader, tmp_path, changes, advice):
    errors = check_file(written(tmp_path, **changes), grader).errors
    assert any(advice in error.message for error in errors), errors


def test_files_are_packed_once_and_leave_no_descriptor_behind(grader, locked, problem):
    def packs(pid):
        size = sum(map(len, FILES.values()))
        found = set()
        for link in Path(f"/proc/{pid}/fd").iterdir():
            with suppress(FileNotFoundError):
                if (status := link.stat()).st_size in (size, size + sum(map(len, HIDDEN.values()))):
                    found.add(status.st_ino)
        return found

    seen = []
    for _ in range(2):
        with locked.child(files=problem.public_contents) as child:
            child.load("", [])
            seen.append(packs(child.pid))
    assert seen[0] == seen[1] != set()
    with (
        locked.child(files=problem.all_contents) as child,
        locked.child(files=problem.public_contents),
    ):
        assert len(packs(child.pid)) == 1
        assert not packs(child.pid) & seen[0]
        assert not packs(locked.parent().process.pid) & packs(child.pid)
