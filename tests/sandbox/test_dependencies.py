"""Which statements are needed. Each line ends with the least reach that must choose it."""

import ast

import pytest

from mlkata_sandbox.dependencies import Dependencies, Reach
from mlkata_sandbox.program import Program, ProgramFile

PROGRAMS = {
    "set-up": """
import numpy as np                        # DIRECT
TABLE = {}                                # DIRECT
EPS = 1e-9                                # DIRECT
def f(x): return np.exp(x) + TABLE[0] + EPS   # DIRECT
def configure(): TABLE[0] = 1             # SET_UP
def main(): configure()                   # SET_UP
def fill(table): table[0] = 2             # POSSIBLE
TABLE.clear()                             # DIRECT
main()                                    # SET_UP
fill(TABLE)                               # POSSIBLE
alias = TABLE                             # POSSIBLE
alias[0] = 3                              # POSSIBLE
np.seterr(all="ignore")                   # POSSIBLE
globals()["EPS"] = 0                      # POSSIBLE
f(np.random.randn(10_000, 10_000)).mean()
print(f(EPS))
""",
    "order and scope": """
rows = []                                 # DIRECT
for i in range(10**9): pass
n = 3                                     # DIRECT
for i in range(n): rows.append(i)         # DIRECT
n = 10**9
d = [x for x in range(n)]
def f(n): return [d for d in rows] + [n]  # DIRECT
""",
    "decorators": """
class f: pass                             # DIRECT
def add_to(owner): return print           # DIRECT
@add_to(f)
def method(self): pass                    # DIRECT
f().method()
""",
    "across files": """
import helpers                            # DIRECT
from helpers import g as h                # DIRECT
def f(): return h() + helpers.N           # DIRECT
helpers.N = 2                             # DIRECT
helpers.g()
---
N = 1                                     # DIRECT
def g(): return M                         # DIRECT
M = 2                                     # DIRECT
h = g()
""",
}


@pytest.mark.parametrize("reach", Reach)
@pytest.mark.parametrize("text", PROGRAMS.values(), ids=PROGRAMS)
def test_each_reach_chooses_its_statements(text, reach):
    texts = dict(zip(["hw.py", "helpers.py"], text.split("---"), strict=False))
    program = Program({path: ProgramFile(text) for path, text in texts.items()}, "hw.py")
    found = Dependencies(program, ["f"], lambda path: ast.parse(texts[path]).body).needed(reach)
    chosen = {texts[path].split("\n")[each.lineno - 1] for each, path in found.items()}
    marks = tuple(f"# {each.name}" for each in Reach if each <= reach)
    assert chosen == {line for line in text.split("\n") if line.endswith(marks)}


def test_nested_comprehensions_take_linear_work(monkeypatch):
    nested = "x"
    for _ in range(40):
        nested = f"[x for x in {nested}]"
    body = ast.parse(f"x = []\nf = lambda: {nested}").body
    visits, children = [], ast.iter_child_nodes
    monkeypatch.setattr(ast, "iter_child_nodes", lambda node: visits.append(node) or children(node))
    assert len(Dependencies(Program.of(""), ["f"], lambda _: body).needed(Reach.DIRECT)) == 2
    assert len(visits) < 10 * 40
