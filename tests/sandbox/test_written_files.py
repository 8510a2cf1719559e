"""Code may write files, which stay in its own child's memory."""

import pytest

from mlkata.grading.grader import Grader
from mlkata.grading.learner_process import LearnerProcess
from mlkata_sandbox.supervisor.local import LocalSandbox
from tests.classroom.samples import notebook
from tests.handing_in import ENDLESS, answer_problem, grade, read
from tests.support import require_package

IMPORTS = """import csv, glob, gzip, json, logging, os, pickle, shutil, tempfile, numpy as np
from pathlib import Path
"""


def doing(statements):
    """The last line gives the answer."""
    *lines, last = statements.split("\n")
    body = "".join(f"    {line}\n" for line in [*lines, f"return {last}"])
    return f"{IMPORTS}def answer():\n{body}"


@pytest.mark.parametrize(
    "statements",
    [
        "open('a', 'w').write('4'); open('a', mode='a').write('2')\nint(open('a').read())",
        "with open('a', 'w+') as f: f.write('4999'); f.seek(1); f.write('2'); f.truncate()\n"
        "int(Path('a').read_text())",
        "os.makedirs('figs/a', exist_ok=True); Path('figs/b').mkdir(parents=True, exist_ok=True)\n"
        "40 + len(os.listdir('figs'))",
        "np.savetxt('out/a.csv', [40, 2])\nnp.loadtxt('out/a.csv').sum()",
        "np.savetxt('a.gz', [40, 2])\nsum(map(float, gzip.open('a.gz')))",
        "np.save('/tmp/a', [40, 2])\nnp.load('/tmp/a.npy').sum()",
        "np.savez_compressed('../a', x=42)\nnp.load('../a.npz')['x'] + 0",
        "pickle.dump(42, open(r'C:\\me\\a', 'wb'))\npickle.load(open('C:/me/a', 'rb'))",
        "json.dump(42, open('a', 'w'))\njson.load(open('/content/a'))",
        "Path('a').write_text('42'); shutil.copy2('a', 'b'); os.replace('b', 'c'); os.remove('a')\n"
        "int(open('c').read()) + len(glob.glob('[ab]'))",
        "Path('a/b/c').touch(); os.rename('a', 'd'); shutil.rmtree('d/b')\n"
        "41 + len(list(Path().rglob('*')))",
        "with tempfile.TemporaryDirectory() as d: Path(d, 'a').write_text('42'); "
        "n = Path(d, 'a').read_text()\nint(n) + os.path.exists(d)",
        "logging.basicConfig(filename='log', format='%(message)s'); logging.error(42)\n"
        "int(open('log').read())",
        "print(0, file=open(os.devnull, 'w')); Path('a').touch()\n42 + os.path.exists('cache/a')",
    ],
)
def test_a_right_answer_may_write_files(grader, statements):
    verdict = grader.grade(answer_problem(), doing(statements), 1)
    assert verdict.passed, (verdict.error, verdict.tests)


@pytest.mark.parametrize(
    ("package", "statements"),
    [
        (
            "pandas",
            "import pandas as pd; pd.DataFrame({'a': [42]}).to_csv('out/a.csv')\n"
            "pd.read_csv('out/a.csv').a[0]",
        ),
        (
            "pandas",
            "import pandas as pd; pd.Series([42]).to_pickle('a.zip')\npd.read_pickle('a.zip')[0]",
        ),
        ("torch", "import torch; torch.save(torch.tensor(42), 'a.pt')\ntorch.load('a.pt').item()"),
        ("sklearn", "import joblib; joblib.dump(np.ones(42), 'a')\njoblib.load('a').sum()"),
    ],
)
def test_libraries_save_and_load(grader, package, statements):
    require_package(package)
    verdict = grader.grade(answer_problem(packages=[package]), doing(statements), 1)
    assert verdict.passed, (verdict.error, verdict.tests)


@pytest.mark.parametrize(
    "writing",
    [
        ["%%writefile n.txt\n4", "# More.\n%%writefile -a n.txt\n38"],
        ["Path('n.txt').write_text('42')", ENDLESS],
        ["def keep(n):\n    np.savetxt('n.txt', [n])", "keep(42)", ENDLESS],
    ],
    ids=range(3),
)
def test_what_an_earlier_cell_wrote_is_there_even_when_demos_are_left_out(grader, writing):
    cells = IMPORTS, *writing, "n = np.loadtxt('n.txt').sum()", "def answer():\n    return n"
    assert grade(grader, {"hw.ipynb": notebook(*cells)}).passed


def test_the_solution_may_write_files_too(grader):
    solution = doing("np.save('a', 42)\nint(np.load('a.npy'))")
    assert grader.grade(answer_problem(solution=solution), doing("42"), 1).passed


def test_nothing_reaches_the_disk_or_another_submission(grader, tmp_path):
    paths = ["a", str(tmp_path / "a")]
    code = doing(f"for path in {paths}: Path(path).write_text('0')\n42")
    for each in grader, Grader(LocalSandbox()):
        assert each.grade(answer_problem(), code, 1).passed
    assert not list(tmp_path.iterdir())
    looking = doing(f"42 + any(map(os.path.exists, {paths}))")
    assert grader.grade(answer_problem(), looking, 1).passed


def test_code_that_is_loaded_again_starts_without_what_it_wrote(locked):
    code = read({"hw.py": "open('once', 'x')\n" + doing("42")}).code
    with LearnerProcess(locked, answer_problem(), code) as process:
        assert not process.loaded.skipped
        assert process.reload(read({"hw.py": "answer = open('once', 'x') and len"}).code)


def test_files_count_against_the_memory_limit(grader):
    code = doing("for i in range(99): Path(str(i)).write_bytes(bytes(2**23))\n42")
    assert grader.grade(answer_problem(limits={"memory_mib": 64}), code, 1).status == "memory"


@pytest.mark.parametrize(
    ("act", "words"),
    [
        ("np.ones(2).tofile('a')", "kept in memory"),
        ("os.open('a', os.O_CREAT)", "kept in memory"),
        ("tempfile.NamedTemporaryFile()", "kept in memory"),
        ("open('absent.csv')", "No such file here"),
        ("open('/content/absent.csv')", "No such file here"),
        ("Path('a').touch() or open('a', 'x')", "File exists"),
    ],
)
def test_what_cannot_work_says_why(grader, act, words):
    assert words in grader.grade(answer_problem(), doing(act), 1).error.message


@pytest.mark.parametrize(
    "code",
    [
        doing("json.load(open('n.json'))"),
        doing("np.loadtxt('n.json')"),
        doing("n") + "with open('n.json') as file:\n    n = json.load(file)\n",
    ],
    ids=range(3),
)
def test_a_learner_is_told_that_their_own_data_is_not_available(grader, code):
    verdict = grade(grader, {"hw.py": code, "n.json": "42"})
    assert "not data files that were handed in" in verdict.model_dump_json()
