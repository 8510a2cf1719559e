import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlkata.classroom.intake.files import File, IntakeError
from mlkata.classroom.intake.homework import Homework
from mlkata.code import UNNAMED, Code, CodeFile
from mlkata.limits import CODE_BYTES
from tests.classroom.samples import RIGHT, UNPARSABLE, notebook
from tests.support import labelled

# Some samples hold bad escapes on purpose.
pytestmark = pytest.mark.filterwarnings("ignore:.*invalid escape")

ANSWER = "def answer():\n    return 42\n"


def read(content, name="hw.py"):
    data = content if isinstance(content, bytes) else content.encode()
    return Homework(File(name, len(data), lambda: data))


def as_notebook(*cells):
    return read(notebook(*cells), "hw.ipynb")


def as_export(*cells):
    return read("".join(f"# In[{number}]:\n\n{cell}\n\n" for number, cell in enumerate(cells)))


def as_script(*cells):
    return read("\n".join(cells))


def answer_of(homework):
    assert "answer" in homework.defines
    namespace = {}
    exec(homework.code_for(["answer"])[0].text, namespace)
    return namespace["answer"]()


def syntax_error_of(homework, function="answer"):
    file, _ = homework.code_for([function])
    with pytest.raises(SyntaxError) as caught:
        ast.parse(file.text)
    return Code(files={UNNAMED: file}).locate(UNNAMED, caught.value.lineno)


@pytest.mark.parametrize("form", [as_notebook, as_export, as_script])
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
def test_mess_that_the_function_does_not_need_is_skipped_and_reported(form, mess):
    for homework in form(mess, ANSWER), form(ANSWER, mess):
        assert answer_of(homework) == 42
        assert "We skipped" in homework.code_for(["answer"])[1][0]


@pytest.mark.parametrize("form", [as_notebook, as_export, as_script])
@pytest.mark.parametrize(
    "body",
    [
        "return (142\n% 100)",
        "return 142 \\\n    % 100",
        "return 42 * (1\n!= 2)",
        "return len('''\n!ls\n%time x\nwhy?\n''') + 24",
        "x = 142\n    x = x %100\n    return x  # why?",
        "%time x = 42\n    return x",
        "x = %time 42\n    return x",
    ],
)
def test_python_that_resembles_a_magic_keeps_its_meaning(form, body):
    assert answer_of(form(f"%matplotlib inline\ndef answer():\n    {body}")) == 42


@pytest.mark.parametrize("form", [as_notebook, as_export, as_script])
@pytest.mark.parametrize("set_up", ["%pylab inline", "pip install numpy\nimport numpy as np"])
def test_numpy_is_imported_by_a_cell_that_only_a_notebook_can_run(form, set_up):
    assert answer_of(form(set_up, "def answer():\n    return np.abs(-42)")) == 42


@pytest.mark.parametrize("form", [as_notebook, as_export, as_script])
@pytest.mark.parametrize("magic", ["%%time", "%%capture out", "%%writefile solution.py"])
def test_python_under_a_cell_magic_is_kept(form, magic):
    assert answer_of(form(f"{magic}\n{ANSWER}")) == 42


@pytest.mark.parametrize(
    "script",
    [
        f"get_ipython().run_cell_magic('time', '', {ANSWER + '# é ŷ'!r})\n",
        "# Commented out IPython magic to ensure Python compatibility.\n"
        "# %%time\n# def answer():\n# \n#     return 42\n\nx = 1\n",
    ],
)
def test_python_that_an_exporter_hid_under_a_cell_magic_is_kept(script):
    assert answer_of(read(script)) == 42


def test_a_module_that_the_notebook_writes_is_not_imported_again():
    cells = f"%%writefile solution.py\n{ANSWER}", "from solution import answer"
    assert answer_of(as_notebook(*cells)) == 42


def test_a_cell_may_be_indented_as_a_whole():
    assert answer_of(as_notebook("  x = 40\n  def answer():\n      return x + 2")) == 42


def test_a_broken_draft_gives_way_to_a_later_definition():
    assert answer_of(as_notebook("def answer(:\n    return 1", ANSWER)) == 42


def test_a_broken_cell_that_only_shares_a_local_name_is_not_needed():
    assert answer_of(as_notebook("x = [1,", "def answer():\n    x = 42\n    return x")) == 42


@pytest.mark.parametrize(
    ("cells", "place"),
    [
        (["%ls", "x = (", "\ndef answer()\n    return 1"], "line 2 of cell 4"),
        ([ANSWER, "%%time\ndef answer():\n    return 1 +"], "line 3 of cell 3"),
        (["def answer():\n    '''Open", "def other():\n    '''Doc'''"], "line 2 of cell 2"),
        (["def helper(:\n    pass", "def answer():\n    return helper()"], "line 1 of cell 2"),
        (["import math\nprint 1", "def answer():\n    return math.e"], "line 2 of cell 2"),
    ],
)
def test_a_broken_cell_that_the_function_needs_is_a_syntax_error(cells, place):
    assert str(syntax_error_of(as_notebook(*cells))) == place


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
    ],
)
def test_a_script_keeps_the_line_of_an_error_that_matters(script, line):
    assert "log_loss" in read(script).defines
    assert syntax_error_of(read(script), "log_loss").line == line


def test_labelled_submissions_reach_the_grader_unchanged():
    for case in labelled("submissions.yaml"):
        homework = read(case["code"])
        function = (
            "log_loss" if case["problem"] == "log-loss" else max(homework.defines, default="")
        )
        assert homework.code_for([function]) == (CodeFile(text=case["code"]), []), case["name"]


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + ANSWER.encode(),
        ANSWER.replace("\n", "\r\n").encode(),
        ANSWER.replace("\n", "\r").encode(),
        ANSWER.replace("    ", "\t").rstrip().encode(),
        ("# café\n" + ANSWER).encode("cp1252"),
        ("# coding: nonsense\n" + ANSWER).encode(),
    ],
)
def test_a_script_is_read_however_it_was_saved(data):
    assert answer_of(read(data)) == 42


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + notebook(ANSWER).replace("\n", "\r\n"),
        notebook(ANSWER.replace("\n", "\r\n")),
        notebook("'\ud800'", "x = \0", ANSWER),
        '{"cells": [{"cell_type": "code", "source": "def answer(): return 42"}]}',
    ],
)
def test_a_notebook_is_read_however_it_was_saved(text):
    assert answer_of(read(text, "HW.IPYNB")) == 42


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
    ],
    ids=range(7),
)
def test_an_unreadable_file_has_a_cause(name, content, cause):
    with pytest.raises(IntakeError, match=cause):
        read(content, name)


FRAGMENTS = [
    "'",
    '"""',
    "(",
    ")",
    "\\",
    "\n",
    "    ",
    "%",
    "%%time",
    "!",
    "?",
    "#",
    "x",
    " = ",
    "@",
]
CELLS = st.lists(st.sampled_from([*FRAGMENTS, "def f():", "return", "if x:", "\f", "\u2028"]))


@given(st.lists(CELLS.map("".join), max_size=4))
def test_no_other_cell_can_spoil_the_function(cells):
    code, _ = as_notebook(*cells, ANSWER, *cells).code_for(["answer"])
    assert ANSWER.strip() in [ast.unparse(statement) for statement in ast.parse(code.text).body]


@given(CELLS.map("".join))
def test_a_script_never_loses_or_gains_a_line(text):
    script = f"{ANSWER}{text}\n"
    assert read(script).code_for(["answer"])[0].text.count("\n") == script.count("\n")
