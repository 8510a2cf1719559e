"""Scripts and notebooks, however they were saved and whatever else is in them."""

import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlkata.code import CodeFile, without_data
from mlkata.limits import CODE_BYTES
from tests.classroom.samples import RIGHT, UNPARSABLE, notebook
from tests.handing_in import ANSWER, WRONG, grade, read
from tests.support import labelled

COLAB = "# Commented out IPython magic to ensure Python compatibility.\n"


def as_notebook(*cells):
    return {"hw.ipynb": notebook(*cells)}


def as_export(*cells):
    return {"hw.py": "".join(f"# In[{number}]:\n\n{cell}\n\n" for number, cell in enumerate(cells))}


def as_script(*cells):
    return {"hw.py": "\n".join(cells)}


in_every_form = pytest.mark.parametrize("form", [as_notebook, as_export, as_script])


@in_every_form
@pytest.mark.parametrize(
    "mess",
    [
        "%matplotlib inline",
        "!echo it's (not closed",
        "!pip install \\\n    numpy",
        "files = !ls",
        "best = %timeit -o 1 + 1",
        "np.clip?",
        "??np.clip",
        "for name in 'ab':\n    !echo {name}",
        "%%bash\ncat my file",
        "pip install numpy",
        "print 'old style'",
        "total = sum([1, 2",
        "text = 'not closed",
        "def unfinished(x):",
        "def unfinished(x)\n    return x",
        "(" * 500,
        "x = " + "-" * 20_000 + "1",
    ],
    ids=lambda mess: mess[:20],
)
def test_mess_that_the_function_does_not_need_costs_nothing(grader, form, mess):
    assert grade(grader, form(mess, ANSWER)).passed
    assert grade(grader, form(ANSWER, mess)).passed


@in_every_form
@pytest.mark.parametrize(
    "body",
    [
        "return (142\n% 100)",
        "return 142 \\\n    % 100",
        "return 42 * (1\n!= 2)",
        "return len('''\n!ls\n%time x\nwhy?\n''') + 24",
        "x = 142\n    x = x %100\n    return x  # why?",
        "x = 142\n    y = (x\n         % 100)\n    return y",
        "%time x = 42\n    return x",
        "x = %time 42\n    return x",
        "display(42)\n    return 42",
        "from IPython.display import HTML, clear_output\n    clear_output(HTML(''))\n    return 42",
        'd = {}\n    d["k"] = !ls\n    return 41 + len(d)',
        "x = 42\n\xa0\xa0\xa0\xa0return x",
        "'''\n    >>> answer()\n    42\n    '''\n    return 42",
    ],
)
def test_a_function_keeps_its_meaning_among_magics(grader, form, body):
    assert grade(grader, form(f"%matplotlib inline\ndef answer():\n    {body}")).passed


@in_every_form
@pytest.mark.parametrize("set_up", ["%pylab inline", "pip install numpy\nimport numpy as np"])
def test_numpy_is_imported_by_a_cell_that_only_a_notebook_can_run(grader, form, set_up):
    assert grade(grader, form(set_up, "def answer():\n    return np.abs(-42)")).passed


@in_every_form
@pytest.mark.parametrize("magic", ["%%time", "%%capture out", "%%writefile solution.py"])
def test_python_under_a_cell_magic_is_kept(grader, form, magic):
    assert grade(grader, form(f"{magic}\n{ANSWER}")).passed


@pytest.mark.parametrize("form", [as_notebook, as_export])
@pytest.mark.parametrize("magic", ["%%writefile draft.py", "%%timeit", "%%python3"])
def test_a_cell_that_runs_elsewhere_does_not_replace_the_function(grader, form, magic):
    assert grade(grader, form(ANSWER, f"{magic}\n{WRONG}", "")).passed
    assert not grade(grader, form(WRONG, f"{magic}\n{ANSWER}", "")).passed


@pytest.mark.parametrize(
    "script",
    [
        f"get_ipython().run_cell_magic('time', '', {ANSWER + '# é ŷ'!r})\n",
        'get_ipython().run_line_magic("time", "n = 42")\n' + ANSWER.replace("42", "n"),
        COLAB + "# %%time\n# def answer():\n# \n#     return 42\n\nx = 1\n",
    ],
)
def test_python_that_an_exporter_hid_under_a_magic_is_kept(grader, script):
    assert grade(grader, {"hw.py": script}).passed


@pytest.mark.parametrize(
    "cells",
    [
        ["  x = 40\n  def answer():\n      return x + 2"],
        [">>> def answer():\n...     return 42\n...\n>>> answer()\n42"],
        ["In [1]: def answer():\n   ...:     return 42\n   ...:"],
        ["def answer(:\n    return 1", ANSWER],
        [ANSWER, "def answer():\n    return 1 +"],
        [ANSWER, "def answer(x=missing):\n    return 1"],
        ["x = [1,", "def answer():\n    x = 42\n    return x"],
        ["x = '''", ANSWER, "'''"],
    ],
)
def test_a_notebook_that_works_in_jupyter_passes(grader, cells):
    assert grade(grader, as_notebook(*cells)).passed


@pytest.mark.parametrize(
    ("cells", "place"),
    [
        (["%ls", "x = (", "\ndef answer()\n    return 1"], "line 2 of cell 4"),
        (["%%time\ndef answer():\n    return 1 +"], "line 3 of cell 2"),
        (["def answer():\n    '''Open", "def other():\n    '''Doc'''"], "line 2 of cell 2"),
        (["def helper(:\n    pass", "def answer():\n    return helper()"], "line 1 of cell 2"),
        (["import math\nprint 1", "def answer():\n    return math.e"], "line 2 of cell 2"),
    ],
)
def test_a_broken_cell_that_the_function_needs_is_a_syntax_error(grader, cells, place):
    error = grade(grader, as_notebook(*cells)).error
    assert (error.type, str(error.location)) == ("SyntaxError", f"{place} in `hw.ipynb`")


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("!ls\nprint 1\n" + UNPARSABLE, 5),
        (RIGHT.replace("    y, p", "y, p"), 4),
        (RIGHT.replace("    return", "z = 1\n    return"), 6),
        (RIGHT.replace("    return", "  return"), 5),
        (RIGHT.replace("- p))", "- p)"), 5),
        (RIGHT.replace("def ", "Def "), 3),
        (RIGHT.replace("import numpy as np", "import numpy as np,"), 1),
        (RIGHT.replace("\ndef ", "\n def "), 3),
        ('"""Open\n' + RIGHT, 1),
        ("get_ipython().run_cell_magic('time', '', 'a = 1\\nb = 2')\n" + UNPARSABLE, 4),
    ],
)
def test_a_script_keeps_the_line_of_an_error_that_matters(grader, catalog, script, line):
    assert "log_loss" in read({"hw.py": script}).defines
    verdict = grade(grader, {"hw.py": script}, catalog.get("log-loss"))
    assert (verdict.diagnoses[0].id, verdict.error.line) == ("syntax-error", line)


def test_labelled_submissions_reach_the_grader_unchanged():
    for case in labelled("core-programs.yaml"):
        code = read({"hw.py": case["code"]}).code
        assert code.files == {"hw.py": CodeFile(text=case["code"])}, case["name"]


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + ANSWER.encode(),
        ANSWER.replace("\n", "\r\n").encode(),
        ANSWER.replace("\n", "\r").encode(),
        ANSWER.replace("    ", "\t").rstrip().encode(),
        ("# café\n" + ANSWER).encode("cp1252"),
        ("# coding: nonsense\n" + ANSWER).encode(),
        ("# coding: zlib\n" + ANSWER).encode(),
        ("# coding: latin-1\né = 42\n" + ANSWER.replace("42", "é")).encode("latin-1"),
    ],
)
def test_a_script_is_read_however_it_was_saved(grader, data):
    assert grade(grader, {"HW.PY": data}).passed


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + notebook(ANSWER).replace("\n", "\r\n"),
        notebook(ANSWER.replace("\n", "\r\n")),
        notebook("'\ud800'", "x = \0", ANSWER),
        '{"cells": [{"cell_type": "code", "source": "def answer(): return 42"}]}',
        json.dumps(
            {
                "nbformat": 3,
                "worksheets": [
                    {
                        "cells": [
                            {"cell_type": "heading", "level": 1, "source": ["Homework"]},
                            {"cell_type": "code", "input": ANSWER.splitlines(keepends=True)},
                        ]
                    }
                ],
            }
        ),
    ],
)
def test_a_notebook_is_read_however_it_was_saved(grader, text):
    assert grade(grader, {"HW.IPYNB": text}).passed


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("hw.py", ANSWER.encode("utf-16"), "save it as UTF-8"),
        ("hw.py", "#" * (CODE_BYTES + 1), "256 KiB"),
        ("hw.ipynb", notebook("#" * (CODE_BYTES + 1)), "256 KiB"),
        ("hw.ipynb", notebook(ANSWER)[:-20], "damaged"),
        ("hw.ipynb", "[" * 100_000, "damaged"),
        ("hw.ipynb", '{"cells": [1]}', "damaged"),
        ("hw.ipynb", "[]," * 2_000_000, "clear the outputs"),
        ("hw.ipynb", notebook(*["x"] * 5_001), "5,000 cells"),
        ("hw.ipynb", '{"metadata": {"kernelspec": {"language": "R"}}}', "in R, not in Python"),
        ("hw.py", "!ls\n" * 10_001, "10,000 magics"),
    ],
    ids=range(10),
)
def test_an_unreadable_file_has_a_cause(name, content, cause):
    reading = read({name: content})
    assert not reading.code.files
    assert cause in reading.unreadable[name]


def test_files_past_the_limits_are_left_out_and_named():
    many = read({f"{number}.py": "" for number in range(203)} | {"data.csv": "1,2"})
    assert len(many.code.files) == 200
    assert "`200.py`, `201.py`, `202.py`" in many.remarks[0]
    large = read({f"{number}.py": "#" * 250_000 for number in range(9)} | {"hw.py": ANSWER})
    assert list(large.unreadable) == ["8.py"]


def test_prose_is_kept_for_staff_to_read():
    listing = read(as_notebook(ANSWER)).code.listing
    assert listing.index("# Homework") < listing.index("Notebook cell 2") < listing.index(ANSWER)


def test_a_plain_script_needs_neither_library():
    script = (
        "import sys; from mlkata.reading.files import read_files\n"
        "read_files({'hw.py': lambda: b'def f(x):\\n    return x % 2  # why?'})\n"
        "assert not {'IPython', 'nbformat'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("item", ["0.25, ", "-1e-05,\n", "[1, 2.5],\n ", "(3, 4), "])
def test_a_pasted_list_is_blanked_with_everything_else_in_its_place(item):
    text = f"data = [{item * 5_000}0]\nx = 1\n"
    short = without_data(text)
    assert (len(short), short.count("\n")) == (len(text), text.count("\n"))
    namespace = {}
    exec(short, namespace)
    assert (len(namespace["data"]), namespace["x"]) == (9, 1)


FRAGMENTS = ["'", '"""', "(", ")", "\\", "\n", "    ", "%", "%%time", "!", "?", "#", "x", " = "]
CELLS = st.lists(
    st.sampled_from([*FRAGMENTS, "@", ">>> ", "def f():", "return", "if x:", "\f", "\u2028"])
)


@settings(max_examples=60)
@given(st.lists(CELLS.map("".join), max_size=4))
def test_no_other_cell_can_spoil_the_function(grader, cells):
    assert grade(grader, as_notebook(*cells, ANSWER, *cells)).passed


@given(CELLS.map("".join))
def test_a_script_never_loses_or_gains_a_line(text):
    script = f"{ANSWER}{text}\n"
    assert read({"hw.py": script}).code.main_text.count("\n") == script.count("\n")
