"""`forbid` holds under any alias, and leaves the learner's own names alone."""

import pytest

from mlkata.grading.forbidden import suspected_uses
from mlkata.grading.syntax import Source
from tests.classroom.samples import notebook
from tests.handing_in import answer_problem, grade
from tests.problem_making import MSE, mse_problem

FORBID = ["sorted", "sort", "np.cov", "np.var", "F.cross_entropy", "np.linalg", "heapq.merge"]


def found_in(top, body):
    code = f"import numpy as np\n{top}\ndef f(x):\n    {body}\n"
    uses = suspected_uses(Source(code, ["f"]), FORBID, ["torch"])
    return next((use.name for use in uses if not use.may_be_own), None)


@pytest.mark.parametrize(
    ("top", "body", "name"),
    [
        ("", "return np.cov(x)", "np.cov"),
        ("import numpy", "return numpy.ma.cov(x)", "np.cov"),
        ("from numpy import cov as c", "return c(x)", "np.cov"),
        ("from numpy import *", "return cov(x)", "np.cov"),
        ("c = np.cov", "return c(x)", "np.cov"),
        ("n = np", "return n.cov(x)", "np.cov"),
        ("", "from numpy import cov; return cov(x)", "np.cov"),
        ("", "return getattr(np, 'cov')(x)", "np.cov"),
        ("", "cov = np.cov(x); return cov", "np.cov"),
        ("", "return x.var()", "np.var"),
        ("", "return list(map(sorted, x))", "sorted"),
        ("sorted = sorted", "return sorted(x)", "sorted"),
        ("def g(x, sorted=sorted): return sorted(x)", "return g(x)", "sorted"),
        ("def g(sorted): return sorted", "return g(sorted(x))", "sorted"),
        ("import builtins", "return builtins.sorted(x)", "sorted"),
        ("", "x.sort(); return x", "sort"),
        ("def sort(x): return np.sort(x)", "return sort(x)", "sort"),
        ("import torch", "return torch.nn.functional.cross_entropy(x, x)", "F.cross_entropy"),
        ("from torch.nn import functional as G", "return G.cross_entropy(x, x)", "F.cross_entropy"),
        ("from numpy.linalg import inv", "return inv(x)", "np.linalg"),
    ],
)
def test_a_use_is_found(top, body, name):
    assert found_in(top, body) == name


@pytest.mark.parametrize(
    ("top", "body"),
    [
        ("", "cov = x @ x.T; var = cov[0]; return var"),
        ("def sort(x): return x", "return sort(x)"),
        ("def cross_entropy(x): return x", "return cross_entropy(x)"),
        ("", "sorted = list(x); return sorted"),
        ("", "return [sorted for sorted in x]"),
        ("class A:\n    def sort(self): return 1", "return A().sort()"),
        ("class A:\n    def __init__(self): self.var = 1", "return A().var"),
        ("import collections as c\nS = c.namedtuple('S', 'mean var')", "return S(1, 2).var"),
        ("from utils import sort", "return sort(x)"),
        ("import utils", "return utils.sort(x)"),
        ("print(np.cov([1, 2]), sorted([1]))", "return x  # Like np.cov."),
        ("from numpy import cov", "return 'sorted'"),
        ("", "return x.merge(np.argsort(x))"),
    ],
)
def test_the_learners_own_names_and_demos_are_fine(top, body):
    assert found_in(top, body) is None


def test_a_use_scores_0_and_is_shown_its_line(grader):
    verdict = grader.grade(mse_problem(forbid=["mean"]), MSE, 1)
    assert (verdict.passed, verdict.score) == (False, 0)
    assert "uses `mean` on line 3" in verdict.diagnoses[0].message


NP = "import numpy as np\n"
HONEST = "def spread(x):\n    return float(np.mean((x - np.mean(x)) ** 2))\n"
DRAFT = "def spread(x):\n    return np.var(x)\n"
OWN_VAR = HONEST.replace("spread", "var")
SPREAD = answer_problem(
    function="spread",
    solution=NP + HONEST,
    forbid=["np.var", "sorted", "sort"],
    examples=[{"call": "spread(np.array([1.0, 3.0]))"}],
    tests=[{"name": "random", "generate": "def case(rng, size): return rng.normal(size=size + 4)"}],
)


def stats(var, more=""):
    return (
        f"class Stats:\n    def __init__(self, x): self.x = np.array(x)\n"
        f"    def var(self): return {var}\n    {more}\n"
        "def spread(x): return Stats(x).var()\n"
    )


BY_HAND = "np.mean((self.x - self.x.mean()) ** 2)"


def graded(grader, code, problem=SPREAD):
    """`code` is a script, a notebook's cells or several files. NumPy is imported in each."""
    if isinstance(code, list):
        return grade(grader, {"hw.ipynb": notebook(NP, *code)}, problem)
    files = code if isinstance(code, dict) else {"hw.py": code}
    return grade(grader, {path: NP + text for path, text in files.items()}, problem)


@pytest.mark.parametrize(
    "code",
    [
        DRAFT + HONEST,
        [DRAFT, "print(spread(np.ones(2)))", DRAFT, HONEST, "print(spread(np.ones(2)))"],
        "spread = np.var\n" + HONEST,
        "from numpy import var as spread\n" + HONEST,
        HONEST + "from numpy import var as spread\n",
        "def var(x): return np.var(x)\ndef spread(x): return var(x)\n" + OWN_VAR,
        "def helper(x): return np.var(x)\ndef spread(x): return helper(x)\n" + HONEST,
        "var = np.var\n" + OWN_VAR + "def spread(x): return var(x)",
        "from numpy import *\n" + OWN_VAR + "def spread(x): return var(x)",
        {"hw.py": "from old import *\n" + HONEST, "old.py": DRAFT},
        {"hw.py": "from old import spread\n" + HONEST, "old.py": DRAFT},
        {"hw.py": "import own\ndef spread(x): return own.var(x)", "own.py": OWN_VAR},
        {"hw.py": "from own import var as spread", "own.py": "from numpy import *\n" + OWN_VAR},
        stats(BY_HAND),
        stats(BY_HAND, "def __repr__(self): return str(sorted(self.x))") + "print(Stats([1]))",
        stats(BY_HAND, "def check(self): return self.x.var()"),
        stats(BY_HAND).replace("def var", "@property\n    def var").replace(".var()", ".var"),
        "import functools\n" + stats(BY_HAND).replace("def var", "@functools.cache\n    def var"),
        OWN_VAR + "class A:\n    def __init__(s): s.var = var\ndef spread(x): return A().var(x)",
        HONEST + "if __name__ == '__main__':\n    float = np.var(sorted([1, 2]))",
    ],
)
def test_honest_work_passes_beside_code_that_is_not_graded(grader, code):
    assert graded(grader, code).passed


@pytest.mark.parametrize(
    "code",
    [
        "from numpy import var as spread",
        "from numpy import var as spread\nspread = spread([1, 2])",
        {"hw.py": "from own import v as spread", "own.py": "from numpy import var as v"},
        {"hw.py": "import a\ndef spread(x): return a.v(x)", "a.py": "from numpy import var as v"},
        {"hw.py": "import a\ndef spread(x): return a.np.var(x)", "a.py": ""},
        {"hw.py": "from a import var\ndef spread(x): return var(x)", "a.py": "from numpy import *"},
        stats("self.x.var()"),
        stats("float(f'{self.x.var()}')"),
        stats(f"self.x.var() if len(self.x) > 2 else {BY_HAND}"),
        stats(f"(self.sort(), {BY_HAND})[1]", "def sort(self): self.x.sort()"),
        stats("float(repr(self))", "def __repr__(self): return str(np.var(self.x))"),
        stats("self.x.var()") + "while True: Stats([1]).x[0] = 1",
        "def spread(x):\n    var = x.var\n    return dict(var=var())['var']",
        "def spread(x):\n    try: return dict(var=x.var())['var']\n    except: return 0",
        "from numpy import var\nold = var\ndef var(x): return old(x)\nspread = var",
        HONEST + DRAFT,
        DRAFT + "old = spread\ndef spread(x): return old(x)",
        DRAFT + "def spread(x, old=spread): return old(x)",
        DRAFT + "def get(): return spread\nold = get()\ndef spread(x): return old(x)",
        DRAFT + "spread = 3",
        DRAFT + "if False:\n    def spread(x): return 0",
        [DRAFT, HONEST.replace("(x):", "(x: Unknown):")],
        {"hw.py": HONEST + "from old import *", "old.py": DRAFT},
    ],
)
def test_the_forbidden_function_scores_0_however_it_is_reached(grader, code):
    verdict = graded(grader, code)
    assert [it.name for it in verdict.tests if it.status != "passed"] == ["rule: write it yourself"]
    assert verdict.score == 0


def test_a_replaced_draft_does_not_break_the_rule_against_loops(grader):
    draft = "def mse(y, p):\n    return sum(map(lambda a, b: (a - b) ** 2, y, p)) / len(y)\n"
    assert grader.grade(mse_problem(rules=["vectorised"]), draft + MSE, 1).passed


def test_a_use_that_was_watched_is_shown_its_line(grader):
    assert "`np.var` on line 4" in graded(grader, stats("self.x.var()")).diagnoses[0].message


@pytest.mark.parametrize(
    ("cells", "passes"),
    [
        (["low = sorted([3, 2])[0]", "low = min([3, 2])"], True),
        (["m = sorted([2])", "low = m[0]", "m = [2]", "low = m[0]"], True),
        (["low = sorted([3, 2])", "low = low[0]"], False),
        (["m = sorted([2])", "low = m[0]", "m = [2]"], False),
        (["sorted = sorted([3, 2])", "low = sorted[0]"], False),
    ],
)
def test_a_variable_is_judged_by_the_cells_that_gave_its_value(grader, cells, passes):
    parts = [{"id": "low", "variable": "low"}]
    keys = {"function": (), "examples": [], "solution": "low = 2", "parts": parts}
    assert graded(grader, cells, answer_problem(**keys, forbid=["sorted"])).passed == passes
