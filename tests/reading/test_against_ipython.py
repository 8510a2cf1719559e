"""Generated notebooks get the verdict that their code earns when IPython itself runs them."""

import json
import random
import subprocess
import sys

from tests.classroom.samples import notebook
from tests.handing_in import grade

NOTEBOOKS = 150
RUN_IN_IPYTHON = """
import importlib, json, os, sys
from IPython.core.interactiveshell import InteractiveShell
sys.dont_write_bytecode = True
shell = InteractiveShell.instance()
shell.showtraceback = shell.showsyntaxerror = lambda *_, **__: None
answers = []
for number, cells in enumerate(json.load(sys.stdin)):
    os.mkdir(folder := f"{sys.argv[1]}/{number}")
    os.chdir(folder)
    sys.path.insert(0, folder)
    sys.modules.pop("written", None)
    for name in "answer", "helper", "BASE", "table", "written":
        shell.user_ns.pop(name, None)
    for cell in cells:
        importlib.invalidate_caches()
        shell.run_cell(cell)
    try:
        answers.append(shell.user_ns["answer"]())
    except Exception:
        answers.append(None)
    sys.path.remove(folder)
with open(f"{sys.argv[1]}/answers.json", "w") as file:
    json.dump(answers, file)
"""
MESS = [
    "%who_ls",
    "!true",
    "found = {}\nfound['k'] = !true",
    "print 'old'",
    "total = (1,",
    "text = '''open",
    "import no_such_module",
    "1 / 0",
    "display(3)",
    "%%writefile notes.txt\ndef answer(): pass",
]


def indented(text, first, rest):
    head, *tail = text.split("\n")
    return "\n".join([first + head, *(rest + line for line in tail)])


DRESSINGS = [
    *[lambda text: text] * 4,
    lambda text: f"%%time\n{text}",
    lambda text: f"%%capture\n{text}",
    lambda text: f"%%timeit -n1 -r1\n{text}",
    lambda text: f"%%writefile unused.py\n{text}",
    lambda text: f"\n\n%who_ls\n{text}",
    lambda text: f"{text}\nnot python at all",
    lambda text: indented(text, ">>> ", "... "),
    lambda text: indented(text, "In [7]: ", "   ...: "),
    lambda text: indented(text, "  ", "  "),
]


def generated(rng):
    def code():
        n = rng.choice([0, 0, 0, 1])
        return rng.choice(
            [
                f"BASE = {40 + n}",
                f"%time BASE = {40 + n}",
                f"table = {{'step': {2 + n}}}",
                f"def helper():\n    return table['step'] + {n}",
                f"def answer():\n    return {42 + n}",
                f"def answer():\n    display(BASE)\n    return BASE + helper() + {n}",
                f"def answer():\n    x = %time BASE\n    return x + 2 + {n}",
            ]
        )

    # The first cells define everything, so that only the magics and slips decide the answer.
    cells = ["BASE = 40\ntable = {'step': 2}", "def answer():\n    return BASE + 1"]
    cells += [rng.choice(DRESSINGS)(code()) for _ in range(rng.randint(3, 8))]
    if rng.random() < 0.2:
        module = f"%%writefile written.py\ndef answer():\n    return {rng.choice([41, 42])}"
        position = rng.randint(2, len(cells))
        cells[position:position] = [module, "from written import answer"]
    for _ in range(rng.randint(0, 3)):
        cells.insert(rng.randint(0, len(cells)), rng.choice(MESS))
    return cells


def test_a_notebook_passes_exactly_when_ipython_gets_the_answer(grader, tmp_path):
    rng = random.Random(1)
    notebooks = [generated(rng) for _ in range(NOTEBOOKS)]
    subprocess.run(
        [sys.executable, "-c", RUN_IN_IPYTHON, tmp_path],
        input=json.dumps(notebooks).encode(),
        env={"IPYTHONDIR": str(tmp_path)},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    is_right = [answer == 42 for answer in json.loads((tmp_path / "answers.json").read_text())]
    assert NOTEBOOKS / 4 < sum(is_right) < NOTEBOOKS * 3 / 4
    for cells, expected in zip(notebooks, is_right, strict=True):
        assert grade(grader, {"hw.ipynb": notebook(*cells)}).passed == expected, "\n--\n".join(
            cells
        )
