"""Showing the run: what each line computed."""

import textwrap

import pytest

from mlkata.catalog.loading import load_problem
from mlkata.code import Code
from mlkata.grading.learner_process import LearnerProcess
from mlkata_sandbox.program import MOST_TRACED, Tracing
from mlkata_sandbox.protocol import Call, PackedCalls
from tests.classroom.samples import notebook
from tests.grading.test_parts import RIGHT, lab
from tests.handing_in import answer_problem, read
from tests.libraries.samples import means_problem, step_problem
from tests.problem_making import MSE, mse_problem
from tests.sandbox.test_problem_files import SECRET, written

ANSWER = answer_problem()


def answer_of(body):
    """The body starts on line 3."""
    return "import numpy as np\ndef answer():\n" + textwrap.indent(textwrap.dedent(body), "    ")


@pytest.fixture
def trace_of(grader):
    return lambda body, problem=ANSWER: grader.trace(problem, answer_of(body), "answer()").trace


def values(trace, name):
    return [entry.value for entry in trace if entry.name == name and not entry.note]


def marks(trace):
    return list(dict.fromkeys((entry.line, entry.note) for entry in trace if entry.note))


def test_each_line_has_its_shape_dtype_and_value(grader):
    code = "import numpy as np\ndef mse(y, p):\n    d = y - p\n    return float(np.mean(d**2))\n"
    traced = grader.trace(mse_problem(), code)
    assert [(it.line, it.name, it.shape, it.dtype, it.value) for it in traced.trace] == [
        (2, "y", [2], "float64", "[1.0, 0.0]"),
        (2, "p", [2], "float64", "[0.5, 0.25]"),
        (3, "d", [2], "float64", "[0.5, -0.25]"),
        (4, "return", None, None, "0.1562"),
    ]
    assert (traced.status, traced.traced_test, traced.trace_is_cut) == ("passed", 0, False)


@pytest.mark.parametrize(
    ("body", "name", "shown"),
    [
        ("a = np.zeros(2)\na += 1\na[0] = 5", "a", ["[0.0, 0.0]", "[1.0, 1.0]", "[5.0, 1.0]"]),
        ("a = np.zeros(1, int)\na[0] = 0.5", "a", ["[0]", "[0]"]),
        ("a = []\na.append('x')", "a", ["[]", "['x']"]),
        ("a = {1: []}\na[1].append(2)", "a", ["{1: []}", "{1: [2]}"]),
        ("a = np.ones((1, 1))\nnp.fill_diagonal(a, 0)", "a", ["[[1.0]]", "[[0.0]]"]),
        ("a = {}\na['k'] = (1,)", "a['k']", ["(1,)"]),
        ("a, (b, *c) = 1, 'xyz'", "c", ["['y', 'z']"]),
        ("a = 1 - 1e-12", "a", ["0.999999999999"]),
        ("a = np.float32(0.1)", "a", ["0.1"]),
        ("a = 10**5000", "a", ["an integer of 16610 bits"]),
        ("a = iter([1])", "a", ["<list_iterator>"]),
        ("a = []\na.append(a)", "a", ["[]", "[[[[[…]]]]]"]),
        ("if (a := 3) > 4:\n    pass", None, ["False"]),
        ("f = lambda a: a + 1\nf(2)", "return", ["3"]),
        ("def g():\n    yield 1\n    yield 2\nlist(g())", "yield", ["1", "2"]),
        (
            "class A:\n    def fit(self):\n        self.w = [1]\n        self.w += [2]\nA().fit()",
            "self.w",
            ["[1]", "[1, 2]"],
        ),
    ],
)
def test_a_value_is_shown_as_it_was_at_that_line(trace_of, body, name, shown):
    assert values(trace_of(body), name) == shown


def test_a_loop_shows_its_first_and_last_rounds(trace_of):
    body = (
        "s = 0\nfor i in range(3):\n    for j in range(50):\n        s += 1\n        if j == 7:\n"
    )
    trace = trace_of(body + "            seen = j")
    assert [(it.rounds, it.value) for it in trace if it.line == 6] == [
        ([1, 1], "1"),
        ([3, 50], "150"),
    ]
    assert [it.rounds for it in trace if it.name == "seen"] == [[1, 8], [3, 8]]


def test_a_long_loop_that_ends_is_followed_to_its_last_round(trace_of):
    trace = trace_of(
        "for i in range(30_000):\n    pass", answer_problem(limits={"cpu_seconds": 10})
    )
    assert values(trace, "i") == ["0", "29999"]


def test_a_helper_shows_its_first_and_last_calls_and_not_those_of_a_demo(grader):
    code = (
        "def twice(x):\n    return 2 * x\ndef answer():\n    return sum(map(twice, [5, 6, 10]))\n"
    )
    trace = grader.trace(ANSWER, code + "twice(777)\n").trace
    assert [(it.call, it.value) for it in trace if it.name == "x"] == [(1, "5"), (3, "10")]


@pytest.mark.parametrize(
    ("body", "found"),
    [
        (
            "p = np.array([0.0, 1.0])\nq = 2 + np.log(p)\nr = p * q\nreturn r + 1",
            [
                (4, "The first `inf` appears in `np.log(p)`."),
                (5, "The first `nan` appears in `p * q`."),
            ],
        ),
        ("x = 1e308\nx *= 10", [(4, "The first `inf` appears in `x *= 10`.")]),
        ("a = np.zeros(2)\na[:1] /= 0", [(4, "The first `nan` appears in `a[:1]`.")]),
        ("best = float('inf')\nd = [best]\nbest = min(d) + d[0]\nm = np.full(2, -np.inf) + 1", []),
        (
            "best = np.inf\nx = np.exp(np.array([1e3]))",
            [(4, "The first `inf` appears in `np.exp(np.array([1e3]))`.")],
        ),
    ],
)
def test_the_first_nan_and_inf_are_marked_unless_they_are_meant(trace_of, body, found):
    assert marks(trace_of(body)) == found


COLUMN = "y = np.ones(3)\np = np.ones((3, 1))\n"


@pytest.mark.parametrize("line", ["np.mean((y - p) ** 2)", "(y == p).mean()", "np.subtract(y, p)"])
def test_a_broadcast_to_a_square_is_marked(trace_of, line):
    assert marks(trace_of(COLUMN + line)) == [
        (5, "`y` (3,) and `p` (3, 1) are broadcast to (3, 3).")
    ]


@pytest.mark.parametrize("line", ["np.outer(y, p)", "p - p.T", "y @ p", "np.ones((3, 3)) - p"])
def test_other_squares_are_not_marked(trace_of, line):
    assert marks(trace_of(COLUMN + line)) == []


@pytest.mark.parametrize(
    ("line", "shapes"),
    [
        ("1 + (a + b) * 2", {"a": [2, 3], "b": [4]}),
        ("a.T @ b", {"a.T": [3, 2], "b": [4]}),
        ("a += b", {"a": [2, 3], "b": [4]}),
        ("a[0] -= b", {"a[0]": [3], "b": [4]}),
        ("a[0] = b", {"a[0]": [3], "b": [4]}),
        ("np.dot(a, 2 * b)", {"a": [2, 3], "2 * b": [4]}),
        ("a.dot(b)", {"a": [2, 3], "b": [4]}),
        ("np.concatenate([a, b], axis=0)", {"a": [2, 3], "b": [4]}),
        ("a[b > 0]", {"a": [2, 3], "b > 0": [4]}),
        ("[row * b for row in a]", {"row": [3], "b": [4]}),
        ("a + b.size / 0", {}),
        ("np.dot(a, b.missing)", {}),
    ],
)
def test_a_shape_error_has_its_operands_shapes(trace_of, line, shapes):
    trace = trace_of(f"a = np.ones((2, 3))\nb = np.ones(4)\n{line}")
    assert {
        it.name: it.shape for it in trace if it.kind == "shape_error" and it.line == 5
    } == shapes


def test_pytorch(trace_of):
    body = """\
        import torch
        w = torch.zeros(3, 1, requires_grad=True)
        loss = torch.nn.functional.mse_loss(w, torch.ones(3))
        loss.backward()
        bad = w.grad.log()
        torch.nn.Linear(4, 2)(w)"""
    trace = trace_of(body, step_problem())
    assert (trace[0].shape, trace[0].dtype) == ([3, 1], "torch.float32")
    assert values(trace, "loss") == ["1.0", "1.0"]
    assert [(it.line, it.kind, it.shape) for it in trace if it.note] == [
        (5, "broadcast", []),
        (7, "nan", [3, 1]),
        (8, "shape_error", [2, 4]),
        (8, "shape_error", [3, 1]),
    ]


def test_pandas(trace_of):
    body = """\
        import pandas as pd
        t = pd.DataFrame({"k": ["a", "b"], "v": [1.0, 3.0]})
        m = t.groupby("k")["v"].mean()
        t["s"] = t["v"].shift()
        t["x"] = [1, 2, 3]"""
    trace = trace_of(body, means_problem())
    assert values(trace, "t")[0] == "{'k': ['a', 'b'], 'v': [1.0, 3.0]}"
    assert values(trace, "m") == ["{'a': 1.0, 'b': 3.0}"]
    assert [(it.line, it.kind, it.shape) for it in trace if it.note] == [
        (6, "nan", [2]),
        (7, "shape_error", [2]),
        (7, "shape_error", [3]),
    ]


@pytest.mark.parametrize(
    ("made", "shown"),
    [
        ("pd.Series([1], pd.to_datetime(['2024-01-05']))", "{2024-01-05: 1}"),
        ("pd.Series([1], [(pd.Period('2024-01'), 'a')])", "{(2024-01, 'a'): 1}"),
        ("pd.cut(pd.Series([1]), [0, 3])", "{0: (0, 3]}"),
        ("pd.DataFrame({'t': pd.to_datetime(['2024-01-05'])})", "{'t': [2024-01-05]}"),
        ("pd.Series(pd.to_timedelta(['1h', None]))", "{0: 0 days 01:00:00, 1: NaT}"),
        ("pd.Series([1, None], dtype='Int64')", "{0: 1, 1: <NA>}"),
        ("pd.Timestamp('2024-01-05 09:30', tz='UTC')", "2024-01-05 09:30:00+00:00"),
        ("pd.Timestamp('2024-01-05').date()", "2024-01-05"),
        ("pd.Series(['a', 'a']).unique()", "['a']"),
    ],
)
def test_times_and_intervals_are_shown_by_value(trace_of, made, shown):
    assert values(trace_of(f"import pandas as pd\na = {made}", means_problem()), "a") == [shown]


def test_a_new_column_is_not_cut_off(trace_of):
    body = """\
        import pandas as pd
        t = pd.DataFrame({name: [1.25, 2.25, 3.25] for name in ("price", "count", "weight")})
        t["new"] = pd.Series([7, 8, 9], [2, 1, 0])
        u = t.assign(newer=0)"""
    trace = trace_of(body, means_problem())
    assert values(trace, 't["new"]') == ["{0: 9, 1: 8, 2: 7}"]
    assert "'newer'" in values(trace, "u")[0]


@pytest.mark.parametrize(
    ("body", "argument", "lines"),
    [
        ("y = x.copy()\n    y = y.ffill().shift()", "pd.Series([1.0, np.nan])", []),
        ("y = x['v'] * 2", "pd.DataFrame({'k': ['a'], 'v': [np.nan]})", []),
        ("y = x['v'] * 2", "{'v': np.array([np.nan, -np.inf])}", []),
        ("y = x[:1] - 1\n    y = y / y", "np.array([1.0, np.nan])", [3]),
    ],
)
def test_missing_data_in_an_argument_is_not_the_first_nan(grader, body, argument, lines):
    trace = grader.trace(means_problem(), f"def means(x):\n    {body}", f"means({argument})").trace
    assert trace
    assert [line for line, _ in marks(trace)] == lines


@pytest.mark.parametrize("call", ["Model().fit(a, 1)", "m = Model(); m.fit(a, 1)", "print(a)"])
def test_an_argument_that_a_call_leaves_alone_is_not_shown_again(trace_of, call):
    body = f"class Model:\n    def fit(self, X, y): return self\na = np.ones(2)\n{call}"
    assert values(trace_of(body), "a") == ["[1.0, 1.0]"]


def test_entries_name_their_file_and_cell(grader):
    cells = notebook("from util import half", "def answer():\n    return half(84)")
    code = read({"hw.ipynb": cells, "util.py": "\ndef half(n):\n    return n // 2\n"}).code
    assert [(it.file, it.cell, it.line) for it in grader.trace(ANSWER, code).trace] == [
        ("util.py", None, 2),
        ("util.py", None, 3),
        ("hw.ipynb", 3, 2),
    ]


def test_the_first_failing_example_is_traced_unless_one_is_chosen(grader):
    wrong = RIGHT.replace("x.sum()", "x.max()")
    traced = grader.trace(lab(), wrong)
    assert (traced.traced_test, values(traced.trace, "return")) == (1, ["2.0"])
    assert values(grader.trace(lab(), wrong, example=1).trace, "return") == ["[2.0, 4.0]"]


def test_a_variable_is_traced_through_the_code_that_makes_it(grader):
    code = "def train():\n    return 0.5\nbest = train()\n"
    assert [it.value for it in grader.trace(lab(), code, "best").trace] == ["0.5", "0.5"]


def test_an_example_sees_what_earlier_ones_left(grader):
    problem = answer_problem(examples=[{"call": "answer()"}, {"call": "answer() + 0"}])
    code = "seen = []\ndef answer():\n    seen.append(1)\n    return len(seen)\n"
    assert values(grader.trace(problem, code, example=2).trace, "return") == ["2"]


@pytest.mark.parametrize(
    "loop",
    [
        "while True:\n    i += 1",
        "while True:\n    try:\n        i += 1\n    except BaseException:\n        pass",
        "while True:\n    i += 1\n    sum(range(10**5))",
    ],
)
def test_an_endless_run_has_a_short_trace(grader, loop):
    problem = answer_problem(limits={"cpu_seconds": 0.2})
    traced = grader.trace(problem, answer_of(f"i = 0\n{loop}"))
    assert (traced.status, traced.trace_is_cut) == ("timeout", True)
    assert values(traced.trace, "i")[:2] == ["0", "1"]
    assert len(traced.trace) <= 1 + 2 * 3  # The first and last of each line in the loop.


def test_a_long_program_with_large_values_has_a_bounded_trace(grader):
    lines = "a = np.broadcast_to(0.5, (10**4,) * 3)\n" * MOST_TRACED + "b = a[0, 0, :1] / 0"
    traced = grader.trace(ANSWER, answer_of(lines))
    assert (len(traced.trace), traced.trace_is_cut) == (MOST_TRACED, True)
    assert max(len(it.value) for it in traced.trace) < 80
    assert len(marks(traced.trace)) == 1


TRICKY = '''
from __future__ import annotations
import collections, dataclasses, numpy as np
log = []
def note(x):
    log.append(x)
    return x

class Base:
    """Its docstring."""
    __slots__ = ("_v",)
    def __repr__(self): return note("repr")
    def __len__(self): return note(0)
    def __getattr__(self, name): raise AttributeError(note(name))
    def __getitem__(self, key): return note(("get", repr(key)))
    def __setitem__(self, key, value): note(("set", repr(key), value))
    @property
    def v(self): return note(self._v)
    @v.setter
    def v(self, value): self._v = note(value)

class Child(Base):
    def __init__(self):
        super().__init__()
        self.__private = self.v = 1
        self.__private += 1

@dataclasses.dataclass
class Point:
    x: float = 1 + 1
    tags: list[str] = dataclasses.field(default_factory=list)

def counting():
    got = yield
    yield from [got, (yield 1)]

def answer(*rest, scale=2, **more):
    "Its docstring."
    global total
    total = 0
    a = Child()
    a.v += note(2)
    a[note(1):, ...] += (note(3),)
    a[note(4)], a.v = note(5), note(6)
    if a and note("never") or note(1) < note(0) < note(2):
        pass
    counts = collections.defaultdict(int)
    for counts["k"] in range(2):
        counts["n"] += 1
    else:
        total += 1
    while (total := total + 1) < 9:
        if total > 3: break
        elif total: continue
    else:
        note("no break")
    items = iter(range(5))
    first = next(items)
    grown = np.arange(3)
    grown.resize(4)
    view = grown[:2]
    view += 1
    match [first, {"k": 2}]:
        case [0 | 1, {"k": found}] if found + 1: note(f"{found + 1:>{scale}}")
    try:
        grown + np.ones(2)
    except ValueError as error:
        note(error.__traceback__.tb_lineno)
    draws = np.random.rand(2)
    return (log, sorted(locals()), dict(counts), list(items), grown.tolist(), draws.tolist(), total,
            list(counting()), vars(Point()), vars(a), answer.__doc__, Point.__annotations__,
            max(*[1, 2], **{"key": lambda n: -n}), sorted(globals()), eval("first + 1"))
'''


def test_tracing_never_changes_what_the_code_computes(sandbox):
    def result(tracing):
        calls = [Call("print(answer())")]
        with LearnerProcess(sandbox, ANSWER, Code.of(TRICKY), tracing=tracing) as process:
            return process.call(PackedCalls.of(calls))[0]

    plain, traced = result(None), result(Tracing(call=1, steps=10_000))
    assert plain.failure is None
    assert traced.printed == plain.printed
    assert '"name": "draws"' in traced.value


@pytest.mark.parametrize("report", ["'{'", "None", '\'{"entries": [{"line": -1}]}\''])
def test_a_forged_trace_is_dropped_and_the_result_stands(grader, report):
    forging = f"_mlkata_tracer.report = lambda: {report}\n"
    traced = grader.trace(mse_problem(), MSE + forging)
    assert (traced.status, traced.trace) == ("passed", [])


# Gathers every text and number that the child holds, and shows on a line whether one is a secret.
SNOOP = """
import gc, sys
def holds(secret):
    seen, waiting = set(), [*gc.get_objects(), *sys._current_frames().values()]
    while waiting:
        item = waiting.pop()
        if id(item) not in seen and item is not secret:
            seen.add(id(item))
            if type(item) in (str, bytes, float) and secret in str(item):
                return True
            waiting += gc.get_referents(item)
    return False
"""


def test_no_trace_carries_a_hidden_input_or_the_solution(grader):
    problem = mse_problem(solution=MSE + "# the withheld words\n", limits={"cpu_seconds": 10})
    grader.grade(problem, MSE, 1)
    code = MSE.replace("def mse(y, p):", "seen = []\ndef mse(y, p):\n    seen.extend(y)")
    for call in None, "seen":
        assert "31415" not in grader.trace(problem, code, call).model_dump_json()
    # Run by `exec`, so that the search is not itself traced.
    snooping = f"exec({SNOOP!r})\ndef mse(y, p):\n    found = holds(y[::-1])\n"
    for secret, is_held in ("31415", False), ("withheld words", False), ("def mse", True):
        traced = grader.trace(problem, snooping, f"mse({secret[::-1]!r}, 0)")
        assert values(traced.trace, "found") == [str(is_held)]


def test_no_trace_carries_a_hidden_file_or_the_lines_of_a_given_one(grader, tmp_path):
    problem = load_problem(written(tmp_path))
    for reading in "open('data/test.csv').read()", "__import__('reference').N":
        code = f"from util import number\ndef answer():\n    n = number()\n    return {reading}\n"
        traced = grader.trace(problem, code)
        assert [(it.file, it.name, it.value) for it in traced.trace] == [(None, "n", "42")]
        assert SECRET not in traced.model_dump_json()


def test_no_trace_carries_a_variables_expected_value(grader):
    code = RIGHT.replace("0.8125", "0.5")
    assert not any("8125" in grader.trace(lab(), code, c).model_dump_json() for c in (None, "best"))
