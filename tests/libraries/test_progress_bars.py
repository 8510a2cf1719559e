import pytest

from tests.libraries.samples import value_of
from tests.problem_making import mse_doing, mse_problem

BARS = [
    ("from tqdm import tqdm", "assert [x for x in tqdm(range(3), desc='fit')] == [0, 1, 2]"),
    ("from tqdm.auto import trange", "assert list(trange(1, 6, 2, leave=False)) == [1, 3, 5]"),
    ("from tqdm.notebook import tqdm", "bar = tqdm(y); bar.set_postfix(loss=1); assert len(bar)"),
    ("import tqdm", "assert list(tqdm.tqdm(iterable=zip('a', 'b'), total=1)) == [('a', 'b')]"),
    ("import tqdm.notebook", "tqdm.notebook.tqdm.write('done')"),
    (
        "from tqdm import tqdm_notebook",
        "with tqdm_notebook(total=2) as b: b.update(); b.n + 1",
    ),
    ("from tqdm import *", "bar = trange(2); bar.set_description('fit'); bar.close()"),
    ("", "from tqdm.autonotebook import tqdm; tqdm(y)"),
]


@pytest.mark.parametrize(("imports", "use"), BARS)
def test_a_right_answer_with_a_progress_bar_passes(grader, imports, use):
    verdict = grader.grade(mse_problem(), f"{imports}\n{mse_doing(use)}", 1)
    assert verdict.passed
    assert "skipped" not in " ".join(verdict.remarks)


def test_an_error_is_not_lost_inside_a_bar(grader):
    code = "from tqdm import tqdm\n" + mse_doing("with tqdm(): 1 / 0")
    assert not grader.grade(mse_problem(), code, 1).passed


def test_pytorch_trains_under_a_bar(grader):
    source = (
        "import torch\nfrom tqdm.auto import tqdm\n"
        "w = torch.ones(1, requires_grad=True)\noptimiser = torch.optim.SGD([w], lr=1)\n"
        "for x in tqdm(torch.utils.data.DataLoader([1.0, 2.0])):\n"
        "    optimiser.zero_grad(); (w * x).sum().backward(); optimiser.step()\n"
        "w.item()"
    )
    assert value_of(grader, ["torch"], source) == -2
