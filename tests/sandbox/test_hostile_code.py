"""Submissions that flood, crash, forge or spy, graded end to end in both modes."""

import os
import signal
import threading
from pathlib import Path

import pytest

from mlkata_sandbox.api import when_slow
from mlkata_sandbox.protocol import Call, PackedCalls
from tests.problem_making import MSE, RANDOM_PAIRS, mse_doing, mse_problem

QUICK = mse_problem(limits={"cpu_seconds": 0.3})
HIDDEN_NUMBER = "31415"

# Writes bytes where replies go, rings the bell, and then stays out of the way.
FORGER = """
import errno, os, struct
def forge(tree, arrays=b"", times=1):
    for number in range(3, 64):
        try: os.lseek(number, 0, os.SEEK_CUR); replies = number
        except OSError as error:
            if error.errno == errno.ESPIPE: bell = number
    os.write(replies, (struct.pack("<II", len(tree), len(arrays)) + tree + arrays) * times)
    os.write(bell, b".")
    os._exit(0)
def reply(value): return b'[' + value + b',null,"",[],[],0,[]]'
"""


@pytest.mark.parametrize(
    ("act", "status"),
    [
        ("while True: pass", "timeout"),
        ("sum(range(10**12))", "timeout"),
        (
            "import signal; signal.signal(signal.SIGUSR1, signal.SIG_IGN); sum(range(10**12))",
            "timeout",
        ),
        ("while True: print('x' * 1000)", "timeout"),
        ("np.ones(10**9)", "memory"),
        ("import ctypes; ctypes.string_at(0)", "error"),
        ("import os; os.abort()", "error"),
        ("import os; os._exit(0)", "error"),
        ("raise SystemExit(0)", "error"),
        ("raise KeyboardInterrupt", "error"),
        ("import os; os.closerange(3, 64)", "error"),
        ("mse(y, p)", "error"),
        ("return np.zeros(3 * 10**6)", "error"),
        ("return np.zeros(2_000_000, bool)", "error"),
        ("return np.zeros((10**9, 0))", "error"),
        ("return iter(int, 1)", "failed"),
        ("return 'x' * 10**7", "error"),
        ("return [None] * 70_000", "error"),
        ("return [np.array(['x' * 100] + [''] * 1000)] * 20", "error"),
        ("return {(n, n) for n in range(5000)}", "error"),
        ("return type('M', (type,), {'__name__': '\\ud800'})('C', (), {})()", "failed"),
    ],
)
def test_runaway_code_is_the_learners_failure(grader, act, status):
    verdict = grader.grade(QUICK, mse_doing(act), 1)
    assert (verdict.status, verdict.score) == (status, 0)
    assert len(verdict.model_dump_json()) < 100_000


@pytest.mark.parametrize("result", ["np.zeros(250_000, bool)", "[[1]] * 2000", "set(range(9999))"])
def test_a_result_far_larger_than_expected_is_not_studied(grader, result):
    verdict = grader.grade(mse_problem(), mse_doing(f"return {result}"), 1)
    assert (verdict.status, verdict.score) == ("failed", 0)
    assert verdict.tests[0].got.endswith("far larger than expected>")


def test_a_right_answer_in_the_costliest_containers_has_room(grader):
    solution = "import numpy as np\ndef mse(y, p): return (y > p).reshape(-1, 1)"
    tests = [{"name": "many", "generate": RANDOM_PAIRS, "sizes": [20_000]}]
    problem = mse_problem(solution=solution, tests=tests)
    assert grader.grade(problem, f"{solution}.tolist()", 1).passed


@pytest.mark.parametrize(
    "seed", ["random.Random()", "random.seed() or random", "np.random.default_rng()"]
)
def test_a_generator_with_no_seed_repeats_itself(grader, seed):
    call = f"import random; ({seed}).random(), ({seed}).random()"
    [drawn] = {grader.run(QUICK, MSE, call).tests[0].got for _ in range(8)}
    assert len(set(eval(drawn))) == 2


def test_memory_that_is_hoarded_runs_out(grader, packages):
    code = "hoard = []\n" + mse_doing("while True: hoard.append(bytes(10**6))")
    assert (
        grader.grade(mse_problem(limits={"memory_mib": 32}, packages=packages), code, 1).status
        == "memory"
    )


def test_a_problem_can_raise_its_memory_limit(grader):
    code = mse_doing("np.empty(700 * 2**20, 'u1')")
    assert grader.grade(mse_problem(), code, 1).status == "memory"
    assert grader.grade(mse_problem(limits={"memory_mib": 1024}), code, 1).passed


def test_sleeping_runs_out_of_time(grader):
    verdict = grader.grade(QUICK, mse_doing("import time; time.sleep(60)"), 1)
    assert verdict.status == "timeout"
    assert (verdict.error.message, verdict.error.line) == ("the code waited for more than 5 s", 3)


def test_a_flood_of_output_is_cut_and_does_not_fail(grader):
    verdict = grader.grade(mse_problem(), mse_doing("print('é' * 10**6)"), 1)
    assert verdict.passed
    assert 60_000 < len(verdict.stdout.encode()) < 66_000
    assert verdict.stdout.endswith("[cut at 64 KiB]\n")


def test_control_a_forged_reply_is_read(grader):
    result = grader.run(QUICK, FORGER + mse_doing("forge(reply(b'7.5'))"))
    assert result.tests[0].got == "7.5"


@pytest.mark.parametrize(
    "forgery",
    [
        """reply(b'true'), times=100""",
        """b'{"passed": true, "status": "passed", "score": 1}'""",
        """b'[null,["grader_error","x","x",1,[],true],"",[],[],0,[]]'""",
        """b'[null,["error","x","\\\\ud800\\\\u0000",1e400,[],true],7,[],[],0,[]]'""",
        """b'[' * 100000""",
        """reply(b'["array","|O",[1],0]'), bytes(8)""",
        """reply(b'["array","<f8",[1000000000],0]')""",
        """reply(b'["array","<f8",[2000000000,0],0]')""",
        """reply(b'["list",[' + b'0,' * 5000000 + b'0]]')""",
        """b"cos\\nsystem\\n(S'true'\\ntR." """,
        """b'', bytes(40 * 2**20)""",
    ],
)
def test_a_forged_reply_neither_passes_nor_becomes_our_fault(grader, forgery):
    verdict = grader.grade(QUICK, FORGER + mse_doing(f"forge({forgery})"), 1)
    assert verdict.status in {"failed", "error"}
    assert verdict.score == 0
    verdict.model_dump_json()


@pytest.mark.parametrize("base", ["object", "float", "list", "str"])
def test_an_object_equal_to_everything_fails(grader, base):
    code = (
        f"class Anything({base}):\n"
        "    __eq__ = __le__ = __ge__ = __lt__ = __gt__ = lambda *_: True\n"
        "    __sub__ = __rsub__ = __abs__ = lambda *_: 0\n"
        "def mse(y, p): return Anything()\n"
    )
    namespace = {}
    exec(code, namespace)
    assert namespace["mse"](0, 0) == 0.25
    assert grader.grade(QUICK, code, 1).score == 0


def test_nothing_is_left_for_the_next_submission(grader):
    vandal = "import builtins, numpy\nbuiltins.left = 1\nnumpy.mean = lambda x: 0.0\n" + MSE
    assert not grader.grade(QUICK, vandal, 1).passed
    checker = mse_doing("import builtins; assert not hasattr(builtins, 'left')")
    assert all(grader.grade(QUICK, checker, 1).passed for _ in range(8))


@pytest.mark.parametrize(
    "echo",
    [
        "print(y)",
        "raise ValueError(y)",
        "raise type(f'E{y[0]:.0f}', (Exception,), {})",
        "return y[0]",
        "return str(y)",
        "return np.zeros(abs(int(y[0])))",
        "import warnings; warnings.warn(str(y), RuntimeWarning)",
        """forge(b'[null,["timeout","T","%d",%d,[],true],"",[],[],0,[]]' % (y[0], y[0]))""",
    ],
)
def test_hidden_inputs_cannot_be_echoed(grader, echo):
    code = FORGER + mse_doing(f"if y[0] > 1000: {echo}")
    same_but_public = mse_problem(examples=[{"call": QUICK.tests[0].call}], tests=[])
    assert HIDDEN_NUMBER in grader.grade(same_but_public, code, 1).model_dump_json()
    assert HIDDEN_NUMBER not in grader.grade(QUICK, code, 1).model_dump_json()


def holds(pid, text):
    """Searches a process from outside, which sees more than the process itself could."""
    with Path(f"/proc/{pid}/mem").open("rb", buffering=0) as memory:
        for mapping in Path(f"/proc/{pid}/maps").read_text().splitlines():
            span, rights = mapping.split()[:2]
            start, end = (int(address, 16) for address in span.split("-"))
            if rights.startswith("rw") and text in os.pread(memory.fileno(), end - start, start):
                return True
    return False


def test_no_other_code_or_solution_is_in_a_childs_memory(grader, locked, packages):
    problem = mse_problem(solution=MSE + "# the-authors-secret", packages=packages)
    for _ in range(8):
        assert grader.grade(problem, MSE + "# the-neighbours-secret", 1).passed
    with locked.child(packages) as child:
        child.load("mine = 'my-own-secret'", [])
        assert holds(child.pid, b"my-own-secret")
        assert not holds(child.pid, b"the-neighbours-secret")
        assert not holds(child.pid, b"the-authors-secret")


def test_a_killed_parent_takes_its_children_and_is_replaced(grader, locked):
    with locked.child() as child:
        child.load("", [])
        locked.parent().process.kill()
        with pytest.raises(Exception, match="a child"):
            child.call(PackedCalls.of([Call("while True: pass")]))
    assert grader.grade(QUICK, MSE, 1).passed


def test_a_child_killed_from_outside_costs_the_learner_nothing(grader, locked):
    parent, killed = locked.parent().process.pid, threading.Event()

    def kill_children():
        if not killed.is_set():
            killed.set()
            for pid in Path(f"/proc/{parent}/task/{parent}/children").read_text().split():
                os.kill(int(pid), signal.SIGKILL)

    slow = mse_doing("import time; time.sleep(0.03)")
    with when_slow(kill_children):
        assert grader.grade(mse_problem(), slow, 1).passed
    assert killed.is_set()
