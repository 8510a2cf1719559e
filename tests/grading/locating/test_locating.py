"""The search for the faulty line, on problems that list no mistakes."""

import struct
import time

import pytest

from mlkata.catalog.problem import Problem
from mlkata.code import CellStart, Code, CodeFile
from mlkata.grading.locating import locate
from mlkata_sandbox.allowance import AllowanceSpentError, allowing
from mlkata_sandbox.protocol import Budget, Call, PackedCalls
from mlkata_sandbox.supervisor.locked_child import LockedChild
from tests.problem_making import MSE, RANDOM_PAIRS, mse_problem
from tests.support import require_package

SEED = 7
IN_A_LOOP = """def mse(y, p):
    total = 0
    for a, b in zip(y, p):
        total += (a + b) ** 2
    return total / len(y)
"""


def places_of(located):
    return [(place.line, place.expression, place.change) for place in located.places]


def test_mends_the_learners_own_algorithm(grader):
    located = grader.locate(mse_problem(), IN_A_LOOP, SEED)
    assert places_of(located) == [(4, "a + b", "operator")]
    assert (located.places[0].function, located.places[0].column) == ("mse", 19)
    assert located.fixed_code == IN_A_LOOP.replace("a + b", "a - b")
    assert located.diff[1:3] == ["-        total += (a + b) ** 2", "+        total += (a - b) ** 2"]


def test_finds_two_mistakes_at_once(grader):
    located = grader.locate(mse_problem(), IN_A_LOOP.replace(" / len(y)", ""), SEED)
    assert [place.line for place in located.places] == [4, 5]
    assert grader.grade(mse_problem(), located.fixed_code, SEED).passed


def test_keeps_line_endings_tabs_and_other_scripts(grader):
    code = IN_A_LOOP.replace("total", "总和").replace("    ", "\t").replace("\n", "\r\n")
    located = grader.locate(mse_problem(), code, SEED)
    assert located.fixed_code == code.replace("a + b", "a - b")
    [place] = located.places
    assert place.line_text[place.column - 1 :].startswith("a + b")


def test_follows_a_fault_into_another_file(grader):
    helper = "def error(a, b):\n    return a + b\n"
    main = "from util import error\ndef mse(y, p):\n    return (error(y, p) ** 2).mean()\n"
    code = Code(files={"hw.py": CodeFile(text=main), "util.py": CodeFile(text=helper)})
    located = grader.locate(mse_problem(), code, SEED)
    assert [(it.file, it.line, it.function) for it in located.places] == [("util.py", 2, "error")]
    assert located.fixed_files == {"util.py": helper.replace("+", "-")}


def test_gives_a_notebooks_cell_and_line(grader):
    file = CodeFile(text=f"x = 1\n{IN_A_LOOP}", cells=(CellStart(1, 1), CellStart(2, 3)))
    [place] = grader.locate(mse_problem(), Code(files={"hw.ipynb": file}), SEED).places
    assert (place.file, place.cell, place.line) == ("hw.ipynb", 3, 4)


def test_searches_each_failing_part(grader):
    def part(name):
        tests = [{"name": "random", "generate": RANDOM_PAIRS}]
        examples = [{"call": f"{name}(np.array([1.0]), np.array([3.0]))"}]
        return {"id": name, "function": name, "examples": examples, "tests": tests}

    solution = f"{MSE}def bias(y, p):\n    return float(np.mean(p - y))\n"
    keys = {"slug": "two", "title": "Two", "statement": "Both.", "solution": solution}
    problem = Problem.model_validate(keys | {"parts": [part("mse"), part("bias")]})
    code = f"{IN_A_LOOP}def bias(y, p):\n    return (p - y).sum()\n"
    located = grader.locate(problem, code, SEED)
    assert [(place.part, place.line) for place in located.places] == [("mse", 4), ("bias", 7)]
    assert grader.grade(problem, located.fixed_code, SEED).passed


def test_proves_a_wrong_formula_by_its_value(grader):
    code = """import numpy as np
def mse(y, p):
    errors = y - p
    losses = np.cosh(errors) * np.arctan(errors) - np.sinh(errors) / 7
    return losses.mean()
"""
    located = grader.locate(mse_problem(), code, SEED)
    assert [(place.line, place.change) for place in located.places] == [(4, "value")]
    assert located.fixed_code is None


def test_a_value_that_is_not_numbers_clears_nothing_that_reads_it(grader):
    code = """import numpy as np
def mse(y, p):
    losses = {n: f"{np.cosh(y[n]) - np.sinh(p[n]) / 7}" for n in range(len(y))}
    values = np.array(list(map(float, losses.values())))
    return values.mean()
"""
    assert [place.line for place in grader.locate(mse_problem(), code, SEED).places] == [3]


def test_finds_a_last_group_that_is_never_handed_in(grader):
    solution = """def runs(items):
    found, count = [], 1
    for before, item in zip(items, items[1:]):
        if item == before:
            count += 1
        else:
            found.append(count)
            count = 1
    found.append(count)
    return found
"""
    draw = "def case(rng, size):\n    return (rng.integers(0, 2, size).tolist(),)"
    problem = mse_problem(
        function="runs",
        solution=solution,
        examples=[{"call": "runs([1, 1, 2])"}],
        tests=[{"name": "random", "generate": draw}],
    )
    code = solution.replace("\n    found.append(count)", "")
    assert grader.locate(problem, code, SEED).fixed_code == solution


def test_finds_a_missing_step_in_pytorch(grader):
    require_package("torch")
    solution = """import torch
def train(x, y):
    w = torch.zeros(1, requires_grad=True)
    optimiser = torch.optim.SGD([w], lr=0.1)
    for _ in range(3):
        optimiser.zero_grad()
        ((x * w - y) ** 2).mean().backward()
        optimiser.step()
    return w.detach()
"""
    draw = (
        "def case(rng, size):\n    return tuple(torch.tensor(rng.normal(size=(2, size))).float())"
    )
    problem = mse_problem(
        packages=["torch"],
        function="train",
        solution=solution,
        examples=[{"call": "train(torch.tensor([1.0]), torch.tensor([2.0]))"}],
        tests=[{"name": "random", "generate": draw}],
    )
    located = grader.locate(problem, solution.replace("        optimiser.zero_grad()\n", ""), SEED)
    assert located.fixed_code == solution


@pytest.mark.parametrize(
    "code",
    [
        MSE,
        "def mse(y, p):\n    return 0.15625\n",
        "def mse(y, p):\n    raise NotImplementedError\n",
        "def mse(y, p:\n",
        "def other(y, p):\n    return 1\n",
        "import os\ndef mse(y, p):\n    os._exit(0)\n",
    ],
)
def test_says_nothing_of_right_code_or_of_no_attempt(grader, code):
    assert grader.locate(mse_problem(), code, SEED) is None


def test_a_constant_is_no_fix_even_where_it_would_pass(grader):
    problem = mse_problem(
        solution="def mse(y, p):\n    return 0.25\n",
        tests=[{"name": "random", "generate": RANDOM_PAIRS}],
    )
    assert grader.locate(problem, "def mse(y, p):\n    return 0.5\n", SEED) is None


def test_an_edit_that_passes_only_the_public_cases_is_no_fix(grader):
    trapped = IN_A_LOOP.replace(
        "    total = 0", "    total = sum(map(lambda v: v // 31000 > 0, y))"
    )
    located = grader.locate(mse_problem(), trapped, SEED)
    assert not located or grader.grade(mse_problem(), located.fixed_code, SEED).passed


def test_the_solutions_text_and_hidden_inputs_stay_out_of_the_search(grader, monkeypatch):
    sent, exchange = {}, LockedChild._exchange

    def noting(child, request):
        sent[child] = sent.get(child, b"") + request
        return exchange(child, request)

    monkeypatch.setattr(LockedChild, "_exchange", noting)
    solution = MSE.replace("return", "secret_name = 1\n    return")
    hidden = {"name": "one", "call": "mse(np.array([271828.0]), np.array([3.0]))"}
    tests = [hidden, {"name": "random", "generate": RANDOM_PAIRS}]
    problem = mse_problem(solution=solution, tests=tests, private=True)
    telling = IN_A_LOOP.replace("    total = 0", "    learners_mark = total = 0; print(y)")
    located = grader.locate(problem, telling, SEED)

    learners = [requests for requests in sent.values() if b"learners_mark" in requests]
    searching = [requests for requests in learners if b"_trials" in requests]
    secret = struct.pack("d", 271828.0)
    assert searching and any(secret in requests for requests in learners)
    assert not any(b"secret_name" in requests for requests in learners)
    assert not any(secret in requests for requests in searching)
    assert "271828" not in located.model_dump_json()
    assert "secret_name" not in located.model_dump_json()


def test_an_endless_loop_is_stopped_by_its_steps_and_not_by_the_clock(grader, monkeypatch):
    endless = """def mse(y, p):
    total, i = 0, 0
    while i < len(y):
        total += (y[i] - p[i]) ** 2
    return total / len(y)
"""
    monkeypatch.setattr(LockedChild, "_stop", lambda *_, **__: pytest.fail("a child timed out"))
    assert "        i += 1\n" in grader.locate(mse_problem(), endless, SEED).fixed_code


def test_code_that_is_slow_inside_one_line_ends_the_search(grader, monkeypatch):
    monkeypatch.setattr(locate, "_MOST_SECONDS", 0.2)
    slow = IN_A_LOOP.replace("total = 0", "total = sum(range(10**10))")
    assert grader.locate(mse_problem(), slow, SEED) is None


def test_an_allowance_counts_every_childs_time(sandbox):
    def busy():
        with sandbox.child() as child:
            child.grant(Budget(cpu_seconds=5))
            child.load("", [])
            child.call(PackedCalls.of([Call("sum(range(10**6))")] * 5))

    started = time.thread_time()
    with pytest.raises(AllowanceSpentError), allowing(0.3):
        while time.thread_time() - started < 0.2:
            busy()
