import numpy as np
import pytest

from mlkata.grading.display import literal
from tests.libraries.samples import STEP, problem, result_of, step_problem, value_of

TORCH = ["torch"]
BY_HAND = "def step(w, x, y, rate):\n    return w - rate * 2 * x.T @ (x @ w - y) / len(y)\n"
IMPORTS = "from torch import nn; import torch.nn.functional as F\n"


@pytest.mark.parametrize(
    "code",
    [
        STEP,
        BY_HAND,
        BY_HAND.replace(
            "    return", "    w, x, y = w.double(), x.double(), y.double()\n    return"
        ),
        STEP.replace("return w", "return w.detach().numpy()"),
        STEP.replace("return w", "print(w, loss)\n    return w.tolist()"),
        STEP.replace("    w = w.", "    torch.set_num_threads(8)\n    w = w."),
    ],
)
def test_right_answers_pass_in_float32(grader, code):
    assert grader.grade(step_problem(), code, 1).passed


def test_a_small_error_fails(grader):
    assert not grader.grade(step_problem(), BY_HAND.replace("* 2", "* 2.01"), 1).passed


def test_a_mistake_is_named_on_an_input_that_can_be_pasted(grader):
    mistake = {"id": "summed", "message": "Summed.", "replace": {"torch.mean": "torch.sum"}}
    task, code = step_problem(mistakes=[mistake]), BY_HAND.replace(" / len(y)", "")
    verdict = grader.grade(task, code, 1)
    assert [each.message for each in verdict.diagnoses] == ["Summed."]
    assert "step(torch." in verdict.counterexample.call
    assert grader.run(task, code, verdict.counterexample.call).status == "passed"


def test_a_checker_receives_tensors(grader):
    check = "def check(got, expected, w, *_):\n    return torch.dist(got, expected) < 0.1"
    assert grader.grade(step_problem(check=check), BY_HAND + "\n", 1).passed
    assert not grader.grade(step_problem(check=check), BY_HAND.replace("w -", "w +", 1), 1).passed


def test_a_module_is_an_argument_and_its_gradients_a_result(grader):
    code = (
        "def gradients(model, x):\n    model(x).sum().backward()\n"
        "    return {name: each.grad for name, each in model.named_parameters()}\n"
    )
    generate = (
        "def case(rng, size):\n    nn = torch.nn\n"
        "    return nn.Sequential(nn.Linear(2, 2), nn.Tanh()), torch.randn(size, 2)\n"
    )
    call, tests = (
        "gradients(torch.nn.Linear(2, 1), torch.ones(1, 2))",
        [{"name": "nets", "generate": generate}],
    )
    task = problem("torch", "gradients", code, call, tests=tests)
    assert grader.grade(task, code, 1).passed
    assert grader.grade(task, code.replace("sum", "mean"), 1).score == 0
    first, second = (grader.suite(task).hidden(seed).cases[0].input.text for seed in (1, 2))
    assert first != second


@pytest.mark.parametrize(
    "source",
    [
        "torch.randn(2, 3)",
        "torch.randn(2, dtype=torch.float64, requires_grad=True)",
        "torch.tensor([[True], [False]])",
        "torch.arange(3, dtype=torch.uint8)",
        "torch.randn(3).bfloat16()",
        "torch.tensor(float('-inf'))",
        "torch.zeros(0, 3, dtype=torch.int64)",
        "nn.Sequential(nn.Conv2d(1, 2, 3, padding=1), nn.BatchNorm2d(2), nn.ReLU()).eval()",
        "nn.Linear(2, 1, bias=False).double().requires_grad_(False)",
    ],
)
def test_a_value_reaches_another_child_and_can_be_pasted(grader, source):
    value = value_of(grader, TORCH, IMPORTS + source)
    same = f"from mlkata_sandbox.encoding import snapshot, survives\n{IMPORTS}made = {source}\n"
    same += f"survives(made), snapshot(sent) == snapshot(made) == snapshot({literal(value)})"
    assert value_of(grader, TORCH, same, sent=value) == (True, True)


@pytest.mark.parametrize(
    "source",
    [
        "m = nn.Linear(2, 1)\nfor kind in 'Adam AdamW RMSprop Adagrad'.split():\n"
        "    o = getattr(torch.optim, kind)(m.parameters())\n"
        "    m(torch.ones(2)).backward(); o.step(); torch.optim.lr_scheduler.StepLR(o, 1).step()\n"
        "    nn.utils.clip_grad_norm_(m.parameters(), 1)\n"
        "m.parameters()",
        "torch.autograd.gradcheck(torch.sin, torch.ones(2).double().requires_grad_())",
        "torch.func.vmap(torch.func.grad(torch.sin))(torch.ones(2))",
        "torch.autograd.functional.hessian(lambda x: (x**3).sum(), torch.ones(2))",
        "F.max_pool2d(nn.Conv2d(3, 16, 3)(torch.ones(32, 3, 32, 32)), 2).sum().backward()",
        "nn.LSTM(2, 3)(torch.ones(4, 1, 2))[0].sum().backward()",
        "nn.TransformerEncoderLayer(4, 2, 8)(torch.ones(3, 1, 4)).sum().backward()",
        "F.scaled_dot_product_attention(*torch.ones(3, 1, 2, 4), is_causal=True)",
        "torch.linalg.svd(torch.rand(300, 300) @ torch.rand(300, 300))[1][0]",
        "torch.einsum('ij,jk,kl', *torch.ones(3, 2, 2))",
        "torch.distributions.Normal(0.0, 1.0).sample((2,))",
        "import copy; repr(copy.deepcopy(nn.Embedding(3, 2)).state_dict())",
        "import io; b = io.BytesIO(); torch.save(torch.ones(1), b); b.seek(0); torch.load(b)",
        "from torch.utils.data import DataLoader; list(DataLoader(range(4), 2, shuffle=True))",
        "torch.manual_seed(1); torch.cuda.is_available()",
    ],
)
def test_what_courses_use_works(grader, source):
    assert result_of(grader, TORCH, IMPORTS + source).failure is None


def test_random_numbers_repeat(grader):
    first, second = (value_of(grader, TORCH, "torch.rand(3)") for _ in range(2))
    assert np.array_equal(first, second)


@pytest.mark.parametrize(
    ("act", "status", "words"),
    [
        ("torch.ones(10**9)", "memory", "memory"),
        ("list(torch.utils.data.DataLoader(x, num_workers=2))", "error", "num_workers=0"),
    ],
)
def test_what_cannot_work_says_why(grader, act, status, words):
    code = STEP.replace("    w = w.", f"    {act}\n    w = w.")
    verdict = grader.grade(step_problem(), code, 1)
    assert (verdict.status, verdict.error.line) == (status, 5)
    assert words in verdict.error.message


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (BY_HAND.replace("x.T @", "x @"), "inner dimensions differ"),
        (BY_HAND.replace("x.T @ (x @ w - y)", "x.T @ (x * y).sum(1)"), "do not line up"),
        (STEP.replace("import torch", ""), "import torch"),
    ],
)
def test_its_errors_are_read(grader, code, words):
    assert words in grader.grade(step_problem(), code, 1).diagnoses[0].message


@pytest.mark.parametrize(
    "compiling",
    [
        "@torch.jit.script",
        "@torch.compile",
        "@torch.compile(mode='max-autotune')",
        "@(lambda f: torch.jit.trace(f, (torch.ones(2), torch.ones(2))))",
    ],
)
def test_a_compiled_function_runs_as_it_is_written(grader, compiling):
    helper = f"{compiling}\ndef error(a, b):\n    return torch.mean((a - b) ** 2)\n"
    code = STEP.replace("torch.mean((x @ w - y) ** 2)", "error(x @ w, y)") + helper
    assert grader.grade(step_problem(), code, 1).passed
    assert grader.grade(step_problem(), code.replace("mean", "sum"), 1).status == "failed"


def test_a_compiled_module_runs_as_it_is_written(grader):
    source = (
        "class Twice(torch.jit.ScriptModule):\n"
        "    @torch.jit.script_method\n"
        "    def forward(self, x): return 2 * x\n"
        "model = torch.jit.script(torch.nn.Sequential(Twice(), torch.nn.ReLU()))\n"
        "_ = model.compile()\n"
        "model(torch.ones(1)).item()"
    )
    assert value_of(grader, ["torch"], source) == 2


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("torch.func.jvp(lambda x: x**2, (torch.ones(()),), (torch.ones(()),))[1]", 2),
        ("torch.func.jacfwd(torch.func.grad(lambda x: x**3))(torch.ones(()))", 6),
        ("torch.vmap(torch.trace)(torch.ones(2, 3, 3)).sum()", 6),
        (
            "loss = lambda x: torch.nn.functional.cross_entropy(x, torch.tensor([0]))\n"
            "torch.func.hessian(loss)(torch.ones(1, 2))[0, 0, 0, 0]",
            0.25,
        ),
        (
            "first = lambda x: torch.nn.functional.layer_norm(x, [2])[0]\n"
            "torch.func.hessian(first)(torch.tensor([1.0, -1.0])).sum()",
            0,
        ),
    ],
)
def test_function_transforms_work_without_torchscript(grader, source, expected):
    assert value_of(grader, TORCH, f"{source}.item()") == pytest.approx(expected, abs=1e-4)
